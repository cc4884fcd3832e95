//! A body in its stance, with a chart and a cloud of points for each limb.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, FloatExt, Vec2, Vec3, Vec3Swizzles, vec3};
use rustc_hash::FxHashMap;
use tronie_motion::{Bone, Side};
use tronie_report::{Problem, Result};

use super::body::{Body, Hold, Limb, Tissue, carriers};
use super::chart::Chart;
use crate::code;
use crate::file::part::Place;

/// From hip to shoulder, and from chin to crown, on the adult for whom files give their lengths.
const ADULT_TRUNK_M: f32 = 0.425;
const ADULT_HEAD_M: f32 = 0.235;
/// The gap between the points of a cloud.
pub(super) const CLOUD_MM: f32 = 8.0;
/// A limb whose skin has less than this part of the area of the clothes on it has been cut away under them.
const LEAST_SKIN: f32 = 0.25;
/// No part of a body is this many trunks from its hips. Clouds and seams are spaced by the trunk, and would not end.
const FARTHEST_TRUNKS: f32 = 30.0;

/// Outfits are fitted in the stance, where sleeves and capes hang as they are mostly seen, and are then taken back to
/// the rest pose. That makes a T-pose and an A-pose alike.
pub(super) struct Measured {
    pub stance: Vec<Affine3A>,
    pub positions: Vec<Vec3>,
    /// The hold of each vertex, on humanoid bones alone.
    pub holds: Vec<Hold>,
    pub limbs: Vec<Limb>,
    pub bones: Vec<Bone>,
    pub charts: FxHashMap<Limb, Chart>,
    pub clouds: FxHashMap<Limb, Vec<Vec3>>,
    /// The vertices of each limb that were measured.
    pub vertices: FxHashMap<Limb, Vec<usize>>,
    pub sole_y: f32,
    /// Metres for a file's millimetre, on the body and on the head.
    pub mm: f32,
    pub head_mm: f32,
}

/// Adds points that cover a triangle.
pub(super) fn sprinkle(cloud: &mut Vec<Vec3>, [a, b, c]: [Vec3; 3], gap_m: f32) {
    let steps = |length: f32| (length / gap_m).ceil().clamp(1.0, 60.0) as usize;
    let rows = steps(a.distance(b).max(a.distance(c)));
    for share in (0..rows).map(|row| (row as f32 + 0.67) / rows as f32) {
        let (from, to) = (a.lerp(b, share), a.lerp(c, share));
        let count = steps(from.distance(to));
        cloud.extend((0..count).map(|point| from.lerp(to, (point as f32 + 0.5) / count as f32)));
    }
}

fn ellipsoid(centre: Vec3, radii: Vec3) -> impl Iterator<Item = Vec3> {
    const POINTS: usize = 2000;
    (0..POINTS).map(move |index| {
        // A Fibonacci spiral.
        let (y, turn) =
            (1.0 - (2 * index + 1) as f32 / POINTS as f32, Vec2::from_angle(index as f32 * TAU * 0.381_966));
        centre + (turn * (1.0 - y * y).sqrt()).extend(y).xzy() * radii
    })
}

/// The value that a share of some others are under.
fn quantile(values: impl Iterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<_> = values.collect();
    let place = (values.len().checked_sub(1)? as f32 * share) as usize;
    Some(*values.select_nth_unstable_by(place, f32::total_cmp).1)
}

fn unfit(found: String) -> Problem {
    let fix = "remove [outfit], or use a base with a humanoid skeleton; `tronie inspect` lists its bones";
    Problem::new(code::OUTFIT_UNFIT, "outfit", found, "a humanoid that stands upright", fix)
}

