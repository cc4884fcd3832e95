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
            cheek_width: 78.0,
            jaw_width: 57.0,
            chin_width: 20.0,
            cheek_fullness: 3.5,
            nose_y: 63.0,
            nose_tip: 13.0,
            nose_bridge: 3.0,
            mouth_y: 37.0,
            mouth_half_width: 14.5,
            smile: 1.7,
            lips: 2.6,
            ear_height: 46.0,
        },
        eye: Eye {
            centre: vec2(43.0, 96.0),
            width: 45.0,
            upper: [-4.0, 4.0, 11.0, 14.0, 12.6, 8.4, 3.0],
            lower: [-4.0, -7.8, -11.8, -13.6, -11.6, -5.6, 3.0],
            iris_radii: vec2(13.0, 15.8),
            iris_offset: vec2(-1.6, 1.6),
            lash_thickness: 4.6,
            lash_length: 7.0,
        },
        brow: Brow {
            path: [vec2(17.0, 127.0), vec2(35.0, 131.5), vec2(53.0, 132.0), vec2(69.0, 126.5)],
            thickness: 2.8,
        },
        hair: Style::Long,
        outfit: Outfit { neckline: 62.0, sleeve_end: 205.0, shorts_end: 715.0 },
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
            neck: 1.2,
            shoulders: 1.15,
            chest: 1.12,
            bust: 0.0,
            waist: 1.2,
            hips: 0.97,
            arms: 1.2,
            legs: 1.02,
            hands: 1.12,
            feet: 1.12,
        },
        face: Face {
            cheek_width: 77.0,
            jaw_width: 58.0,
            chin_width: 22.0,
            cheek_fullness: 2.0,
            nose_y: 63.0,
            nose_tip: 14.5,
            nose_bridge: 4.5,
            mouth_y: 36.5,
            mouth_half_width: 15.5,
            smile: 1.0,
            lips: 1.8,
            ear_height: 48.0,
        },
        eye: Eye {
            centre: vec2(42.0, 98.0),
            width: 44.0,
            upper: [-4.0, 3.0, 8.8, 11.2, 10.8, 8.4, 4.5],
            lower: [-4.0, -6.8, -9.8, -11.2, -9.6, -4.0, 4.5],
            iris_radii: vec2(11.4, 13.4),
            iris_offset: vec2(-1.4, 1.6),
            lash_thickness: 3.6,
            lash_length: 0.0,
        },
        brow: Brow {
            path: [vec2(15.0, 121.0), vec2(34.0, 125.5), vec2(53.0, 128.0), vec2(69.0, 124.5)],
            thickness: 4.2,
        },
        hair: Style::Tousled,
        outfit: Outfit { neckline: 30.0, sleeve_end: 285.0, shorts_end: 590.0 },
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
