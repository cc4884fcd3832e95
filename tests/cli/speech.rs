use std::process::Command;

use crate::desk::{Desk, rows};

#[test]
fn the_timings_are_those_of_a_film_and_never_replace_the_sound() {
    let desk = Desk::new();
    if Command::new("espeak-ng").args(["ta, ti, to.", "-w"]).arg(desk.path("hi.wav")).status().is_err() {
        return eprintln!("skipped: espeak-ng is not installed");
    }
    let report = desk.json("speech hi.wav --fps 5");
    assert_eq!(report["output"], "hi.speech.json");
    desk.json("play woman --say hi.wav --size 8 --fps 5 -o film.gif");
    assert_eq!(desk.read("hi.speech.json"), desk.read("film.speech.json"));
    let timings: serde_json::Value = serde_json::from_slice(&desk.read("hi.speech.json")).unwrap();
    assert_eq!(report["cues"], rows(&timings["cues"]).len());
    desk.refused("speech hi.wav -o hi.wav", &["overwrites-input"]);
}

#[test]
fn every_fault_of_a_call_is_listed() {
    let desk = Desk::new();
    desk.write("noise.wav", "not a sound");
    desk.refused("speech noise.wav --fps 0", &["usage", "sound-unreadable"]);
}
