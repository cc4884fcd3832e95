"""Mean FLIP error (Andersson and others, 2020) between pairs of pictures, each laid on mid grey.

Takes the paths of the pairs, and prints for each the mean over the whole picture and over what either one covers.
"""

import json
import sys

import flip_evaluator
import numpy
from PIL import Image


def errors(*paths: str) -> dict[str, float]:
    pictures = [numpy.asarray(Image.open(path).convert("RGBA"), dtype=numpy.float32) / 255 for path in paths]
    on_grey = [picture[..., :3] * picture[..., 3:] + 0.5 * (1 - picture[..., 3:]) for picture in pictures]
    error, mean, _ = flip_evaluator.evaluate(*on_grey, "LDR", applyMagma=False)
    covered = (pictures[0][..., 3] > 0) | (pictures[1][..., 3] > 0)
    return {"mean": float(mean), "covered": float(error[covered].mean())}


print(json.dumps([errors(*pair) for pair in zip(sys.argv[1::2], sys.argv[2::2])]))
