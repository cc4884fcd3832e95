#!/usr/bin/env bash
# Draws the picture of docs/layers.md:  docs/pictures/layers.sh TRONIE
source "$(dirname "$0")/setup"

"$tronie" export mage -o "$work/mage.psd"
# The first image of a PSD is the whole picture, and the rest are its layers.
montage -label '%l' "$work/mage.psd" -background '#e1dfda' -pointsize 11 -tile 9x -geometry '110x170>+4+4' \
  -quality 88 "$pictures/layers.jpg"
