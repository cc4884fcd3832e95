//! `--gpu` against the CPU. With no adapter these tests skip, unless `TRONIE_REQUIRE_GPU` is set.

mod scenes;

use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use tronie::{Character, Device, Frame, Look, Pass, Picture, Renderer, Shot, Travel};

use crate::desk::{Desk, coverage};

/// One GPU for all the tests, so that each shader is compiled once.
pub fn adapter() -> Option<&'static Device> {
    static OPENED: LazyLock<tronie::Result<Device>> = LazyLock::new(tronie::open_gpu);
    let skip = |refusal: &&tronie::Refusal| {
        assert!(std::env::var_os("TRONIE_REQUIRE_GPU").is_none(), "{refusal}");
        eprintln!("skipped: there is no adapter");
    };
    OPENED.as_ref().inspect_err(skip).ok()
}

/// Over the pixels that either picture covers: the mean of the worst channel's difference, in levels, and the share of
/// them that differ plainly.
fn unlikeness(a: &Picture, b: &Picture) -> (f32, f32) {
    assert_eq!((a.width, a.height), (b.width, b.height));
    let level =
        |pixel: &[u8; 4], at: usize| f32::from(pixel[3]) * if at == 3 { 1.0 } else { f32::from(pixel[at]) / 255.0 };
    let covered = a.pixels.iter().zip(&b.pixels).filter(|(a, b)| a[3] > 0 || b[3] > 0);
    let gaps: Vec<_> =
        covered.map(|(a, b)| (0..4).map(|at| (level(a, at) - level(b, at)).abs()).fold(0.0, f32::max)).collect();
    let count = gaps.len() as f32;
    (gaps.iter().sum::<f32>() / count, gaps.iter().filter(|gap| **gap > 16.0).count() as f32 / count)
}

/// A card rounds corners to a grid, so now and then a sample falls on the other side of an edge.
#[track_caller]
fn assert_alike(cpu: &Picture, gpu: &Picture, what: &str) {
    let (mean, plain) = unlikeness(cpu, gpu);
    assert!(coverage(cpu) > 0.02, "{what} is empty");
    assert!(mean < 0.8 && plain < 0.008, "{what}: off by {mean} levels, and plainly in {plain} of its pixels");
}

/// The picture that both draw.
#[track_caller]
fn on_both(gpu: &Device, what: &str, mut draw: impl FnMut(&mut Renderer) -> tronie::Result<Picture>) -> Picture {
    let [cpu, gpu] = [&Device::default(), gpu].map(|device| draw(&mut Renderer::default().on(device)).unwrap());
    assert_alike(&cpu, &gpu, what);
    gpu
}

fn sized(frame: Frame) -> Shot {
    Shot { frame, width: 161, height: 150, yaw_deg: 25.0, ..Shot::default() }
}

#[test]
fn every_look_and_pass_is_drawn_alike() {
    let Some(gpu) = adapter() else { return };
    let woman = Character::open("woman").unwrap();
    let (face, joy) = (sized(Frame::Face), woman.expression("joy").unwrap());
    let looks = [Look::Painted, Look::Toon, Look::Clay].map(|look| Shot { look, ..face });
    for shot in looks.into_iter().chain([Pass::Class, Pass::Normal, Pass::Depth].map(|pass| Shot { pass, ..face })) {
        let what = format!("{:?}, {:?}", shot.look, shot.pass);
        on_both(gpu, &what, |renderer| tronie::draw(renderer, &[(&woman, &joy)], &shot));
    }
}

#[test]
fn poses_and_morphs_are_drawn_alike_from_frame_to_frame() {
    let (Some(gpu), desk) = (adapter(), Desk::new()) else { return };
    // Brows on dark hair have an edge, which is a shifted copy of them.
    desk.write("dark.toml", "base = 'woman'\ncolors.hair = '#15131c'");
    let woman = Character::open(desk.path("dark.toml")).unwrap();
    let mut running = woman.perform(Some("run"), Travel::InPlace).unwrap();
    let frames = [(Frame::Bust, 0.1, "shout"), (Frame::Bust, 0.4, "wink"), (Frame::Body, 0.2, "sad")];
    let drawn = frames.map(|(frame, time_s, name)| {
        let (shot, expression) =
            (Shot { time_s, fov_deg: Some(50.0), ..sized(frame) }, woman.expression(name).unwrap());
        on_both(gpu, name, |renderer| running.draw(renderer, &expression, &shot))
    });
    assert!(unlikeness(&drawn[0], &drawn[1]).0 > 5.0);
}

