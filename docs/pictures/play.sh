#!/usr/bin/env bash
# Draws the pictures of play.md and sprites.md:  docs/pictures/play.sh TRONIE
# Needs ImageMagick and espeak-ng.
source "$(dirname "$0")/setup"
ground='#e8e4dc'

espeak-ng -v es+f3 -s 110 -w line.wav 'ma, mi, mu, me, mo'
"$tronie" play woman --say line.wav --frame face --size 160 --expression smile --still-eyes --ground "$ground" -o line
# The frame in which each vowel is widest.
widest() { grep -o "\"$1\":[0-9.]*" line/speech.json | cut -d: -f2 | nl -v0 -nrz -w4 | sort -k2,2gr -k1,1 | sed -n 1p | cut -f1; }
convert line/frame_0000.png $(for vowel in A I U E O; do echo "line/frame_$(widest $vowel).png"; done) +append -quality 88 "$pictures/speech.jpg"

row() {
  "$tronie" sprites "$@" --clips walk --frames 1 --no-trim --padding 0 -o row >&2
  grep -o '"frame":{"x":[0-9]*,"y":[0-9]*,"w":[0-9]*,"h":[0-9]*' "row/$1.json" | tr -c '0-9\n' ' ' |
    while read -r x y w h; do convert "row/$1.png" -crop "${w}x$h+$x+$y" +repage -sample 120x192 miff:-; done |
    convert - +append +repage miff:-
}
{ row woman --size 120x192; row woman --size 60x96 --pixel-art; row youth --size 40x64 --pixel-art; } |
  convert - -append +repage -background "$ground" -flatten -strip "$pictures/sprites.png"
