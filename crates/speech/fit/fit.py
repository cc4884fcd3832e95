"""Fits src/network.bin.

    apt-get install espeak-ng flite festvox-ru && pip install -r requirements.txt
    cargo build --example listen && python fit.py ../../../target/debug/examples/listen /usr/share/festival

The texts are made up here, and no voice or text of score.py is used.
"""

import itertools
import os
import pathlib
import pickle
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import voices

CRATE = pathlib.Path(__file__).resolve().parent.parent
# These are as in src/network.rs.
TAPS = np.array([0, 6, 10, 13, 15, 17, 20, 24, 30]) - 15
BANDS, TRAITS = 40, 40
WIDTHS = [len(TAPS) * (BANDS + 1) + TRAITS, 192, 96, 8]
LEVEL_SPAN_DB = 50

VARIANTS = "m1 m2 m4 m5 m6 m8 f1 f2 f4 f5 klatt klatt3 klatt4 Alicia Andrea Andy aunty belinda boris grandma".split()
VARIANTS += "grandpa iven john max michel paul quincy shelby steph victor zac anika croak david".split()
LANGUAGES = "ja ja ja es it de fi id sw pl pt tr el cs".split()
ENGLISH = ["en", "en-us"]
FLITE = ["slt", "rms", "awb", "kal16"]
PIPER = ["en_US-ljspeech-medium", "en_US-john-medium"]
KANA = "あいうえおあいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわんがぎぐげござじずぜぞだでどばびぶべぼぱぴぷぺぽ"
WORDS = sorted({word for page in (CRATE / "../../docs").glob("*.md") for word in re.findall(r"\b[a-z]{2,9}\b", page.read_text())})
EPOCHS, BATCH, RATE = 15, 512, 2e-3

pick, rng = random.Random(1), np.random.default_rng(1)


def sentence(word: Callable[[], str], count: int) -> str:
    return "".join(word() + pick.choice(["", "", "", "", ","]) + " " for _ in range(count)).rstrip(", ") + pick.choice(".?!")


def made_up_word(language: str) -> str:
    if language == "ja":
        return "".join(pick.choice(KANA) + "ー" * (pick.random() < 0.1) for _ in range(pick.randint(1, 4)))
    if language in ENGLISH:
        return pick.choice(WORDS if pick.random() < 0.8 else "ah ee oo eh oh aw moo bee paw ma do who too more".split())
    syllable = lambda: pick.choice([*"mbpmtdkgnslrfvh", "", ""]) + pick.choice("aiueo") + pick.choice(["", "", "", "", "n", "s"])
    return "".join(syllable() for _ in range(pick.randint(1, 3)))


def open_syllables() -> str:
    """Vowels as Japanese or Spanish has them, for voices that read only English."""
    syllable = lambda: pick.choice([*"mbpmtdkɡnslfvhzʃ", "", ""]) + pick.choice(["ˈ", ""]) + pick.choice(["ɑː", "iː", "uː", "ɛ", "ɔː"])
    return "[[ " + sentence(lambda: "".join(syllable() for _ in range(pick.randint(1, 2))), 6) + " ]]"


def made_up_speakers(folder: pathlib.Path, count: int) -> list[str]:
    """Gives espeak-ng voices of its own, each with a throat and a pitch chosen by chance."""
    data = re.search("Data at: (.*)", subprocess.check_output(["espeak-ng", "--version"], text=True))[1]
    # It lists at most 349 voices, so those that are not used are left out.
    unused = lambda place, names: set(names) - set(VARIANTS) if place.endswith("!v") else {"mb"}
    shutil.copytree(data, folder / "espeak-ng-data", ignore=unused)
    os.environ["ESPEAK_DATA_PATH"] = str(folder)
    for index in range(count):
        throat, pitch = rng.uniform(86, 124), pick.choice([70, 90, 140]) * rng.uniform(1, 1.5)
        formant = lambda n: f"formant {n} {throat + rng.normal(0, 4 + 2 * n):.0f} {rng.uniform(55, 115):.0f} {rng.uniform(65, 165):.0f}"
        lines = ["language variant", f"name made{index}", f"pitch {pitch:.0f} {pitch * 1.45:.0f}", *map(formant, range(7))]
        lines += [f"roughness {pick.randint(0, 4)}", f"flutter {pick.randint(0, 8)}"]
        extras = [f"echo {pick.randint(20, 150)} {pick.randint(5, 18)}", "breath 0 2 3 3 3 3 3 2", f"klatt {pick.randint(1, 4)}"]
        lines += [extra for extra in extras if pick.random() < 0.2]
        (folder / f"espeak-ng-data/voices/!v/made{index}").write_text("\n".join(lines) + "\n")
    return [f"made{index}" for index in range(count)]


