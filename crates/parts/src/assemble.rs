//! The stages that make parts, in order.

use tronie_layers::{Art, Document, Rect, Role, Side, Tag, read_picture};
use tronie_report::{Problem, Result};

use crate::{Assembly, Edits, Fit, Inputs, Part, Report, code, flatten::flatten, islands, resample::resample};

/// Makes the parts of a puppet.
pub fn assemble(inputs: &Inputs, _edits: &Edits) -> Result<Assembly> {
    let document = inputs.layers.load(Document::open)?;
    let painting = inputs.painting.as_ref().map(|painting| painting.load(read_picture)).transpose()?;
    let (width, height) = painting.as_ref().map_or((document.width, document.height), |p| (p.width, p.height));
    let side = width.max(height) as f32;
    let scale = side / document.width.max(document.height) as f32;
    let offset = [(width as f32 - side) / 2.0, (height as f32 - side) / 2.0];
    let fit = if painting.is_some() { Fit { scale, offset } } else { Fit::SAME };
    let (mut layers, mut parts) = (Vec::new(), Vec::new());
    flatten(&document.layers, Tag::default(), true, document.canvas(), &mut layers);
    for mut part in layers {
        part.art = resample(&part.art, fit, Rect::at(0, 0, width, height));
        part.art.picture.pixels.iter_mut().filter(|pixel| pixel[3] <= 8).for_each(|pixel| *pixel = [0; 4]);
        let found = islands::of_art(&part.art, 8);
        if part.role.is_paired() && part.side.is_none() && found.len() > 1 && found[1].area * 5 > found[0].area {
            let middle = (found[0].centroid()[0] + found[1].centroid()[0]) / 2.0;
            for side in [Side::Right, Side::Left] {
                let mut art = Art::clear(part.art.rect());
                for island in found.iter().filter(|island| (island.centroid()[0] < middle) == (side == Side::Right)) {
                    island.pixels().for_each(|(x, y)| *art.at_mut(x, y) = part.art.at(x, y));
                }
                let name = format!("{}{}", part.name, side.suffix());
                parts.push(Part { name, side: Some(side), art: art.trimmed(), ..part.clone() });
            }
        } else if !found.is_empty() {
            parts.push(Part { art: part.art.clone().trimmed(), ..part });
        }
    }
    if parts.is_empty() {
        return Err(Problem::new(code::LAYERS_EMPTY, inputs.layers.label("layers"), "no art", "art", "paint").into());
    }
    if painting.is_some() {
        parts.sort_by_key(|part| {
            (part.role != Role::Objects && (part.role != Role::Headwear || part.art.count_over(8) < 10_000), part.role)
        });
    }
    for index in 0..parts.len() {
        if parts[..index].iter().any(|part| part.name == parts[index].name) {
            parts[index].name += &format!(" {index}");
        }
        parts[index].visible = parts[index].art.count_over(8);
    }
    let mut files = document.files.clone();
    files.extend(inputs.painting.as_ref().and_then(|painting| painting.path()).map(Into::into));
    let mut assembly = Assembly {
        width,
        height,
        scale: 1.0,
        canvas: [document.width, document.height],
        to_canvas: fit.inverse(),
        parts,
        reference: Art::default().picture,
        figure: Vec::new(),
        files,
        report: Report::default(),
        warnings: document.warnings.clone(),
    };
    let rest = assembly.rest();
    assembly.figure = rest.pixels.iter().map(|pixel| pixel[3] > 128).collect();
    assembly.reference = painting.map_or(rest, |painting| painting.into_owned());
    Ok(assembly)
}
