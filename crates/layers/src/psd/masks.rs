//! The pixel and vector masks of a PSD layer.

use ag_psd::psd::{self, BezierPath, BooleanOperation, LayerMaskData, LayerVectorMask};
use ag_psd::{PixelData, ReadResult};
use resvg::tiny_skia::{FillRule, PathBuilder};

use crate::{Art, Mask, Rect};

/// The masks that are switched on. `shaped` says that the layer's pixels already have the shape of its vector mask.
pub(super) fn read(record: &psd::Layer, within: Rect, shaped: bool) -> ReadResult<Vec<Mask>> {
    let info = &record.additional_info;
    let settings = info.mask.as_ref();
    // Beside a vector mask, the painted mask is the "real" one, and the other is a rendering of both.
    let painted = match (&info.real_mask, settings) {
        (Some(real), _) => Some((real, ag_psd::get_layer_real_mask_image_data(record)?)),
        (None, Some(mask)) if mask.from_vector_data != Some(true) || info.vector_mask.is_none() => {
            Some((mask, ag_psd::get_layer_mask_image_data(record)?))
        }
        _ => None,
    };
    let painted = painted.filter(|(mask, _)| mask.disabled != Some(true)).map(|(mask, data)| from_pixels(mask, data));
    let drawn = info.vector_mask.as_ref().filter(|mask| !shaped && mask.disable != Some(true));
    Ok([
        painted.map(|mask| thinned(mask, settings.and_then(|mask| mask.user_mask_density))),
        drawn.map(|mask| thinned(from_paths(mask, within), settings.and_then(|mask| mask.vector_mask_density))),
    ]
    .into_iter()
    .flatten()
    .collect())
}

/// Whether a mask only repeats the art's alpha, as in some See-through files. Applying it would thin every edge.
pub(super) fn repeats_alpha(mask: &Mask, art: &Art) -> bool {
    let rect = art.rect();
    rect.rows().all(|y| rect.columns().zip(art.row(rect, y)).all(|(x, pixel)| mask.at(x, y) == pixel[3]))
}

fn from_pixels(mask: &LayerMaskData, pixels: Option<PixelData>) -> Mask {
    let (left, top) = (mask.left.unwrap_or(0.0) as i32, mask.top.unwrap_or(0.0) as i32);
    let (rect, values) = pixels.map_or_else(Default::default, |pixels| {
        (Rect::at(left, top, pixels.width, pixels.height), pixels.data.into_iter().step_by(4).collect())
    });
    Mask { rect, values, outside: mask.default_color.unwrap_or(0.0) as u8 }
}

fn thinned(mut mask: Mask, density: Option<f64>) -> Mask {
    if let Some(density) = density {
        for value in mask.values.iter_mut().chain([&mut mask.outside]) {
            *value = 255 - (f64::from(255 - *value) * density).round() as u8;
        }
    }
    mask
}

fn from_paths(mask: &LayerVectorMask, rect: Rect) -> Mask {
    let subtracts_first = mask.paths.first().is_none_or(|path| path.operation == Some(BooleanOperation::Subtract));
    let mut values = vec![if subtracts_first { u8::MAX } else { 0 }; rect.area()];
    // A path with no operation of its own is a further outline of the shape before it.
    for (index, shape) in mask.paths.chunk_by(|_, next| next.operation.is_none()).enumerate() {
        for (value, inside) in values.iter_mut().zip(fill(shape, rect).values) {
            *value = match shape[0].operation {
                Some(BooleanOperation::Subtract) => value.saturating_sub(inside),
                Some(BooleanOperation::Intersect) if index > 0 => inside.min(*value),
                Some(BooleanOperation::Exclude) => inside.abs_diff(*value),
                _ => inside.max(*value),
            };
        }
    }
    if mask.invert == Some(true) {
        values.iter_mut().for_each(|value| *value = 255 - *value);
    }
    Mask { rect, values, outside: 0 }
}

fn fill(shape: &[BezierPath], rect: Rect) -> Mask {
    let mut builder = PathBuilder::new();
    for path in shape {
        // Each knot is the handle before it, its anchor, and the handle after it.
        let knots = path.knots.iter().filter_map(|knot| knot.points.first_chunk::<6>());
        let knots: Vec<[f32; 6]> = knots.map(|points| points.map(|value| value as f32)).collect();
        let Some(first) = knots.first() else { continue };
        builder.move_to(first[2], first[3]);
        for (from, to) in knots.iter().zip(knots.iter().cycle().skip(1)) {
            builder.cubic_to(from[4], from[5], to[0], to[1], to[2], to[3]);
        }
        builder.close();
    }
    let rule = if shape[0].fill_rule == psd::FillRule::NonZero { FillRule::Winding } else { FillRule::EvenOdd };
    Mask::path(builder.finish(), rule, rect)
}
