//! The primitives of an export, and those of them that are the figure's own surfaces.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use tronie_formats::{Map, Material, Morph, Vertices, texture_extension};
use tronie_look::materials::painted::{Brush, Iris};
use tronie_look::{Class, Look};
use tronie_raster::{Picture, Sampler, Texture, Wrap, srgb};
use tronie_report::Result;

use super::dye::Coat;
use super::shadows::Shadows;
use super::unfold::Unfolded;
use super::{Job, ModelFormat, materials, probe};
use crate::base::Surface;
use crate::looks;

/// How far a shade texture shifts N·L: enough to shade skin that faces the light.
const FULL_SHADE: f32 = -2.1;

/// The triangles of one material, with a morph for each of the export's targets.
pub(super) struct Layer {
    pub material: Material,
    pub vertices: Vertices,
    pub triangles: Vec<[u32; 3]>,
    /// The surface that it is, or lies on.
    pub surface: usize,
    pub role: Role,
}

/// What a layer is for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    /// One of the figure's surfaces.
    Surface,
    /// Something that the painted look always draws.
    Overlay,
    /// Something that it draws at the weight of this control.
    Mark(tronie_motion::face::Control, tronie_motion::Side),
}

impl Job<'_> {
    /// Some of the figure's vertices, in rising order, with no texture coordinates or colours.
    pub fn vertices(&self, picked: &[u32]) -> Vertices {
        let all = &self.figure.base.vertices;
        let each = || picked.iter().map(|vertex| *vertex as usize);
        let morph = |whole: &Morph| {
            let mut morph = Morph::default();
            let start = whole.vertices.partition_point(|moved| Some(moved) < picked.first());
            let end = whole.vertices.partition_point(|moved| Some(moved) <= picked.last());
            for entry in start..end {
                if let Ok(at) = picked.binary_search(&whole.vertices[entry]) {
                    morph.vertices.push(at as u32);
                    morph.positions.push(whole.positions[entry]);
                    morph.normals.extend(whole.normals.get(entry));
                }
            }
            morph
        };
        Vertices {
            positions: each().map(|vertex| all.positions[vertex]).collect(),
            normals: each().map(|vertex| self.normals[vertex]).collect(),
            joints: each()
                .map(|vertex| all.joints[vertex].map(|joint| self.rig.node(joint as usize).unwrap_or(0) as u16))
                .collect(),
            weights: each().map(|vertex| all.weights[vertex]).collect(),
            morphs: self.repertoire.targets.iter().map(|target| morph(&target.morph)).collect(),
            ..Vertices::default()
        }
    }

    /// The indices of the surfaces that are drawn, in groups that can each be one primitive.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let (mut groups, mut known) = (Vec::<Vec<usize>>::new(), rustc_hash::FxHashMap::default());
        for (index, surface) in self.figure.base.surfaces.iter().enumerate() {
            if surface.hidden || surface.class == Class::Hull || surface.triangles.is_empty() {
                continue;
            }
            // Skin, hair and features have overlays and patterns that go by their own surface.
            let alone =
                (surface.class.is_of_face() || matches!(surface.class, Class::Body | Class::Hair)).then_some(index);
            let key = (alone, surface.material, surface.class, surface.color_source as u8, surface.painted_shading);
            let group = *known.entry(key).or_insert(groups.len());
            groups.resize(groups.len().max(group + 1), Vec::new());
            groups[group].push(index);
        }
        groups
    }

    /// One of the [`groups`](Self::groups).
    pub fn surface_layer(&self, group: &[usize]) -> Result<Layer> {
        let (figure, index) = (self.figure, group[0]);
        let members = || group.iter().map(|member| &figure.base.surfaces[*member]);
        let first = &figure.base.surfaces[index];
        let surface = &Surface {
            name: if group.len() > 1 { &figure.base.materials[first.material].name } else { &first.name }.clone(),
            triangles: members().flat_map(|member| &member.triangles).copied().collect(),
            ..first.clone()
        };
        let picked: Vec<u32> =
            members().flat_map(|member| member.vertices.clone()).map(|vertex| vertex as u32).collect();
        let (all, mut coat) = (&figure.base.vertices, Coat::new(figure, surface, &picked, self.look)?);
        // The other looks read the model's own textures and normals, so nothing is laid out anew or dropped for them.
        let is_painted = self.look == Look::Painted;
        let view = self.view.as_ref().filter(|_| {
            self.format == ModelFormat::Vrm
                && is_painted
                && matches!(surface.class, Class::Face | Class::Body)
                && coat.colors.is_empty()
        });
        let width_map =
            figure.base.materials[surface.material].mtoon.as_ref().and_then(|toon| toon.outline_width_map.as_ref());
        // Coordinates that nothing else needs can be laid out again for the shade.
        let free_view = view.filter(|_| width_map.is_none());
        let projection = free_view.filter(|_| coat.map.as_ref().is_none_or(is_one_color));
        let foldable = coat.map.as_ref().filter(|_| free_view.is_some() && projection.is_none());
        let (mut vertices, picked, triangles) = match foldable.and_then(|map| self.unfolded(surface, map)) {
            Some(Unfolded { vertices, picked, triangles, map }) => {
                coat.map = Some(map);
                (vertices, picked, triangles)
            }
            None => {
                let uvs = vec![picked.iter().map(|vertex| all.uvs[*vertex as usize]).collect()];
                let renumbered = |vertex: u32| picked.partition_point(|other| *other < vertex) as u32;
                let triangles = surface.triangles.iter().map(|triangle| triangle.map(renumbered)).collect();
                (Vertices { uvs, ..self.vertices(&picked) }, picked, triangles)
            }
        };
        let authored: Vec<Vec3> = picked.iter().map(|vertex| all.normals[*vertex as usize]).collect();
        if vertices.normals != authored {
            vertices.authored_normals = authored;
        }
        // Bent normals must not turn, and a VRM's features are unshaded.
        let is_unshaded = self.format == ModelFormat::Vrm && is_painted && surface.class.is_of_face();
        if !vertices.authored_normals.is_empty() || is_unshaded {
            vertices.morphs.iter_mut().for_each(|morph| morph.normals.clear());
        }
        if let Some(view) = projection {
            vertices.uvs[0] =
                vertices.positions.iter().map(|position| view.pixel(position.xy()) / view.size.as_vec2()).collect();
        }
        if let Some(iris) = self.iris(surface).filter(|iris| is_painted && iris.drawn.is_some()) {
            let picture = iris_picture(&iris, |color| color.extend(1.0));
            (coat.factor, coat.map) = (Vec3::ONE.extend(coat.factor.w), Some(clamped("Tronie iris", picture)));
            vertices.uvs[0] =
                self.marks[surface.vertices.clone()].iter().map(|mark| mark * Vec2::new(0.5, -0.5) + 0.5).collect();
        }
        let mut material = materials::material(figure, surface, &coat, self.format)?;
        if let (Some(toon), Some(view)) = (&mut material.mtoon, view) {
            let layout = triangles.iter().map(|triangle| triangle.map(|vertex| vertices.uvs[0][vertex as usize]));
            let shadows = Shadows { figure, view, marks: &self.marks };
            (toon.shift_map, toon.shift_map_scale) = (shadows.map(surface, layout, projection.is_some()), FULL_SHADE);
        }
        if is_painted && maps(&mut material).next().is_none() {
            vertices.uvs.clear();
        }
        vertices.colors = coat.colors;
        self.mark(&mut vertices, &picked, surface.class);
        Ok(Layer { material, vertices, triangles, surface: index, role: Role::Surface })
    }

    /// The painted material of a surface that is an iris, black unless it draws its own colours.
    pub fn iris(&self, surface: &Surface) -> Option<Iris> {
        let brush = probe::brush(self.figure, Class::Iris, 1e-3);
        let [eye, _] = self.figure.face.eyes.as_ref().filter(|_| surface.class == Class::Iris)?;
        Some(looks::iris(self.figure, surface, eye, Brush { key: Vec3::NEG_X, ..brush }, probe::flat(Vec3::ZERO)))
    }
}

