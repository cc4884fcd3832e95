//! Motion captures, clips in text, sounds and palettes.

use tronie::{Kind, Picture, PixelPalette, Speech, Sprites, save_png};

use super::damage;
use super::exercise::{export, play, small_shot};
use super::models::figure;
use super::runner::{Case, fuzz, pick};
use crate::desk::Desk;
use crate::retargeting::capture;

/// Plays a damaged copy of one of some texts on the small figure.
fn fuzz_clips(target: &str, name: &str, texts: &[String], known: &[&str]) {
    let desk = Desk::new();
    let figure = figure(&desk);
    fuzz(target, 24, |case: &mut Case| {
        let sound = pick(&mut case.rng, texts);
        let text = damage::text(&mut case.rng, sound, known);
        let bytes = damage::saved(&mut case.rng, &text);
        let path = case.write(name, bytes);
        play(&mut case.rng, &figure, path.to_str())?;
        if case.one_in(30) { export(case, &desk.path("figure.vrm"), Kind::Figure, path.to_str()) } else { Ok(()) }
    });
}

#[test]
fn bvh() {
    // With few frames, most changes fall on the skeleton.
    let cut = |text: String, frames: usize| {
        let lines: Vec<_> = text.lines().collect();
        lines[..lines.len() - 21 + frames].join("\n").replace("Frames:\t21", &format!("Frames: {frames}"))
    };
    let texts = [cut(capture(0.0, 1.0), 1), cut(capture(45.0, -1.0), 2), cut(capture(80.0, 1.0), 5)];
    let known = ["ROOT", "JOINT", "End", "Xposition", "Yrotation", "Hips", "Head", "LeftFoot", "RightArm", "LeftEye"];
    fuzz_clips("bvh", "take.bvh", &texts, &known);
}

#[test]
fn clip_text() {
    let stock = [
        include_str!("../../../crates/motion/src/clip/stock/walk.clip"),
        include_str!("../../../crates/motion/src/clip/stock/hit.clip"),
        "length 0.3; loop; speed 1; lag head 0.1\nkey 0 stand; face joy 1; join_l 1; aim_r 0 1 0\nkey 0.2; hand 9 9 9 90",
    ];
    let known = ["mirror", "loop", "key", "pose", "lag", "foot", "hand_l", "elbow", "aim", "draw", "fist", "stand"];
    fuzz_clips("clip_text", "a.clip", &stock.map(str::to_owned), &known);
}

#[test]
fn sound() {
    let wave = |format: u16, channels: u16, bytes: u16, samples: Vec<u8>| {
        let [length, whole] = [samples.len(), samples.len() + 36].map(|length| (length as u32).to_le_bytes());
        let block = channels * bytes;
        let header = [16, 0, format, channels, 8000, 0, 8000 * block, 0, block, bytes * 8].map(u16::to_le_bytes);
        [&b"RIFF"[..], &whole, b"WAVEfmt ", header.as_flattened(), b"data", &length, &samples].concat()
    };
    let buzz = || (0..1600u16).map(|at| f32::from(at % 60) / 60.0 * f32::from(at) / 1600.0);
    let files = [
        wave(1, 2, 2, buzz().flat_map(|sample| ((sample * 2e4) as i16).to_le_bytes()).collect()),
        wave(3, 1, 4, buzz().flat_map(f32::to_le_bytes).collect()),
    ];
    fuzz("sound", 24, |case| {
        let file = pick(&mut case.rng, &files);
        let bytes = damage::bytes(&mut case.rng, file);
        let speech = Speech::read(case.write("say.wav", bytes))?;
        let vowels = speech.lips(case.rng.f64() * 0.3, 0.04).vowels;
        assert!(vowels.iter().all(|weight| (0.0..=1.001).contains(weight)), "{vowels:?}");
        Ok(())
    });
}

#[test]
fn palette() {
    let desk = Desk::new();
    figure(&desk);
    save_png(&Picture::from_fn(4, 2, |x, y| [x as u8 * 60, y as u8 * 200, 9, 255]), desk.path("a.png")).unwrap();
    let texts = ["GIMP Palette\nName: dusk\n# two\n 20 12 28 night\n222 238 214 chalk", "140c1c\n#deeed6\nff597dce"];
    let picture = desk.read("a.png");
    fuzz("palette", 8, |case| {
        let (name, bytes) = match texts.get(case.rng.usize(..3)) {
            Some(text) => ("colors.gpl", damage::text(&mut case.rng, text, &[]).into()),
            None => ("colors.png", damage::bytes(&mut case.rng, &picture)),
        };
        let (pixel_art, shot) = (Some(PixelPalette::File(case.write(name, bytes))), small_shot(&mut case.rng));
        let (clips, figure) = (vec!["sway".to_owned()], desk.path("figure.vrm"));
        let job = Sprites { pixel_art, shot, clips, directions: 1, frames: Some(1), ..Sprites::new(figure) };
        job.write(case.path("out")).map(drop)
    });
}
