"""Speech whose phonemes have known times, from three synthesisers that share nothing and from one person.

Each voice gives (samples, rate in hertz, [(start in seconds, IPA)]). An empty IPA is a pause.
"""

import ctypes
import functools
import subprocess
import tempfile
import wave
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from piper import PiperVoice

Phonemes = list[tuple[float, str]]
Speech = tuple[np.ndarray, int, Phonemes]

STEPS_PER_S = 100
A, I, U, E, O, BILABIAL, CONSONANT, QUIET = (1 << sound for sound in range(8))
VOWEL = A | I | U | E | O
# A label is the set of sounds that are right. Vowels that lie between the five have several.
VOWELS = {
    **dict.fromkeys("aäɑɐʌæ", A),
    **dict.fromkeys("iɪ", I),
    **dict.fromkeys("uʊɯ", U),
    **dict.fromkeys("eɛ", E),
    **dict.fromkeys("oɔɒ", O),
    **dict.fromkeys("yʏʉɨᵻ", I | U),
    **dict.fromkeys("øœɵɘ", E | O | U),
    **dict.fromkeys("əɚɜɝɤ", VOWEL),
}
# As people say them, English's lax vowels lie between the five too.
LAX = {"ɪ": I | E, "ʊ": U | O, "æ": A | E, "ʌ": A | O}
GLIDES = {"w": U | O | CONSONANT, "j": I | CONSONANT, "h": VOWEL | CONSONANT}


def read_wav(path: str | Path) -> tuple[np.ndarray, int]:
    with wave.open(str(path)) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768, file.getframerate()


def write_wav(path: str | Path, samples: np.ndarray, rate: int) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((np.clip(samples, -1, 1) * 32767).round().astype("<i2").tobytes())


class Event(ctypes.Structure):
    """espeak_EVENT, in speak_lib.h."""

    _fields_ = [(name, ctypes.c_int) for name in ("type", "id", "at", "length", "ms", "sample")]
    _fields_ += [("user", ctypes.c_void_p), ("ipa", ctypes.c_char * 8)]


@functools.cache
def espeak_library() -> tuple[ctypes.CDLL, int]:
    synchronous, ipa_events = 2, 3
    library = ctypes.CDLL("libespeak-ng.so.1")
    return library, library.espeak_Initialize(synchronous, 0, None, ipa_events)


def espeak(voice: str, text: str, words_a_minute: int = 175, pitch: int = 50) -> Speech:
    library, rate = espeak_library()
    pieces, phonemes, phoneme_event, utf8_with_phonemes = [np.zeros(0)], [], 7, 0x101

    @ctypes.CFUNCTYPE(ctypes.c_int, ctypes.POINTER(ctypes.c_short), ctypes.c_int, ctypes.POINTER(Event))
    def take(samples: "ctypes._Pointer[ctypes.c_short]", count: int, events: "ctypes._Pointer[Event]") -> int:
        if count > 0:
            pieces.append(np.ctypeslib.as_array(samples, (count,)) / 32768)
        for event in events:
            if event.type == 0:
                return 0
            if event.type == phoneme_event:
                phonemes.append((event.ms / 1000, event.ipa.decode(errors="ignore")))

    library.espeak_SetSynthCallback(take)
    if library.espeak_SetVoiceByName(voice.encode()):
        raise LookupError(voice)
    library.espeak_SetParameter(1, words_a_minute, 0)
    library.espeak_SetParameter(3, pitch, 0)
    library.espeak_Synth(text.encode(), ctypes.c_size_t(len(text.encode()) + 1), 0, 0, 0, utf8_with_phonemes, None, None)
    return np.concatenate(pieces), rate, phonemes


ARPABET = dict(
    pair.split(":")
    for pair in "aa:ɑ ae:æ ah:ʌ ao:ɔ aw:aʊ ax:ə ay:aɪ eh:ɛ er:ɚ ey:eɪ ih:ɪ iy:i ow:oʊ oy:ɔɪ uh:ʊ uw:u y:j hh:h pau:".split()
)


def flite(voice: str, text: str, stretch: float = 1.0) -> Speech:
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        command = ["flite", "-voice", voice, "--setf", f"duration_stretch={stretch}", "-psdur", "-t", text, "-o", file.name]
        ends = [word.split(":") for word in subprocess.check_output(command, text=True).split()]
        starts = [0.0] + [float(end) for _, end in ends]
        return *read_wav(file.name), [(start, ARPABET.get(name, name)) for start, (name, _) in zip(starts, ends)]


