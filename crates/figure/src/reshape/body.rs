//! The map that gives a body its proportions.
//!
//! Heights go through one rising curve, and each level is then widened about the body's axis. Neither step can turn
//! space inside out, and a skirt or long hair moves with what it hangs beside. Arms are treated alike along their own
//! axes.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::anatomy::Anatomy;
use super::keys::{BodyShape, Physique};
use super::profile::Profile;
use super::warp::Hold;
use crate::head::ease;

pub(super) struct BodyWarp {
    trunk: Trunk,
    arms: [Arm; 2],
}

/// Legs, trunk, neck and head. Pairs of numbers are across the body and from back to front.
struct Trunk {
    heights: Profile<f32>,
    /// Factors on the width, the depth behind the axis and the depth before it.
    girths: Profile<Vec3>,
    /// The factor on the distance between the legs, and how far it holds in place of that on the width.
    stance: Profile<Vec2>,
    /// How far each leg is from the middle.
    leg_x: Profile<f32>,
    axis_z: Profile<f32>,
    stoop_m: Profile<f32>,
    /// How far the tips of the shoulders sink, which keeps their slope as they widen.
    droop_m: Profile<f32>,
    shoulder_x: f32,
    /// The farthest that flesh lies from the axis.
    flesh_m: Vec2,
    /// The heights over which a foot, which is sized whole, gives way to a leg.
    shin_y: (f32, f32),
    middle_x: f32,
    /// Factors on the body as a whole, the neck's girth and the head.
    scale: f32,
    neck: Vec2,
    head: f32,
    /// The heights over which the neck leaves the shoulders.
    neck_y: (f32, f32),
    throat_y: f32,
    head_m: f32,
}

struct Arm {
    from: Vec3,
    to: Vec3,
    along: Vec3,
    upper_m: f32,
    whole_m: f32,
    scale: f32,
    lengths: Profile<f32>,
    girths: Profile<f32>,
}

impl Physique {
    /// The factor on a girth that gains these shares from full muscle and full fat. Less can be lost than gained.
    fn bulk(&self, of_muscle: f32, of_fat: f32) -> f32 {
        let gain = |slider: f32| if slider < 0.0 { slider * 0.4 } else { slider };
        1.0 + gain(self.muscle) * of_muscle + gain(self.fat) * of_fat
    }
}

impl BodyWarp {
    pub fn new(anatomy: &Anatomy, body: &BodyShape, physique: &Physique) -> Self {
        let height_m = body.height.map_or(anatomy.height_m() * physique.stature, |height| height.0);
        let heads = body.heads.map_or_else(
            // The build changes the body's length in heads, so a figure that is nearly all head keeps a body.
            || 1.0 + (anatomy.height_m() / anatomy.head_m() - 1.0) * physique.heads,
            |heads| heads.0,
        );
        let trunk = Trunk::new(anatomy, physique, height_m, height_m / heads / anatomy.head_m());
        Self { arms: anatomy.arms.map(|joints| Arm::new(joints, &trunk, physique)), trunk }
    }

    pub fn moved(&self, point: Vec3, hold: Hold) -> Vec3 {
        let mut moved = self.trunk.moved(point, hold);
        for (arm, hold) in self.arms.iter().zip(hold.arms).filter(|(_, hold)| *hold > 0.0) {
            let (on_arm, share) = arm.moved(point);
            moved = moved.lerp(on_arm, hold * share);
        }
        moved
    }
}

