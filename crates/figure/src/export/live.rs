//! What a game needs to draw an export in one look: each layer's printed shader with its numbers, and
//! more sets of texture coordinates, which is the one kind of extra attribute that every engine imports.
//!
//! | set | holds |
//! | --- | --- |
//! | 1 | the vertex's marks |
//! | 2 | its piece, and its z at rest |
//! | 3 | its x and y at rest, for an engine whose shaders see only the posed vertex |
//! | 4 and 5 | for hair in such an engine, the normal of its own shape, along which its hull swells |

use std::collections::{BTreeMap, HashSet};

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use serde::Serialize;
use serde_json::{Value, json};
use tronie_formats::{Animation, Model, Property, Vertices, texture_extension};
use tronie_look::materials::Card;
use tronie_look::{Alpha, Camera, Class, Faces, Look, TextureMap};
use tronie_motion::face::Control;
use tronie_motion::{Bone, Side};
use tronie_raster::{Cover, Encoding, Wrap};
use tronie_report::{Refusal, Result};

use super::assemble::BLUSH;
use super::coats::{LiveCoat, LiveMap, albedo, graphs, recorded};
use super::layers::{Layer, Role};
use super::overlays::{LIP_LINE, LIPS_BORDER, SHUT_TEETH, map_of};
use super::rig::unique;
use super::{ExportOptions, Exported, Job, ModelFormat};
use crate::carried::KEY;
use crate::looks::{View, ink_share};
use crate::{Figure, Frame, Shot, code, paint};

/// The clip of one moment in which a figure stands as Tronie draws it.
pub(super) const STANCE: &str = "stance";

/// An engine that draws a look from printed shaders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// three.js, with every screen effect.
    Web,
    /// Godot 4, whose shaders see nothing of other surfaces.
    Godot,
}

/// A figure's look, for one engine.
#[derive(Clone, Debug, Default, Serialize)]
pub struct LiveLook {
    /// The printed shaders, each once.
    pub shaders: Vec<String>,
    /// The textures that they read, other than their materials' colour and emission.
    pub maps: Vec<LiveMap>,
    /// By the name of the material. One that has no row is not drawn.
    pub surfaces: BTreeMap<String, LiveSurface>,
    /// The inputs of the [`frame_script`](crate::frame_script) that do not change, the head's bone, the frames,
    /// and the clips that loop.
    pub figure: Value,
    /// What `maps` are made from.
    #[serde(skip)]
    pub(super) textures: Vec<TextureMap>,
}

/// How the layer of one material is drawn.
#[derive(Clone, Debug, Serialize)]
pub struct LiveSurface {
    /// Its class's number.
    pub class: u8,
    /// Its own drawing, after that of a brow's light edge if it has one.
    pub coats: Vec<LiveCoat>,
    /// The width of its outline against one of 5 mm.
    pub ink: f32,
    /// The sides that are drawn: `front`, `both`, or `alike` for both with one normal.
    pub faces: &'static str,
    /// It is opaque where its alpha reaches this, or everywhere at 0. None is nowhere.
    pub solid_from: Option<f32>,
    /// If that alpha comes from a texture: the lengths of its runs of triangles, which by turns are wholly solid, and so
    /// need no test, and are not.
    pub solid_runs: Vec<u32>,
    /// Its place in the order of blended layers, if the rest of it is one.
    pub queue: Option<i32>,
    /// How far behind an opaque surface that is still shaded.
    pub slack_m: f32,
    /// For the line of the lips: how many times as high its picture is, for its clear border.
    pub lips_border: Option<u32>,
}

impl Figure {
    /// The figure as a file that an engine draws in a look, and what it needs for that. The format of `options` plays no
    /// part: the web gets a VRM with clips, or a GLB of what is not humanoid, and Godot gets a GLB.
    ///
    /// # Errors
    /// As [`Figure::export`].
    pub fn export_live(
        &self,
        options: &ExportOptions,
        engine: Engine,
        look: Look,
    ) -> Result<(ModelFormat, Exported, LiveLook)> {
        // Both engines read WebP, but three.js needs a decoder for KTX2.
        let maps =
            self.base.materials.iter().flat_map(|material| [&material.base_map, &material.emission_map]).flatten();
        let has_ktx = maps.filter_map(|map| texture_extension(&map.texture)).any(|name| name.ends_with("basisu"));
        let png_textures = options.png_textures || has_ktx;
        let export = |format| {
            let options = ExportOptions { format, png_textures, ..options.clone() };
            let (mut exported, look) = self.export_for(&options, Some(engine), look)?;
            exported
                .warnings
                .retain(|warning| ![code::TEXTURE_EXTENSION, code::MESH_EXTENSION].contains(&warning.code));
            Ok::<_, Refusal>((format, exported, look))
        };
        if engine == Engine::Web && self.base.skeleton.humanoid().is_some() {
            match export(ModelFormat::Vrm) {
                Err(refusal) if refusal.problems.iter().all(|each| each.code == tronie_formats::code::NOT_HUMANOID) => {
                }
                done => return done,
            }
        }
        export(ModelFormat::Glb)
    }
}

