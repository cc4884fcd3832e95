#!/usr/bin/env bash
# Draws the picture of motion.md. Needs ImageMagick.
source "$(dirname "$0")/setup"

tiles=()
for moment in idle:0 walk:0 run:0.27 attack:0.36 attack:0.62 guard:0.4 hit:0.24 fall:0.9 cast:1.02 cheer:0.55; do
  "$tronie" draw woman --clip "${moment%:*}" --time "${moment#*:}" --yaw -50 --size 300x240 -o "$work/${#tiles[@]}.png" >/dev/null
  tiles+=("$work/${#tiles[@]}.png")
done
montage "${tiles[@]}" -tile 5x -geometry +0+4 -background none png:- |
  convert - -background '#d8dae0' -flatten -quality 85 "$pictures/motion.jpg"
