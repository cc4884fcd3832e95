//! Everything that differs between two stock figures. Lengths on the head are in head space.

use glam::{Vec2, vec2};

use crate::paint::{Color, rgb};
use crate::{Bangs, Beard, HairStyle};

/// A whole figure.
pub struct Design {
    /// From sole to crown, without hair.
    pub height_mm: f32,
    /// The height over that of the head.
    pub heads: f32,
    pub build: Build,
    pub face: Face,
    pub eye: Eye,
    pub brow: Brow,
    pub hair: Haircut,
    pub outfit: Outfit,
    pub palette: Palette,
}

/// Girths and sizes, as multiples of a slender woman's.
pub struct Build {
    pub neck: f32,
    pub shoulders: f32,
    pub chest: f32,
    pub bust: f32,
    pub waist: f32,
    pub hips: f32,
    pub arms: f32,
    pub legs: f32,
    pub hands: f32,
    pub feet: f32,
}

/// The shape of the head.
pub struct Face {
    /// Half widths at the cheekbones, the corner of the jaw and the chin.
    pub cheek_width: f32,
    pub jaw_width: f32,
    pub chin_width: f32,
    /// How far the cheeks swell forward.
    pub cheek_fullness: f32,
    /// The height of the nose's tip, and how far the tip and the bridge stand out.
    pub nose_y: f32,
    pub nose_tip: f32,
    pub nose_bridge: f32,
    pub mouth_y: f32,
    pub mouth_half_width: f32,
    /// How far the corners of the resting mouth rise.
    pub smile: f32,
    /// How far the lips stand out.
    pub lips: f32,
    pub ear_height: f32,
    /// How far the ears stand out from the sides of the head.
    pub ear_flare_deg: f32,
}

/// The left eye.
pub struct Eye {
    pub centre: Vec2,
    pub width: f32,
    /// Heights of the lids over the centre, at the fractions of the width in [`crate::head::eye::LID_KNOTS`]. The lids
    /// share their first and last, which are the corners.
    pub upper: [f32; 7],
    pub lower: [f32; 7],
    pub iris_radii: Vec2,
    /// The iris's centre, from the eye's.
    pub iris_offset: Vec2,
    /// The upper lash line at its thickest.
    pub lash_thickness: f32,
    /// The length of the single lashes that leave it.
    pub lash_length: f32,
}

/// The left brow.
pub struct Brow {
    /// From the inner end to the outer.
    pub path: [Vec2; 4],
    pub thickness: f32,
}

/// The hair, with every choice made.
#[derive(Clone, Copy)]
pub struct Haircut {
    pub style: HairStyle,
    pub bangs: Bangs,
    pub beard: Beard,
}

impl Haircut {
    fn plain(style: HairStyle) -> Self {
        Self { style, bangs: style.bangs(), beard: Beard::None }
    }
}

/// The cut of the underclothes, in millimetres of the reference body.
pub struct Outfit {
    /// How far the neckline dips in front.
    pub neckline: f32,
    /// How far from the middle the neckline crosses the shoulder.
    pub collar: f32,
    /// How far from the middle the top reaches along the arm.
    pub sleeve_end: f32,
    /// The heights at which the top and the shorts end.
    pub top_end: f32,
    pub shorts_end: f32,
    /// How far loose cloth hangs from the skin.
    pub ease: f32,
}

/// Local colours.
pub struct Palette {
    pub skin: Color,
    pub blush: Color,
    /// From 0 to 1: how strongly cheeks, lids and lips are tinted.
    pub bloom: f32,
    /// Dark, middle and light.
    pub hair: [Color; 3],
    pub iris: [Color; 3],
    pub lash: Color,
    pub top: Color,
    pub shorts: Color,
    pub trim: Color,
}

pub fn named(name: &str) -> Option<Design> {
    match name {
        "woman" => Some(woman()),
        "youth" => Some(youth()),
        _ => None,
    }
}

