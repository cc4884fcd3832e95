//! Rigs generated characters whose true layers and joints are known, and scores the result.
//!
//! `cargo run --release --example puppet_trial -- FIRST_SEED COUNT [HEIGHT] [KEEP_DIR]`
//!
//! Each seed makes a figure in a pose, draws it in layers, and spoils those until their raw error is 10 or more. It
//! passes if it rigs with no edit and no check fails. `uncovered` is the error, against the true layers, of the hidden
//! pixels that motion may uncover: for the parts, and for the spoiled layers that they were made from.

mod generate;
mod score;

use std::error::Error;
use std::path::Path;

use fastrand::Rng;
use tronie::{Character, Layered, Puppet, Status, Travel};
use tronie_parts::{Assembly, Document, Edits, Inputs, Role, Source, Spoiling, assemble};

const LEAST_RAW_ERROR: f32 = 10.0;
/// In hundredths of the figure's height.
const NEAR_JOINT: f32 = 3.0;

struct Outcome {
    passes: bool,
    /// For the parts, and for the spoiled layers.
    uncovered: [f32; 2],
    joints: Vec<Option<f32>>,
    /// Of limbs that touch or cross: the pixels that went to the right one, and all.
    sides: Option<[usize; 2]>,
}

fn spoil_and_assemble(truth: &Layered, seed: u64) -> tronie::Result<(Document, Assembly)> {
    let mut spoiling = Spoiling { seed, side: truth.painting.height * [2, 3, 4][seed as usize % 3] / 4, drift: 16.0 };
    loop {
        let spoiled = spoiling.spoil(&truth.document);
        let painting = Some(Source::Memory(truth.painting.clone()));
        let assembly =
            assemble(&Inputs { painting, ..Inputs::new(Source::Memory(spoiled.clone())) }, &Edits::default())?;
        match assembly.report.raw.map(|raw| raw.mean_error) {
            Some(raw) if raw < LEAST_RAW_ERROR => spoiling.drift *= (LEAST_RAW_ERROR / raw * 1.1).min(1.4),
            _ => return Ok((spoiled, assembly)),
        }
    }
}

fn layered(seed: u64, height: u32, file: &Path) -> Result<Layered, Box<dyn Error>> {
    let (mut rng, pose, clip) = (Rng::with_seed(seed), generate::pose_of(seed), file.with_extension("clip"));
    std::fs::write(file, generate::character_file(&mut rng, pose))?;
    let character = Character::open(file)?;
    if pose == "stance" {
        return Ok(character.layered(height)?);
    }
    std::fs::write(&clip, generate::clip_file(&mut rng, pose))?;
    Ok(character.perform(clip.to_str(), Travel::InPlace)?.layered(0.0, height)?)
}

fn trial(seed: u64, height: u32, folder: &Path) -> Result<Outcome, Box<dyn Error>> {
    let (file, pose) = (folder.join(format!("{seed}.toml")), generate::pose_of(seed));
    let truth = layered(seed, height, &file)?;
    let (spoiled, assembly) = spoil_and_assemble(&truth, seed)?;
    std::fs::write(file.with_extension("psd"), spoiled.to_psd())?;
    tronie::save_png(&truth.painting, file.with_extension("png"))?;
    let uncovered @ [made, given] = score::uncovered(&truth.document, &spoiled, &assembly);
    let joints = score::joints(&truth, &assembly);
    let sides = match pose {
        "clasped" | "folded" => Some(score::sides(&truth.document, &assembly, &[Role::Handwear])),
        "crossed" => Some(score::sides(&truth.document, &assembly, &[Role::Legwear, Role::Footwear])),
        _ => None,
    };
    let [raw, rest] =
        [assembly.report.raw, assembly.report.rest].map(|likeness| likeness.unwrap_or_default().mean_error);
    let worst = joints.iter().flatten().fold(0.0f32, |worst, off| worst.max(*off));
    println!(
        "{seed} {pose}: raw {raw:.2}, rest {rest:.2}, uncovered {made:.2} from {given:.2}, {} joints near, worst {worst:.1}%{}",
        near(&joints),
        sides.map_or(String::new(), |sides| format!(", {:.1}% on the right limb", percent(sides)))
    );
    let mut checks = Puppet::new(assembly, &Default::default(), &Default::default())?.check();
    checks.retain(|check| check.status == Status::Fail);
    checks.iter().for_each(|check| println!("  fails {}: {}: {}", check.code, check.object, check.found));
    Ok(Outcome { passes: checks.is_empty(), uncovered, joints, sides })
}

fn near(joints: &[Option<f32>]) -> usize {
    joints.iter().flatten().filter(|&&off| off <= NEAR_JOINT).count()
}

fn percent([some, all]: [usize; 2]) -> f32 {
    some as f32 * 100.0 / all.max(1) as f32
}

fn summarise(outcomes: &[Outcome], count: u32) {
    let counted = |holds: fn(&Outcome) -> bool| outcomes.iter().filter(|outcome| holds(outcome)).count();
    let mean = |of: usize| outcomes.iter().map(|outcome| outcome.uncovered[of]).sum::<f32>() / outcomes.len() as f32;
    println!("{} of {count} pass", counted(|outcome| outcome.passes));
    let no_worse = counted(|outcome| outcome.uncovered[0] <= outcome.uncovered[1]);
    println!("uncovered pixels: {:.1} from {:.1}, and no worse on {no_worse}", mean(0), mean(1));

    let joints: Vec<_> = outcomes.iter().flat_map(|outcome| outcome.joints.iter().copied()).collect();
    let told: Vec<f32> = joints.iter().flatten().copied().collect();
    println!(
        "joints: {} of {} within {NEAR_JOINT}%, {} not told, a mean of {:.2}%, and all near on {}",
        near(&joints),
        joints.len(),
        joints.len() - told.len(),
        told.iter().sum::<f32>() / told.len() as f32,
        counted(|outcome| near(&outcome.joints) == outcome.joints.len())
    );
    let sides: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.sides).collect();
    let all = percent([0, 1].map(|of| sides.iter().map(|sides| sides[of]).sum()));
    let good = sides.iter().filter(|&&sides| percent(sides) >= 97.0).count();
    println!("limbs that touch: {all:.1}% of pixels on the right one, and 97% or more on {good} of {}", sides.len());
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = |index: usize, default: u32| arguments.get(index).map_or(Ok(default), |typed| typed.parse());
    let (first, count, height) = (number(0, 1000)?, number(1, 50)?, number(2, 1536)?);
    let scratch = tempfile::tempdir()?;
    let folder = arguments.get(3).map_or(scratch.path(), Path::new);
    std::fs::create_dir_all(folder)?;
    let mut outcomes = Vec::new();
    for seed in first..first + count {
        match trial(seed.into(), height, folder) {
            Ok(outcome) => outcomes.push(outcome),
            Err(refusal) => println!("{seed}: refused: {refusal}"),
        }
    }
    summarise(&outcomes, count);
    Ok(())
}
