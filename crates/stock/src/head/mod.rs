//! The head, in head space.

pub mod complexion;
mod ear;
pub mod eye;
pub mod lines;
pub mod mouth;
pub mod shapes;
mod skin;
pub mod skull;

use glam::{Vec2, Vec3};
use rayon::prelude::*;
use tronie_formats::Morph;

use crate::design::Design;
use crate::materials::Surface;
use crate::part::Part;
use eye::{EyePose, Lids};
use mouth::MouthPose;
use shapes::{SHAPES, Shape, Side};
use skin::Skin;
use skull::Skull;

/// One surface of the head.
pub struct Feature {
    pub surface: Surface,
    pub part: Part,
    /// One for each of [`SHAPES`].
    pub morphs: Vec<Morph>,
}

/// The head's surfaces, the skin first, and the skin's vertices that lie on `neck`.
pub fn features(skull: &Skull, design: &Design, neck: &[Vec3]) -> (Vec<Feature>, Vec<u32>) {
    let skin = Skin::new(skull, design, neck);
    let eyes = |pose: &EyePose| {
        let lids = Lids::new(&design.eye, pose);
        [
            (Surface::EyeWhite, eye::white(skull, &lids, skin.eye_rim()).paired()),
            (Surface::EyeIris, eye::iris(skull, &lids).paired()),
            (Surface::EyeHighlight, eye::glints(skull, &lids, 1.0).paired_with(eye::glints(skull, &lids, -1.0))),
            (Surface::Eyeline, lines::lashes(skull, &lids).paired()),
        ]
    };
    let brows = |pose| lines::brow(skull, &design.brow, pose).paired();
    let mouth = |pose| mouth::inside(skull, &design.face, pose, skin.mouth_rim());

    let mut face = skin.part.clone();
    face.append(ear::ear(skull, design).paired());
    let mut parts = vec![(Surface::Face, face)];
    parts.extend(eyes(&EyePose::REST));
    parts.extend([(Surface::Brow, brows(&[Vec2::ZERO; 4])), (Surface::Mouth, mouth(&MouthPose::REST))]);

    let posed = SHAPES.par_iter().map(|(_, shape)| match shape {
        Shape::Eyes(pose, side) => {
            let cards = eyes(pose).map(|(surface, part)| (surface, part.positions));
            (cards.into_iter().chain([(Surface::Face, skin.with_eyes(pose))]).collect(), *side)
        }
        Shape::Whole(_) => (Vec::new(), Side::Both),
        Shape::Brows(pose) => (vec![(Surface::Brow, brows(pose).positions)], Side::Both),
        Shape::Mouth(pose) => {
            let mut moved = vec![(Surface::Face, skin.with_lips(pose)), (Surface::Mouth, mouth(pose).positions)];
            moved.iter_mut().flat_map(|moved| &mut moved.1).for_each(|p| *p = pose.drop_jaw(&design.face, *p));
            (moved, Side::Both)
        }
    });
    let posed: Vec<_> = posed.collect();
    let features = parts.into_iter().map(|(surface, part)| {
        let morphs = posed.iter().map(|(moved, side)| match moved.iter().find(|moved| moved.0 == surface) {
            Some((_, positions)) => morph(&part.positions, positions, *side),
            None => Morph::default(),
        });
        let mut morphs: Vec<_> = morphs.collect();
        for (i, (_, shape)) in SHAPES.iter().enumerate() {
            if let Shape::Whole(names) = shape {
                morphs[i] = sum(&part.positions, shapes::named(names).map(|shape| &morphs[shape]));
            }
        }
        Feature { surface, part, morphs }
    });
    (features.collect(), skin.seam)
}

fn sum<'a>(rest: &[Vec3], morphs: impl Iterator<Item = &'a Morph>) -> Morph {
    let mut posed = rest.to_vec();
    morphs.flat_map(|morph| morph.vertices.iter().zip(&morph.positions)).for_each(|(&i, &by)| posed[i as usize] += by);
    morph(rest, &posed, Side::Both)
}

fn morph(rest: &[Vec3], posed: &[Vec3], side: Side) -> Morph {
    let moved =
        (0..).zip(rest.iter().zip(posed)).filter(|(_, (from, to))| side.has(from.x) && from.distance(**to) > 1e-3);
    let (vertices, positions) = moved.map(|(i, (from, to))| (i, to - from)).unzip();
    Morph { vertices, positions, normals: Vec::new() }
}
