//! The eye and its data sets on a GPU, against the CPU.

use tronie::eyes::life::Moment;
use tronie::eyes::{Era, Eye, Identity, Spectrum, Take};
use tronie::{Pass, Picture};
use tronie_gpu::Gpu;

use crate::desk::{Desk, rows};

fn gpu() -> Option<&'static Gpu> {
    crate::gpu::adapter().and_then(Gpu::of)
}

/// The share of pixels that differ by more than so many levels in any channel.
fn share_unlike(first: &Picture, second: &Picture, levels: u8) -> f32 {
    assert_eq!((first.width, first.height), (second.width, second.height));
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > levels);
    first.pixels.iter().zip(&second.pixels).filter(differs).count() as f32 / first.pixels.len() as f32
}

#[test]
fn a_gpu_draws_each_pass_and_each_era_as_the_cpu_does() {
    let (Some(gpu), eye) = (gpu(), Eye::new(Identity::random(21), Spectrum::Visible)) else { return };
    let (face, mut turned) = (eye.expression("surprised").unwrap(), Take::new(161, 103));
    // From here the edge of the face is in the picture.
    (turned.view.camera.yaw_deg, turned.view.camera.pixels_per_mm) = (50.0, 2.5);
    let passes = [Pass::Color, Pass::Class, Pass::Depth, Pass::Normal].map(|pass| Take { pass, ..turned.clone() });
    let eras = Era::ALL
        .map(|era| Take { moment: Moment { era: Some((era, 0.9)), ..Moment::default() }, ..Take::new(161, 103) });
    for take in [Take::new(161, 103)].iter().chain(&passes).chain(&eras) {
        let unlike = share_unlike(&eye.draw(&face, take).0, &eye.draw_on(gpu, &face, take).unwrap(), 6);
        // Posterising turns a difference of one level into a whole step, and a GPU's rulings are a little softer.
        let most = if take.moment.era.is_some() { 0.06 } else { 0.02 };
        assert!(unlike < most, "{unlike} of {:?} in {:?}", take.pass, take.moment.era);
    }
}

#[test]
fn the_verbs_draw_an_eye_on_the_gpu_and_a_data_set_has_the_same_labels() {
    let (Some(gpu), desk) = (gpu(), Desk::new()) else { return };
    let shot = "eye --clip blink --time 0.33 --size 120x80";
    assert_eq!(desk.json(&format!("draw {shot} -o gpu.png --gpu"))["gpu"], gpu.name());
    let (on_cpu, on_gpu) = (desk.drawn(shot), desk.picture("gpu.png"));
    assert!(on_cpu != on_gpu && share_unlike(&on_cpu, &on_gpu, 6) < 0.02);

    let set = "--count 3 --seed 4 --size 160x120";
    desk.json(&format!("dataset -o cpu {set}"));
    assert_eq!(desk.json(&format!("dataset -o gpu {set} --gpu"))["gpu"], gpu.name());
    for number in 1..=3 {
        let both = |name: String| ["cpu", "gpu"].map(|folder| format!("{folder}/{name}"));
        assert!(both(format!("{number}.jpg")).map(|name| desk.read(&name)).windows(2).all(|pair| pair[0] != pair[1]));
        for (name, levels) in
            [(format!("{number}.jpg"), 12), (format!("masks/{number}.png"), 0), (format!("depths/{number}.png"), 1)]
        {
            let [first, second] = both(name.clone()).map(|name| desk.picture(&name));
            assert!(share_unlike(&first, &second, levels) < 0.01, "{name}");
        }
        let [first, second] = both(format!("{number}.json")).map(|name| {
            let labels: serde_json::Value = serde_json::from_slice(&desk.read(&name)).unwrap();
            let points = ["margin", "limbus"].iter().flat_map(|key| rows(&labels["tronie"][key]));
            points
                .chain([&labels["tronie"]["pupil"]])
                .flat_map(rows)
                .map(|number| number.as_f64().unwrap())
                .collect::<Vec<_>>()
        });
        assert!(first.iter().zip(second).all(|(first, second)| (first - second).abs() <= 1.5));
    }
}