impl Measured {
    pub fn new(body: &Body) -> Result<Self> {
        let skeleton = body.skeleton;
        let joint =
            |bone: Bone| skeleton.bone(bone).ok_or_else(|| unfit(format!("a model with no `{}` bone", bone.name())));
        let stance = skeleton.skin_matrices(&skeleton.standing());
        let at = |bone: Bone| joint(bone).map(|joint| stance[joint].transform_point3(skeleton.position(joint)));
        let carriers = carriers(skeleton, joint(Bone::Hips)?);
        let bones: Vec<_> = carriers.iter().map(|carrier| carrier.0).collect();
        let carried = |hold: &Hold| {
            Hold::blend([(Hold { joints: hold.joints.map(|joint| carriers[joint as usize].1 as u32), ..*hold }, 1.0)])
        };
        let holds: Vec<_> = body.holds.iter().map(carried).collect();
        let limb_of = |hold: &Hold| {
            let shares = || hold.shares().map(|(joint, weight)| (Limb::of_bone(bones[joint as usize]), weight));
            let total = |limb: Limb| shares().filter(|share| share.0 == limb).map(|share| share.1).sum::<f32>();
            shares().map(|share| share.0).max_by(|a, b| total(*a).total_cmp(&total(*b))).unwrap_or(Limb::TRUNK)
        };
        let posed = |(position, hold): (&Vec3, &Hold)| hold.matrix(|joint| stance[joint]).transform_point3(*position);
        let positions: Vec<_> = body.positions.iter().zip(&body.holds).map(posed).collect();

        let (hip, shoulder) = (at(Bone::LeftUpperLeg)?, at(Bone::LeftUpperArm)?);
        let head_m = body.head[1].y - body.head[0].y;
        if ![at(Bone::LeftFoot)?, at(Bone::LeftLowerLeg)?, hip, shoulder]
            .is_sorted_by(|low, high| low.y + head_m * 0.05 < high.y)
        {
            return Err(
                unfit("a model whose ankles, knees, hips and shoulders are not one above another".to_owned()).into()
            );
        }
        let standing =
            body.triangles.iter().filter(|(_, tissue)| *tissue != Tissue::Hair).flat_map(|(triangle, _)| triangle);
        let joints = Bone::ALL.into_iter().filter_map(|bone| at(bone).ok());
        let parts = standing.clone().map(|vertex| positions[*vertex as usize]).chain(joints).chain(body.head);
        let farthest_m = parts.map(|part| part.distance(hip)).fold(0.0, f32::max);
        if farthest_m > FARTHEST_TRUNKS * (shoulder.y - hip.y) {
            return Err(unfit(format!("a model with a bone or a vertex {farthest_m:.1} m from its hips")).into());
        }
        let mut measured = Self {
            sole_y: standing.map(|vertex| positions[*vertex as usize].y).fold(at(Bone::LeftFoot)?.y, f32::min),
            limbs: holds.iter().map(limb_of).collect(),
            mm: 1e-3 * (shoulder.y - hip.y) / ADULT_TRUNK_M,
            head_mm: 1e-3 * head_m / ADULT_HEAD_M,
            stance: stance.clone(),
            charts: FxHashMap::default(),
            clouds: FxHashMap::default(),
            vertices: FxHashMap::default(),
            positions,
            holds,
            bones,
        };
        measured.gather_clouds(body);
        // A broad body wears larger buckles and deeper folds than a tall one.
        let breadth = shoulder.distance(at(Bone::RightUpperArm)?) / (275.0 * measured.mm);
        measured.mm *= breadth.clamp(0.6, 2.0).sqrt();
        measured.chart_trunk_and_head(body, &at)?;
        for side in Side::BOTH {
            measured.chart_arm(side, &at)?;
            measured.chart_leg(side, &at)?;
        }
        Ok(measured)
    }

    fn gather_clouds(&mut self, body: &Body) {
        for limb in Limb::all() {
            let of = |wanted: Tissue| {
                let is_in = |triangle: &[u32; 3]| {
                    triangle.iter().filter(|vertex| self.limbs[**vertex as usize] == limb).count() >= 2
                };
                body.triangles
                    .iter()
                    .filter(move |(triangle, tissue)| *tissue == wanted && is_in(triangle))
                    .map(|(triangle, _)| *triangle)
            };
            let corners = |triangle: [u32; 3]| triangle.map(|vertex| self.positions[vertex as usize]);
            let area = |tissue| of(tissue).map(corners).map(|[a, b, c]| (b - a).cross(c - a).length()).sum::<f32>();
            let is_cut_away = area(Tissue::Skin) < LEAST_SKIN * area(Tissue::Shed) && limb != Limb::HEAD;
            let triangles: Vec<_> = of(Tissue::Skin).chain(of(Tissue::Shed).filter(|_| is_cut_away)).collect();
            let mut vertices: Vec<_> = triangles.as_flattened().iter().map(|vertex| *vertex as usize).collect();
            vertices.sort_unstable();
            vertices.dedup();
            let mut cloud: Vec<_> = vertices.iter().map(|vertex| self.positions[*vertex]).collect();
            triangles.iter().for_each(|triangle| sprinkle(&mut cloud, corners(*triangle), CLOUD_MM * self.mm));
            self.clouds.insert(limb, cloud);
            self.vertices.insert(limb, vertices);
        }
    }

    fn add(&mut self, limb: Limb, chart: Chart, points: Vec<Vec3>) {
        self.charts.insert(limb, chart);
        self.clouds.entry(limb).or_default().extend(points);
    }

