//! Every material, with each branch of its code taken by at least one variant.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};
use tronie_look::materials::painted::{Brush, Cavity, Cloth, FaceMarks, Hair, Iris, Metal, Skin, Weave};
use tronie_look::materials::{Albedo, Card, Clay, Dye, Measure, ThroughHair, Tinted, Toon, ToonInk, ToonRim};
use tronie_look::{Class, Color, EyeColor, Pass, Shader, TextureMap};
use tronie_raster::{Encoding, Sampler, Wrap};

use crate::stage::*;

const TAN: Vec4 = Vec4::new(0.8, 0.5, 0.35, 1.0);
const THROUGH: ThroughHair =
    ThroughHair { strength: 0.7, facing: 1.0, color: Vec3::splat(0.1), reach_m: 0.05, only: false };

fn speckles(encoding: Encoding) -> TextureMap {
    map(21, encoding, |x, y| [(x * 97 + y * 31) as u8, (x * 13 + y * 57) as u8, 200 + (x + y) as u8, 255 - x as u8])
}

fn albedos() -> Vec<Albedo> {
    let (from, to) = (TAN.truncate(), Vec3::new(0.2, 0.4, 0.1));
    let dyes = [
        None,
        Some(Dye::Skin { from, to, spare_clothes: false }),
        Some(Dye::Skin { from, to, spare_clothes: true }),
        Some(Dye::Hair { from: 0.3, to }),
        Some(Dye::Iris { from: 0.3, to: EyeColor::like(to) }),
    ];
    let placed = |wrap, nearest| TextureMap {
        transform: Affine2::from_scale_angle_translation(Vec2::splat(1.7), 0.4, Vec2::splat(-0.3)),
        sampler: Sampler { wrap, nearest },
        ..speckles(Encoding::Srgb)
    };
    let others = [placed([Wrap::Mirror, Wrap::Clamp], false), placed([Wrap::Repeat, Wrap::Mirror], true)].map(mapped);
    let dyed = dyes.map(|dye| Albedo { own: mapped(speckles(Encoding::Srgb)), dye });
    dyed.into_iter().chain(others.map(undyed)).chain([undyed(plain(TAN))]).collect()
}

/// With each of its options on alone, and then with all of them.
fn toons(lit: &Albedo) -> Vec<Toon> {
    let (color, data) = (speckles(Encoding::Srgb), speckles(Encoding::Linear));
    let dim = Tinted { factor: Vec4::splat(0.2), map: Some(color.clone()) };
    let rim = ToonRim { matcap: None, color: Vec3::splat(0.3), mask: None, power: 3.0, lift: 0.1 };
    let options: [&dyn Fn(&mut Toon); 11] = [
        &|toon| toon.shade = dim.clone(),
        &|toon| toon.shade = Tinted { factor: TAN, map: lit.own.map.clone() },
        &|toon| toon.shift_map = Some((data.clone(), -0.5)),
        &|toon| toon.normal_map = Some((data.clone(), 0.5)),
        &|toon| toon.emission = Some(dim.clone()),
        &|toon| toon.rim = Some(rim.clone()),
        &|toon| toon.rim = Some(ToonRim { matcap: Some(dim.clone()), mask: Some(color.clone()), ..rim.clone() }),
        &|toon| toon.uv_motion = Some((Vec2::splat(0.3), 1.0, None)),
        &|toon| toon.uv_motion = Some((Vec2::splat(0.3), 1.0, Some(data.clone()))),
        &|toon| toon.ink = ToonInk { width_px: 2.0, authored: Some((Vec3::splat(0.1), 0.5)), darkness: 0.8 },
        &|toon| toon.ink.width_px = 1.0,
    ];
    let with = |options: &[&dyn Fn(&mut Toon)]| {
        let mut toon = Toon { lit: lit.clone(), key: brush(Class::Cloth).key, ..toon(plain(TAN)) };
        options.iter().for_each(|option| option(&mut toon));
        toon
    };
    options.chunks(1).chain([&options[..]]).map(with).collect()
}

fn tinted_brush(class: Class) -> Brush {
    let mut brush = brush(class);
    (brush.numbers.shade, brush.numbers.core) = (Some(Color::hex(0xc0a0b0)), Some(Color::hex(0x806080)));
    brush
}

/// Each variant has a name for failures, and the class that it is drawn in.
pub fn variants() -> Vec<(String, Class, Arc<dyn Shader>)> {
    let mut all = Vec::new();
    let mut add =
        |name: &str, class, shader: Arc<dyn Shader>| all.push((format!("{name} {}", all.len()), class, shader));
    let face = FaceMarks {
        nose: Vec3::Z * 0.02,
        eye: Vec2::new(0.01, 0.008),
        eye_radii: Vec2::splat(0.003),
        lips_y: -0.004,
        front_z: 0.0,
        dark_side: 1.0,
        turn: 0.5,
    };
    for albedo in albedos() {
        let albedo = || albedo.clone();
        toons(&albedo()).into_iter().for_each(|toon| add("toon", Class::Cloth, Arc::new(toon)));
        for (crispness, through) in [(1.0, None), (2.5, Some(THROUGH))] {
            add("card", Class::Brow, Arc::new(Card { albedo: albedo(), crispness, through }));
        }
        for brush in [brush, tinted_brush] {
            add("hair", Class::Hair, Arc::new(Hair::new(brush(Class::Hair), albedo())));
            add("metal", Class::Steel, Arc::new(Metal { brush: brush(Class::Steel), albedo: albedo() }));
            for (weave, glows) in [(Weave::Plain, true), (Weave::Cloth, false), (Weave::Leather, false)] {
                let emission = glows.then(|| plain(TAN * 0.1));
                add("cloth", Class::Cloth, Arc::new(Cloth::new(brush(Class::Cloth), albedo(), emission, weave, glows)));
            }
        }
        let (brush, shade) = (brush(Class::Face), Vec3::new(0.8, 0.6, 0.6));
        for face in [None, Some(face)] {
            add("skin", Class::Face, Arc::new(Skin { brush, albedo: albedo(), shade, core: shade * shade, face }));
        }
        add("cavity", Class::White, Arc::new(Cavity { brush, albedo: albedo(), shade, depth_m: 0.004 }));
        for (drawn, glint) in [(None, 0.0), (Some(EyeColor::like(shade)), 0.2)] {
            let iris = Iris { brush, albedo: albedo(), drawn, aspect: 0.8, radius_m: 0.02, glint };
            add("iris", Class::Iris, Arc::new(iris));
        }
    }
    for (cutout, through) in [(None, None), (Some(mapped(speckles(Encoding::Srgb))), Some(THROUGH))] {
        add("clay", Class::Cloth, Arc::new(Clay::new(Vec3::Z, PIXEL_M, cutout.clone(), 1.0)));
        for pass in [Pass::Class, Pass::Normal, Pass::Depth] {
            let measure = Measure { pass, class: Class::Brow, depths_m: (0.95, 1.05), cutout: cutout.clone(), through };
            add("measure", Class::Brow, Arc::new(measure));
        }
    }
    all
}
