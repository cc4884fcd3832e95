//! Lip sync on speech that espeak-ng makes, in voices that the network was not fitted to.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use tronie_speech::{Mouth, Speech, code};

const RATE_HZ: u32 = 22_050;
const FIVE: [Mouth; 5] = [Mouth::A, Mouth::I, Mouth::U, Mouth::E, Mouth::O];

/// Runs a program, or says that the test is skipped if there is none.
fn run(program: &str, arguments: &[&str], folder: &Path) -> Option<Vec<u8>> {
    let Ok(output) = Command::new(program).args(arguments).current_dir(folder).output() else {
        eprintln!("skipped: {program} is not installed");
        return None;
    };
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(output.stdout)
}

fn spoken(voice: &str, words_a_minute: &str, text: &str) -> Option<Vec<f32>> {
    const HEADER_BYTES: usize = 44;
    let wav = run("espeak-ng", &["--stdout", "-v", voice, "-s", words_a_minute, text], Path::new("."))?;
    Some(wav[HEADER_BYTES..].as_chunks().0.iter().map(|pair| f32::from(i16::from_le_bytes(*pair)) / 32768.0).collect())
}

fn save(folder: &TempDir, samples: &[f32], rate_hz: u32) -> PathBuf {
    let data: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    let length = data.len() as u32;
    // One channel of 32-bit floats.
    let format = [16, 3 | 1 << 16, rate_hz, rate_hz * 4, 4 | 32 << 16].map(u32::to_le_bytes);
    let parts: [&[u8]; 7] = [
        b"RIFF",
        &(36 + length).to_le_bytes(),
        b"WAVEfmt ",
        format.as_flattened(),
        b"data",
        &length.to_le_bytes(),
        &data,
    ];
    std::fs::write(folder.path().join("a.wav"), parts.concat()).unwrap();
    folder.path().join("a.wav")
}

fn heard(samples: &[f32]) -> Speech {
    Speech::read(save(&TempDir::new().unwrap(), samples, RATE_HZ)).unwrap()
}

fn mouths(speech: &Speech) -> Vec<Mouth> {
    (0..(speech.duration_s() * 100.0) as u32)
        .map(|step| speech.lips((f64::from(step) + 0.5) / 100.0, 0.0).mouth)
        .collect()
}

fn hiss(count: usize, level: f32) -> impl Iterator<Item = f32> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(move |_| (random.f32() + random.f32() - 1.0) * level)
}

fn agreement(a: &[Mouth], b: &[Mouth]) -> f32 {
    a.iter().zip(b).filter(|(a, b)| a == b).count() as f32 / a.len() as f32
}

#[test]
fn nine_in_ten_frames_of_a_vowel_get_its_shape() {
    for (language, syllables) in
        [("ja", ["かー", "きー", "くー", "けー", "こー"]), ("es", ["ta", "ti", "tu", "te", "to"])]
    {
        for speaker in ["m3", "m7", "f3", "linda"] {
            let (mut sound, mut truth) = (Vec::new(), Vec::new());
            for (syllable, mouth) in syllables.into_iter().zip(FIVE) {
                let Some(samples) = spoken(&format!("{language}+{speaker}"), "120", syllable) else { return };
                let powers: Vec<f32> = samples.chunks(220).map(|step| step.iter().map(|s| s * s).sum()).collect();
                let loud = powers.iter().copied().fold(0.0, f32::max) / 8.0;
                let time_s = |step: usize| (sound.len() + step * 220 + 110) as f64 / f64::from(RATE_HZ);
                truth.extend((0..powers.len()).filter(|step| powers[*step] > loud).map(|step| (time_s(step), mouth)));
                sound.extend(samples);
            }
            let speech = heard(&sound);
            let right = truth.iter().filter(|(time_s, mouth)| speech.lips(*time_s, 0.0).mouth == *mouth).count();
            assert!(right * 10 >= truth.len() * 9, "{language}+{speaker}: {right} of {}", truth.len());
        }
    }
}

