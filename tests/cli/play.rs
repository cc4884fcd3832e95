//! `tronie play`.

use std::io::Cursor;
use std::process::Command;

use tronie::Picture;

use crate::desk::{Desk, column, coverage, number, rows};

fn frames(desk: &Desk, folder: &str) -> Vec<Picture> {
    let names = desk.files().into_iter().filter(|name| name.starts_with(&format!("{folder}/frame_")));
    names.map(|name| desk.picture(&name)).collect()
}

/// What a viewer shows, and for how many hundredths of a second.
fn shown_by_gif(bytes: &[u8]) -> Vec<(Picture, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let (mut screen, mut shown) =
        (Picture::filled(decoder.width().into(), decoder.height().into(), [0; 4]), Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.palette.is_none(), "a palette of its own would flicker");
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        let places =
            (0..frame.buffer.len() / 4).map(|at| (top + at / width) * screen.width as usize + left + at % width);
        let places: Vec<_> = places.collect();
        for (place, pixel) in places.iter().zip(frame.buffer.as_chunks::<4>().0).filter(|(_, pixel)| pixel[3] > 0) {
            screen.pixels[*place] = *pixel;
        }
        shown.push((screen.clone(), frame.delay));
        if frame.dispose == gif::DisposalMethod::Background {
            places.iter().for_each(|place| screen.pixels[*place] = [0; 4]);
        }
    }
    shown
}

fn changed(a: &Picture, b: &Picture) -> usize {
    a.pixels.iter().zip(&b.pixels).filter(|(a, b)| a != b).count()
}

#[test]
fn all_three_formats_show_the_same_film_for_the_same_time() {
    let desk = Desk::new();
    let play =
        |rest: &str| desk.json(&format!("play woman --clip walk --size 64 --fps 7 --turntable --duration 1 {rest}"));
    assert_eq!(["-o a", "-o a.gif", "-o a.apng"].map(|rest| number(&play(rest)["frames"])), [7; 3]);
    let truth = frames(&desk, "a");
    assert!(truth.windows(2).all(|pair| changed(&pair[0], &pair[1]) > 100));

    let gif = shown_by_gif(&desk.read("a.gif"));
    assert_eq!(gif.iter().map(|(_, delay)| delay).sum::<u16>(), 100);
    for (shown, true_pixel) in
        gif.iter().zip(&truth).flat_map(|((shown, _), truth)| shown.pixels.iter().zip(&truth.pixels))
    {
        assert_eq!(shown[3] == 255, true_pixel[3] >= 128);
        assert!(shown[3] == 0 || (0..3).all(|channel| shown[channel].abs_diff(true_pixel[channel]) < 40));
    }

    let mut apng = png::Decoder::new(Cursor::new(desk.read("a.apng"))).read_info().unwrap();
    let (mut screen, mut seconds) = (Picture::filled(64, 64, [0; 4]), 0.0);
    for frame in &truth {
        let mut bytes = vec![0; 64 * 64 * 4];
        apng.next_frame(&mut bytes).unwrap();
        let area = apng.info().frame_control.unwrap();
        for (at, pixel) in (0..area.width * area.height).zip(bytes.as_chunks().0) {
            screen.pixels[((area.y_offset + at / area.width) * 64 + area.x_offset + at % area.width) as usize] = *pixel;
        }
        assert!(screen == *frame);
        seconds += f64::from(area.delay_num) / f64::from(area.delay_den);
    }
    assert!((seconds - 1.0).abs() < 1e-9);
}

#[test]
fn a_ground_is_exact_and_threads_change_nothing() {
    let desk = Desk::new();
    for threads in [1, 3] {
        desk.json(&format!("play youth --clip run --size 48 --ground #336698 --threads {threads} -o {threads}.gif"));
    }
    assert!(desk.read("1.gif") == desk.read("3.gif"));
    for (picture, _) in shown_by_gif(&desk.read("1.gif")) {
        assert_eq!((picture.pixel(0, 0), coverage(&picture)), ([0x33, 0x66, 0x98, 255], 1.0));
    }
}

