//! The constraints of a character file.

use glam::{Affine2, Vec2};

use super::Skeleton;
use crate::faults::{FARTHEST, Faults};
use crate::rig::{Channel, Constraint, Follow, Ik, Path, Physics, Rig, Rule, Slider};
use crate::spec::{ConstraintSpec, Handle};

const MOST_CONSTRAINTS: usize = 256;
/// Spine's own, in pixels a second.
const USUAL_LIMIT: f32 = 5000.0;

struct Reader<'a> {
    key: String,
    rig: &'a Rig,
    skeleton: &'a Skeleton,
    setup: &'a [Affine2],
    faults: &'a mut Faults,
}

pub(super) fn constraints(
    all: &[ConstraintSpec],
    rig: &Rig,
    skeleton: &Skeleton,
    proposed: &[Constraint],
    faults: &mut Faults,
) -> Vec<Constraint> {
    if all.len() > MOST_CONSTRAINTS {
        faults.value("constraints", all.len(), format!("at most {MOST_CONSTRAINTS}"), "remove some");
    }
    let (setup, mut read) = (rig.setup(), Vec::<Constraint>::new());
    for spec in all.iter().take(MOST_CONSTRAINTS) {
        let (ConstraintSpec::Ik { name, .. }
        | ConstraintSpec::Transform { name, .. }
        | ConstraintSpec::Path { name, .. }
        | ConstraintSpec::Physics { name, .. }
        | ConstraintSpec::Slider { name, .. }) = spec;
        let key = format!("constraints.{name}");
        if name.is_empty() || read.iter().chain(proposed).any(|earlier| earlier.name == *name) {
            faults.name(&key, format!("a second constraint called `{name}`"), "a name of its own", "rename it");
        }
        let rule = Reader { key, rig, skeleton, setup: &setup, faults }.rule(spec);
        read.extend(rule.map(|rule| Constraint { name: name.clone(), rule }));
    }
    read
}

/// Refuses a spring that would gain speed at every step.
pub(super) fn check_stability(key: &str, strength: f32, damping: f32, mass: f32, faults: &mut Faults) {
    let most = 2.0 * Physics::STEPS_PER_SECOND.powi(2) * (1.0 + damping) * mass;
    if strength >= most {
        faults.value(
            key,
            format!("a strength of {strength}"),
            format!("less than {most}, to be stable"),
            "lower `strength`",
        );
    }
}

