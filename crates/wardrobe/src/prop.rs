//! Things that are built from plates and sweeps with no body under them.

use glam::{Affine3A, Vec3};
use tronie_look::Class;
use tronie_raster::Picture;
use tronie_report::{Problem, Result};

use crate::code;
use crate::file::part::Shape;
use crate::file::{Colors, Design, Part};
use crate::paint::{Atlas, Paintwork};
use crate::shape::{Gauge, Mesh, solid};

/// A rigid thing, about the origin of its parts.
#[derive(Clone, Debug)]
pub struct Prop {
    /// One for each class that it has.
    pub meshes: Vec<(Class, Mesh)>,
    /// The sRGB texture of them all.
    pub picture: Picture,
    /// What that was painted from.
    pub paintwork: Paintwork,
}

impl Prop {
    /// Builds plates and sweeps, at `scale` times the size that they give. `mirror` copies a part across x = 0.
    ///
    /// # Errors
    /// If a part is of a shape that needs a body, or names an unknown colour.
    pub fn new(parts: &[Part], colors: &Colors, design: Option<&Design>, scale: f32) -> Result<Self> {
        let gauge = Gauge { mm: scale * 1e-3, error_m: scale * 6e-4 };
        let (mut atlas, mut built) = (Atlas::default(), Vec::new());
        for (index, part) in parts.iter().enumerate() {
            if !matches!(part.shape, Shape::Plate | Shape::Sweep) {
                let (place, found) = (format!("part {}", index + 1), "a shape that needs a body");
                return Err(Problem::new(code::PIECE_INVALID, place, found, "a plate or a sweep", "set `shape`").into());
            }
            let (patches, painting) = solid::solid(part, gauge);
            let panel = painting.map(|painting| atlas.add(painting));
            let image = part.mirror.then(|| Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)));
            for (_, place) in solid::copies(part, gauge) {
                for place in std::iter::once(place).chain(image.map(|image| image * place)) {
                    for patch in &patches {
                        let mut mesh = patch.mesh.clone();
                        mesh.transform(place);
                        built.push((patch.class, atlas.cell_of(patch, panel), mesh));
                    }
                }
            }
        }
        let painted = atlas.paint(colors, design)?;
        let mut meshes: Vec<(Class, Mesh)> = Vec::new();
        for (class, cell, mut mesh) in built {
            painted.place(cell, &mut mesh.uvs);
            match meshes.iter_mut().find(|(other, _)| *other == class) {
                Some((_, all)) => all.append(&mesh),
                None => meshes.push((class, mesh)),
            }
        }
        Ok(Self { meshes, picture: painted.picture, paintwork: painted.work })
    }
}
