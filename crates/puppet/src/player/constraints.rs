//! What each kind of constraint does to a pose.

use glam::{Affine2, Mat2, Vec2};

use super::{Mix, Pose};
use crate::rig::{Follow, Ik, Local, Path, Rule, cubic};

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
    pub(super) fn constrain(&mut self, rule: &Rule, amount: f32) {
        match rule {
            Rule::Ik(ik) => self.reach(ik, amount),
            Rule::Transform(follow) if follow.local => self.share(follow),
            Rule::Transform(follow) => self.follow(follow),
            Rule::Path(path) => self.ride(path, amount),
            Rule::Physics(_) => {}
            Rule::Slider(slider) => {
                let value = *slider.channel.of(&mut self.locals[slider.bone]);
                let time_s = ((value - slider.from) * slider.scale).max(0.0);
                self.apply(&self.rig.animations[slider.animation], time_s, Mix::Add(1.0));
            }
        }
    }

    /// From the rig's space to the one in which a bone is placed. A parent that is scaled to nothing has none.
    fn to_parent(&self, bone: usize, worlds: &[Affine2]) -> Option<Affine2> {
        let parent = self.rig.bones[bone].parent.map_or(Affine2::IDENTITY, |parent| worlds[parent]);
        Some(parent.inverse()).filter(Affine2::is_finite)
    }

    /// Gives bones their places in the rig, parents first.
    fn place(&mut self, mut placed: Vec<(usize, Affine2)>) {
        placed.sort_by_key(|(bone, _)| *bone);
        for (bone, world) in placed {
            if let Some(to_parent) = self.to_parent(bone, &self.rig.worlds(&self.locals)) {
                self.locals[bone] = Local::of(to_parent * world);
            }
        }
    }

    fn reach(&mut self, ik: &Ik, mix: f32) {
        let (worlds, upper) = (self.rig.worlds(&self.locals), ik.bones[0]);
        let Some(to_parent) = self.to_parent(upper, &worlds) else { return };
        let to_target = to_parent.transform_point2(worlds[ik.target].translation) - self.locals[upper].translation;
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
        let worlds = self.rig.worlds(&self.locals);
        let source = worlds[follow.source];
        let (aim_deg, goal) = (heading_deg(source.x_axis) + follow.offset_deg, source.transform_point2(follow.offset));
        let moved = |bone: &usize| {
            let mut world = turned(worlds[*bone], turn_deg(heading_deg(worlds[*bone].x_axis), aim_deg) * follow.rotate);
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