impl Trunk {
    fn new(anatomy: &Anatomy, physique: &Physique, height_m: f32, head: f32) -> Self {
        let Anatomy { sole_y, ankle, knee, hip, shoulder, throat_y, crown_y, nape, middle_x, .. } = *anatomy;
        let Physique { shoulders, waist, hips, age, .. } = *physique;
        let foot = 1.0 + 0.18 * physique.feet;
        let mut spans = vec![
            (ankle.y, foot),
            (hip.y, 1.0 + 0.16 * physique.legs),
            (shoulder.y, 1.0),
            (throat_y, 1.0 + 0.3 * physique.neck - 0.15 * age.max(0.0)),
        ];
        let below_m = Profile::stretching(sole_y, &spans).straight(throat_y) - sole_y;
        let wanted_m = height_m - (crown_y - throat_y) * head;
        spans.iter_mut().for_each(|span| span.1 *= wanted_m / below_m);
        spans.push((crown_y, head));
        let scale = wanted_m / (throat_y - sole_y);

        let bulk = |of_muscle, of_fat| physique.bulk(of_muscle, of_fat);
        let round = |of_muscle, of_fat| Vec3::splat(bulk(of_muscle, of_fat));
        let waist = waist + 0.3 * age;
        let at_hips = vec3(bulk(0.2, 0.42), bulk(0.2, 0.46), bulk(0.18, 0.6)) + vec3(0.16, 0.16, 0.05) * hips;
        let at_waist = vec3(bulk(0.24, 0.6), bulk(0.22, 0.4), bulk(0.2, 0.9)) + vec3(0.2, 0.1, 0.16) * waist;
        let at_chest = vec3(bulk(0.34, 0.42), bulk(0.4, 0.36), bulk(0.24, 0.4)) + Vec3::X * 0.14 * shoulders;
        let at_shoulders = vec3(bulk(0.24, 0.24), bulk(0.4, 0.32), bulk(0.3, 0.28)) + Vec3::X * 0.2 * shoulders;
        let girths = [
            (ankle.y, Vec3::splat(foot)),
            (ankle.y.lerp(knee.y, 0.2), round(0.22, 0.24)),
            (ankle.y.lerp(knee.y, 0.7), round(0.34, 0.38)),
            (knee.y, round(0.24, 0.38)),
            (knee.y.lerp(hip.y, 0.55), round(0.3, 0.44) + 0.07 * hips),
            (hip.y, at_hips),
            (anatomy.waist_y(), at_waist),
            (anatomy.chest_y(), at_chest),
            (shoulder.y, at_shoulders),
        ];
        // Legs stay straight as they thicken, and stand far enough apart to pass each other.
        let apart = (at_hips.x.max(bulk(0.28, 0.36)) * scale).max(foot * scale);
        // A neck is sized between its body and its head, and never so far from the shoulders' size as to crease them.
        let around = at_shoulders.xy() * scale;
        let neck = Vec2::splat(bulk(0.5, 0.5) * (scale * head).sqrt()).clamp(around * 0.65, around * 1.35);
        let neck = neck.min(Vec2::splat(head * 1.5));
        let shoulder_x = (shoulder.x - middle_x).abs().max(anatomy.height_m() * 0.01);
        Self {
            heights: Profile::stretching(sole_y, &spans),
            girths: Profile(girths.map(|(y, girth)| (y, girth * scale)).into()),
            stance: Profile(vec![(knee.y, vec2(apart, 1.0)), (hip.y, vec2(apart, 0.0))]),
            leg_x: Profile([ankle, hip].map(|at| (at.y, (at.x - middle_x).abs().max(height_m * 1e-3))).into()),
            axis_z: Profile(vec![(ankle.y, ankle.z), (hip.y, hip.z), (throat_y, nape.z)]),
            stoop_m: Profile(vec![(anatomy.waist_y(), 0.0), (throat_y, age.max(0.0) * height_m * 0.022)]),
            droop_m: Profile(vec![
                (hip.y, 0.0),
                (shoulder.y, (at_shoulders.x - 1.0).max(0.0) * 0.4 * shoulder_x * scale),
            ]),
            shoulder_x,
            flesh_m: vec2(1.6, 1.15) * shoulder_x.max(anatomy.height_m() * 0.075),
            shin_y: (ankle.y, knee.y),
            neck_y: (anatomy.chest_y(), throat_y),
            head_m: anatomy.head_m(),
            middle_x,
            scale,
            neck,
            head,
            throat_y,
        }
    }

