"""Scores the lip sync on voices and texts that fit.py does not use.

    apt-get install espeak-ng klettres-data sox && pip install -r requirements.txt
    cargo build --example listen && python score.py ../../../target/debug/examples/listen

A frame is 10 ms. Vowels that lie between the five, such as schwa and diphthongs, have no one right shape and are not
counted. KLettres' recordings are of people, but have no times: there the loud frames are taken for the vowel.
"""

import json
import pathlib
import re
import subprocess
import sys
import tempfile

import numpy as np
import voices

MEN, WOMEN = ["m3", "m7", "Denis", "klatt2"], ["f3", "Annie", "linda", "steph2"]
TEXTS = {
    "ja": "きょうは あめが ふって いるので、うちで ほんを よみます。むかしむかし、もりの おくに ぼくの ともだちが すんで いました。",
    "en": "The boy put his father's blue boots by the door, and we all went to see the green moon.",
    "en-us": "She said the food was too hot, but Bob ate a piece of bread and asked for more tea.",
    "es": "Mi abuela compra pan y uvas en el mercado del pueblo todos los lunes por la mañana.",
    "it": "Domani pomeriggio il mio amico porta un libro sulla luna e beve un poco di vino.",
    "de": "Meine Mutter liest am Abend ein gutes Buch, und der Sohn geht mit dem Hund zum See.",
    "ru": "Мама купила молоко, а папа будет пить суп дома около моря.",
}
HELD = {"ja": "あー、いー、うー、えー、おー", "es": "aaa, iii, uuu, eee, ooo", "en": "[[A:]], [[i:]], [[u:]], [[E]], [[O:]]"}
MOUTHS = {"A": voices.A, "I": voices.I, "U": voices.U, "E": voices.E, "O": voices.O, "closed": voices.BILABIAL, "rest": voices.QUIET}
FIVE = list(MOUTHS.values())[:5]


def heard(files: list[str | pathlib.Path]) -> list[np.ndarray]:
    """The mouth in each frame of each file."""
    lines = subprocess.check_output([sys.argv[1], "cues"], input="\n".join(map(str, files)), text=True).splitlines()
    steps = lambda cue: [MOUTHS[cue["mouth"]]] * round((cue["end_s"] - cue["start_s"]) * voices.STEPS_PER_S)
    return [np.array([step for cue in json.loads(line) for step in steps(cue)] + [voices.QUIET]) for line in lines]


def report(title: str, spoken: list[voices.Speech], lax: bool = False, noise_db: float | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        truths, files = [], []
        for samples, rate, phonemes in spoken:
            samples, phonemes = np.pad(samples, rate // 2), [(start + 0.5, ipa) for start, ipa in phonemes]
            truths.append(voices.labels(samples, rate, phonemes, lax))
            if noise_db:
                samples = samples + np.random.default_rng(0).normal(0, samples.std() * 10 ** (-noise_db / 20), len(samples))
            files.append(f"{folder}/{len(files)}.wav")
            voices.write_wav(files[-1], samples, rate)
        found = np.concatenate([mouths[: len(truth)] for mouths, truth in zip(heard(files), truths)])
    truth = np.concatenate(truths)
    vowels = np.isin(truth, FIVE)
    runs = np.split(np.arange(len(truth)), np.flatnonzero(np.diff(truth)) + 1)
    closed = [(found[run] == voices.BILABIAL).any() for run in runs if truth[run[0]] == voices.BILABIAL]
    print(
        f"{title}: {np.mean(found[vowels] == truth[vowels]):.1%} of {vowels.sum()} vowel frames right;",
        f"{np.mean(found[truth == voices.QUIET] >= voices.BILABIAL):.1%} of pauses shut;",
        f"{sum(closed)} of {len(closed)} m, b and p closed",
    )


def report_person(language: str) -> None:
    """Scores each syllable as a file of its own, and then all of them in one file, where the voice can be known."""
    files = sorted(pathlib.Path("/usr/share/klettres", language).glob("*/*.ogg"))
    files = [file for file in files if re.fullmatch("[mbptdkgnslfv]?[aiueo]", file.stem.lower())]
    files, rate, step = [files[index] for index in np.random.default_rng(0).permutation(len(files))], 16000, 160
    sounds, truths = [], []
    with tempfile.NamedTemporaryFile(suffix=".wav") as wav:
        for file in files:
            subprocess.run(["sox", "-V1", file, "-c1", "-b16", f"-r{rate}", wav.name], check=True)
            samples, _ = voices.read_wav(wav.name)
            sounds.append(samples[: len(samples) // step * step])
            powers = np.mean(sounds[-1].reshape(-1, step) ** 2, 1)
            truths.append((powers > powers.max() / 4) * MOUTHS[file.stem[-1].upper()])
        voices.write_wav(wav.name, np.concatenate(sounds), rate)
        *alone, together = heard([*files, wav.name])
    truth, alone = np.concatenate(truths), np.concatenate([mouths[: len(own)] for mouths, own in zip(alone, truths)])
    right = lambda found: f"{np.mean((found[: len(truth)] == truth)[truth > 0]):.0%}"
    print(f"a person, {language}: of {np.sum(truth > 0)} loud frames, {right(alone)} right alone, {right(together)} in a row")


if __name__ == "__main__":
    say = lambda variants, texts, *pace: [voices.espeak(f"{l}+{v}", t, *pace) for v in variants for l, t in texts.items()]
    report("espeak-ng, men", say(MEN, TEXTS))
    report("espeak-ng, women", say(WOMEN, TEXTS))
    report("espeak-ng, held vowels", say(MEN + WOMEN, HELD, 90))
    report("espeak-ng, noise 15 dB down", say(MEN + WOMEN, TEXTS), noise_db=15)
    report("piper, cori", [voices.piper("en_GB-cori-high", TEXTS[language]) for language in ("en", "en-us")], lax=True)
    for language in ["es", "it", "pt_BR", "tn", "lt"]:
        report_person(language)
