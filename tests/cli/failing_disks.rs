//! Writes that fail or are killed half way, and names that would lead out of the output's folder.
#![cfg(unix)]

use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::process::{Command, Output};

use serde_json::json;
use tronie::{Character, Picture, Rigging, save_png};

use crate::desk::Desk;

/// No file may grow past one block. The signal that a longer write brings is fatal unless it is ignored.
const KILLED: &str = "ulimit -c 0; ulimit -f 1";
const FULL: &str = "trap '' XFSZ; ulimit -f 1";

fn run_after(desk: &Desk, setting: &str, line: &str) -> Output {
    let script = format!("{setting}; exec \"$0\" {line}");
    Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_tronie")]).current_dir(desk.path("")).output().unwrap()
}

fn contents(desk: &Desk) -> Vec<(Option<Vec<u8>>, String)> {
    let kept = desk.files().into_iter().filter(|name| !name.contains(".tronie-"));
    kept.map(|name| (std::fs::read(desk.path(&name)).ok(), name)).collect()
}

#[test]
fn a_full_disk_or_a_kill_leaves_earlier_outputs_whole() {
    let desk = Desk::new();
    desk.write_model("flag.gltf", "parts");
    for line in [
        "draw flag.gltf --size 200 -o a.png",
        "sheet flag.gltf --tile 64 --yaw 0 --expressions joy --tiles 絵",
        "play flag.gltf --size 200 --duration 0.1 -o a.apng",
        "play flag.gltf --size 200 --duration 0.1 -o frames",
        "export flag.gltf -o a.glb",
    ] {
        desk.json(line);
        let (before, names) = (contents(&desk), desk.files());
        let full = run_after(&desk, FULL, line);
        assert!(
            full.status.code() == Some(2) && full.stderr.starts_with(b"error[file-unwritable]"),
            "{line}: {full:?}"
        );
        assert_eq!(desk.files(), names);
        assert_eq!(run_after(&desk, KILLED, line).status.code(), None, "{line}");
        assert!(contents(&desk) == before, "{line}");
    }
}

#[test]
fn a_sample_is_never_left_in_part_or_written_through_a_link() {
    let (desk, line) = (Desk::new(), "dataset --count 1 --size 32x24 -o set");
    assert_eq!(run_after(&desk, "trap '' XFSZ; ulimit -f 4", line).status.code(), Some(2));
    assert!(desk.files().iter().all(|name| !name.ends_with(".part")), "{:?}", desk.files());
    desk.write("mine", "kept");
    symlink("../mine", desk.path("set/1.json.part")).unwrap();
    desk.json(line);
    assert_eq!(desk.read("mine"), b"kept");
}

#[test]
fn a_new_puppet_is_both_of_its_files_or_neither() {
    let desk = Desk::new();
    symlink("hero.toml", desk.path("hero.toml")).unwrap();
    desk.refused("new puppet hero", &["file-unwritable"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_is_lost_is_a_failure_unless_its_reader_left() {
    let desk = Desk::new();
    let lost = run_after(&desk, "exec >/dev/full", "explain --json");
    assert!(lost.status.code() == Some(2) && lost.stderr.starts_with(b"error[file-unwritable] standard output"));
    let (_, writer) = std::io::pipe().unwrap();
    let unread = Command::new(env!("CARGO_BIN_EXE_tronie")).arg("explain").stdout(writer).output().unwrap();
    assert!(unread.status.success() && unread.stderr.is_empty());
}

#[test]
fn a_manifest_names_no_picture_outside_its_folder() {
    let desk = Desk::new();
    save_png(&Picture::filled(9, 9, [250, 200, 180, 255]), desk.path("face.png")).unwrap();
    let names = [json!("../../face.png"), json!("..\\..\\face.png"), json!(desk.path("face.png"))];
    desk.write("a/b/layers.json", json!(names.map(|name| json!({ "filename": name }))).to_string());
    desk.refused("rig a/b -o out/rig", &["layers-manifest"; 3]);
}

#[test]
fn a_device_is_not_read_as_layers() {
    let desk = Desk::new();
    symlink("/dev/null", desk.path("a.psd")).unwrap();
    assert_eq!(desk.refused("inspect a.psd", &["file-unreadable"])[0]["found"], "a folder or a device");
}

#[cfg(target_os = "linux")]
#[test]
fn layers_whose_name_is_in_a_legacy_encoding_give_a_rig_that_opens() {
    let desk = Desk::new();
    let layers = desk.path("").join(std::ffi::OsStr::from_bytes(b"\x8a\xe7.psd"));
    std::fs::write(&layers, &*crate::fuzz::PSD).unwrap();
    Rigging { layers, ..Rigging::default() }.write(desk.path("rig")).unwrap();
    assert!(Character::open(desk.path("rig")).is_ok());
}

#[test]
fn a_clip_file_is_an_input_even_when_it_is_not_played() {
    let desk = Desk::new();
    desk.write_model("flag.gltf", "parts");
    desk.write("wave.glb", "a day's work");
    desk.write("a.toml", "base = 'flag.gltf'\nclips.wave = 'wave.glb#first'");
    desk.refused("export a.toml --clips none -o wave.glb", &["overwrites-input"]);
}