impl Job<'_> {
    /// Gives the further coordinates to a layer's copies of some of the figure's vertices.
    pub fn mark(&self, vertices: &mut Vertices, picked: &[u32], class: Class) {
        let Some(engine) = self.engine else { return };
        let all = &self.figure.base.vertices;
        let set = |of: &dyn Fn(usize) -> Vec2| picked.iter().map(|vertex| of(*vertex as usize)).collect::<Vec<_>>();
        vertices.uvs.resize(1, vec![Vec2::ZERO; picked.len()]);
        vertices.uvs.push(set(&|vertex| self.marks[vertex]));
        vertices.uvs.push(set(&|vertex| Vec2::new(all.pieces[vertex] as f32, all.positions[vertex].z)));
        vertices.uvs.extend((engine == Engine::Godot).then(|| set(&|vertex| all.positions[vertex].xy())));
        if engine == Engine::Godot && class == Class::Hair {
            vertices.uvs.push(set(&|vertex| all.normals[vertex].xy()));
            vertices.uvs.push(set(&|vertex| Vec2::X * all.normals[vertex].z));
        }
    }

    /// The look of some layers, whose materials get names of their own.
    pub fn live_look(&self, layers: &mut Vec<Layer>) -> Result<LiveLook> {
        let Some(engine) = self.engine else { return Ok(LiveLook::default()) };
        // Whatever depends on the view is live, so any view will do.
        let camera = Camera { width: 1, height: 1, pixel_m: 1e-3, focus_m: None, near_m: 0.0, far_m: 1.0 };
        let (figure, shot, ahead) = (self.figure, &Shot { look: self.look, ..Shot::default() }, Affine3A::IDENTITY);
        let view = View { figure, shot, camera, to_view: ahead, head_to_view: ahead, depths_m: (0.0, 1.0) };
        let (mut look, mut names) = (LiveLook { figure: self.constants(&view), ..LiveLook::default() }, HashSet::new());
        for layer in layers.iter_mut() {
            let surface = match layer.role {
                Role::Surface => Some(look.surface(&view, engine, layer)),
                _ => look.overlay(&view, engine, layer),
            };
            // Godot finds a material by its name alone.
            let name = if layer.material.name.trim().is_empty() { "surface" } else { &layer.material.name };
            layer.material.name = unique(&mut names, name);
            look.surfaces.extend(surface.map(|surface| (layer.material.name.clone(), surface)));
        }
        // The rest stay in a VRM for readers that draw it as MToon.
        layers.retain(|layer| engine == Engine::Web || look.surfaces.contains_key(&layer.material.name));
        look.maps = look.textures.iter().map(LiveMap::of).collect::<Result<_>>()?;
        Ok(look)
    }

    fn constants(&self, view: &View<'_>) -> Value {
        let (figure, style) = (self.figure, &self.figure.style);
        let head = figure.base.skeleton.bone(Bone::Head).and_then(|head| self.rig.node(head));
        let frame = |frame| {
            let (pivot, size, front_m) = figure.framed(frame);
            json!({ "pivot": pivot.to_array(), "size": size.to_array(), "front_m": front_m })
        };
        let weights = self
            .repertoire
            .targets
            .iter()
            .map(|target| (&target.name, target.marks[(Control::BrowWeight, Side::Left)]));
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "key": view.key().to_array(),
            "style": {
                "scale": figure.scale(),
                "face_limit_deg": style.light.face_limit.0,
                "ink_max_px": style.ink.max_px.0,
                "ink_share": ink_share(self.look),
                "ink_weight": style.ink.weight.0,
                "jump_mm": style.ink.jump_mm.0,
            },
            "head": head,
            "head_name": head.map(|head| &self.rig.nodes[head].name),
            "frames": { "face": frame(Frame::Face), "bust": frame(Frame::Bust), "body": frame(Frame::Body) },
            "brow_weights": weights.filter(|(_, weight)| *weight > 0.0).collect::<BTreeMap<_, _>>(),
        })
    }
}

