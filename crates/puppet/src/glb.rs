//! A rig as glTF, for engines that have no Spine runtime.
//!
//! The whole puppet is one skinned mesh with its triangles in draw order, so that no engine's sorting can reorder it.
//! Bones are sampled with their constraints met and their springs simulated. glTF has no deform keys and no attachments that switch, so each state
//! of those that some animation reaches is a morph, in which what is hidden has shrunk to a point.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec2, Vec3, Vec4};
use tronie_formats::{
    AlphaMode, Animation as Clip, Channel, Interpolation, Map, Material, Mesh, Model, Morph, Node, Primitive, Property,
    Sides, Skin, Vertices, write_glb,
};
use tronie_raster::{Sampler, Texture, Wrap};
use tronie_report::{Problem, Result};

use crate::atlas::{Atlas, bled};
use crate::code;
use crate::player::{Mix, Pose, Swing};
use crate::rig::{Animation, Attachment, Blend, Local, Rig, Rule, Timeline};

const SAMPLES_PER_SECOND: f32 = 30.0;
/// Each slot is this far in front of the last, for engines that test depth.
const SLOT_GAP_M: f32 = 2e-4;
/// A switch takes this long.
const SWITCH_S: f32 = 1e-3;

struct Writer<'a> {
    rig: &'a Rig,
    pixel_m: f32,
    /// Every vertex of every attachment at rest, unskinned.
    rest: Vec<Vec2>,
    /// The same in each other state, with its name.
    states: Vec<(String, Vec<Vec2>)>,
}

/// Every vertex of every attachment in a pose, before the bones move it.
fn unskinned(rig: &Rig, pose: &Pose) -> Vec<Vec2> {
    let mut all = Vec::new();
    for (slot, state) in rig.slots.iter().zip(&pose.slots) {
        for (index, Attachment { vertices, .. }) in slot.attachments.iter().enumerate() {
            let (shown, middle) = (state.shown == Some(index) && state.alpha >= 0.5, vertices[vertices.len() - 1]);
            let offsets = state.deforms[index].iter().chain(std::iter::repeat(&Vec2::ZERO));
            all.extend(
                vertices.iter().zip(offsets).map(|(vertex, offset)| if shown { vertex + offset } else { middle }),
            );
        }
    }
    all
}

fn is_same(one: &[Vec2], other: &[Vec2]) -> bool {
    one.iter().zip(other).all(|(a, b)| a.abs_diff_eq(*b, 2e-3))
}

impl Rig {
    /// The bytes of a GLB in which a pixel is `pixel_m` long, and what of the rig it could not hold.
    ///
    /// # Errors
    /// If the file would be too large.
    pub fn to_glb(&self, name: &str, pixel_m: f32) -> Result<(Vec<u8>, Vec<Problem>)> {
        let mut writer = Writer { rig: self, pixel_m, rest: unskinned(self, &Pose::new(self)), states: Vec::new() };
        let clips: Vec<_> = self
            .animations
            .iter()
            .map(|animation| writer.clip(animation))
            .filter(|clip| !clip.channels.is_empty())
            .collect();
        Ok((write_glb(&writer.model(name), &clips)?, self.lost_in_glb()))
    }

    fn lost_in_glb(&self) -> Vec<Problem> {
        let lost = |object: &str, found: &str| {
            Problem::new(code::NOT_CARRIED, object, found, "what glTF can hold", "export with --to spine to keep it")
        };
        let blended = self.slots.iter().filter(|slot| slot.blend != Blend::Normal);
        let fading =
            self.animations.iter().filter(|clip| clip.timelines.iter().any(|of| matches!(of, Timeline::Alpha(..))));
        let blended = blended.map(|slot| lost(&slot.name, "a blend mode, which is written as normal"));
        blended.chain(fading.map(|clip| lost(&clip.name, "a fade, which is written as a switch half way"))).collect()
    }
}

