//! A model's skeleton, and the turn and scale that take the model into figure space.

use glam::{Affine3A, Mat3, Vec3};
use tronie_formats::{Model, Springs, VrmVersion};
use tronie_motion::{Bone, Humanoid, Joint, MapSource, Side, Skeleton};

/// From ankle to head joint, for anything from a doll to a giant. Outside this the file is not in metres.
const CREDIBLE_STATURE_M: std::ops::Range<f32> = 0.15..6.0;
/// The same measure on people. A change of units should land here.
const HUMAN_STATURE_M: std::ops::Range<f32> = 0.85..1.9;
const USUAL_STATURE_M: f32 = 1.35;
/// MikuMikuDance's unit, by its users' convention.
const MMD_UNIT_M: f32 = 0.08;
const HALF_TURN: Mat3 = Mat3::from_diagonal(Vec3::new(-1.0, 1.0, -1.0));

/// The skeleton in figure space, with its humanoid map if it has one, and the turn and scale that took it there.
pub(crate) fn skeleton(model: &Model) -> (Skeleton, Mat3) {
    let joints = model.nodes.iter().map(|node| Joint {
        name: node.name.clone(),
        parent: node.parent,
        rest: Affine3A::from_scale_rotation_translation(node.scale, node.rotation, node.translation),
    });
    let mut skeleton = Skeleton::from_local(joints.collect());
    let stated = model.avatar.as_ref().and_then(|avatar| Humanoid::from_vrm(&avatar.bones));
    skeleton.set_humanoid(stated.or_else(|| Humanoid::find(&skeleton, &loads(model, &skeleton))));

    let turn = match model.avatar.as_ref().map(|avatar| avatar.version) {
        Some(VrmVersion::Zero) => HALF_TURN,
        Some(VrmVersion::One) => Mat3::IDENTITY,
        None => upright(&skeleton).unwrap_or(Mat3::IDENTITY),
    };
    let mut to_figure = turn * metres_a_unit(&skeleton).unwrap_or(1.0);
    skeleton.transform(Affine3A::from_mat3(to_figure));
    if model.avatar.is_none() && toes_point_back(&skeleton) {
        // The rig is mirrored, so the bones that it calls left are on its right.
        skeleton.set_humanoid(skeleton.humanoid().map(Humanoid::mirrored));
        skeleton.transform(Affine3A::from_mat3(HALF_TURN));
        to_figure = HALF_TURN * to_figure;
    }
    (skeleton, to_figure)
}

/// Takes the lengths and directions of springs from the file's space to the figure's.
pub(super) fn carry_springs(springs: &mut Springs, to_figure: Mat3) {
    let scale = to_figure.x_axis.length();
    springs.colliders.iter_mut().for_each(|collider| collider.radius *= scale);
    for joint in springs.chains.iter_mut().flat_map(|chain| &mut chain.joints) {
        joint.gravity_dir = to_figure * joint.gravity_dir / scale;
        joint.scale(scale);
    }
}

/// The sum of vertex weights on each node.
fn loads(model: &Model, skeleton: &Skeleton) -> Vec<f32> {
    if model.meshes.is_empty() {
        // In a file of clips, all but the markers at the ends of bones may move a mesh.
        let is_marker = |node: usize| skeleton.children(node).is_empty() && model.nodes[node].name.is_empty();
        return (0..model.nodes.len()).map(|node| f32::from(!is_marker(node))).collect();
    }
    let mut loads = vec![0.0; model.nodes.len()];
    let mut counted = vec![false; model.vertices.len()];
    for (index, node) in model.nodes.iter().enumerate() {
        for primitive in node.mesh.iter().flat_map(|&mesh| &model.meshes[mesh].primitives) {
            let buffer = &model.vertices[primitive.vertices];
            let Some(skin) = node.skin.filter(|_| !buffer.joints.is_empty()) else {
                // A rigid part that hangs from a bone loads that bone.
                let bone = node.parent.filter(|_| skeleton.children(index).is_empty()).unwrap_or(index);
                loads[bone] += primitive.triangles.len() as f32 / 2.0;
                continue;
            };
            if !std::mem::replace(&mut counted[primitive.vertices], true) {
                let pulls = buffer.joints.as_flattened().iter().zip(buffer.weights.as_flattened());
                for (&joint, weight) in pulls.filter(|(_, weight)| **weight > 0.0) {
                    loads[model.skins[skin].joints[usize::from(joint)]] += weight;
                }
            }
        }
    }
    loads
}

fn between(skeleton: &Skeleton, from: Bone, to: Bone) -> Option<Vec3> {
    Some(skeleton.bone_position(to)? - skeleton.bone_position(from)?)
}

/// The axis nearest to a direction.
fn nearest_axis(direction: Vec3) -> Vec3 {
    let axis = Vec3::AXES[direction.abs().max_position()];
    axis * axis.dot(direction).signum()
}

/// The rotation that puts the head up and the left side toward +X.
fn upright(skeleton: &Skeleton) -> Option<Mat3> {
    let up = nearest_axis(between(skeleton, Bone::Hips, Bone::Head)?.try_normalize()?);
    let spans = [Bone::LeftUpperLeg, Bone::LeftUpperArm].map(|left| between(skeleton, left.opposite(), left));
    let left = spans.into_iter().flatten().sum::<Vec3>().reject_from_normalized(up).try_normalize()?;
    // A few degrees off an axis is the pose's own twist, and not a turn of the model.
    let left = if left.dot(nearest_axis(left)) > 0.98 { nearest_axis(left) } else { left };
    Some(Mat3::from_cols(left, up, left.cross(up)).transpose())
}

fn toes_point_back(skeleton: &Skeleton) -> bool {
    Side::BOTH.into_iter().all(|side| {
        between(skeleton, Bone::LeftFoot.on(side), Bone::LeftToes.on(side))
            .is_some_and(|foot| foot.z < -0.3 * foot.length())
    })
}

fn metres_a_unit(skeleton: &Skeleton) -> Option<f32> {
    let from_hips = || Some(between(skeleton, Bone::Hips, Bone::Head)? * 2.6);
    let stature = between(skeleton, Bone::LeftFoot, Bone::Head).or_else(from_hips)?.length();
    if CREDIBLE_STATURE_M.contains(&stature) || !stature.is_normal() {
        return None;
    }
    let mmd = (skeleton.humanoid()?.source == MapSource::Names("MMD")).then_some(MMD_UNIT_M);
    let decimal = 10f32.powi((USUAL_STATURE_M / stature).log10().round() as i32);
    let mut units = mmd.into_iter().chain([decimal, 0.0254]);
    Some(units.find(|unit| HUMAN_STATURE_M.contains(&(stature * unit))).unwrap_or(USUAL_STATURE_M / stature))
}