/// Takes from clips what three-vrm simulates, and puts the look in the file, so that a figure on the web is one file.
pub(super) fn fit_for_web(model: &mut Model, clips: &mut [Animation], look: &LiveLook, format: ModelFormat) {
    let chains = model.avatar.iter().filter(|_| format == ModelFormat::Vrm).flat_map(|avatar| &avatar.springs.chains);
    let swung: HashSet<_> =
        chains.flat_map(|chain| chain.joints.iter().rev().skip(1)).map(|joint| joint.node).collect();
    for clip in clips {
        let keyed =
            clip.channels.iter().filter(|each| each.property != Property::Rotation || !swung.contains(&each.node));
        if keyed.clone().next().is_some() {
            clip.channels = keyed.cloned().collect();
        }
    }
    model.extras[KEY]["look"] = json!(look);
}

/// See [`LiveSurface::solid_runs`].
fn solid_runs(Layer { material, vertices, triangles, .. }: &Layer) -> Vec<u32> {
    let Some(map) = material.base_map.as_ref().map(|map| paint::texture_map(map, Encoding::Srgb)) else {
        return Vec::new();
    };
    let is_solid = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| map.transform.transform_point2(vertices.uvs[0][vertex as usize]));
        let (least, most) = (a.min(b).min(c), a.max(b).max(c));
        let is_plain =
            map.sampler.wrap == [Wrap::Repeat; 2] || (least.min_element() >= 0.0 && most.max_element() <= 1.0);
        let is_whole = |vertex: &u32| vertices.colors.get(*vertex as usize).is_none_or(|color| color.w >= 1.0);
        is_plain && triangle.iter().all(is_whole) && map.texture.cover(least, most) == Cover::Solid
    };
    let mut runs = vec![0];
    for triangle in triangles {
        if is_solid(triangle) != (runs.len() % 2 == 1) {
            runs.push(0);
        }
        *runs.last_mut().expect("it starts with one") += 1;
    }
    runs
}

impl LiveLook {
    fn surface(&mut self, view: &View<'_>, engine: Engine, layer: &Layer) -> LiveSurface {
        let (base, material) = (&view.figure.base, &layer.material);
        let surface = &base.surfaces[layer.surface];
        let form = view.form(surface, &base.materials[surface.material]);
        let (queue, slack_m) = match form.alpha {
            Alpha::Opaque | Alpha::Cut(_) => (None, 0.0),
            Alpha::Blend { queue } => (Some(queue), 0.0),
            Alpha::Layer { queue, slack_m } => (Some(queue), slack_m),
        };
        LiveSurface {
            class: surface.class as u8,
            coats: graphs(view, engine, surface, material)
                .iter()
                .map(|graph| self.coat(engine, graph, material))
                .collect(),
            ink: super::coats::ink(view, surface),
            faces: match form.faces {
                // The file has back faces turned into front faces.
                Faces::Front | Faces::Back => "front",
                Faces::Both => "both",
                Faces::BothAlike => "alike",
            },
            solid_from: form.alpha.solid_from(),
            solid_runs: if engine == Engine::Web && form.alpha.solid_from() > Some(0.0) {
                solid_runs(layer)
            } else {
                Vec::new()
            },
            queue,
            slack_m,
            lips_border: None,
        }
    }

    /// None for one that the look lacks, or that stands in for what the shaders draw themselves.
    fn overlay(&mut self, view: &View<'_>, engine: Engine, layer: &mut Layer) -> Option<LiveSurface> {
        let (figure, material) = (view.figure, &mut layer.material);
        let name = material.extras[KEY]["overlay"].as_str().unwrap_or_default();
        let is_lips = [LIP_LINE, SHUT_TEETH].contains(&name);
        let floats = engine == Engine::Godot && figure.base.surfaces[layer.surface].class == Class::Brow;
        let is_drawn = match (view.shot.look, &layer.role) {
            (Look::Painted, Role::Overlay) => is_lips || floats,
            (Look::Clay, _) | (_, Role::Overlay) => false,
            _ => true,
        };
        if !is_drawn {
            return None;
        }
        if is_lips && engine == Engine::Web {
            // A slot that does nothing here carries the picture for small faces.
            material.emission_map = Some(map_of(None, true));
        }
        // Binds weaken blush for engines that blend encoded colours.
        let is_bound = matches!(layer.role, Role::Mark(Control::Blush, _)) && material.mtoon.is_some();
        let albedo = albedo(engine, material, Vec3::ONE.extend(if is_bound { BLUSH } else { 1.0 }));
        Some(LiveSurface {
            class: Class::Shadow as u8,
            coats: vec![self.coat(
                engine,
                &recorded(engine, &Card { albedo, crispness: 1.0, through: None }),
                material,
            )],
            ink: 0.0,
            faces: "front",
            solid_from: None,
            solid_runs: Vec::new(),
            queue: Some(material.queue),
            slack_m: 0.0,
            lips_border: is_lips.then_some(LIPS_BORDER),
        })
    }
}
