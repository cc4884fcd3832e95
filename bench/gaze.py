#!/usr/bin/env python3
"""Trains a small gaze regressor on one set from `tronie dataset`, and scores it on another.

    tronie dataset -o train --count 1200 --per-person 6 --size 160x120 --seed 1
    tronie dataset -o test --count 200 --per-person 4 --size 160x120 --seed 2
    bench/gaze.py train test

Sets with different seeds share no person. It reads only the keys of UnityEyes, and crops as their loaders do: about
the middle of the picture, at a scale given by the eye's corners. It needs NumPy and Pillow.
"""

import json
import sys
from ast import literal_eval
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

WIDTH, HEIGHT = 64, 40
# The crop's width over the distance between the corners.
MARGIN = 1.25
DIRECTIONS = 8
CELL = 4
RIDGE = 0.003


def read(folder: str) -> tuple[np.ndarray, np.ndarray]:
    """The crops of a set, and their gaze vectors."""
    crops, gazes = [], []
    for path in sorted(Path(folder).glob("*.json")):
        labels = json.loads(path.read_text())
        corners = [np.array(literal_eval(labels["interior_margin_2d"][index])[:2]) for index in (0, 8)]
        picture = Image.open(path.with_suffix(".jpg")).convert("L")
        half = np.linalg.norm(corners[0] - corners[1]) * MARGIN / 2 * np.array([1, HEIGHT / WIDTH])
        middle = np.array(picture.size) / 2
        crop = picture.transform((2 * WIDTH, 2 * HEIGHT), Image.EXTENT, (*middle - half, *middle + half), Image.BILINEAR)
        crops.append(np.asarray(ImageOps.autocontrast(crop.reduce(2)), np.float32) / 255)
        gazes.append(literal_eval(labels["eye_details"]["look_vec"])[:3])
    return np.array(crops), np.array(gazes)


def features(crops: np.ndarray) -> np.ndarray:
    """Histograms of oriented gradients (Dalal and Triggs 2005), pooled with a tent so that they vary smoothly."""
    down, across = np.gradient(np.sqrt(crops), axis=(1, 2))
    turn = np.arctan2(down, across) / (2 * np.pi) * DIRECTIONS
    away = np.abs((turn[:, None] - np.arange(DIRECTIONS, dtype=np.float32)[:, None, None] + DIRECTIONS / 2) % DIRECTIONS - DIRECTIONS / 2)
    votes = np.hypot(down, across)[:, None] * np.maximum(1 - away, 0)

    def tent(size: int) -> np.ndarray:
        offsets = np.arange(size) + 0.5 - np.arange(CELL / 2, size, CELL)[:, None]
        return np.maximum(1 - np.abs(offsets) / CELL, 0).astype(np.float32)

    pooled = (tent(HEIGHT) @ votes @ tent(WIDTH).T).reshape(len(crops), -1)
    return pooled / np.linalg.norm(pooled, axis=1, keepdims=True)


def main(train_folder: str, test_folder: str) -> None:
    (crops, gazes), (test_crops, truth) = read(train_folder), read(test_folder)
    # A mirrored eye is another eye.
    known = features(np.concatenate([crops, crops[:, :, ::-1]]))
    targets = np.concatenate([gazes, gazes * [-1, 1, 1]])[:, :2]

    # Kernel ridge regression. The features have unit length, so this kernel is a Gaussian.
    def kernel(rows: np.ndarray) -> np.ndarray:
        return np.exp(rows @ known.T - 1).astype(np.float64)

    weights = np.linalg.solve(kernel(known) + RIDGE * np.eye(len(known)), targets)
    found = kernel(features(test_crops)) @ weights
    found = np.column_stack([found, -np.sqrt(np.maximum(1 - (found**2).sum(axis=1), 0))])
    errors = np.degrees(np.arccos(np.clip((found * truth).sum(axis=1), -1, 1)))
    print(f"trained on {len(gazes)} pictures, tested on {len(truth)}")
    print(f"mean error {errors.mean():.2f}°, median {np.median(errors):.2f}°, 95th percentile {np.percentile(errors, 95):.2f}°")
    print(f"always guessing straight ahead: {np.degrees(np.arccos(-truth[:, 2])).mean():.2f}°")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
