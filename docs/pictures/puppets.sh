#!/usr/bin/env bash
# Draws the picture of docs/puppets.md again:  docs/pictures/puppets.sh TRONIE
source "$(dirname "$0")/setup"

"$tronie" draw puppet --size 250x540 -o 0.png
for overlay in bones meshes weights; do
  "$tronie" draw puppet --size 250x540 --overlay "$overlay" -o "$overlay.png"
done
for face in neutral blink wink; do
  "$tronie" draw puppet --size 180 --frame face --expression "$face" -o "$face.png"
done
convert 0.png bones.png meshes.png weights.png \( neutral.png blink.png wink.png -append \) +append \
  -background '#e1dfda' -alpha remove -quality 90 -sampling-factor 1x1 "$pictures/puppet.jpg"