#[test]
fn the_face_blinks_and_plays_timed_expressions() {
    let desk = Desk::new();
    let eyes =
        |picture: &Picture| picture.pixels.iter().filter(|pixel| pixel[..3] == tronie::Class::Iris.color()).count();
    desk.json("play woman --frame face --size 64 --fps 5 --pass class -o living");
    let irises: Vec<_> = frames(&desk, "living").iter().map(eyes).collect();
    assert!(irises[0] > 10 && irises.contains(&0), "{irises:?}");

    let report =
        desk.json("play woman --frame face --size 96 --fps 1 --still-eyes --expression sad --at 1.5=joy -o timed");
    assert_eq!(report["duration_s"], 3.0);
    desk.json("play woman --frame face --size 96 --duration 0.01 --expression joy -o joy");
    let timed = frames(&desk, "timed");
    assert!(timed[0] == timed[1] && timed[1] != timed[2] && timed[2] == frames(&desk, "joy")[0]);
    assert_eq!(
        column(rows(&desk.json("play woman --size 8 --duration 0.1 --at 9=joy -o a")["warnings"]), "object"),
        ["--at"]
    );
}

#[test]
fn speech_opens_the_mouth_and_a_pause_shuts_even_a_laugh() {
    let desk = Desk::new();
    let mut espeak = Command::new("espeak-ng");
    if espeak.args(["-v", "es+m3", "-s", "100", "ta, ti, to.", "-w"]).arg(desk.path("hi.wav")).status().is_err() {
        return eprintln!("skipped: espeak-ng is not installed");
    }
    let report =
        desk.json("play woman --say hi.wav --expression joy --frame face --size 96 --fps 15 --pass class -o said");
    assert_eq!(report["timings"], "said/speech.json");
    let timings: serde_json::Value = serde_json::from_slice(&desk.read("said/speech.json")).unwrap();
    let mut mouths = column(rows(&timings["cues"]), "mouth");
    mouths.retain(|mouth| !["rest", "closed"].contains(mouth));
    mouths.dedup();
    assert_eq!(mouths, ["A", "I", "O"]);

    let inside =
        |picture: &Picture| picture.pixels.iter().filter(|pixel| pixel[..3] == tronie::Class::Mouth.color()).count();
    let openings: Vec<_> = frames(&desk, "said").iter().map(inside).collect();
    assert_eq!(openings.len(), rows(&timings["frames"]).len());
    let widest_a = rows(&timings["frames"]).iter().position(|frame| frame["weights"]["A"].as_f64().unwrap() > 0.8);
    assert!(openings[widest_a.unwrap()] > 40 && openings[openings.len() - 1] < 8, "{openings:?}");

    desk.json("play woman --say hi.wav --size 8 --fps 2 -o hi.gif");
    assert!(desk.path("hi.speech.json").exists());
    desk.json("play woman --size 8 --fps 1 -o said");
    assert!(!desk.path("said/speech.json").exists());
}

#[test]
fn a_sound_with_no_voice_is_pointed_out() {
    let desk = Desk::new();
    let format = [16, 1 | 1 << 16, 8000, 16_000, 2 | 16 << 16].map(u32::to_le_bytes);
    desk.write(
        "hush.wav",
        [b"RIFF\x24\x10\0\0WAVEfmt ", format.as_flattened(), b"data\0\x10\0\0", &[0; 4096]].concat(),
    );
    for line in ["play woman --say hush.wav --size 8 -o a.gif", "speech hush.wav"] {
        assert_eq!(column(rows(&desk.json(line)["warnings"]), "code"), ["speech-unheard"]);
    }
}

#[test]
fn a_shorter_run_removes_its_own_stale_frames_and_nothing_else() {
    let desk = Desk::new();
    desk.json("play woman --size 8 --fps 4 --duration 1 -o out");
    desk.write("out/notes.txt", "mine");
    desk.write("out/frame_0003.png.bak", "mine");
    desk.json("play woman --size 8 --fps 2 --duration 1 -o out");
    assert_eq!(desk.files(), ["out/frame_0000.png", "out/frame_0001.png", "out/frame_0003.png.bak", "out/notes.txt"]);

    tronie::save_png(&Picture::filled(2, 2, [9; 4]), desk.path("out/frame_0007.png")).unwrap();
    desk.refused("play woman --size 8 -o out", &["folder-taken"]);
    desk.refused("play woman --size 8 -o out/notes.txt", &["file-unwritable"]);
}

#[test]
fn every_fault_is_listed_and_nothing_is_written() {
    let desk = Desk::new();
    desk.write("words.wav", "hello");
    let line = "play woman --duration 0 --fps 60 --say words.wav --at 1=jooy -o a.gif";
    desk.refused(line, &["usage", "usage", "sound-unreadable", "expression-unknown"]);
    desk.refused("play woman -o a.mp4", &["usage"]);
    desk.refused("play woman --at joy -o a.gif", &["usage"]);
    desk.refused("play woman --at 80000=joy -o a.gif", &["too-large"]);
    desk.refused("play woman --say words.wav -o a.gif --ground teal", &["usage"]);
}