def machine_speech() -> Iterator[voices.Speech]:
    with tempfile.TemporaryDirectory() as folder:
        speakers = VARIANTS * 4 + made_up_speakers(pathlib.Path(folder), 175)
        for index in range(1700):
            language = pick.choice(ENGLISH if index % 3 == 0 else LANGUAGES)
            if index % 7 == 0:
                held = lambda vowel: vowel * pick.choice([1, 1, 3]) + ":" * pick.randint(0, 4)
                vowels = pick.sample(["a", "i", "u", "e", "o"] + ["A:", "E", "O:"] * (language in ENGLISH), pick.choice([1, 5]))
                text = sentence(lambda: f"[[{held(pick.choice(vowels))}]]", pick.randint(1, 6))
            else:
                text = sentence(lambda: made_up_word(language), pick.randint(2, 12))
            yield voices.espeak(f"{language}+{pick.choice(speakers)}", text, pick.randint(110, 220), pick.randint(25, 85))


def lifelike_speech() -> Iterator[voices.Speech]:
    """From synthesisers that copy people."""
    for voice in FLITE * 22:
        yield voices.flite(voice, sentence(lambda: made_up_word("en"), 9), pick.uniform(0.9, 1.7))
    for index, voice in enumerate(PIPER * 35):
        text = open_syllables() if index % 4 < 2 else sentence(lambda: made_up_word("en"), 9)
        yield voices.piper(voice, text, pick.uniform(0.9, 1.5))


