#!/usr/bin/env bash
# Draws the picture of docs/puppet-motion.md again:  docs/pictures/puppet-motion.sh TRONIE
source "$(dirname "$0")/setup"

cat > hero.toml <<'TOML'
kind = "puppet"
layers = "puppet"
clips.crouch.bones = { hip.translate = [[0, 0, 25]], arm_l_goal.translate = [[0, -215, -135]] }
TOML
draw() { "$tronie" draw hero.toml --frame canvas --size 300x520 "${@:2}" -o "$1.png"; }
draw 1 --clip wave --time 1.3
draw 2 --clip bow --time 1.3
draw 3 --clip crouch
draw 4 --wind 16 --time 1.6
convert [1-4].png +append -background '#e1dfda' -alpha remove -quality 90 -sampling-factor 1x1 "$pictures/puppet-motion.jpg"
