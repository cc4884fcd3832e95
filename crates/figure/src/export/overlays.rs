//! What the painted look draws over a face, as geometry: the line of the lips, marks, glints and brows over bangs.
//!
//! Each is a copy of the triangles under it, raised a little. In a VRM a mark is faded in by a bind to its material. A
//! GLB has no binds, so there a mark rests just under the skin, and the targets that show it lift it out.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use tronie_formats::{AlphaMode, MToon, Map, Material, Morph, Vertices};
use tronie_look::Class;
use tronie_motion::Side;
use tronie_motion::face::Control;
use tronie_raster::Cover;

use super::layers::{Layer, Role, clamped, iris_picture};
use super::veil::Veil;
use super::{Job, ModelFormat, materials};
use crate::carried;
use crate::decals::{self, Decal};
use crate::face::Inner;
use crate::head::Head;

/// How far an overlay is above the skin, and how far under it a hidden one is.
pub(super) const LIFT_MM: f32 = 0.25;
const SUNK_MM: f32 = 0.7;
/// An iris may write no depth, so a glint hides behind the white.
const SUNK_IN_EYE_MM: f32 = 9.0;
/// The dark band over the teeth goes this far back when the lips part, which is behind the throat.
const SWALLOWED_MM: f32 = 50.0;
/// It covers the teeth that are this near to the line of the lips.
const SLIT_REACH_MM: f32 = 5.0;
/// With no bind to fade it, a mark shows from this weight, and blush at this opacity.
const SHOWN_FROM: f32 = 0.3;
const STEADY_BLUSH: f32 = 0.65;
/// The picture of the lips gets a clear border of this many times its height, or mip maps would smear it to the edges.
pub(super) const LIPS_BORDER: u32 = 4;
/// The overlays of the line of the lips: on the face, and on the teeth.
pub(super) const LIP_LINE: &str = "lip line";
pub(super) const SHUT_TEETH: &str = "shut teeth";