def held_syllable(samples: np.ndarray, rate: int, phonemes: voices.Phonemes) -> voices.Speech | None:
    """One syllable cut from a person's speech, with its vowel drawn out by repeating periods of its pitch."""
    spans = [(int(start * rate), int(end * rate), ipa) for (start, ipa), (end, _) in zip(phonemes, phonemes[1:])]
    wanted = pick.choice([voices.A, voices.I, voices.U, voices.E, voices.O])
    is_wanted = lambda start, end, ipa: voices.label(ipa, True) == wanted and end - start > 0.085 * rate
    pairs = [(before, vowel) for before, vowel in zip(spans, spans[1:]) if is_wanted(*vowel)]
    if not pairs:
        return None
    (onset, _, consonant), (start, end, vowel) = pick.choice(pairs)
    middle, lags = (start + end) // 2, np.arange(rate // 330, rate // 70)
    piece = lambda at: samples[at : at + rate // 70]
    period = lags[np.argmax([piece(middle) @ piece(middle - lag) / (np.linalg.norm(piece(middle - lag)) + 1e-9) for lag in lags])]
    fade = np.linspace(0, 1, period)
    cycle = samples[middle : middle + period] * fade[::-1] + samples[middle - period : middle] * fade
    count = int(rng.uniform(0.1, 0.5) * rate)
    glide = np.cumsum(np.linspace(1, rng.uniform(0.93, 1.04), count) + rng.normal(0, 0.03, count))
    tail = np.interp(glide, np.arange(period), cycle, period=period) * np.minimum(1, np.linspace(3, 0, count) ** 2)
    onset = max(onset, start - rate // 8) if pick.random() < 0.6 and not voices.label(consonant, True) & voices.VOWEL else start
    head = samples[onset:middle] * np.minimum(1, np.arange(middle - onset) / (0.02 * rate))
    return np.concatenate([head, tail]), rate, [(0, consonant), ((start - onset) / rate, vowel), ((len(head) + count) / rate, "")]


def filtered(samples: np.ndarray, rate: int, gain: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    size = 1 << len(samples).bit_length()
    return np.fft.irfft(np.fft.rfft(samples, size) * gain(np.fft.rfftfreq(size, 1 / rate)))[: len(samples)]


def noise(count: int, rate: int) -> np.ndarray:
    slope = rng.uniform(0, 1.2)
    hiss = filtered(rng.standard_normal(count), rate, lambda hz: (hz + 40) ** -slope)
    hiss /= hiss.std()
    if pick.random() < 0.25:
        phase = 2 * np.pi * pick.choice([50, 60, 100, 120]) * np.arange(count) / rate
        hiss = hiss * rng.uniform(0.01, 1) + sum(np.sin(phase * order) * rng.random() / order for order in range(1, 5))
    if pick.random() < 0.15:
        hiss *= np.interp(np.arange(count), np.linspace(0, count, 30), rng.random(30) ** 3)
    return hiss / hiss.std()


def altered(samples: np.ndarray, rate: int, phonemes: voices.Phonemes, lax: bool) -> tuple[np.ndarray, int, np.ndarray]:
    """The speech from another throat, in another room."""
    lead = int(rng.uniform(0, 0.3) * rate) * (pick.random() < 0.6)
    samples = np.pad(samples, (lead, int(rng.uniform(0, 0.3) * rate)))
    # The same samples at another rate are a shorter or a longer vocal tract, with a pitch to match.
    new_rate = int(rate * np.exp(rng.uniform(-0.14, 0.28) if lax else rng.uniform(-0.06, 0.08)))
    steps = voices.labels(samples, new_rate, [((start * rate + lead) / new_rate, ipa) for start, ipa in phonemes], lax)
    if lax:
        # These voices' phonemes are timed only roughly, so near an edge both sides are right.
        steps = steps | np.roll(steps, 1) | np.roll(steps, -1)
    if lax and pick.random() < 0.3 and len(steps) > 150:
        # A word alone tells little of its speaker.
        first, count = pick.randrange(30, len(steps) - 110), pick.randint(25, 80)
        samples, steps = samples[first * new_rate // 100 : (first + count) * new_rate // 100 + 9], steps[first : first + count]
    if pick.random() < 0.25:
        tail = rng.standard_normal(rate // 3) * np.exp(-np.arange(rate // 3) / rate / rng.uniform(0.01, 0.05))
        tail *= rng.uniform(0.1, 0.6) / np.linalg.norm(tail)
        samples = filtered(samples, rate, lambda hz: 1 + np.fft.rfft(tail, 2 * len(hz) - 2))
    if pick.random() < 0.6:
        samples = samples + noise(len(samples), rate) * samples.std() * 10 ** (-rng.uniform(8, 45) / 20)
    return samples / np.abs(samples).max() * 0.9, new_rate, steps


def spectra_and_labels(listen: str, spoken: Iterable[tuple[voices.Speech, bool]]) -> tuple[np.ndarray, np.ndarray]:
    spectra, labels = [], []
    with tempfile.TemporaryDirectory() as folder:
        sounds = (altered(*speech, lax) for speech, lax in spoken)
        noises = ((noise(32000, 16000) * 0.05, 16000, np.full(200, voices.QUIET, np.uint8)) for _ in range(80))
        for samples, rate, steps in (sound for some in (sounds, noises) for sound in some):
            voices.write_wav(f"{folder}/{len(labels)}.wav", samples, rate)
            labels.append(steps)
        files = [f"{folder}/{index}.wav" for index in range(len(labels))]
        subprocess.run([listen, "spectra"], input="\n".join(files), text=True, check=True)
        for file, steps in zip(files, labels):
            rows = np.fromfile(f"{file}.spectra", "<f4").reshape(-1, BANDS + 1 + TRAITS)[: len(steps)]
            spectra.append(np.pad(rows, ((TAPS[-1], TAPS[-1]), (0, 0)), "edge"))
    return np.concatenate(spectra), np.concatenate([np.pad(steps, TAPS[-1]) for steps in labels])


RIPPLES = np.cos(np.pi * np.outer(np.arange(1, 7), np.linspace(0, 1, BANDS))).astype("f4") / np.arange(1, 7, dtype="f4")[:, None]


def inputs(spectra: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """The network's inputs, each heard through a microphone of its own."""
    taps, voice, count = spectra[steps[:, None] + TAPS, : BANDS + 1], spectra[steps, BANDS + 1 :], len(steps)
    gains = rng.standard_normal((count, len(RIPPLES)), "f4") @ RIPPLES * 0.2 + rng.standard_normal((count, 1), "f4") * 0.04
    # Some are telephones, which lose the lowest bands and all above about 3.6 kHz.
    gains -= (rng.random((count, 1)) < 0.1) * (np.arange(BANDS) >= rng.integers(30, 35, (count, 1))) * np.float32(2)
    gains -= (rng.random((count, 1)) < 0.15) * np.maximum(0, 1 - np.arange(BANDS) / rng.uniform(1, 5, (count, 1))).astype("f4")
    taps[:, :, :BANDS] = np.maximum(taps[:, :, :BANDS] + gains[:, None], -1)
    voice[:, : BANDS // 2] = np.maximum(voice[:, : BANDS // 2] + (gains[:, ::2] + gains[:, 1::2]) / 2, -1)
    voice += rng.standard_normal(voice.shape, "f4") * 0.03
    levels = taps[:, :, BANDS]
    taps[:, :, BANDS] = np.maximum((levels - levels.max(1, keepdims=True)) / LEVEL_SPAN_DB, -1) * 4 + 1
    return np.hstack([taps.reshape(count, -1), voice])


def gradients(layers: list[np.ndarray], batch: np.ndarray, right: np.ndarray) -> tuple[list[np.ndarray], float]:
    """Of the mean of -log(the odds of all the sounds that are right), for layers whose first row is their biases."""
    values = [batch]
    for layer in layers[:-1]:
        values.append(np.maximum(values[-1] @ layer[1:] + layer[0], 0))
    scores = values[-1] @ layers[-1][1:] + layers[-1][0]
    odds = np.exp(scores - scores.max(1, keepdims=True))
    odds /= odds.sum(1, keepdims=True)
    good = odds * right + 1e-9
    # Lips that fail to close are noticed more than lips that close for nothing.
    error = (odds - good / good.sum(1, keepdims=True)) * (1 + right[:, 5:6].astype("f4") * 0.4) / len(batch)
    found = []
    for layer, value in zip(layers[::-1], values[::-1]):
        found.insert(0, np.vstack([error.sum(0), value.T @ error]))
        if value is not batch:
            error = (error @ layer[1:].T) * (value > 0)
    return found, -np.log(good.sum(1)).mean()


def fit(spectra: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
    """AdamW (Loshchilov and Hutter, 2019), at a rate that warms up and then falls to nothing."""
    layers = [(rng.standard_normal((a + 1, b)) / np.sqrt(a)).astype("f4") for a, b in zip(WIDTHS, WIDTHS[1:])]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    known = np.flatnonzero(labels)
    total = EPOCHS * len(known) // BATCH
    for update in range(1, total + 1):
        steps = rng.choice(known, BATCH)
        found, loss = gradients(layers, inputs(spectra, steps), np.unpackbits(labels[steps, None], 1, bitorder="little"))
        rate = RATE * min(update / 300, 1 - update / total)
        for layer, gradient, mean, square in zip(layers, found, means, squares):
            mean += (gradient - mean) * 0.1
            square += (gradient**2 + 1e-16 - square) * 0.01
            layer -= rate * (mean / np.sqrt(square) + 0.08 * layer)
        if update % 2000 == 0:
            print(f"{update} of {total}: loss {loss:.3f}", flush=True)
    return layers


if __name__ == "__main__":
    listen, festvox = sys.argv[1:]
    # These are slow to make, so they are kept for the next run.
    kept = CRATE / "../../target/lifelike.pickle"
    if not kept.exists():
        kept.write_bytes(pickle.dumps(list(lifelike_speech())))
    people = pickle.loads(kept.read_bytes()) * 5 + list(voices.festvox_ru(pathlib.Path(festvox), 220))
    people += filter(None, [held_syllable(*pick.choice(people)) for _ in range(3500)])
    spoken = itertools.chain(((speech, False) for speech in machine_speech()), ((speech, True) for speech in people))
    weights = np.concatenate([layer.ravel() for layer in fit(*spectra_and_labels(listen, spoken))])
    (CRATE / "src/network.bin").write_bytes(np.clip(weights * 4096, -32767, 32767).round().astype("<i2").tobytes())
