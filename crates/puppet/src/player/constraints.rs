//! What each kind of constraint does to a pose.

use glam::{Affine2, Mat2, Vec2, Vec3};

use super::{Mix, Pose};
use crate::rig::{Follow, Ik, Local, Path, Physics, Rule, cubic};

/// The short way round from one angle to another, in degrees.
fn turn_deg(from: f32, to: f32) -> f32 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

fn heading_deg(direction: Vec2) -> f32 {
    direction.to_angle().to_degrees()
}

/// A bone's matrix, turned about its own joint.
fn turned(world: Affine2, by_deg: f32) -> Affine2 {
    Affine2::from_mat2_translation(Mat2::from_angle(by_deg.to_radians()) * world.matrix2, world.translation)
}

impl Pose<'_> {
    pub(super) fn constrain(&mut self, index: usize) {
        let (rig, amount) = (self.rig, self.amounts[index]);
        match &rig.constraints[index].rule {
            Rule::Ik(_) if amount == 0.0 => {}
            Rule::Ik(ik) => self.reach(ik, amount),
            Rule::Transform(follow) if follow.local => self.share(follow),
            Rule::Transform(follow) => self.follow(follow),
            Rule::Path(path) => self.ride(path, amount),
            Rule::Physics(physics) => self.swing(physics, self.swings[index]),
            Rule::Slider(slider) => {
                let value = *slider.channel.of(&mut self.locals[slider.bone]);
                let time_s = ((value - slider.from) * slider.scale).max(0.0);
                self.apply(&self.rig.animations[slider.animation], time_s, Mix::Add(1.0));
            }
        }
    }

    /// From a bone's space to the rig's, as far as the constraints have acted.
    pub(super) fn world(&self, bone: usize) -> Affine2 {
        self.rig.bones[bone].parent.map_or(Affine2::IDENTITY, |parent| self.world(parent)) * self.locals[bone].matrix()
    }

    /// From the rig's space to the one in which a bone is placed. A parent that is scaled to nothing has none.
    fn to_parent(&self, bone: usize) -> Option<Affine2> {
        let parent = self.rig.bones[bone].parent.map_or(Affine2::IDENTITY, |parent| self.world(parent));
        Some(parent.inverse()).filter(Affine2::is_finite)
    }

    fn swing(&mut self, physics: &Physics, offset: Vec3) {
        self.locals[physics.bone].rotation_deg += offset.z.to_degrees() * physics.rotate;
        let shift = offset.truncate() * physics.translate;
        if let Some(to_parent) = (shift != Vec2::ZERO).then(|| self.to_parent(physics.bone)).flatten() {
            self.locals[physics.bone].translation += to_parent.transform_vector2(shift);
        }
    }

    /// Gives bones their places in the rig, parents first.
    fn place(&mut self, mut placed: Vec<(usize, Affine2)>) {
        placed.sort_by_key(|(bone, _)| *bone);
        for (bone, world) in placed {
            if let Some(to_parent) = self.to_parent(bone) {
                self.locals[bone] = Local::of(to_parent * world);
            }
        }
    }

    fn reach(&mut self, ik: &Ik, mix: f32) {
        let upper = ik.bones[0];
        let Some(to_parent) = self.to_parent(upper) else { return };
        let to_target = to_parent.transform_point2(self.world(ik.target).translation) - self.locals[upper].translation;
        let mut aims = vec![(upper, heading_deg(to_target))];
        if let Some(&lower) = ik.bones.get(1) {
            let (elbow, scale) = (self.locals[lower].translation, self.locals[upper].scale.x);
            let (first, second) =
                (elbow.length() * scale, self.rig.bones[lower].length * self.locals[lower].scale.x * scale);
            // The law of cosines gives the angle between the two bones.
            let cosine = (to_target.length_squared() - first * first - second * second) / (2.0 * first * second);
            let bend = if cosine.is_nan() { 0.0 } else { cosine.clamp(-1.0, 1.0).acos() };
            let bend = if ik.bend_positive { bend } else { -bend };
            let hand = Vec2::X * first + Vec2::from_angle(bend) * second;
            aims[0].1 -= heading_deg(hand) + heading_deg(elbow);
            aims.push((lower, bend.to_degrees() + heading_deg(elbow)));
        }
        for (bone, aim_deg) in aims {
            let rotation = &mut self.locals[bone].rotation_deg;
            *rotation += turn_deg(*rotation, aim_deg) * mix;
        }
    }

    fn share(&mut self, follow: &Follow) {
        let source = self.locals[follow.source];
        for bone in &follow.bones {
            self.locals[*bone].rotation_deg += (source.rotation_deg + follow.offset_deg) * follow.rotate;
            self.locals[*bone].translation += (source.translation + follow.offset) * follow.translate;
        }
    }

    fn follow(&mut self, follow: &Follow) {
        let source = self.world(follow.source);
        let (aim_deg, goal) = (heading_deg(source.x_axis) + follow.offset_deg, source.transform_point2(follow.offset));
        let moved = |bone: &usize| {
            let own = self.world(*bone);
            let mut world = turned(own, turn_deg(heading_deg(own.x_axis), aim_deg) * follow.rotate);
            world.translation = world.translation.lerp(goal, follow.translate);
            (*bone, world)
        };
        self.place(follow.bones.iter().map(moved).collect());
    }

    fn ride(&mut self, path: &Path, position: f32) {
        let (worlds, lengths) = (self.rig.worlds(&self.locals), path.lengths());
        let moved = |(place, bone): (usize, &usize)| {
            let along = (position + path.spacing * place as f32) * lengths[lengths.len() - 1];
            let curve = lengths.partition_point(|end| *end < along).min(lengths.len() - 1);
            let start = curve.checked_sub(1).map_or(0.0, |before| lengths[before]);
            let within = along.clamp(start, lengths[curve]);
            let points = path.curves[curve].map(|point| worlds[path.carrier].transform_point2(point));
            let [point, way] = cubic(points, (within - start) / (lengths[curve] - start));
            let mut world = turned(worlds[*bone], turn_deg(heading_deg(worlds[*bone].x_axis), heading_deg(way)));
            // Past either end the path runs straight on.
            world.translation = point + way.normalize_or_zero() * (along - within);
            (*bone, world)
        };
        self.place(path.bones.iter().enumerate().map(moved).collect());
    }
}
