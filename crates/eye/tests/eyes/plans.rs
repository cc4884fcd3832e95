//! The passes for a GPU and the file for a page, as far as they can be judged with no GPU.

use std::collections::HashSet;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use serde_json::Value;
use tronie_eye::life::Moment;
use tronie_eye::plan::{Format, Texels};
use tronie_eye::{Era, Eye, Plan, Take};
use tronie_look::Pass;

use crate::eye;

fn planned(eye: &Eye, take: &Take) -> Plan {
    eye.plan(&Default::default(), take)
}

fn changing(era: Era, take: Take) -> Take {
    Take { moment: Moment { era: Some((era, 0.5)), ..take.moment }, ..take }
}

#[test]
fn every_pass_is_valid_wgsl_and_within_the_limits_of_webgl_2() {
    let (eye, mut programs) = (eye(""), HashSet::new());
    let passes = [Pass::Color, Pass::Normal, Pass::Class].map(|pass| Take { pass, ..Take::new(64, 40) });
    for take in passes.into_iter().chain(Era::ALL.map(|era| changing(era, Take::new(64, 40)))) {
        let plan = planned(&eye, &take);
        for pass in plan.passes.iter().filter(|pass| programs.insert(pass.program.clone())) {
            let source = pass.program.to_wgsl();
            let module = naga::front::wgsl::parse_str(&source)
                .unwrap_or_else(|fault| panic!("{}", fault.emit_to_string(&source)));
            Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).expect(pass.name);
            assert!(pass.inputs.len() <= 16 && pass.numbers.len() <= 4 * 224, "{}", pass.name);
            let is_wide = |image: usize| {
                matches!(
                    plan.images[image].texels,
                    Texels::Table(_) | Texels::Target(Format::Rgba32f | Format::Rg32f, _)
                )
            };
            let filtered = pass.inputs.iter().zip(&pass.program.filtered).filter(|(_, filtered)| **filtered);
            let mut mixed =
                filtered.map(|(input, _)| input.image).chain(pass.output.blend.then_some(pass.output.target));
            assert!(!mixed.any(is_wide), "{} filters or blends 32-bit floats", pass.name);
        }
    }
    assert!(programs.len() > 30);
}

#[test]
fn another_person_pose_and_size_need_no_other_program() {
    for era in [Era::System, Era::Measured] {
        let programs = |text: &str, take: Take| -> HashSet<_> {
            planned(&eye(text), &changing(era, take)).passes.into_iter().map(|pass| pass.program).collect()
        };
        let other = Take { gaze_deg: Some([20.0, -9.0]), ..Take::new(3841, 2161) };
        assert!(programs("", Take::new(200, 125)) == programs("seed = 3", other));
    }
}

/// A baked file, read as a page reads it.
struct Baked {
    manifest: Value,
    blob: Vec<u8>,
}

fn whole(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

impl Baked {
    fn bytes(&self, span: &Value) -> &[u8] {
        &self.blob[whole(&span[0])..][..whole(&span[1])]
    }

    fn numbers(&self, span: &Value) -> Vec<f32> {
        self.bytes(span).as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect()
    }

    /// Adds a key to a table.
    fn add_key(&self, table: &Value, key: usize, sum: &mut [f32]) {
        let (mut bytes, steps) = (self.bytes(&table["keys"][key]).iter().copied(), list(&table["steps"]));
        let mut next = || bytes.next().unwrap();
        for (channel, step) in steps.iter().enumerate() {
            if next() == 0 {
                continue;
            }
            let words = (0..sum.len() / steps.len()).map(|_| match next() {
                255 => u16::from_le_bytes([next(), next()]),
                small => small.into(),
            });
            let mut values: Vec<_> = words.map(|word| (word >> 1) as i16 ^ -((word & 1) as i16)).collect();
            for stride in list(&table["strides"]).iter().map(whole) {
                (stride..values.len()).for_each(|at| values[at] = values[at].wrapping_add(values[at - stride]));
            }
            for (sum, value) in sum[channel..].iter_mut().step_by(steps.len()).zip(values) {
                *sum += f32::from(value) * step.as_f64().unwrap() as f32;
            }
        }
    }
}

#[test]
fn a_baked_file_gives_back_the_mesh_and_the_numbers_of_a_gaze() {
    let eye = eye("side = 'right'");
    let file = eye.bake(&[[160, 100]]);
    assert!(file.len() < 4 << 20, "{} bytes", file.len());
    let bytes = miniz_oxide::inflate::decompress_to_vec_zlib(&file).unwrap();
    let (text, blob) = bytes[4..].split_at(u32::from_le_bytes(*bytes.first_chunk().unwrap()) as usize);
    let baked = Baked { manifest: serde_json::from_slice(text).unwrap(), blob: blob.into() };
    let (axes, poses) = (&baked.manifest["axes"], &baked.manifest["poses"]);
    let (yaw, pitch) = (3, 2);
    let node = (yaw * list(&axes["pitch"]).len() + pitch) * list(&axes["blink"]).len();
    let gaze_deg = Some([&axes["yaw"][yaw], &axes["pitch"][pitch]].map(|knot| knot.as_f64().unwrap() as f32));
    let mut take = changing(Era::Measured, Take { gaze_deg, ..Take::new(160, 100) });
    take.view.camera.distance_mm = None;
    let plan = planned(&eye, &take);

    for (table, image) in list(&poses["tables"]).iter().zip(&plan.images) {
        let Texels::Table(exact) = &image.texels else { panic!("{} is no table", image.name) };
        let mut sum = vec![0.0; 4 * exact.len()];
        [0, whole(&poses["nodes"][node])].into_iter().for_each(|key| baked.add_key(table, key, &mut sum));
        for ((found, exact), step) in sum.iter().zip(exact.as_flattened()).zip(list(&table["steps"]).iter().cycle()) {
            assert!(
                (found - exact).abs() <= 1.01 * step.as_f64().unwrap() as f32,
                "{}: {found} for {exact}",
                image.name
            );
        }
    }

    let scene = list(&baked.manifest["views"][0]["scenes"]).iter().find(|scene| scene["era"] == "2026").unwrap();
    let (mut numbers, track) = (baked.numbers(&scene["numbers"]), &scene["tracks"][0]);
    let (slots, deltas) = (list(&track["slots"]), baked.numbers(&track["deltas"]));
    slots.iter().zip(&deltas[node * slots.len()..]).for_each(|(slot, delta)| numbers[whole(slot)] += delta);
    assert_eq!(list(&scene["passes"]).len(), plan.passes.len());
    for (kept, pass) in list(&scene["passes"]).iter().zip(&plan.passes) {
        let mut pairs = numbers[whole(&kept["numbers"][0])..].iter().zip(&pass.numbers);
        assert!(pairs.all(|(found, exact)| (found - exact).abs() <= 1e-4 * exact.abs().max(1.0)), "{}", pass.name);
    }
}
