//! A document as a PSD file.

use ag_psd::PixelData;
use ag_psd::psd::{self, BlendMode, LayerAdditionalInfo, LayerMaskData, Psd, WriteOptions};
use tronie_raster::Picture;

use super::BLENDS;
use crate::{Content, Document, Layer, Mask, Rect};

pub(crate) fn write(document: &Document) -> Vec<u8> {
    let psd = Psd {
        width: document.width.into(),
        height: document.height.into(),
        children: Some(document.layers.iter().map(record).collect()),
        image_data: Some(pixel_data(&document.composite())),
        ..Psd::default()
    };
    ag_psd::write_psd(&psd, &WriteOptions { no_background: Some(true), ..WriteOptions::default() })
}

fn pixel_data(picture: &Picture) -> PixelData {
    PixelData { width: picture.width, height: picture.height, data: picture.pixels.as_flattened().to_vec() }
}

fn record(layer: &Layer) -> psd::Layer {
    let mut record = psd::Layer {
        additional_info: LayerAdditionalInfo { name: Some(layer.name.clone()), ..LayerAdditionalInfo::default() },
        hidden: Some(layer.hidden),
        opacity: Some(layer.opacity.into()),
        clipping: Some(layer.clipped),
        blend_mode: BLENDS.into_iter().find(|(_, blend)| *blend == layer.blend).map(|(mode, _)| mode),
        ..psd::Layer::default()
    };
    match &layer.content {
        Content::Art(art) => {
            (record.left, record.top) = (Some(art.left.into()), Some(art.top.into()));
            record.image_data = (!art.rect().is_empty()).then(|| pixel_data(&art.picture));
        }
        Content::Group { layers, pass_through, masks } => {
            record.children = Some(layers.iter().map(self::record).collect());
            record.blend_mode = pass_through.then_some(BlendMode::PassThrough).or(record.blend_mode);
            record.additional_info.mask = (!masks.is_empty()).then(|| product(masks, layer.rect()));
        }
    }
    record
}

/// The one mask that does within a box what several do.
fn product(masks: &[Mask], rect: Rect) -> LayerMaskData {
    let picture = Picture::from_fn(rect.width(), rect.height(), |x, y| {
        let values = masks.iter().map(|mask| u32::from(mask.at(rect.left + x as i32, rect.top + y as i32)));
        [values.fold(255, |product, value| product * value / 255) as u8; 4]
    });
    let (left, top) = (Some(rect.left.into()), Some(rect.top.into()));
    LayerMaskData { left, top, image_data: Some(pixel_data(&picture)), ..LayerMaskData::default() }
}