    fn chart_trunk_and_head(
        &mut self,
        body: &Body,
        at: &dyn Fn(Bone) -> std::result::Result<Vec3, Problem>,
    ) -> Result<()> {
        let (mm, upright) = (self.mm, [Vec3::Z, Vec3::X, Vec3::Y]);
        let (hip, shoulder) = (at(Bone::LeftUpperLeg)?.midpoint(at(Bone::RightUpperLeg)?), at(Bone::LeftUpperArm)?);
        let (nape, [chin, crown]) = (at(Bone::Head)?, body.head);
        let (waist_y, chest_y) = (hip.y.lerp(shoulder.y, 0.4), hip.y.lerp(shoulder.y, 0.74));

        // The neck's base is found on the skin, since rigs put its joint anywhere: it is where the slope of the
        // shoulders passes a little outside the throat.
        let skin =
            || [Limb::TRUNK, Limb::NECK, Limb::HEAD].into_iter().flat_map(|limb| self.clouds[&limb].iter().copied());
        let throat = || {
            skin().filter(|point| {
                (point.y - chin.y + 8.0 * mm).abs() < 6.0 * mm && point.xz().distance(nape.xz()) < 110.0 * mm
            })
        };
        let neck_m = quantile(throat().map(|point| (point.x - hip.x).abs()), 0.9)
            .unwrap_or(35.0 * mm)
            .clamp(20.0 * mm, 80.0 * mm);
        let neck_z =
            quantile(throat().filter(|point| (point.x - hip.x).abs() > neck_m * 0.8).map(|point| point.z), 0.5)
                .unwrap_or(nape.z);
        let beside = |point: &Vec3| point.y < chin.y && ((point.x - hip.x).abs() - neck_m - 16.0 * mm).abs() < 4.0 * mm;
        let base_y = skin().filter(beside).map(|point| point.y).fold(shoulder.y + 20.0 * mm, f32::max);
        let neck = vec3(hip.x, base_y, neck_z);
        let near_neck = |point: &Vec3| point.xz().distance(neck.xz()) < neck_m + 14.0 * mm;
        let column: Vec<_> = skin().filter(|point| near_neck(point) && point.y > shoulder.y).collect();
        let (collar, above): (Vec<_>, Vec<_>) = self.clouds[&Limb::NECK].iter().partition(|point| point.y < base_y);
        let trunk = self.clouds.entry(Limb::TRUNK).or_default();
        trunk.retain(|point| point.y < base_y + 6.0 * mm || !near_neck(point));

        let reach_m = (shoulder.x - hip.x).abs().max(60.0 * mm) * 1.15;
        let fanned = |up_m: f32, out_m: f32| chest_y + up_m.atan2(out_m) * reach_m;
        let levels = [
            self.sole_y,
            at(Bone::LeftLowerLeg)?.y,
            hip.y,
            waist_y,
            chest_y,
            fanned(shoulder.y - chest_y, reach_m / 1.15),
            fanned(base_y - chest_y, neck_m + 10.0 * mm),
            fanned(1.0, 0.0),
        ];
        let chart =
            Chart::new(upright, vec![hip.with_y(waist_y), neck]).with_fans([f32::NEG_INFINITY, chest_y], reach_m);
        let stump = ellipsoid(neck, vec3(neck_m + 8.0 * mm, 3.0 * mm, neck_m));
        self.add(Limb::TRUNK, chart.with_levels(0.0, &levels, mm), stump.chain(collar).collect());

        let levels = [waist_y, chest_y, base_y, chin.y.max(base_y + 30.0 * mm), body.eye_y];
        self.clouds.insert(Limb::NECK, above.into_iter().filter(near_neck).collect());
        self.add(Limb::NECK, Chart::new(upright, vec![neck]).with_levels(-2.0, &levels, mm), column);

        // Ears are left out, and many models have no skull under their hair.
        let (centre, size) = (chin.midpoint(crown).with_y(body.eye_y), crown - chin);
        let radii = vec3((size.x * 0.5).min(size.y * 0.37), crown.y - body.eye_y, size.z * 0.47);
        self.clouds.entry(Limb::HEAD).or_default().retain(|point| (point.x - centre.x).abs() < radii.x);
        let centre = centre - Vec3::Z * size.z * 0.03;
        let chart = Chart::new(upright, vec![centre]).with_fans([f32::NEG_INFINITY, centre.y], radii.y);
        let levels = [chest_y, base_y.min(chin.y - 20.0 * mm), chin.y, centre.y, centre.y + FRAC_PI_2 * radii.y];
        let skull = ellipsoid(centre, radii * 0.97).filter(|point| point.y > centre.y - radii.y * 0.4).collect();
        self.add(Limb::HEAD, chart.with_levels(-1.0, &levels, mm), skull);
        Ok(())
    }

