//! Nodes and skins, and the totals of what nodes place.

use glam::{Mat3, Mat4, Quat, Vec3, Vec4};
use tronie_report::{Problem, Refusal, Result};

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::faults::{At, Budget, Faults, at_most, each, malformed, not_finite, out_of_range};
use super::json::{self, Root};
use super::number::Given;
use crate::limits::*;
use crate::{Model, Node, Skin, code};

pub fn read(root: &Root, budget: &Budget) -> Result<Vec<Node>> {
    at_most("nodes", root.nodes.len(), MAX_NODES, "nodes")?;
    let mut faults = Faults::default();
    let mut nodes: Vec<_> = (0..root.nodes.len()).map(|i| faults.keep(node(root, i, budget))).collect();
    let mut children = vec![Vec::new(); nodes.len()];
    for (parent, json) in root.nodes.iter().enumerate() {
        for child in &json.children {
            let child = child.required(At("nodes", parent), "child node", nodes.len());
            let Some(child) = faults.keep(child.map(Some)) else { continue };
            match *nodes[child].parent.get_or_insert(parent) {
                first if first != parent => faults.keep(Err(cycle(child, format!("parents {first} and {parent}")))),
                _ => children[parent].push(child),
            }
        }
    }
    let shown = faults.keep(in_scene(root));
    faults.keep(walk(root, &mut nodes, &children, &shown));
    faults.finish(nodes)
}

fn node(root: &Root, index: usize, budget: &Budget) -> Result<Node> {
    let (at, json) = (At("nodes", index), &root.nodes[index]);
    let mut faults = Faults::default();
    let mesh = faults.keep(json.mesh.optional(at, "mesh", root.meshes.len()));
    let skin = faults.keep(json.skin.optional(at, "skin", root.skins.len()));
    let weights = mesh.filter(|_| json.weights.is_empty()).map_or(&json.weights, |mesh| &root.meshes[mesh].weights);
    budget.spend(weights.len(), size_of::<f32>())?;
    let (scale, rotation, translation) = transform(json);
    faults.finish(Node {
        name: json.name.clone().unwrap_or_default(),
        parent: None,
        translation,
        rotation,
        scale,
        mesh,
        skin: skin.filter(|&skin| !root.skins[skin].joints.is_empty()),
        shape_weights: weights.iter().map(|weight| weight.0).collect(),
    })
}

/// Scale, rotation and translation.
fn transform(json: &json::Node) -> (Vec3, Quat, Vec3) {
    let unit = |rotation: Vec4| Quat::from_vec4(rotation.normalize_or(Vec4::W));
    // Some exporters write an identity matrix beside the real transform.
    let Some(matrix) = json.matrix.map(|m| Mat4::from_cols_array(&m.0)).filter(|&m| m != Mat4::IDENTITY) else {
        let rotation = unit(json.rotation.or_default(Vec4::W));
        return (json.scale.or_default(Vec3::ONE), rotation, json.translation.or_default(Vec3::ZERO));
    };
    // A scale of zero loses an axis, which the other two then give.
    let columns = [0, 1, 2].map(|i| matrix.col(i).truncate());
    let mut scale = Vec3::from(columns.map(Vec3::length));
    let known = columns.map(Vec3::normalize_or_zero);
    let [mut x, y, z] = [0, 1, 2].map(|i| known[i].normalize_or(known[(i + 1) % 3].cross(known[(i + 2) % 3])));
    if x.cross(y).dot(z) < 0.0 {
        (x, scale.x) = (-x, -scale.x);
    }
    (scale, unit(Quat::from_mat3(&Mat3::from_cols(x, y, z)).into()), matrix.w_axis.truncate())
}

fn cycle(node: usize, found: impl std::fmt::Display) -> Refusal {
    let fix = "remove it from one node's `children`, or export the model again";
    Problem::new(code::MODEL_CYCLE, At("nodes", node), found, "nodes that form trees", fix).into()
}

/// Whether the scene lists each node. With no scene, all are shown.
fn in_scene(root: &Root) -> Result<Vec<bool>> {
    let index = root.scene.optional("scene", "scene", root.scenes.len().max(1))?.unwrap_or(0);
    let mut listed = vec![root.scenes.is_empty(); root.nodes.len()];
    if let Some(scene) = root.scenes.get(index) {
        for node in each(&scene.nodes, |_, node| node.required(At("scenes", index), "node", listed.len()))? {
            listed[node] = true;
        }
    }
    Ok(listed)
}

/// Descends from the roots, taking the mesh from each node that is not shown. A node never reached hangs from a cycle.
fn walk(root: &Root, nodes: &mut [Node], children: &[Vec<usize>], listed: &[bool]) -> Result<()> {
    let roots = (0..nodes.len()).filter(|&i| nodes[i].parent.is_none());
    let mut stack: Vec<_> = roots.map(|i| (i, 1, Mat4::IDENTITY, false, true)).collect();
    let mut reached = vec![false; nodes.len()];
    while let Some((i, depth, above, in_scene, visible)) = stack.pop() {
        if std::mem::replace(&mut reached[i], true) {
            continue;
        }
        at_most(At("nodes", i), depth, MAX_NODE_DEPTH, "generations of nodes")?;
        let node = &mut nodes[i];
        let world = above * Mat4::from_scale_rotation_translation(node.scale, node.rotation, node.translation);
        if !world.is_finite() {
            return Err(not_finite(At("nodes", i), "a transform that overflows under those of its ancestors"));
        }
        let in_scene = in_scene || listed.get(i) == Some(&true);
        let visible = visible && root.nodes[i].extensions.visibility.visible != Some(false);
        node.mesh = node.mesh.filter(|_| in_scene && visible);
        stack.extend(children[i].iter().map(|&child| (child, depth + 1, world, in_scene, visible)));
    }

    let mut faults = Faults::default();
    let mut climbed_from = vec![None; nodes.len()];
    for start in (0..nodes.len()).filter(|&i| !reached[i]) {
        let mut ancestors = std::iter::successors(Some(start), |&i| nodes[i].parent);
        let met = ancestors.find_map(|i| climbed_from[i].replace(start).map(|earlier| (i, earlier)));
        if let Some((node, _)) = met.filter(|&(_, earlier)| earlier == start) {
            faults.keep::<()>(Err(cycle(node, "a node that is its own ancestor")));
        }
    }
    faults.finish(())
}

