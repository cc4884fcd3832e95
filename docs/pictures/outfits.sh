#!/bin/sh
# Draws the pictures of docs/outfits.md. Usage: outfits.sh PATH/TO/tronie
set -eu
tronie=$(realpath "$1")
pictures=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

# Lays a drawing on paper.
mount() { convert "$1" -trim -background '#e4dfd3' -alpha remove -bordercolor '#e4dfd3' -border 24 -quality 86 "$pictures/$2"; }

"$tronie" draw recruit soldier veteran knight archer mage cleric thief berserker goblin orc --yaw 20 --size 2400x720 -o cast.png
mount cast.png cast.jpg

builds='petite slender average athletic stocky heavy huge'
for build in $builds; do
  printf 'extends = "cast_look"\nbase = "youth"\nbody.build = "%s"\noutfit = { wear = ["soldier_kit"], team = "red", emblem = "lily" }\n' "$build" > "$build.toml"
done
# shellcheck disable=SC2046
"$tronie" draw $(for build in $builds; do echo "$build.toml"; done) --yaw 20 --size 1400x480 -o kit.png
mount kit.png kit.jpg
