#!/usr/bin/env bash
# Draws the pictures of docs/outfits.md and docs/stances.md. Usage: outfits.sh PATH/TO/tronie
source "$(dirname "$0")/setup"

"$tronie" draw recruit soldier veteran knight archer --size 1700x560 -o first.png
"$tronie" draw mage cleric thief berserker goblin orc --size 1700x560 -o second.png
convert first.png second.png -trim -background none -gravity south -splice 0x16 -append cast.png
mount cast.png cast.jpg

builds='petite slender average athletic stocky heavy huge'
for build in $builds; do
  printf 'extends = "cast_look"\nbase = "youth"\nbody.build = "%s"\noutfit = { wear = ["soldier_kit"], team = "red", emblem = "lily" }\nstance.like = ["at_ease"]\n' "$build" > "$build.toml"
done
# shellcheck disable=SC2046
"$tronie" draw $(for build in $builds; do echo "$build.toml"; done) --yaw 12 --size 1400x480 -o kit.png
mount kit.png kit.jpg

for like in at_ease planted on_guard prowling hand_on_hip_l; do
  printf 'base = "youth"\nstance.like = ["%s"]\n' "$like" > "$like.toml"
done
"$tronie" draw at_ease.toml planted.toml on_guard.toml prowling.toml hand_on_hip_l.toml --size 1000x400 -o stances.png
mount stances.png stances.jpg