#[test]
fn a_changed_look_changes_both_alike() {
    let (Some(gpu), desk) = (adapter(), Desk::new()) else { return };
    desk.write("inky.toml", "base = 'woman'\n[look]\nlight.yaw = 70\nhair.outline_mm = 1");
    let [plain, changed] = ["woman".into(), desk.path("inky.toml")].map(|name| {
        let character = Character::open(name).unwrap();
        let cast = [(&character, &Default::default())];
        on_both(gpu, character.name(), |renderer| tronie::draw(renderer, &cast, &sized(Frame::Face)))
    });
    assert!(unlikeness(&plain, &changed).0 > 5.0);
}

#[test]
fn a_scene_with_a_card_a_ground_and_a_sky_is_drawn_alike() {
    let (Some(gpu), desk) = (adapter(), Desk::new()) else { return };
    let cast = "cast = [{ character = 'woman', clip = 'walk' }, { character = 'puppet' }]";
    desk.write("field.toml", format!("kind = 'scene'\nground = 'grass'\nbackground = ['#2f3f78', '#f2c096']\n{cast}"));
    let scene = Character::open(desk.path("field.toml")).unwrap();
    let mut playing = scene.perform(None, Travel::InPlace).unwrap();
    on_both(gpu, "the field", |renderer| playing.draw(renderer, &Default::default(), &sized(Frame::Body)));
}

#[test]
fn a_puppet_is_drawn_alike_at_any_scale_and_in_every_blend_mode() {
    use tronie_puppet::rig::Blend;
    let Some(gpu) = adapter().and_then(tronie_gpu::Gpu::of) else { return };
    let character = Character::open("puppet").unwrap();
    let puppet = character.puppet().unwrap();
    let mut blended = puppet.rig().clone();
    let modes = [Blend::Normal, Blend::Multiply, Blend::Screen, Blend::Additive].into_iter().cycle();
    blended.slots.iter_mut().zip(modes).for_each(|(slot, mode)| slot.blend = mode);
    let height = puppet.reach(Default::default())[0].y;
    for (rig, scale, pass) in
        [(puppet.rig(), 160.0 / height, Pass::Color), (&blended, 1.3, Pass::Color), (&blended, 0.5, Pass::Class)]
    {
        let posed = tronie_puppet::player::Pose::new(rig).solve();
        let origin = glam::Vec2::new(80.3, height * scale * 0.9 + 20.0);
        let (mut on_cpu, mut on_gpu) = (Picture::filled(160, 160, [0; 4]), Picture::filled(160, 160, [0; 4]));
        posed.paint(&mut on_cpu, origin, scale, pass);
        gpu.paint_puppet(&posed, &mut on_gpu, origin, scale, pass).unwrap();
        assert_alike(&on_cpu, &on_gpu, &format!("a scale of {scale}"));
    }
}

#[test]
fn every_verb_names_the_adapter_and_gives_the_same_bytes_at_any_thread_count() {
    let (Some(gpu), desk) = (adapter(), Desk::new()) else { return };
    let lines = [
        "draw woman --size 64 -o a.png",
        "sheet woman --expressions joy,sad --tile 64",
        "sprites woman --clips walk --frames 2 --directions 2 --size 32 -o sprites",
        "play woman --clip run --duration 0.2 --size 64 --threads 1 -o one.apng",
        "play woman --clip run --duration 0.2 --size 64 --threads 4 -o four.apng",
    ];
    for line in lines {
        assert_eq!(desk.json(&format!("{line} --look clay --gpu"))["gpu"].as_str(), gpu.gpu_name(), "{line}");
    }
    assert!(desk.read("one.apng") == desk.read("four.apng"));
    assert_eq!(desk.json("draw woman --size 64 --look clay -o b.png").get("gpu"), None);
    assert_alike(&desk.picture("b.png"), &desk.picture("a.png"), "a drawing");
}

#[test]
fn with_no_adapter_nothing_is_drawn() {
    let desk = Desk::new();
    // No build has OpenGL.
    let settings = [("WGPU_BACKEND", "gl"), ("WGPU_ADAPTER_NAME", "no such card")];
    let lines = ["draw woman -o a.png", "sheet", "play woman -o a.gif", "sprites woman -o a", "armory --port 0"];
    for (line, setting) in lines.into_iter().zip(settings.into_iter().cycle()) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tronie"));
        command.args(line.split(' ')).args(["--gpu", "--json"]).envs([setting]).current_dir(desk.path(""));
        let output = command.output().unwrap();
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), &answer["problems"][0]["code"]), (Some(2), &"gpu-unavailable".into()));
    }
    assert!(desk.files().is_empty());
}
