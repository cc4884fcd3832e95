//! Layers gathered into meshes, and the model that holds them.

use std::collections::BTreeSet;

use glam::{Vec3, Vec4};
use tronie_formats::{
    AlphaMode, Avatar, ColorBind, ColorSlot, Expression, LookAt, Material, Mesh, Model, MorphBind, Node, Primitive,
    RangeMap, SeenBy, UvBind,
};
use tronie_motion::Bone;
use tronie_motion::face::{Control, GAZE_LIMITS_DEG};

use super::Job;
use super::layers::{Layer, Role};
use super::targets::Played;
use crate::carried::{Carried, Names, Row};
use crate::looks::draw_order;
use crate::paint::paint_of;

/// MToon's queues for blended surfaces that write depth, and for the others.
const QUEUES: [i32; 2] = [2501, 3000];

/// WebGL blends encoded colours and not light, which makes a soft red on pale skin stronger.
pub(super) const BLUSH: f32 = 0.85;

/// The nodes and shapes that each of the export's targets is.
pub(super) type Places = Vec<Vec<(usize, usize)>>;

impl Job<'_> {
    /// The model at rest, whose materials are at their layers' indices.
    pub fn assemble(&self, mut layers: Vec<Layer>, name: &str) -> (Model, Places) {
        self.order(&mut layers);
        let mut model = Model { nodes: self.rig.nodes.clone(), skins: vec![self.rig.skin()], ..Model::default() };
        let mut places = vec![Vec::new(); self.repertoire.targets.len()];
        let moves = |layer: &Layer, target: usize| !layer.vertices.morphs[target].vertices.is_empty();
        // Engines keep every target for every vertex of a mesh, so what never moves has a mesh of its own.
        let mesh_of = |layer: &Layer| match self.figure.base.surfaces[layer.surface].class.is_of_face() {
            true => "Face",
            false if (0..places.len()).any(|target| moves(layer, target)) => "Body",
            false => "Outfit",
        };
        let meshes: Vec<_> = layers.iter().map(mesh_of).collect();
        for mesh in ["Face", "Body", "Outfit"].into_iter().filter(|mesh| meshes.contains(mesh)) {
            let members: Vec<usize> = (0..layers.len()).filter(|&layer| meshes[layer] == mesh).collect();
            let targets: Vec<_> = (0..places.len())
                .filter(|&target| members.iter().any(|&layer| moves(&layers[layer], target)))
                .collect();
            targets.iter().enumerate().for_each(|(shape, &target)| places[target].push((model.nodes.len(), shape)));
            let primitive = |&material: &usize| {
                let Layer { vertices, triangles, .. } = &mut layers[material];
                vertices.morphs = targets.iter().map(|&target| std::mem::take(&mut vertices.morphs[target])).collect();
                model.vertices.push(std::mem::take(vertices));
                Primitive { vertices: model.vertices.len() - 1, triangles: std::mem::take(triangles), material }
            };
            let primitives = members.iter().map(primitive).collect();
            let shape_names = targets.iter().map(|&target| self.repertoire.targets[target].name.clone()).collect();
            model.nodes.push(Node {
                name: self.rig.free_name(mesh),
                mesh: Some(model.meshes.len()),
                skin: Some(0),
                ..Node::default()
            });
            model.meshes.push(Mesh { name: mesh.to_owned(), shape_names, primitives });
        }
        let mut avatar = self.avatar(name);
        avatar.expressions =
            self.repertoire.played.iter().map(|played| self.expression(played, &layers, &places)).collect();
        avatar.first_person = (self.rig.nodes.len()..model.nodes.len()).map(|node| (node, SeenBy::Auto)).collect();
        model.materials = layers.into_iter().map(|layer| layer.material).collect();
        (Model { avatar: Some(avatar), ..model }, places)
    }

    /// Numbers the blended layers in the order in which the painted look draws them.
    fn order(&self, layers: &mut [Layer]) {
        let key = |layer: &Layer| match layer.role {
            Role::Surface => {
                let place = draw_order(self.figure.base.surfaces[layer.surface].class, &layer.material);
                (layer.material.queue >= QUEUES[0].midpoint(QUEUES[1]), place)
            }
            _ => (true, layer.material.queue),
        };
        let blended = layers.iter().filter(|layer| layer.material.alpha == AlphaMode::Blend);
        let keys: BTreeSet<_> = blended.map(key).collect();
        for layer in layers {
            let key @ (is_late, _) = key(layer);
            layer.material.queue = QUEUES[usize::from(is_late)] + keys.range(..key).take(99).count() as i32;
        }
    }

    /// All of the avatar that does not name a mesh or a material.
    fn avatar(&self, name: &str) -> Avatar {
        let (figure, skeleton) = (self.figure, &self.figure.base.skeleton);
        let own = figure.base.avatar.clone().unwrap_or_else(|| {
            let copyright = Some(figure.origin.copyright.as_str()).filter(|copyright| !copyright.is_empty());
            let meta = [("name", name)].into_iter().chain(copyright.map(|text| ("copyrightInformation", text)));
            Avatar { meta: meta.map(|(key, text)| (key.to_owned(), text.into())).collect(), ..Avatar::default() }
        });
        let bones = skeleton.humanoid().into_iter().flat_map(|humanoid| humanoid.bones());
        let gaze_origin = skeleton.bone(Bone::Head).and_then(|head| match (&figure.face.eyes, &figure.head) {
            (Some([eye, _]), Some(found)) if own.gaze_origin == Vec3::ZERO => {
                let between = Vec3::new(figure.face.middle_x, eye.centre.y, found.bounds.centre().z);
                Some(self.rig.frames[self.rig.node(head)?].inverse().transform_point3(between))
            }
            _ => Some(self.rig.change(head).transform_point3(own.gaze_origin)),
        });
        let [across, up] = GAZE_LIMITS_DEG.map(|input_max_deg| RangeMap { input_max_deg, output: 1.0 });
        let by_controls = LookAt { by_expression: true, inner: across, outer: across, up, down: up };
        let has_controls = self.repertoire.played.iter().any(|played| played.expression.name == "lookLeft");
        Avatar {
            bones: bones.filter_map(|(bone, joint)| Some((bone.name().to_owned(), self.rig.node(joint)?))).collect(),
            look_at: own.look_at.or(has_controls.then_some(by_controls)),
            gaze_origin: gaze_origin.unwrap_or_default(),
            springs: self.rig.springs(),
            constraints: self.rig.constraints(),
            ..own
        }
    }

    fn expression(&self, played: &Played, layers: &[Layer], places: &Places) -> Expression {
        let mut expression = played.expression.clone();
        for &(target, weight) in &played.targets {
            expression.morphs.extend(places[target].iter().map(|&(node, shape)| MorphBind { node, shape, weight }));
        }
        for (material, layer) in layers.iter().enumerate() {
            let surface = &self.figure.base.surfaces[layer.surface];
            match layer.role {
                Role::Mark(control, side) if played.marks[(control, side)] > 0.0 => {
                    let target = layer
                        .material
                        .base_color
                        .with_w(played.marks[(control, side)] * if control == Control::Blush { BLUSH } else { 1.0 });
                    expression.colors.push(ColorBind { material, slot: ColorSlot::Base, target });
                }
                Role::Surface => {
                    let Some((_, changed)) = played.materials.iter().find(|(own, _)| *own == surface.material) else {
                        continue;
                    };
                    self.bind_material(&mut expression, (material, layer), changed);
                }
                _ => {}
            }
        }
        expression
    }

    /// Changes a surface's layer as much as `changed` differs from the surface's own material.
    fn bind_material(&self, expression: &mut Expression, (material, layer): (usize, &Layer), changed: &Material) {
        let surface = &self.figure.base.surfaces[layer.surface];
        let rest = &self.figure.base.materials[surface.material];
        let ((from, from_map), (to, to_map)) =
            (paint_of(rest, surface.color_source), paint_of(changed, surface.color_source));
        let mut bind = |slot, target: Vec4| expression.colors.push(ColorBind { material, slot, target });
        if from != to || rest.base_color.w != changed.base_color.w {
            // A dye has moved the colour out of the factor, so the change is a ratio. Black has no ratio.
            let scaled = |color: Vec3| {
                Vec3::select(from.truncate().cmpgt(Vec3::ZERO), color * (to / from).truncate(), to.truncate())
            };
            bind(ColorSlot::Base, scaled(layer.material.base_color.truncate()).extend(changed.base_color.w));
            layer.material.mtoon.iter().for_each(|toon| bind(ColorSlot::Shade, scaled(toon.shade_color).extend(1.0)));
        }
        if rest.emission != changed.emission && layer.material.emission == rest.emission {
            bind(ColorSlot::Emission, changed.emission.extend(1.0));
        }
        if let Some((_, to)) =
            from_map.zip(to_map).filter(|(from, to)| (from.offset, from.scale) != (to.offset, to.scale))
        {
            expression.uvs.push(UvBind { material, scale: to.scale, offset: to.offset });
        }
    }

    /// What lets Tronie find the figure in its export again.
    pub fn carried(&self, model: &Model) -> Carried {
        let (repertoire, origin) = (&self.repertoire, &self.figure.origin);
        let [former_targets, former_expressions] = repertoire.former_names.clone();
        let targets = repertoire.targets.iter().filter(|target| target.is_added).map(|target| target.name.clone());
        let played =
            repertoire.played.iter().filter(|played| played.is_added).map(|played| played.expression.name.clone());
        Carried {
            surfaces: model
                .materials
                .iter()
                .filter_map(|each| Some((each.name.clone(), Row::of(each)?.class)))
                .collect(),
            tables: origin.tables.clone(),
            expressions: origin.expressions.clone(),
            gear: self.figure.gear.borne(|joint| Some(model.nodes[self.rig.node(joint)?].name.clone())),
            morph_targets: Names { added: targets.collect(), former: former_targets },
            vrm_expressions: Names { added: played.collect(), former: former_expressions },
            ..Carried::default()
        }
    }
}