impl Writer<'_> {
    /// Translation, rotation and scale.
    fn place(&self, local: &Local) -> [Vec4; 3] {
        let rotation = Quat::from_rotation_z(local.rotation_deg.to_radians());
        [
            (local.translation * self.pixel_m).extend(0.0).extend(0.0),
            rotation.into(),
            local.scale.extend(1.0).extend(0.0),
        ]
    }

    fn clip(&mut self, animation: &Animation) -> Clip {
        let (rig, duration_s) = (self.rig, animation.duration_s());
        // What moves no bone, as an expression does, is laid over other clips and must leave their bones alone.
        let swing = if animation.moves_bones() { Swing::of(rig, animation) } else { Swing::default() };
        let pose =
            |time_s: &f32| Pose::new(rig).with(animation, *time_s, Mix::Over(1.0)).swung(&swing, *time_s).solve().pose;
        let count = (duration_s * SAMPLES_PER_SECOND).ceil();
        let times: Arc<[f32]> =
            (0..=count as usize).map(|sample| duration_s * (sample as f32 / count.max(1.0))).collect();
        let locals: Vec<_> = times.iter().map(|time_s| pose(time_s).locals).collect();
        let channel = |node, property, times: &Arc<[f32]>, values| Channel {
            node,
            property,
            interpolation: Interpolation::Linear,
            times: times.clone(),
            values,
        };
        let mut channels = Vec::new();
        for (node, bone) in rig.bones.iter().enumerate() {
            for (part, property) in [Property::Translation, Property::Rotation, Property::Scale].into_iter().enumerate()
            {
                let values: Vec<_> = locals.iter().map(|locals| self.place(&locals[node])[part]).collect();
                if values.iter().any(|value| !value.abs_diff_eq(self.place(&bone.setup)[part], 1e-5)) {
                    channels.push(channel(node, property, &times, values));
                }
            }
        }

        let times = self.state_times(animation, &times);
        let states: Vec<_> =
            times.iter().map(|time_s| self.state(unskinned(rig, &pose(time_s)), &animation.name)).collect();
        let mut reached: Vec<_> = states.iter().flatten().copied().collect();
        reached.sort_unstable();
        reached.dedup();
        channels.extend(reached.into_iter().map(|shape| {
            let weights = states.iter().map(|state| Vec4::X * f32::from(u8::from(*state == Some(shape))));
            channel(rig.bones.len(), Property::Weight(shape), &times, weights.collect())
        }));
        Clip { name: animation.name.clone(), channels }
    }

    /// The moments between which all that is not a bone changes evenly.
    fn state_times(&self, animation: &Animation, samples: &[f32]) -> Arc<[f32]> {
        let mut times = vec![0.0];
        for timeline in &animation.timelines {
            match timeline {
                Timeline::Deform(..) => times.extend(timeline.times_s()),
                Timeline::Shown(..) => {
                    times.extend(timeline.times_s().into_iter().flat_map(|at| [(at - SWITCH_S).max(0.0), at]))
                }
                Timeline::Alpha(..) => times.extend(samples.iter().flat_map(|at| [(at - SWITCH_S).max(0.0), *at])),
                Timeline::Bone(..) | Timeline::Amount(..) | Timeline::Gravity(..) => {}
            }
        }
        if self.rig.constraints.iter().any(|constraint| matches!(constraint.rule, Rule::Slider(_))) {
            times.extend(samples);
        }
        times.sort_by(f32::total_cmp);
        times.dedup();
        times.into()
    }

    /// The index of the morph of a state, unless it is the state at rest.
    fn state(&mut self, vertices: Vec<Vec2>, clip: &str) -> Option<usize> {
        if is_same(&vertices, &self.rest) {
            return None;
        }
        self.states.iter().position(|(_, known)| is_same(&vertices, known)).or_else(|| {
            let earlier = self.states.iter().filter(|(name, _)| name.split('#').next() == Some(clip)).count();
            self.states.push((if earlier == 0 { clip.into() } else { format!("{clip}#{earlier}") }, vertices));
            Some(self.states.len() - 1)
        })
    }

    fn morph(&self, state: &[Vec2]) -> Morph {
        let moved = (0..).zip(state.iter().zip(&self.rest)).filter(|(_, (now, then))| !now.abs_diff_eq(**then, 1e-4));
        let (vertices, positions) =
            moved.map(|(vertex, (now, then))| (vertex, ((now - then) * self.pixel_m).extend(0.0))).unzip();
        Morph { vertices, positions, normals: Vec::new() }
    }

    fn model(&self, name: &str) -> Model {
        let (rig, Atlas { pages, regions }) = (self.rig, Atlas::pack(self.rig, bled));
        let mut vertices = Vertices { uvs: vec![Vec::new()], ..Vertices::default() };
        let mut primitives: Vec<Primitive> = Vec::new();
        let depths =
            (0..).zip(&rig.slots).flat_map(|(slot, of)| of.attachments.iter().map(move |_| slot as f32 * SLOT_GAP_M));
        for ((attachment, region), depth_m) in rig.attachments().zip(regions).zip(depths) {
            let (first, page) = (vertices.positions.len(), &pages[region.page]);
            let rest = &self.rest[first..][..attachment.vertices.len()];
            vertices.positions.extend(rest.iter().map(|vertex| (vertex * self.pixel_m).extend(depth_m)));
            let size = Vec2::new(page.width as f32, page.height as f32);
            vertices.uvs[0].extend(attachment.uvs.iter().map(|uv| (uv + region.corner.as_vec2()) / size));
            for weights in &attachment.weights {
                let four: [_; 4] = std::array::from_fn(|index| weights.get(index).copied().unwrap_or_default());
                vertices.joints.push(four.map(|(bone, _)| bone as u16));
                vertices.weights.push(four.map(|(_, weight)| weight));
            }
            let triangles = attachment.triangles.iter().map(|corners| corners.map(|vertex| vertex + first as u32));
            match primitives.last_mut().filter(|last| last.material == region.page) {
                Some(last) => last.triangles.extend(triangles),
                None => {
                    primitives.push(Primitive { vertices: 0, triangles: triangles.collect(), material: region.page })
                }
            }
        }
        vertices.normals = vec![Vec3::Z; vertices.positions.len()];
        vertices.morphs = self.states.iter().map(|(_, state)| self.morph(state)).collect();

        let material = |(index, page)| {
            let name = format!("page {}", index + 1);
            let sampler = Sampler { wrap: [Wrap::Clamp; 2], nearest: false };
            let map = Map { sampler, ..Map::new(Arc::new(Texture::from_picture(name.clone(), page))) };
            Material {
                name,
                base_map: Some(map),
                alpha: AlphaMode::Blend,
                sides: Sides::Both,
                unlit: true,
                ..Material::default()
            }
        };
        let node = |bone: &crate::rig::Bone| {
            let [translation, rotation, scale] = self.place(&bone.setup);
            let (translation, rotation, scale) = (translation.truncate(), Quat::from_vec4(rotation), scale.truncate());
            Node { name: bone.name.clone(), parent: bone.parent, translation, rotation, scale, ..Node::default() }
        };
        let holder = Node { name: name.into(), mesh: Some(0), skin: Some(0), ..Node::default() };
        let inverse_bind = |world: &glam::Affine2| {
            let [x, y] = [world.x_axis, world.y_axis].map(|axis| axis.extend(0.0).extend(0.0));
            Mat4::from_cols(x, y, Vec4::Z, (world.translation * self.pixel_m).extend(0.0).extend(1.0))
        };
        let inverse_binds = rig.setup().iter().map(|world| inverse_bind(&world.inverse())).collect();
        Model {
            nodes: rig.bones.iter().map(node).chain([holder]).collect(),
            meshes: vec![Mesh {
                name: name.into(),
                shape_names: self.states.iter().map(|(name, _)| name.clone()).collect(),
                primitives,
            }],
            vertices: vec![vertices],
            skins: vec![Skin { joints: (0..rig.bones.len()).collect(), inverse_binds }],
            materials: pages.into_iter().enumerate().map(material).collect(),
            extras: serde_json::json!({ "pixelsPerMetre": 1.0 / self.pixel_m }),
            ..Model::default()
        }
    }
}
