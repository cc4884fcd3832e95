//! Everything that differs between two stock figures. Lengths on the head are in head space.

use glam::{Vec2, vec2};

use crate::hair::Style;
use crate::paint::{Color, rgb};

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
    pub hair: Style,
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

/// The cut of the underclothes, in millimetres of the reference body.
pub struct Outfit {
    /// How far the neckline dips in front.
    pub neckline: f32,
    /// How far from the middle the top reaches along the arm.
    pub sleeve_end: f32,
    /// The height at which the shorts end.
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

pub fn woman() -> Design {
    Design {
        height_mm: 1660.0,
        heads: 7.3,
        build: Build {
            neck: 1.0,
            shoulders: 1.0,
            chest: 1.0,
            bust: 1.0,
            waist: 1.0,
            hips: 1.0,
            arms: 1.0,
            legs: 1.0,
            hands: 1.0,
            feet: 1.0,
        },
        face: Face {
            cheek_width: 78.5,
            jaw_width: 59.0,
            chin_width: 22.0,
            cheek_fullness: 4.5,
            nose_y: 61.0,
            nose_tip: 12.0,
            nose_bridge: 2.5,
            mouth_y: 36.0,
            mouth_half_width: 13.5,
            smile: 1.9,
            lips: 2.4,
            ear_height: 44.0,
        },
        eye: Eye {
            centre: vec2(43.0, 93.0),
            width: 43.0,
            upper: [-3.0, 4.6, 10.8, 13.4, 12.4, 8.8, 2.5],
            lower: [-3.0, -8.0, -12.4, -14.0, -12.4, -7.0, 2.5],
            iris_radii: vec2(13.6, 16.6),
            iris_offset: vec2(-1.6, 2.2),
            lash_thickness: 4.6,
            lash_length: 9.0,
        },
        brow: Brow {
            path: [vec2(18.0, 124.5), vec2(35.0, 128.0), vec2(52.0, 127.8), vec2(68.0, 122.0)],
            thickness: 2.8,
        },
        hair: Style::Long,
        outfit: Outfit { neckline: 62.0, sleeve_end: 205.0, shorts_end: 700.0, ease: 13.0 },
        palette: Palette {
            skin: rgb(0xfee6d6),
            blush: rgb(0xfa8f8c),
            bloom: 1.0,
            hair: [rgb(0x8e3a38), rgb(0xc25c48), rgb(0xe89068)],
            iris: [rgb(0x0c2c3c), rgb(0x1a8c84), rgb(0xa6f0b4)],
            lash: rgb(0x35161e),
            top: rgb(0xf3ede2),
            shorts: rgb(0x35505e),
            trim: rgb(0x3f7f80),
        },
    }
}

pub fn youth() -> Design {
    Design {
        height_mm: 1620.0,
        heads: 6.5,
        build: Build {
            neck: 1.16,
            shoulders: 1.2,
            chest: 1.17,
            bust: 0.0,
            waist: 1.22,
            hips: 0.98,
            arms: 1.24,
            legs: 1.02,
            hands: 1.12,
            feet: 1.12,
        },
        face: Face {
            cheek_width: 78.0,
            jaw_width: 60.0,
            chin_width: 23.5,
            cheek_fullness: 3.0,
            nose_y: 61.0,
            nose_tip: 13.5,
            nose_bridge: 4.0,
            mouth_y: 35.0,
            mouth_half_width: 14.5,
            smile: 1.5,
            lips: 1.7,
            ear_height: 46.0,
        },
        eye: Eye {
            centre: vec2(42.0, 94.0),
            width: 42.0,
            upper: [-3.0, 3.8, 9.2, 11.2, 11.0, 9.2, 4.5],
            lower: [-3.0, -7.0, -10.6, -11.9, -10.8, -5.4, 4.5],
            iris_radii: vec2(12.2, 14.6),
            iris_offset: vec2(-1.4, 2.2),
            lash_thickness: 3.8,
            lash_length: 0.0,
        },
        brow: Brow {
            path: [vec2(16.0, 119.5), vec2(34.0, 123.2), vec2(52.0, 124.2), vec2(68.0, 120.0)],
            thickness: 3.9,
        },
        hair: Style::Tousled,
        outfit: Outfit { neckline: 30.0, sleeve_end: 285.0, shorts_end: 570.0, ease: 18.0 },
        palette: Palette {
            skin: rgb(0xfadcc4),
            blush: rgb(0xf29480),
            bloom: 0.55,
            hair: [rgb(0x2e3860), rgb(0x4a6094), rgb(0x7c9cc6)],
            iris: [rgb(0x40180e), rgb(0xc8701c), rgb(0xffe080)],
            lash: rgb(0x20182a),
            top: rgb(0xe9e6de),
            shorts: rgb(0x4a4650),
            trim: rgb(0xb0603c),
        },
    }
}