impl Reader<'_> {
    fn bone(&mut self, name: &str) -> Option<usize> {
        self.faults.find(&self.key, name, "a bone", self.rig.bones.iter().map(|bone| bone.name.as_str()))
    }

    fn refuse<T>(&mut self, found: &str, required: &str, fix: &str) -> Option<T> {
        self.faults.value(&self.key, found, required, fix);
        None
    }

    fn number(&mut self, key: &str, value: f32, range: std::ops::RangeInclusive<f32>) -> f32 {
        self.faults.number(&format!("{}.{key}", self.key), value, range)
    }

    /// The bones that are moved, and the one that they go by.
    fn moved_and_guide(&mut self, moved: &[String], guide: &str, most: usize) -> Option<(Vec<usize>, usize)> {
        let (found, guide): (Vec<_>, _) = (moved.iter().map(|name| self.bone(name)).collect(), self.bone(guide));
        let (moved, guide) = (found.into_iter().collect::<Option<Vec<_>>>()?, guide?);
        if !(1..=most).contains(&moved.len()) {
            return self.refuse(&format!("{} bones", moved.len()), &format!("from 1 to {most}"), "change `bones`");
        }
        if moved.iter().any(|bone| self.rig.descends(guide, *bone)) {
            let found = format!("`{}`, which hangs from a bone that it moves", self.rig.bones[guide].name);
            return self.refuse(&found, "a bone that the constraint does not move", "give it another parent");
        }
        Some((moved, guide))
    }

    fn rule(&mut self, spec: &ConstraintSpec) -> Option<Rule> {
        let bones_of = &self.rig.bones;
        Some(match spec {
            ConstraintSpec::Ik { bones, target, clockwise, mix, .. } => {
                let mix = self.number("mix", *mix, 0.0..=1.0);
                let (bones, target) = self.moved_and_guide(bones, target, 2)?;
                let lower = &bones_of[bones[bones.len() - 1]];
                if bones.len() == 2 && (lower.parent != Some(bones[0]) || lower.length == 0.0) {
                    return self.refuse(
                        &format!("`{}`", lower.name),
                        "a child of the first bone, with a `tip`",
                        "change `bones`",
                    );
                }
                let bend = lower.setup.translation.perp_dot(lower.setup.matrix().x_axis);
                Rule::Ik(Ik {
                    bones,
                    target,
                    bend_positive: clockwise.map_or(bend >= 0.0, |clockwise| !clockwise),
                    mix,
                })
            }
            ConstraintSpec::Transform { bones, source, local, rotate, translate, .. } => {
                let [rotate, translate] = [("rotate", rotate), ("translate", translate)]
                    .map(|(key, share)| self.number(key, *share, -4.0..=4.0));
                let (bones, source) = self.moved_and_guide(bones, source, if *local { 64 } else { 1 })?;
                // The offsets are those at which nothing moves at rest.
                let (offset_deg, offset) = if *local {
                    (-bones_of[source].setup.rotation_deg, -bones_of[source].setup.translation)
                } else {
                    let relative = self.setup[source].inverse() * self.setup[bones[0]];
                    (relative.x_axis.to_angle().to_degrees(), relative.translation)
                };
                Rule::Transform(Follow { bones, source, local: *local, offset_deg, offset, rotate, translate })
            }
            ConstraintSpec::Path { bones, parent, points, position, spacing, .. } => {
                let position = self.number("position", *position, -1.0..=2.0);
                let spacing = spacing.map(|spacing| self.number("spacing", spacing, 0.0..=1.0));
                let (bones, carrier) = self.moved_and_guide(bones, parent, 64)?;
                let mut path = Path { curves: self.curves(points, carrier)?, bones, carrier, position, spacing: 0.0 };
                path.spacing = spacing.unwrap_or(bones_of[path.bones[0]].length / path.lengths().pop()?);
                Rule::Path(path)
            }
            ConstraintSpec::Physics {
                bone,
                rotate,
                translate,
                inertia,
                strength,
                damping,
                mass,
                wind,
                gravity,
                ..
            } => {
                let physics = Physics {
                    translate: translate.map(|share| self.number("translate", share, 0.0..=1.0)).into(),
                    rotate: self.number("rotate", *rotate, 0.0..=1.0),
                    inertia: self.number("inertia", inertia.unwrap_or(0.5), 0.0..=1.0),
                    strength: self.number("strength", strength.unwrap_or(100.0), 0.0..=FARTHEST.into_inner().1),
                    damping: self.number("damping", damping.unwrap_or(0.85), 0.0..=1.0),
                    mass: self.number("mass", *mass, 0.01..=100.0),
                    limit: USUAL_LIMIT,
                    wind: self.number("wind", *wind, -1000.0..=1000.0),
                    gravity: self.number("gravity", *gravity, -1000.0..=1000.0),
                    bone: self.bone(bone)?,
                };
                check_stability(&self.key, physics.strength, physics.damping, physics.mass, self.faults);
                Rule::Physics(physics)
            }
            ConstraintSpec::Slider { bone, reads, range, clip, .. } => self.slider(bone, *reads, *range, clip)?,
        })
    }

    fn slider(&mut self, bone: &str, reads: Handle, range: [f32; 2], clip: &str) -> Option<Rule> {
        let names = self.rig.animations.iter().map(|animation| animation.name.as_str());
        let (animation, bone) = (self.faults.find(&self.key, clip, "a clip", names), self.bone(bone));
        let (channel, unit) = match reads {
            Handle::Rotate => (Channel::Rotate, 1.0),
            Handle::X => (Channel::X, self.skeleton.scale),
            Handle::Y => (Channel::Y, self.skeleton.scale),
        };
        let [from, to] = range.map(|end| self.number("range", end, FARTHEST) * unit);
        if (to - from).abs() < 1e-3 {
            return self.refuse("a range with no length", "two different ends", "change `range`");
        }
        let (animation, bone) = (animation?, bone?);
        let rest = *channel.of(&mut { self.rig.bones[bone].setup });
        let scale = self.rig.animations[animation].duration_s() / (to - from);
        Some(Rule::Slider(Slider { bone, channel, from: rest + from, scale, animation }))
    }

    /// A Catmull-Rom spline through points of the file, in a bone's space.
    fn curves(&mut self, points: &[[f32; 2]], carrier: usize) -> Option<Vec<[Vec2; 4]>> {
        if !(2..=256).contains(&points.len()) || points.windows(2).any(|pair| pair[0] == pair[1]) {
            let found = format!("{} points", points.len());
            return self.refuse(&found, "from 2 to 256 points, each apart from the last", "change `points`");
        }
        let to_carrier = self.setup[carrier].inverse();
        let place =
            |point: &[f32; 2]| to_carrier.transform_point2(self.skeleton.to_rig(self.faults.point(&self.key, *point)));
        let knots: Vec<_> = points.iter().map(place).collect();
        let handle = |knot: usize| {
            let (before, after) = (knot.saturating_sub(1), (knot + 1).min(knots.len() - 1));
            (knots[after] - knots[before]) / (3 * (after - before)) as f32
        };
        Some(
            (1..knots.len())
                .map(|to| [knots[to - 1], knots[to - 1] + handle(to - 1), knots[to] - handle(to), knots[to]])
                .collect(),
        )
    }
}