impl Layer {
    /// Adds triangles on more vertices, as [`append`] does.
    pub fn append(&mut self, more: Vertices, triangles: &[[u32; 3]]) {
        let first = self.vertices.positions.len() as u32;
        self.triangles.extend(triangles.iter().map(|triangle| triangle.map(|vertex| vertex + first)));
        append(&mut self.vertices, more);
    }
}

/// Puts more vertices after some, with their first coordinates and no normals in their morphs.
pub(super) fn append(vertices: &mut Vertices, more: Vertices) {
    let first = vertices.positions.len() as u32;
    vertices.positions.extend(more.positions);
    vertices.normals.extend(more.normals);
    vertices.uvs[0].extend(&more.uvs[0]);
    vertices.joints.extend(more.joints);
    vertices.weights.extend(more.weights);
    for (morph, more) in vertices.morphs.iter_mut().zip(more.morphs) {
        morph.vertices.extend(more.vertices.iter().map(|vertex| vertex + first));
        morph.positions.extend(more.positions);
        morph.normals.clear();
    }
}

/// An iris from edge to edge. `finish` turns its linear colour into a linear colour and an alpha.
pub(super) fn iris_picture(iris: &Iris, finish: impl Fn(Vec3) -> glam::Vec4) -> Picture {
    const SIDE: u32 = 128;
    Picture::from_fn(SIDE, SIDE, |x, y| {
        let marks = (Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32 * Vec2::new(2.0, -2.0) + Vec2::new(-1.0, 1.0);
        let color = finish(probe::shade(iris, &probe::point(marks, iris.radius_m * 3.0 / SIDE as f32))[0]);
        color.truncate().map(srgb::from_linear).extend(color.w).to_array().map(|value| (value * 255.0).round() as u8)
    })
}

/// A picture whose border goes on past its edges.
pub(super) fn clamped(name: &str, picture: Picture) -> Map {
    let texture = Arc::new(Texture::from_picture(name.to_owned(), picture));
    Map { sampler: Sampler { wrap: [Wrap::Clamp; 2], nearest: false }, ..Map::new(texture) }
}

fn is_one_color(map: &Map) -> bool {
    map.texture.picture().is_ok_and(|picture| picture.pixels.iter().all(|texel| *texel == picture.pixels[0]))
}

/// Every map of a material that texture coordinates reach.
pub(super) fn maps(material: &mut Material) -> impl Iterator<Item = &mut Map> {
    crate::presets::uv_maps(material)
}

/// Replaces each texture whose file needs an extension with its decoded picture, which is then written as a PNG.
pub(super) fn decode_unusual_textures(layers: &mut [Layer]) -> Result<()> {
    let mut decoded = rustc_hash::FxHashMap::default();
    for map in layers
        .iter_mut()
        .flat_map(|layer| maps(&mut layer.material))
        .filter(|map| texture_extension(&map.texture).is_some())
    {
        let picture = map.texture.picture()?;
        let plain = || Arc::new(Texture::from_picture(map.texture.name().to_owned(), picture.clone()));
        // The old texture stays in the map of them, so that its address is not used again.
        let (_, plain) = decoded.entry(Arc::as_ptr(&map.texture)).or_insert_with(|| (map.texture.clone(), plain()));
        map.texture = plain.clone();
    }
    Ok(())
}