fn woman() -> Design {
    Design {
        height_mm: 1660.0,
        heads: 7.3,
        build: Build {
            neck: 0.94,
            shoulders: 1.0,
            chest: 1.0,
            bust: 1.0,
            waist: 1.0,
            hips: 1.0,
            arms: 1.0,
            legs: 1.0,
            hands: 0.93,
            feet: 0.95,
        },
        face: Face {
            cheek_width: 77.0,
            jaw_width: 56.5,
            chin_width: 20.5,
            cheek_fullness: 6.0,
            nose_y: 61.0,
            nose_tip: 12.2,
            nose_bridge: 2.5,
            mouth_y: 36.0,
            mouth_half_width: 13.5,
            smile: 1.5,
            lips: 2.5,
            ear_height: 46.0,
            ear_flare_deg: 27.0,
        },
        eye: Eye {
            centre: vec2(42.0, 93.0),
            width: 42.0,
            upper: [-3.0, 4.6, 10.8, 13.4, 12.4, 8.8, 2.5],
            lower: [-3.0, -8.0, -12.4, -14.0, -12.4, -7.0, 2.5],
            iris_radii: vec2(13.8, 16.6),
            iris_offset: vec2(-1.0, 2.0),
            lash_thickness: 4.6,
            lash_length: 9.0,
        },
        brow: Brow {
            path: [vec2(18.0, 124.5), vec2(35.0, 128.0), vec2(52.0, 127.8), vec2(68.0, 122.0)],
            thickness: 2.8,
        },
        hair: Haircut::plain(HairStyle::CrownBraid),
        outfit: Outfit {
            neckline: 56.0,
            collar: 62.0,
            sleeve_end: 205.0,
            top_end: 955.0,
            shorts_end: 715.0,
            ease: 10.0,
        },
        palette: Palette {
            skin: rgb(0xfde6da),
            blush: rgb(0xfa8f8c),
            bloom: 1.0,
            hair: [rgb(0x7c3e48), rgb(0xb8645c), rgb(0xe29c84)],
            iris: [rgb(0x0c2c3c), rgb(0x1a8c84), rgb(0xa6f0b4)],
            lash: rgb(0x35161e),
            top: rgb(0xe8e4e2),
            shorts: rgb(0x35505e),
            trim: rgb(0x3f7f80),
        },
    }
}

fn youth() -> Design {
    Design {
        height_mm: 1620.0,
        heads: 6.5,
        build: Build {
            neck: 1.2,
            shoulders: 1.13,
            chest: 1.13,
            bust: 0.0,
            waist: 1.22,
            hips: 1.0,
            arms: 1.2,
            legs: 1.12,
            hands: 1.05,
            feet: 1.12,
        },
        face: Face {
            cheek_width: 74.5,
            jaw_width: 55.0,
            chin_width: 19.5,
            cheek_fullness: 4.5,
            nose_y: 61.0,
            nose_tip: 14.0,
            nose_bridge: 4.8,
            mouth_y: 35.0,
            mouth_half_width: 14.0,
            smile: 1.9,
            lips: 1.9,
            ear_height: 52.0,
            ear_flare_deg: 32.0,
        },
        eye: Eye {
            centre: vec2(41.0, 93.5),
            width: 42.0,
            upper: [-3.5, 3.6, 9.4, 11.4, 11.4, 9.6, 5.0],
            lower: [-3.5, -7.2, -10.8, -12.0, -10.4, -4.6, 5.0],
            iris_radii: vec2(12.6, 15.0),
            iris_offset: vec2(-1.0, 2.2),
            lash_thickness: 4.4,
            lash_length: 0.0,
        },
        brow: Brow {
            path: [vec2(15.0, 117.0), vec2(33.0, 120.6), vec2(51.0, 122.2), vec2(67.0, 118.8)],
            thickness: 3.9,
        },
        hair: Haircut::plain(HairStyle::Tousled),
        outfit: Outfit {
            neckline: 34.0,
            collar: 50.0,
            sleeve_end: 285.0,
            top_end: 905.0,
            shorts_end: 570.0,
            ease: 18.0,
        },
        palette: Palette {
            skin: rgb(0xf8decc),
            blush: rgb(0xf29480),
            bloom: 0.65,
            hair: [rgb(0x2c3050), rgb(0x485688), rgb(0x849cd0)],
            iris: [rgb(0x40180e), rgb(0xc8701c), rgb(0xffe080)],
            lash: rgb(0x20182a),
            top: rgb(0x8fa39a),
            shorts: rgb(0x4a4650),
            trim: rgb(0xe8e0d0),
        },
    }
}