    fn moved(&self, point: Vec3, hold: Hold) -> Vec3 {
        let axis_z = self.axis_z.eased(point.y);
        let out = point.xz() - vec2(self.middle_x, axis_z);
        let girth = self.girths.eased(point.y);
        let mut factor = vec2(girth.x, girth.y.lerp(girth.z, ease(out.y / self.head_m, -0.25, 0.25)));
        let of_neck = ease(point.y, self.neck_y.0, self.neck_y.1) * ease(out.length() / self.head_m, 0.7, 0.15);
        factor = factor.lerp(self.neck, of_neck);
        let within = vec2(flesh(out.x, self.flesh_m.x), flesh(out.y, self.flesh_m.y));
        let within = out.lerp(within, ease(point.y, self.shin_y.0, self.shin_y.1));
        let mut out_now = out * self.scale + within * (factor - self.scale);

        let (stance, leg_x) = (self.stance.eased(point.y), self.leg_x.eased(point.y));
        if stance.y > 0.0 {
            out_now.x += stance.y * (stance.x - girth.x) * leg_x * (1.5 * out.x / leg_x).tanh();
        }

        // Skin takes the head's size along the slope of the jaw. Its weights change too sharply there to go by.
        let (over_throat, from_axis) = ((point.y - self.throat_y) / self.head_m, out / self.head_m);
        let over_jaw = over_throat - 0.28 * ease(from_axis.y, 0.4, -0.1);
        let of_skin = ease(over_jaw, -0.3, 0.0) * hold.head.max(ease(from_axis.length(), 0.6, 0.3));
        // Hair leaves the head's size as it falls, and lies on the body as it did. It flares early to clear a broad one.
        let (late, early) = (ease(over_throat, -0.6, 0.0) * hold.head, ease(over_throat, -0.3, 0.5) * hold.head);
        let of_hair = Vec2::select(factor.cmpgt(Vec2::splat(self.head)), Vec2::splat(early), Vec2::splat(late));
        out_now += (out * self.head - out_now) * Vec2::splat(of_skin).lerp(of_hair, hold.hair);

        let outward = ease(out.x.abs() / self.shoulder_x, 0.2, 1.3) * (1.0 - of_skin.lerp(late, hold.hair));
        let y = self.heights.straight(point.y) - self.droop_m.eased(point.y) * outward;
        vec3(self.middle_x + out_now.x, y, axis_z * self.scale + self.stoop_m.eased(point.y) + out_now.y)
    }
}

/// How much of a distance from an axis is flesh. A skirt or a full sleeve beyond that is pushed out, and not enlarged.
fn flesh(distance_m: f32, most_m: f32) -> f32 {
    distance_m / (1.0 + (distance_m / most_m).powi(4)).sqrt().sqrt()
}

impl Arm {
    fn new([shoulder, elbow, wrist]: [Vec3; 3], trunk: &Trunk, physique: &Physique) -> Self {
        let (along, whole_m) = (wrist - shoulder).normalize_and_length();
        let upper_m = (elbow - shoulder).dot(along);
        let (length, hand) = (1.0 + 0.14 * physique.arms, physique.bulk(0.1, 0.1) + 0.24 * physique.hands);
        let girths = [
            (upper_m * 0.15, physique.bulk(0.7, 0.5)),
            (upper_m * 0.55, physique.bulk(0.68, 0.68)),
            (upper_m, physique.bulk(0.4, 0.48)),
            (upper_m.lerp(whole_m, 0.3), physique.bulk(0.6, 0.5)),
            (whole_m, hand),
        ];
        Self {
            from: shoulder,
            to: trunk.moved(shoulder, Hold::default()),
            lengths: Profile::stretching(0.0, &[(whole_m, length * trunk.scale), (whole_m * 2.0, hand * trunk.scale)]),
            girths: Profile(girths.map(|(place, girth)| (place, girth * trunk.scale)).into()),
            along,
            upper_m,
            whole_m,
            scale: trunk.scale,
        }
    }

    /// Where the arm takes a point, and how far that holds over the trunk's map, which has the armpit.
    fn moved(&self, point: Vec3) -> (Vec3, f32) {
        let place = (point - self.from).dot(self.along);
        let out = point - self.from - self.along * place;
        let (away, distance_m) = (out.normalize_or_zero(), out.length());
        // A hand is sized whole.
        let within_m = flesh(distance_m, self.whole_m * 0.13).lerp(distance_m, ease(place / self.whole_m, 0.85, 1.0));
        // An arm does not swell into the armpit.
        let of_armpit = ease(away.y, 0.2, -0.8) * ease(place / self.upper_m, 0.7, 0.15);
        let out_now = out * self.scale + away * within_m * (self.girths.eased(place) - self.scale) * (1.0 - of_armpit);
        let moved = self.to + self.along * self.lengths.straight(place) + out_now;
        (moved, ease(place / self.upper_m, -0.15, 0.35))
    }
}