# Piper counts the blank after a phoneme as its own, but the next one is already sounding there.
PIPER_LATE_S = 0.035


@functools.cache
def piper_voice(name: str) -> "PiperVoice":
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    locale, speaker, quality = name.split("-")
    stem = f"{locale[:2]}/{locale}/{speaker}/{quality}/{name}.onnx"
    model, config = (hf_hub_download("rhasspy/piper-voices", stem + end) for end in ("", ".json"))
    return PiperVoice.load(model, config, include_alignments=True)


def piper(name: str, text: str, stretch: float = 1.0) -> Speech:
    from piper import SynthesisConfig

    pieces, phonemes, at, stressed_from = [], [], 0, None
    for chunk in piper_voice(name).synthesize(text, SynthesisConfig(length_scale=stretch), include_alignments=True):
        pieces.append(chunk.audio_float_array * 0.7)
        for aligned in chunk.phoneme_alignments:
            start, ipa = max(at / chunk.sample_rate - PIPER_LATE_S, 0), aligned.phoneme.replace("ʲ", "j")
            at += aligned.num_samples
            # Marks take time of their own: stress belongs to the next phoneme, and length to the last.
            if ipa in "ˈˌ":
                stressed_from = start
            elif ipa in "ː " or (ipa in "ɪʊ" and stressed_from is None and phonemes[-1][1] in ("a", "e", "o", "ɔ")):
                phonemes[-1] = (phonemes[-1][0], phonemes[-1][1] + ipa.strip())
            else:
                phonemes.append((stressed_from or start, ipa if ipa.isalpha() else ""))
                stressed_from = None
    return np.concatenate(pieces), chunk.sample_rate, phonemes


RUSSIAN = dict(pair.split(":") for pair in "aa:a ee:e ii:i oo:o uu:u yy:ɨ y:ɨ a:ʌ i:ɪ u:ʊ ae:ə ay:ə e:ə ur:ə h:x hh:x pau:".split())


def festvox_ru(folder: Path, count: int) -> Iterator[Speech]:
    """Nickolay Shmyrev's recordings for Festival, with their own labels."""
    for file in sorted(folder.glob("**/lab/*.lab"))[:count]:
        ends = [line.split() for line in file.read_text().splitlines()[1:]]
        starts = [0.0] + [float(end) for end, _, _ in ends]
        phonemes = [(start, RUSSIAN.get(name, name)) for start, (_, _, name) in zip(starts, ends)]
        yield *read_wav(file.parent.parent / "wav" / f"{file.stem}.wav"), phonemes


def label(ipa: str, lax: bool) -> int:
    vowels = [(LAX.get(letter) if lax else None) or VOWELS[letter] for letter in ipa if letter in VOWELS]
    if vowels:
        return VOWEL if "\u0303" in ipa else int(np.bitwise_or.reduce(vowels))
    if not ipa[:1].isalpha():
        return QUIET
    return BILABIAL if ipa[0] in "mbp" else GLIDES.get(ipa, CONSONANT)


def labels(samples: np.ndarray, rate: int, phonemes: Phonemes, lax: bool = False) -> np.ndarray:
    """A label for each 10 ms.

    espeak-ng times a stop from its burst, so the silence before that is given to the stop and not to the vowel.
    """
    count = len(samples) * STEPS_PER_S // rate
    edges = np.arange(count + 1) * rate // STEPS_PER_S
    levels_db = 10 * np.log10(np.add.reduceat(samples[: edges[-1]] ** 2, edges[:-1]) / np.diff(edges) + 1e-12)
    steps = np.full(count, QUIET, np.uint8)
    for (start, ipa), (end, following) in zip(phonemes, phonemes[1:] + [(count, "")]):
        first, last = (min(round(time * STEPS_PER_S), count) for time in (start, end))
        if first >= last:
            continue
        steps[first:last] = own = label(ipa, lax)
        if own != QUIET:
            sounding = np.flatnonzero(levels_db[first:last] > levels_db[first:last].max() - 20)
            if own & VOWEL or label(following, lax) == QUIET:
                steps[first + sounding[-1] + 1 : last] = label(following, lax)
        if lax and ipa[:2] in ("aɪ", "aʊ", "eɪ", "oʊ", "ɔɪ"):
            steps[first : first + (last - first) * 2 // 5] = VOWELS[ipa[0]]
    # A pause that is loud is a misplaced edge.
    steps[(steps == QUIET) & (levels_db > levels_db.max() - 20)] = 0
    return steps
