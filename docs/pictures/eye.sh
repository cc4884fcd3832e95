#!/usr/bin/env bash
# Draws the pictures of eye.md and datasets.md again:  docs/pictures/eye.sh TRONIE
source "$(dirname "$0")/setup"

# keep NAME COLUMNS PICTURE...
keep() {
  montage "${@:3}" -background black -tile "$2x" -geometry +2+2 -quality 88 -sampling-factor 1x1 "$pictures/$1.jpg"
}

for seed in 1 2 3 4 5 6; do
  printf 'kind = "eye"\nseed = %s\n' $seed >$seed.toml
  "$tronie" draw $seed.toml --size 440x300 --scale 13 --camera 8 --light $((seed % 2 * 56 - 28)),26 -o person$seed.png
done
keep eye-people 3 person?.png

feelings=(neutral joy smile angry sad surprised shout wink smug fear)
for feeling in "${feelings[@]}"; do
  "$tronie" draw eye --expression "$feeling" --size 264x220 --scale 7 -o "$feeling.png"
done
keep eye-feelings 5 "${feelings[@]/%/.png}"

for year in 1970 1981 1991 1995 1997 2000 2003 2009 2013 2026; do
  "$tronie" draw eye --era $year --size 320x214 -o era$year.png
done
keep eye-eras 5 era*.png

"$tronie" dataset -o colour --count 3 --per-person 1 --size 264x198 --seed 1
"$tronie" dataset -o infrared --count 2 --per-person 1 --size 264x198 --seed 2 --infrared
keep datasets 5 colour/?.jpg infrared/?.jpg colour/masks/?.png infrared/masks/?.png