    fn chart_arm(&mut self, side: Side, at: &dyn Fn(Bone) -> std::result::Result<Vec3, Problem>) -> Result<()> {
        let [arm, hand] = [Place::Arms, Place::Hands].map(|place| Limb { place, side });
        let [shoulder, elbow, wrist] =
            [at(Bone::LeftUpperArm.on(side))?, at(Bone::LeftLowerArm.on(side))?, at(Bone::LeftHand.on(side))?];
        let tip = wrist + (wrist - elbow).normalize_or_zero() * 170.0 * self.mm;
        let chart = Chart::new([Vec3::Z, Vec3::X * side.sign(), shoulder - wrist], vec![tip, elbow, shoulder]);
        let heights = [tip, wrist, elbow, shoulder].map(|joint| joint.dot(chart.up));
        let upper = self.clouds[&arm]
            .iter()
            .map(|point| chart.locate(*point))
            .filter(|(at, _)| at.y > heights[2].lerp(heights[3], 0.6));
        let radius_m = quantile(upper.map(|(_, radius_m)| radius_m), 0.5).unwrap_or(36.0 * self.mm).max(10.0 * self.mm);
        let levels = [&heights[..], &[heights[3] + FRAC_PI_2 * radius_m * 1.5]].concat();
        let chart =
            chart.with_fans([f32::NEG_INFINITY, heights[3]], radius_m * 1.5).with_levels(-1.0, &levels, self.mm);
        // A sleeve's head is a ball about the joint, so it meets the trunk however the arm turns.
        self.add(arm, chart.clone(), ellipsoid(shoulder, Vec3::splat(radius_m * 1.05)).collect());
        self.add(hand, chart, Vec::new());
        Ok(())
    }

    fn chart_leg(&mut self, side: Side, at: &dyn Fn(Bone) -> std::result::Result<Vec3, Problem>) -> Result<()> {
        let [leg, foot] = [Place::Legs, Place::Feet].map(|place| Limb { place, side });
        let [hip, knee, ankle] =
            [at(Bone::LeftUpperLeg.on(side))?, at(Bone::LeftLowerLeg.on(side))?, at(Bone::LeftFoot.on(side))?];
        let (mm, out, trunk) = (self.mm, Vec3::X * side.sign(), &self.charts[&Limb::TRUNK]);
        let (waist_y, middle_x) = (trunk.distance(3.0), trunk.point(Vec2::ZERO, 0.0).x);
        // Each leg has its half of the pelvis, as a trouser leg does.
        let is_pelvis = |point: &Vec3| point.y < waist_y + 40.0 * mm && (point.x - middle_x) * side.sign() > -12.0 * mm;
        let is_ankle =
            |point: &Vec3| point.y > ankle.y.midpoint(self.sole_y) && point.xz().distance(ankle.xz()) < 42.0 * mm;
        let pelvis = self.clouds[&Limb::TRUNK].iter().copied().filter(is_pelvis);
        let more = pelvis.chain(self.clouds[&foot].iter().copied().filter(is_ankle)).collect();
        let chart = Chart::new(
            [Vec3::Z, out, Vec3::Y],
            vec![ankle, knee, hip, vec3(hip.x.lerp(middle_x, 0.4), waist_y, hip.z)],
        );
        self.add(leg, chart.with_levels(0.0, &[self.sole_y, knee.y, hip.y, waist_y], mm), more);

        let reach = |pick: fn(f32, f32) -> f32, least_m: f32| {
            self.clouds[&foot].iter().map(|point| point.z).fold(ankle.z + least_m, pick)
        };
        let (heel_z, toe_z) = (reach(f32::min, -30.0 * mm), reach(f32::max, 90.0 * mm));
        let (heel, ball_z) = (ankle.with_y(ankle.y.lerp(self.sole_y, 0.55)), toe_z - (toe_z - heel_z) * 0.2);
        let front = || self.clouds[&foot].iter().filter(|point| point.z > ball_z - 20.0 * mm);
        let ball_y =
            quantile(front().map(|point| point.y), 0.9).map_or(self.sole_y + 15.0 * mm, |y| y.midpoint(self.sole_y));
        let ball = vec3(quantile(front().map(|point| point.x), 0.5).unwrap_or(ankle.x), ball_y, ball_z);
        let fan_m = FRAC_PI_2 * 45.0 * mm;
        let chart = Chart::new([Vec3::Y, out, Vec3::Z], vec![heel, ball]).with_fans([heel.z, ball.z], 45.0 * mm);
        // The sole reaches the ground even where the model's own shoes had platforms.
        let sole = self.clouds[&foot].iter().map(|point| point.with_y(self.sole_y + 3.0 * mm)).collect();
        self.add(foot, chart.with_levels(0.0, &[heel.z - fan_m, heel.z, ball.z, ball.z + fan_m], mm), sole);
        Ok(())
    }
}
