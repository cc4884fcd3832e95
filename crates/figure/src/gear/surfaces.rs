//! Gear's meshes, from parts or from a model file, as surfaces of a base.

use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::{Affine3A, Vec3};
use tronie_look::Class;
use tronie_motion::{Joint, RESTING_ARROW};
use tronie_report::{Refusal, Result};
use tronie_wardrobe::file::{Colors, Design, stock};
use tronie_wardrobe::gear::{Item, ModelFile};
use tronie_wardrobe::{Garment, Hold, Outfit, Part, Prop};

use crate::base::{Base, Surface};
use crate::dress::Coat;
use crate::head::Bounds;
use crate::{FigureSpec, dress};

const EVIDENCE: &str = "part of the gear";

/// A joint, and the place at rest of what it carries.
type Bearing = (usize, Affine3A);

fn rigid(joint: usize) -> Hold {
    Hold { joints: [joint as u32, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] }
}

/// Builds parts in the colours and heraldry of one figure.
pub(super) struct Smith {
    colors: Colors,
    design: Option<Design>,
    /// Of all that it has built.
    pub coats: Vec<Coat>,
}

/// Those of an outfit, under those of the things and then of the character file.
pub(super) fn colors<'a>(spec: &FigureSpec, outfit: &Outfit, items: impl Iterator<Item = &'a Item>) -> Result<Colors> {
    let mut colors = outfit.colors.clone();
    items.flat_map(|item| &item.colors).for_each(|(name, value)| colors.set(name, value));
    let known = spec.gear.colors.iter().map(|(name, value)| {
        colors.get(name).and(colors.get(value)).map_err(|refusal| refusal.within(format!("gear.colors.{name}")))
    });
    Refusal::gather(known)?;
    spec.gear.colors.iter().for_each(|(name, value)| colors.set(name, value));
    Ok(colors)
}

impl Smith {
    pub fn new<'a>(spec: &FigureSpec, outfit: &Outfit, items: impl Iterator<Item = &'a Item>) -> Result<Self> {
        let colors = colors(spec, outfit, items)?;
        let design = match spec.outfit.emblem {
            None if outfit.design.is_none() => Design::load(stock::DESIGNS[0].0)?,
            _ => outfit.design.clone(),
        };
        Ok(Self { colors, design, coats: Vec::new() })
    }

    pub fn parts(
        &mut self,
        base: &mut Base,
        name: &str,
        parts: &[Part],
        mm: f32,
        (joint, place): Bearing,
    ) -> Result<()> {
        if parts.is_empty() {
            return Ok(());
        }
        let Prop { meshes, picture, paintwork } = Prop::new(parts, &self.colors, self.design.as_ref(), mm * 1e3)?;
        let coat = Coat::new(name, picture, paintwork);
        let (map, first_material) = (coat.map(), base.materials.len());
        self.coats.push(coat);
        for (class, mut mesh) in meshes.into_iter().filter(|(_, mesh)| !mesh.triangles.is_empty()) {
            mesh.transform(place);
            let holds = vec![rigid(joint); mesh.positions.len()];
            let garment = Garment { piece: name.to_owned(), class, mesh, holds, covers_hair: false };
            // Each thing has a texture of its own, so its materials are named for it.
            let surface = dress::add(base, &garment, &map, first_material);
            let surface = &mut base.surfaces[surface];
            surface.evidence = vec![EVIDENCE.to_owned()];
            base.materials[surface.material].name = format!("{name}_{}", class.name());
        }
        Ok(())
    }
}

/// Adds the meshes of a model file with their own materials, and gives the files that were read.
pub(super) fn model(base: &mut Base, name: &str, asked: &ModelFile, mm: f32, bearing: Bearing) -> Result<Vec<PathBuf>> {
    let model = tronie_formats::read_model(&asked.file, &[])?;
    let files = std::iter::once(&asked.file).chain(&model.files).cloned().collect();
    let own = Base::new(model, &BTreeMap::new()).map_err(|refusal| refusal.within(asked.file.display()))?;
    let longest = Bounds::of(own.vertices.positions.iter().copied()).map_or(1.0, |bounds| bounds.size().max_element());
    let scale = asked.length_mm.map_or(1e3, |length| length.0 / longest.max(1e-9)) * mm;
    let (place, hold) = (bearing.1 * asked.matrix(mm), rigid(bearing.0));

    let (first, first_material, vertices) = (base.vertices.positions.len(), base.materials.len(), &mut base.vertices);
    vertices.positions.extend(own.vertices.positions.iter().map(|point| place.transform_point3(point * scale)));
    vertices.normals.extend(own.vertices.normals.iter().map(|normal| place.transform_vector3(*normal)));
    vertices.uvs.extend(&own.vertices.uvs);
    vertices.colors.extend(&own.vertices.colors);
    vertices.joints.resize(vertices.positions.len(), hold.joints);
    vertices.weights.resize(vertices.positions.len(), hold.weights);
    for surface in own.surfaces.into_iter().filter(|surface| surface.class != Class::Hull) {
        // Nothing on a weapon is skin, hair or an eye, whatever it looks like.
        let is_stuff = matches!(surface.class, Class::Leather | Class::Steel | Class::Gold);
        base.surfaces.push(Surface {
            name: format!("{name}/{}", surface.name),
            material: first_material + surface.material,
            vertices: first + surface.vertices.start..first + surface.vertices.end,
            triangles: surface.triangles.iter().map(|corners| corners.map(|vertex| vertex + first as u32)).collect(),
            class: if is_stuff { surface.class } else { Class::Accessory },
            evidence: vec![EVIDENCE.to_owned()],
            ..surface
        });
    }
    base.materials.extend(own.materials);
    Ok(files)
}

/// Gives a bowstring, whose vertices are those from `first` on, a joint that draws it into two straight lines.
pub(super) fn nock(base: &mut Base, name: String, first: usize, (bow, place): Bearing) -> usize {
    let (to_own, vertices) = (place.inverse(), &mut base.vertices);
    let own: Vec<_> = vertices.positions[first..].iter().map(|point| to_own.transform_point3(*point)).collect();
    let bounds = Bounds::of(own.iter().copied()).unwrap_or(Bounds { least: Vec3::ZERO, most: Vec3::ZERO });
    let rest = place * Affine3A::from_translation(bounds.centre());
    let joint = base.skeleton.add_joint(Joint { name, parent: Some(bow), rest });
    for (vertex, point) in (first..).zip(own) {
        let stays = ((point - bounds.centre()).y.abs() * 2.0 / bounds.size().y.max(1e-6)).min(1.0);
        vertices.joints[vertex] = [bow as u32, joint as u32, 0, 0];
        vertices.weights[vertex] = [stays, 1.0 - stays, 0.0, 0.0];
    }
    joint
}

/// Gives an arrow, whose vertices are those from `first` on, a joint on the string, and shrinks it to that.
pub(super) fn arrow(base: &mut Base, name: String, first: usize, nock: usize) -> usize {
    let (rest, tail) = (base.skeleton.joints()[nock].rest, base.skeleton.position(nock));
    let joint = base.skeleton.add_joint(Joint { name, parent: Some(nock), rest });
    base.vertices.positions[first..].iter_mut().for_each(|point| *point = tail.lerp(*point, RESTING_ARROW));
    base.vertices.joints[first..].fill(rigid(joint).joints);
    joint
}
