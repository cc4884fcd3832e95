//! Rigs generated characters whose true layers are known, and scores the result.
//!
//! `cargo run --release --example puppet_trial -- FIRST_SEED COUNT [HEIGHT] [KEEP_DIR]`
//!
//! Each seed makes a figure, draws it in layers, and spoils those until their raw error is 10 or more. It passes if it
//! rigs with no edit and no check fails. `uncovered` is the error, against the true layers, of the hidden pixels that
//! motion may uncover: for the parts, and for the spoiled layers that they were made from.

use std::error::Error;
use std::path::Path;

use fastrand::Rng;
use tronie::{Character, Layered, Puppet, Status};
use tronie_layers::{Content, Tag};
use tronie_parts::{Art, Assembly, Blend, Document, Edits, Inputs, Rect, Role, Source, Spoiling, assemble};

const LEAST_RAW_ERROR: f32 = 10.0;
const HAZE: u8 = 8;
/// How far a part may move over another, as a share of the canvas's height.
const MOTION: f32 = 0.02;

fn character_file(rng: &mut Rng) -> String {
    let mut pick = |names: &'static str| rng.choice(names.split(' ').collect::<Vec<_>>()).unwrap_or_default();
    let base = pick(
        "woman woman woman youth youth soldier recruit veteran knight archer mage cleric thief berserker goblin orc",
    );
    let (key, build) = (
        if ["woman", "youth"].contains(&base) { "base" } else { "extends" },
        pick("petite slender average athletic stocky heavy"),
    );
    let style = pick("bob long crown_braid ponytail twin_tails braid tousled spiky swept_back cropped");
    let skin = pick("porcelain ivory fair peach beige golden olive tan bronze umber cocoa ebony goblin frost");
    let hair = pick("black brown chestnut auburn ginger blond platinum silver white red pink violet blue");
    let (eyes, heads, eye_size) = (rng.u32(..1 << 24), 5.5 + rng.f32() * 2.0, rng.f32() - 0.3);
    format!(
        "{key} = '{base}'\nbody = {{ build = '{build}', heads = {heads:.2} }}\nface.eye_size = {eye_size:.2}\n\
         hair.style = '{style}'\ncolors = {{ skin = '{skin}', hair = '{hair}', eyes = '#{eyes:06x}' }}\n"
    )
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

fn arts(document: &Document) -> Vec<(Role, &Art)> {
    let layers = document.layers.iter().map(|layer| (Tag::of(&layer.name).role, &layer.content));
    layers
        .filter_map(|layer| if let (Some(role), Content::Art(art)) = layer { Some((role, art)) } else { None })
        .collect()
}

fn of_role(arts: &[(Role, &Art)], role: Role) -> Art {
    let own = arts.iter().filter(|(own, _)| *own == role);
    let mut joined = Art::clear(own.clone().fold(Rect::default(), |rect, (_, art)| rect.join(art.rect())));
    own.for_each(|(_, art)| joined.lay(art, Blend::Normal, 1.0));
    joined
}

/// Premultiplied, read between pixels.
fn sample(art: &Art, [x, y]: [f32; 2]) -> [f32; 4] {
    let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
    [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].into_iter().fold([0.0; 4], |sum, (dx, dy)| {
        let color = art.at((left + dx) as i32, (top + dy) as i32).map(f32::from);
        let share = (1.0 - (x - 0.5 - left - dx).abs()) * (1.0 - (y - 0.5 - top - dy).abs()) * color[3] / 255.0;
        std::array::from_fn(|c| sum[c] + share * if c == 3 { 255.0 } else { color[c] })
    })
}

/// The mean error of the parts and of the spoiled layers, on hidden pixels near where their own layer shows.
fn uncovered(truth: &Document, spoiled: &Document, assembly: &Assembly) -> [f32; 2] {
    let (true_arts, reach) = (arts(truth), (truth.height as f32 * MOTION) as i32);
    let parts: Vec<_> = assembly.parts.iter().map(|part| (part.role, &part.art)).collect();
    let front = |x, y| true_arts.iter().rfind(|(_, art)| art.at(x, y)[3] > 128).map(|(role, _)| *role);
    let (mut sums, mut count) = ([0.0; 2], 0.0);
    for &role in Role::ALL {
        let [real, made, given] = [&true_arts, &parts, &arts(spoiled)].map(|arts| of_role(arts, role));
        let rect = real.rect().join(made.rect()).grown(reach);
        for (x, y) in rect.rows().flat_map(|y| rect.columns().map(move |x| (x, y))) {
            let shows_near = |(dx, dy): (i32, i32)| front(x + dx * reach, y + dy * reach) == Some(role);
            let center = [x as f32 + 0.5, y as f32 + 0.5];
            let [u, v] = assembly.to_canvas.apply(center);
            let is_held =
                [real.at(x, y), made.at(x, y), given.at(u as i32, v as i32)].iter().any(|color| color[3] > HAZE);
            if is_held
                && front(x, y).is_some_and(|front| front != role)
                && [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().any(shows_near)
            {
                let (wanted, found) = (sample(&real, center), [sample(&made, center), sample(&given, [u, v])]);
                for (sum, found) in sums.iter_mut().zip(found) {
                    *sum += (0..4).map(|c| f64::from((found[c] - wanted[c]).abs())).sum::<f64>() / 4.0;
                }
                count += 1.0;
            }
        }
    }
    sums.map(|sum| (sum / count) as f32)
}

/// Whether the character passes, and whether its uncovered pixels are no worse than its layers'.
fn trial(seed: u64, height: u32, folder: &Path) -> Result<[bool; 2], Box<dyn Error>> {
    let file = folder.join(format!("{seed}.toml"));
    std::fs::write(&file, character_file(&mut Rng::with_seed(seed)))?;
    let truth = Character::open(&file)?.layered(height)?;
    let (spoiled, assembly) = spoil_and_assemble(&truth, seed)?;
    std::fs::write(file.with_extension("psd"), spoiled.to_psd())?;
    tronie::save_png(&truth.painting, file.with_extension("png"))?;
    let [made, given] = uncovered(&truth.document, &spoiled, &assembly);
    let [raw, rest] =
        [assembly.report.raw, assembly.report.rest].map(|likeness| likeness.unwrap_or_default().mean_error);
    let mut checks = Puppet::new(assembly, &Default::default(), &Default::default())?.check();
    checks.retain(|check| check.status == Status::Fail);
    println!("{seed}: raw {raw:.2}, rest {rest:.2}, uncovered {made:.2} from {given:.2}");
    checks.iter().for_each(|check| println!("  fails {}: {}: {}", check.code, check.object, check.found));
    Ok([checks.is_empty(), made <= given])
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = |index: usize, default: u32| arguments.get(index).map_or(Ok(default), |typed| typed.parse());
    let (first, count, height) = (number(0, 1000)?, number(1, 50)?, number(2, 1536)?);
    let scratch = tempfile::tempdir()?;
    let folder = arguments.get(3).map_or(scratch.path(), Path::new);
    std::fs::create_dir_all(folder)?;
    let mut totals = [0; 2];
    for seed in first..first + count {
        match trial(seed.into(), height, folder) {
            Ok(held) => totals = [0, 1].map(|index| totals[index] + u32::from(held[index])),
            Err(refusal) => println!("{seed}: refused: {refusal}"),
        }
    }
    println!("{} of {count} pass; on {} the uncovered pixels are no worse than the layers'", totals[0], totals[1]);
    Ok(())
}
