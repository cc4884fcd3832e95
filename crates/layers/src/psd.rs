//! PSD and PSB files, through `ag-psd`.

mod masks;
mod read;
mod write;

use ag_psd::psd::BlendMode;

pub(crate) use self::read::read;
pub(crate) use self::write::write;
use crate::Blend;

const BLENDS: [(BlendMode, Blend); 26] = [
    (BlendMode::Normal, Blend::Normal),
    (BlendMode::Darken, Blend::Darken),
    (BlendMode::Multiply, Blend::Multiply),
    (BlendMode::ColorBurn, Blend::ColorBurn),
    (BlendMode::LinearBurn, Blend::LinearBurn),
    (BlendMode::DarkerColor, Blend::DarkerColor),
    (BlendMode::Lighten, Blend::Lighten),
    (BlendMode::Screen, Blend::Screen),
    (BlendMode::ColorDodge, Blend::ColorDodge),
    (BlendMode::LinearDodge, Blend::Add),
    (BlendMode::LighterColor, Blend::LighterColor),
    (BlendMode::Overlay, Blend::Overlay),
    (BlendMode::SoftLight, Blend::SoftLight),
    (BlendMode::HardLight, Blend::HardLight),
    (BlendMode::VividLight, Blend::VividLight),
    (BlendMode::LinearLight, Blend::LinearLight),
    (BlendMode::PinLight, Blend::PinLight),
    (BlendMode::HardMix, Blend::HardMix),
    (BlendMode::Difference, Blend::Difference),
    (BlendMode::Exclusion, Blend::Exclusion),
    (BlendMode::Subtract, Blend::Subtract),
    (BlendMode::Divide, Blend::Divide),
    (BlendMode::Hue, Blend::Hue),
    (BlendMode::Saturation, Blend::Saturation),
    (BlendMode::Color, Blend::Color),
    (BlendMode::Luminosity, Blend::Luminosity),
];
