#!/usr/bin/env bash
# Draws the pictures of docs/puppet-acting.md again:  docs/pictures/puppet-acting.sh TRONIE
source "$(dirname "$0")/setup"

"$tronie" sheet puppet --yaw 0 --tile 160 -o faces.png
convert faces.png -quality 88 -sampling-factor 1x1 "$pictures/puppet-faces.jpg"

turn() { "$tronie" draw puppet --size 192 --frame face --yaw "$2" --pitch "$3" --expression "$4" -o "turn$1.png"; }
turn 1 30 0 neutral
turn 2 15 -15 joy
turn 3 0 15 crying
turn 4 -15 0 "embarrassed; sweat"
turn 5 -30 0 "angry; lip_O:0.5; vein"
turn 6 -30 -15 fear
convert turn?.png +append -background '#e1dfda' -alpha remove -quality 88 -sampling-factor 1x1 "$pictures/puppet-turn.jpg"
