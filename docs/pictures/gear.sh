#!/usr/bin/env bash
# Draws the pictures of docs/gear.md and docs/scenes.md. Usage: gear.sh PATH/TO/tronie
source "$(dirname "$0")/setup"

# Prints one member of a scene, with any more keys.
member() { printf '[[cast]]\ncharacter = "%s"\n%b\n' "$1" "${2:-}"; }

{
  echo 'kind = "scene"'
  for name in recruit soldier knight archer mage cleric thief berserker orc; do member "$name" 'facing = -8\nstance = {}'; done
} > gear.toml
"$tronie" draw gear.toml --size 2200x620 -o gear.png
mount gear.png gear.jpg

"$tronie" draw "$pictures/company.toml" --size 3600x1290 -o company.png
convert company.png -gravity south -crop 3240x1160+0+20 +repage -resize 2000x -quality 88 "$pictures/company.jpg"

"$tronie" new scene duel
"$tronie" draw duel.toml --time 0.56 --size 1200x760 -o duel.png
mount duel.png duel.jpg

{
  printf 'kind = "scene"\ncolumns = 5\n'
  for worn in true false; do
    for name in recruit knight mage thief berserker; do member "$name" "facing = -20\nheadgear = $worn"; done
  done
} > helmets.toml
"$tronie" draw helmets.toml --frame bust --size 1100x520 -o helmets.png
mount helmets.png helmets.jpg
