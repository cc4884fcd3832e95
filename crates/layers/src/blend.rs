//! Blend modes, after W3C Compositing and Blending Level 1, with the further ones that Photoshop has.

use serde::Serialize;

/// How a layer's colour mixes with what lies behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each has its name in painting programs")]
pub enum Blend {
    #[default]
    Normal,
    Darken,
    Multiply,
    ColorBurn,
    LinearBurn,
    DarkerColor,
    Lighten,
    Screen,
    ColorDodge,
    Add,
    LighterColor,
    Overlay,
    SoftLight,
    HardLight,
    VividLight,
    LinearLight,
    PinLight,
    HardMix,
    Difference,
    Exclusion,
    Subtract,
    Divide,
    Hue,
    Saturation,
    Color,
    Luminosity,
}

type Rgb = [f32; 3];

impl Blend {
    /// Whether a game can draw it with fixed-function blending. Spine has the same four.
    pub fn is_realtime(self) -> bool {
        matches!(self, Self::Normal | Self::Multiply | Self::Screen | Self::Add)
    }

    /// One straight-alpha pixel laid over another.
    #[inline]
    pub fn over(self, under: [u8; 4], over: [u8; 4], opacity: f32) -> [u8; 4] {
        if opacity == 1.0 && (under[3] == 0 || self == Self::Normal && over[3] == 255) {
            return over;
        }
        let unit = |value: u8| f32::from(value) * (1.0 / 255.0);
        let color = |pixel: [u8; 4]| [unit(pixel[0]), unit(pixel[1]), unit(pixel[2])];
        let (back, front, back_alpha, front_alpha) =
            (color(under), color(over), unit(under[3]), unit(over[3]) * opacity);
        let alpha = front_alpha + back_alpha * (1.0 - front_alpha);
        if alpha <= 0.0 {
            return under;
        }
        let mixed = if self == Self::Normal { front } else { self.mix(back, front) };
        let channel = |c: usize| {
            let shown = front[c] + (mixed[c] - front[c]) * back_alpha;
            ((back[c] + (shown - back[c]) * front_alpha / alpha) * 255.0 + 0.5) as u8
        };
        [channel(0), channel(1), channel(2), (alpha * 255.0 + 0.5) as u8]
    }

    fn mix(self, back: Rgb, front: Rgb) -> Rgb {
        let each = |mix: fn(f32, f32) -> f32| [0, 1, 2].map(|c| mix(back[c], front[c]).clamp(0.0, 1.0));
        match self {
            Self::Normal => front,
            Self::Darken => each(f32::min),
            Self::Multiply => each(|b, f| b * f),
            Self::ColorBurn => each(burn),
            Self::LinearBurn => each(|b, f| b + f - 1.0),
            Self::DarkerColor => {
                if luma(front) < luma(back) {
                    front
                } else {
                    back
                }
            }
            Self::Lighten => each(f32::max),
            Self::Screen => each(|b, f| b + f - b * f),
            Self::ColorDodge => each(dodge),
            Self::Add => each(|b, f| b + f),
            Self::LighterColor => {
                if luma(front) > luma(back) {
                    front
                } else {
                    back
                }
            }
            Self::Overlay => each(|b, f| hard_light(f, b)),
            Self::SoftLight => each(soft_light),
            Self::HardLight => each(hard_light),
            Self::VividLight => each(|b, f| if f <= 0.5 { burn(b, 2.0 * f) } else { dodge(b, 2.0 * f - 1.0) }),
            Self::LinearLight => each(|b, f| b + 2.0 * f - 1.0),
            Self::PinLight => each(|b, f| b.min(2.0 * f).max(2.0 * f - 1.0)),
            Self::HardMix => each(|b, f| f32::from(u8::from(b + f >= 1.0))),
            Self::Difference => each(|b, f| (b - f).abs()),
            Self::Exclusion => each(|b, f| b + f - 2.0 * b * f),
            Self::Subtract => each(|b, f| b - f),
            Self::Divide => each(|b, f| dodge(b, 1.0 - f)),
            Self::Hue => with_luma(with_chroma(front, chroma(back)), luma(back)),
            Self::Saturation => with_luma(with_chroma(back, chroma(front)), luma(back)),
            Self::Color => with_luma(front, luma(back)),
            Self::Luminosity => with_luma(back, luma(front)),
        }
    }
}

fn dodge(back: f32, front: f32) -> f32 {
    back / (1.0 - front).max(f32::EPSILON)
}

fn burn(back: f32, front: f32) -> f32 {
    1.0 - dodge(1.0 - back, 1.0 - front)
}

fn hard_light(back: f32, front: f32) -> f32 {
    if front <= 0.5 { 2.0 * back * front } else { 1.0 - 2.0 * (1.0 - back) * (1.0 - front) }
}

fn soft_light(back: f32, front: f32) -> f32 {
    let lifted = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    back + (2.0 * front - 1.0) * if front <= 0.5 { back * (1.0 - back) } else { lifted - back }
}

fn luma([r, g, b]: Rgb) -> f32 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn range([r, g, b]: Rgb) -> (f32, f32) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn chroma(color: Rgb) -> f32 {
    let (low, high) = range(color);
    high - low
}

fn with_chroma(color: Rgb, wanted: f32) -> Rgb {
    let (low, high) = range(color);
    color.map(|value| (value - low) * wanted / (high - low).max(f32::EPSILON))
}

/// Shifts a colour to a luma, and then draws it toward grey until it is in range.
fn with_luma(color: Rgb, wanted: f32) -> Rgb {
    let shifted = color.map(|value| value + wanted - luma(color));
    let (low, high) = range(shifted);
    let kept = if low < 0.0 {
        wanted / (wanted - low)
    } else if high > 1.0 {
        (1.0 - wanted) / (high - wanted)
    } else {
        1.0
    };
    shifted.map(|value| wanted + (value - wanted) * kept)
}