#[test]
fn lips_meet_for_m_b_and_p_and_not_for_t_k_and_s() {
    for voice in ["es+m3", "es+f3"] {
        for (word, closings) in [("ama", 1), ("apa", 1), ("ámba", 1), ("ata", 0), ("aka", 0), ("asa", 0)] {
            let Some(sound) = spoken(voice, "150", word) else { return };
            let cues: Vec<_> = heard(&sound).cues().map(|cue| cue.mouth).collect();
            assert_eq!(
                cues.iter().filter(|mouth| **mouth == Mouth::Closed).count(),
                closings,
                "{voice} {word}: {cues:?}"
            );
        }
    }
}

#[test]
fn silence_and_noise_shut_the_mouth() {
    for level in [0.0, 1e-4, 0.01, 0.5] {
        assert!(heard(&Vec::from_iter(hiss(30_000, level))).is_silent(), "{level}");
    }
    let Some(word) = spoken("en+f3", "150", "father") else { return };
    let second = vec![0.0; RATE_HZ as usize];
    let clean = [&second[..], &word, &second].concat();
    let speech = heard(&Vec::from_iter(clean.iter().zip(hiss(clean.len(), 0.03)).map(|(a, b)| a + b)));
    let open = |time_s: f64| speech.lips(time_s, 0.0).vowels.iter().sum::<f32>();
    assert!(
        (0..90).all(|step| open(f64::from(step) / 100.0) + open(speech.duration_s() - f64::from(step) / 100.0) == 0.0)
    );
    assert!((100..150).any(|step| open(f64::from(step) / 100.0) > 0.9));
}

#[test]
fn volume_rate_channels_and_format_hardly_matter() {
    let Some(sound) = spoken("it+f3", "150", "la luna vede tutti i nostri sogni") else { return };
    let reference = mouths(&heard(&sound));
    assert!(agreement(&reference, &mouths(&heard(&Vec::from_iter(sound.iter().map(|s| s * 0.003))))) > 0.95);
    let folder = TempDir::new().unwrap();
    save(&folder, &sound, RATE_HZ);
    for conversion in
        ["-r 96000 -c 6 -b 24 b.wav", "-r 8000 -b 16 c.wav", "-r 44100 -c 2 -b 16 d.flac", "-r 48000 e.ogg", "f.mp3"]
    {
        let arguments: Vec<_> = ["-G", "a.wav"].into_iter().chain(conversion.split(' ')).collect();
        let Some(_) = run("sox", &arguments, folder.path()) else { return };
        let found = mouths(&Speech::read(folder.path().join(arguments[arguments.len() - 1])).unwrap());
        // An MP3 file with no note of its encoder's delay starts late.
        let best = (0..7).map(|late| agreement(&reference, &found[late..])).fold(0.0, f32::max);
        assert!(best > 0.85, "{conversion}: {best}");
    }
}

#[test]
fn what_is_not_a_sound_is_refused_by_name() {
    let folder = TempDir::new().unwrap();
    let refusal = |path: PathBuf| {
        let problem = Speech::read(&path).unwrap_err().problems.remove(0);
        assert_eq!(problem.object, path.display().to_string());
        problem.code
    };
    assert_eq!(refusal(folder.path().join("absent.wav")), code::FILE_UNREADABLE);
    assert_eq!(refusal(save(&folder, &[], RATE_HZ)), code::SOUND_UNREADABLE);
    assert_eq!(refusal(save(&folder, &[0.0; 500], 10)), code::SOUND_UNREADABLE);
    std::fs::write(folder.path().join("words.wav"), "hello").unwrap();
    assert_eq!(refusal(folder.path().join("words.wav")), code::SOUND_UNREADABLE);
    assert!(heard(&[f32::NAN; 5000]).is_silent());
}