pub fn skins(buffers: &Buffers) -> Result<Vec<Skin>> {
    each(&buffers.root.skins, |i, skin| {
        let at = At("skins", i);
        let joints = each(&skin.joints, |_, joint| joint.required(at, "joint node", buffers.root.nodes.len()))?;
        if !skin.inverse_bind_matrices.is_given() {
            return Ok(Skin { inverse_binds: vec![Mat4::IDENTITY; joints.len()], joints });
        }
        let accessor = Accessor::new(buffers, at, skin.inverse_bind_matrices)?.of_width(&[16])?;
        if accessor.count < joints.len() {
            let found = format!("{} inverse bind matrices", accessor.count);
            return Err(malformed(at, found, format!("one for each of {} joints", joints.len())));
        }
        at_most(at, accessor.count, MAX_NODES, "inverse bind matrices")?;
        let inverse_binds = accessor.reals()?.iter().take(joints.len()).map(Mat4::from_cols_array).collect();
        Ok(Skin { joints, inverse_binds })
    })
}

/// What a mesh costs each time that a node places it.
#[derive(Clone, Copy, Default)]
struct Load {
    primitives: usize,
    triangles: usize,
    vertices: usize,
    offsets: usize,
}

/// Checks that each skin has the joints that its mesh names.
pub fn check_joints(model: &Model) -> Result<()> {
    let of_buffer = |buffer: &crate::Vertices| buffer.joints.as_flattened().iter().copied().max().unwrap_or(0);
    let buffers: Vec<u16> = model.vertices.iter().map(of_buffer).collect();
    let of_mesh = |mesh: &crate::Mesh| mesh.primitives.iter().map(|primitive| buffers[primitive.vertices]).max();
    let meshes: Vec<Option<u16>> = model.meshes.iter().map(of_mesh).collect();
    let (mut faults, mut joints) = (Faults::default(), 0);
    for (i, node) in model.nodes.iter().enumerate() {
        let (Some(mesh), Some(skin)) = (node.mesh, node.skin) else { continue };
        let (last, len) = (usize::from(meshes[mesh].unwrap_or(0)), model.skins[skin].joints.len());
        joints += len;
        if last >= len {
            faults.keep::<()>(Err(out_of_range(At("nodes", i), "a vertex held by joint", last, len)));
        }
    }
    faults.keep(at_most("nodes", joints, MAX_JOINTS, "placed joints"));
    faults.finish(())
}

/// Checks the same, and that the scene is neither empty nor too heavy.
pub fn check_placed(model: &Model) -> Result<()> {
    let of_buffer = |buffer: &crate::Vertices| Load {
        vertices: buffer.positions.len(),
        offsets: buffer.morphs.iter().map(|morph| morph.vertices.len().max(1)).sum(),
        ..Load::default()
    };
    let buffers: Vec<Load> = model.vertices.iter().map(of_buffer).collect();
    let of_mesh = |mesh: &crate::Mesh| {
        let used: std::collections::BTreeSet<_> = mesh.primitives.iter().map(|primitive| primitive.vertices).collect();
        let used = used.iter().map(|&i| buffers[i]);
        Load {
            primitives: mesh.primitives.len(),
            triangles: mesh.primitives.iter().map(|primitive| primitive.triangles.len()).sum(),
            vertices: used.clone().map(|load| load.vertices).sum(),
            offsets: used.map(|load| load.offsets).sum(),
        }
    };
    let meshes: Vec<Load> = model.meshes.iter().map(of_mesh).collect();
    let total = |part: fn(Load) -> usize| {
        model.nodes.iter().filter_map(|node| node.mesh).map(|mesh| part(meshes[mesh])).fold(0, usize::saturating_add)
    };

    let mut faults = Faults::default();
    faults.keep(check_joints(model));
    faults.keep(at_most("nodes", total(|load| load.primitives), MAX_PRIMITIVES, "placed primitives"));
    faults.keep(at_most("nodes", total(|load| load.triangles), MAX_TRIANGLES, "placed triangles"));
    faults.keep(at_most("nodes", total(|load| load.vertices), MAX_VERTICES, "placed vertices"));
    faults.keep(at_most("nodes", total(|load| load.offsets), MAX_SHAPE_OFFSETS, "placed shape offsets"));
    if total(|load| load.triangles) == 0 {
        let fix = "export the model with its meshes; a file of clips, points or lines has nothing to draw";
        return Err(Problem::new(code::MODEL_EMPTY, "", "no triangles in the scene", "at least one", fix).into());
    }
    faults.finish(())
}