impl Job<'_> {
    /// Every overlay. `surfaces` are the layers of the surfaces that they lie on.
    pub fn overlays(&self, surfaces: &[Layer]) -> Vec<Layer> {
        let (figure, mut layers) = (self.figure, Vec::<Layer>::new());
        let (Some(head), Some(view)) = (&figure.head, &self.view) else { return layers };
        let veil = Veil::new(figure, head, view);
        let mut maps = BTreeMap::new();
        for decal in &figure.decals {
            let Some(under) = surfaces.iter().find(|layer| layer.surface == decal.surface) else { continue };
            layers.extend(self.glints(head, decal));
            let control = decal.driver.map(|(control, _)| control);
            let map = maps.entry(control.map(Control::name)).or_insert_with(|| map_of(control, false));
            layers.extend(self.decal(head, decal, under, map.clone(), &veil));
        }
        layers.extend(surfaces.iter().filter_map(|layer| self.brows_over_hair(layer, &veil)).flatten());

        // Left and right are one layer, unless some face shows them differently.
        let weights = |role: &Role| match *role {
            Role::Mark(control, side) => {
                self.repertoire.played.iter().map(|played| played.marks[(control, side)]).collect()
            }
            _ => Vec::new(),
        };
        let mut merged = Vec::<Layer>::new();
        for mut layer in layers {
            let alike = |other: &&mut Layer| other.material.name == layer.material.name;
            match merged.iter_mut().filter(alike).find(|other| weights(&other.role) == weights(&layer.role)) {
                Some(other) => other.append(layer.vertices, &layer.triangles),
                None => {
                    if merged.iter().any(|other| other.material.name == layer.material.name) {
                        layer.material.name +=
                            if matches!(layer.role, Role::Mark(_, Side::Left)) { " left" } else { " right" };
                    }
                    merged.push(layer);
                }
            }
        }
        merged
    }

    /// A copy of the triangles on which a decal shows, raised off them, and the direction in which each vertex rose.
    fn raised(&self, head: &Head, decal: &Decal, map: &Map) -> Option<(Vertices, Vec<[u32; 3]>, Vec<Vec3>)> {
        let (base, surface) = (&self.figure.base, &self.figure.base.surfaces[decal.surface]);
        let height = if decal.driver.is_none() { LIPS_BORDER as f32 } else { 1.0 };
        let corner = |corner: u32| {
            let (vertex, uv) = decal.vertices[corner as usize];
            (vertex + surface.vertices.start as u32, uv.with_y((uv.y - 0.5) / height + 0.5))
        };
        let shows = |corners: &[(u32, Vec2); 3]| {
            let [a, b, c] = corners.map(|(_, uv)| uv.clamp(Vec2::ZERO, Vec2::ONE));
            let is_hidden =
                surface.class == Class::Mouth && !self.shows_between_lips(head, corners.map(|(vertex, _)| vertex));
            !is_hidden && map.texture.cover(a.min(b).min(c), a.max(b).max(c)) != Cover::Clear
        };
        let triangles: Vec<_> = decal.triangles.iter().map(|triangle| triangle.map(corner)).filter(shows).collect();
        let (picked, uvs): (Vec<u32>, Vec<Vec2>) =
            triangles.as_flattened().iter().copied().collect::<BTreeMap<_, _>>().into_iter().unzip();
        let renumbered = |(vertex, _): (u32, Vec2)| picked.partition_point(|other| *other < vertex) as u32;
        // Lips curl inward, so their own normals would lift one lip's line through the other lip.
        let up = |vertex: &u32| (base.vertices.normals[*vertex as usize] + Vec3::Z * 1.5).normalize_or(Vec3::Z);
        let (ups, mut vertices) =
            (picked.iter().map(up).collect::<Vec<_>>(), Vertices { uvs: vec![uvs], ..self.vertices(&picked) });
        vertices.positions.iter_mut().zip(&ups).for_each(|(position, up)| *position += up * head.mm(LIFT_MM));
        vertices.morphs.iter_mut().for_each(|morph| morph.normals.clear());
        (!picked.is_empty())
            .then(|| (vertices, triangles.iter().map(|triangle| triangle.map(renumbered)).collect(), ups))
    }

    /// Whether a triangle inside the mouth is of the teeth, and could be seen in the slit between shut lips.
    fn shows_between_lips(&self, head: &Head, triangle: [u32; 3]) -> bool {
        let Some(mouth) = &self.figure.face.mouth else { return false };
        let corners @ [a, b, c] = triangle.map(|vertex| self.figure.base.vertices.positions[vertex as usize]);
        let heights = Vec3::from(corners.map(|corner| (corner.y - mouth.line.at(corner.x)) / head.mm(SLIT_REACH_MM)));
        let is_tooth = matches!(mouth.inner.get(&triangle[0]), Some(Inner::UpperTeeth | Inner::LowerTeeth));
        is_tooth && (b - a).cross(c - a).z > 0.0 && heights.min_element() < 1.0 && heights.max_element() > -1.0
    }

    fn decal(&self, head: &Head, decal: &Decal, under: &Layer, map: Map, veil: &Veil) -> Option<Layer> {
        let (figure, targets) = (self.figure, &self.repertoire.targets);
        let (mut vertices, triangles, ups) = self.raised(head, decal, &map)?;
        let class = figure.base.surfaces[decal.surface].class;
        let control = decal.driver.map(|(control, _)| control);
        let name = match (control, class) {
            (Some(control), _) => control.name(),
            (None, Class::Mouth) => SHUT_TEETH,
            (None, _) => LIP_LINE,
        };
        let mut material = self.overlay_material(name, decal.color(&figure.palette), map);
        // Glints lie over everything in the eye, comic marks over the hair, and the rest under lashes and brows.
        material.queue = match control {
            Some(Control::Wet | Control::Sweat | Control::Vein) => i32::MAX,
            _ => i32::MIN + i32::from(control == Some(Control::Tears)),
        };
        // Colour that is in the skin is shaded with it.
        if let (Some(Control::Blush | Control::Gloom), Some(toon), Some(skin)) =
            (control, &mut material.mtoon, &under.material.mtoon)
        {
            let ratio = skin.shade_color / under.material.base_color.truncate().max(Vec3::splat(1e-3));
            *toon =
                MToon { shade_color: toon.shade_color * ratio, shift: skin.shift, toony: skin.toony, ..toon.clone() };
        }
        let mut depths: Vec<Vec3> = ups.iter().map(|up| up * head.mm(LIFT_MM + SUNK_MM)).collect();
        match control {
            Some(Control::Wet) => depths.fill(Vec3::Z * head.mm(SUNK_IN_EYE_MM)),
            Some(Control::Sweat | Control::Vein) => {
                let raised =
                    vertices.positions.iter().map(|position| veil.over(position.xy()) - position.z).fold(0.0, f32::max);
                vertices.positions.iter_mut().for_each(|position| position.z += raised);
                depths.iter_mut().for_each(|depth| depth.z += raised);
            }
            _ => {}
        }
        match (decal.driver, self.format) {
            (None, _) if class == Class::Mouth => {
                depths.fill(Vec3::NEG_Z * head.mm(SWALLOWED_MM));
                let parting = vertices.morphs.iter_mut().zip(targets).filter(|(_, target)| target.parts_lips);
                for (morph, _) in parting {
                    // It has no need to follow the teeth there, so all these targets are one accessor.
                    *morph = Morph::default();
                    shift(morph, &depths);
                }
            }
            (None, _) => {}
            (Some(_), ModelFormat::Vrm) => material.base_color.w = 0.0,
            (Some(driver), ModelFormat::Glb) => {
                material.base_color.w = if control == Some(Control::Blush) { STEADY_BLUSH } else { 1.0 };
                vertices.positions.iter_mut().zip(&depths).for_each(|(position, depth)| *position -= depth);
                let showing =
                    vertices.morphs.iter_mut().zip(targets).filter(|(_, target)| target.marks[driver] >= SHOWN_FROM);
                showing.for_each(|(morph, _)| shift(morph, &depths));
            }
        }
        let role = decal.driver.map_or(Role::Overlay, |(control, side)| Role::Mark(control, side));
        Some(Layer { material, vertices, triangles, surface: decal.surface, role })
    }

    /// The glints that the painted look gives to a pictured iris that has none, on the triangles of its wet decal.
    fn glints(&self, head: &Head, decal: &Decal) -> Option<Layer> {
        let iris = self
            .iris(&self.figure.base.surfaces[decal.surface])
            .filter(|iris| iris.glint > 0.0 && iris.drawn.is_none())?;
        let map = clamped("Tronie glints", iris_picture(&iris, |color| Vec3::ONE.extend(color.y)));
        let (vertices, triangles, _) = self.raised(head, decal, &map)?;
        let material = Material { queue: i32::MAX - 1, ..self.overlay_material("glints", Vec3::ONE, map) };
        Some(Layer { material, vertices, triangles, surface: decal.surface, role: Role::Overlay })
    }

    pub fn overlay_material(&self, name: &str, color: Vec3, map: Map) -> Material {
        let color = color.min(Vec3::ONE);
        Material {
            name: format!("Tronie {name}"),
            base_color: color.extend(1.0),
            alpha: AlphaMode::Blend,
            mtoon: (self.format == ModelFormat::Vrm).then(|| materials::unshaded(color, Some(map.clone()))),
            base_map: Some(map),
            extras: carried::overlay(name),
            ..Material::default()
        }
    }
}

pub(super) fn map_of(control: Option<Control>, small: bool) -> Map {
    let mut picture = decals::picture(control, small);
    if control.is_none() {
        let border = vec![[255, 255, 255, 0]; picture.pixels.len() * (LIPS_BORDER as usize - 1) / 2];
        picture.pixels = [&border[..], &picture.pixels, &border].concat();
        picture.height *= LIPS_BORDER;
    }
    clamped(&format!("Tronie {}", control.map_or(LIP_LINE, Control::name)), picture)
}

/// Adds an offset for every vertex to a morph.
fn shift(morph: &mut Morph, offsets: &[Vec3]) {
    let mut positions = offsets.to_vec();
    morph.vertices.iter().zip(&morph.positions).for_each(|(vertex, offset)| positions[*vertex as usize] += offset);
    *morph = Morph { vertices: (0..offsets.len() as u32).collect(), positions, normals: Vec::new() };
}
