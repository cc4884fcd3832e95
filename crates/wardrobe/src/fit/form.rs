//! The dress form: a measured body and all that has been put on it so far.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tronie_motion::Bone;

use super::body::{Body, Hold, Limb};
use super::chart::Chart;
use super::cover::Cover;
use super::drape::{Drape, Envelope, Grid, Manner};
use super::measure::{CLOUD_MM, Measured, sprinkle};
use crate::file::part::Place;
use crate::shape::Mesh;

/// The columns of a map of weights, and the gap between its rows.
const WEIGHT_COLUMNS: usize = 16;
const WEIGHT_ROW_MM: f32 = 22.0;

pub(super) struct Form<'a> {
    pub body: &'a Body<'a>,
    pub measured: Measured,
    /// A limb's cloud on another's chart, and how many of its points are in that so far.
    envelopes: FxHashMap<(Limb, Limb), (Envelope, usize)>,
    /// The same for bare skin, which is the first so many points of each cloud.
    skins: FxHashMap<(Limb, Limb), Envelope>,
    skin_points: FxHashMap<Limb, usize>,
    /// The bare shape of each limb.
    bare: FxHashMap<Limb, Drape>,
    /// The nodes of the maps of weights, each made when first used. The flag says that arms count.
    weights: FxHashMap<(Limb, bool, usize, usize), Hold>,
}

impl<'a> Form<'a> {
    pub fn new(body: &'a Body<'a>, measured: Measured) -> Self {
        let skin_points = measured.clouds.iter().map(|(limb, cloud)| (*limb, cloud.len())).collect();
        let mut form = Self {
            skins: FxHashMap::default(),
            skin_points,
            body,
            measured,
            envelopes: FxHashMap::default(),
            bare: FxHashMap::default(),
            weights: FxHashMap::default(),
        };
        for limb in Limb::all() {
            let bare = form.whole(limb);
            form.bare.insert(limb, bare);
        }
        form
    }

    pub fn chart(&self, limb: Limb) -> &Chart {
        &self.measured.charts[&limb]
    }

    pub fn bare(&self, limb: Limb) -> &Drape {
        &self.bare[&limb]
    }

    /// Metres for a file's millimetre on a limb.
    pub fn mm(&self, limb: Limb) -> f32 {
        if limb == Limb::HEAD { self.measured.head_mm } else { self.measured.mm }
    }

    /// The limbs that a part lies over: its own, the legs if it is on the trunk, and any that it names.
    pub fn under(limb: Limb, over: &[Place]) -> Vec<Limb> {
        let legs = (limb == Limb::TRUNK).then_some(Place::Legs);
        let others = over.iter().copied().chain(legs).flat_map(Limb::of);
        std::iter::once(limb)
            .chain(others.filter(|other| !limb.is_pair() || !other.is_pair() || other.side == limb.side))
            .collect()
    }

    pub fn drape(&mut self, limb: Limb, over: &[Place], between_m: [f32; 2], manner: Manner) -> Drape {
        let (chart, under) = (&self.measured.charts[&limb], Self::under(limb, over));
        let grid = Grid::new(chart, self.mm(limb));
        for source in &under {
            let (key, cloud, skin_points) = ((limb, *source), &self.measured.clouds[source], self.skin_points[source]);
            let skin = self.skins.entry(key).or_insert_with(|| {
                let mut skin = Envelope::new(grid);
                skin.add(chart, grid, &cloud[..skin_points]);
                skin
            });
            if !manner.is_tight {
                let (envelope, taken) = self.envelopes.entry(key).or_insert_with(|| (skin.clone(), skin_points));
                envelope.add(chart, grid, &cloud[std::mem::replace(taken, cloud.len())..]);
            }
        }
        let envelope = |key| if manner.is_tight { &self.skins[&key] } else { &self.envelopes[&key].0 };
        let envelopes: Vec<_> = under.iter().map(|source| envelope((limb, *source))).collect();
        Drape::new(chart, grid, &envelopes, between_m, manner)
    }

    /// A whole limb as it is now dressed.
    pub fn whole(&mut self, limb: Limb) -> Drape {
        let manner = Manner { smooth_m: 8.0 * self.mm(limb), bridge: 0.0, hang: None, is_tight: false };
        self.drape(limb, &[], self.chart(limb).ends_m(), manner)
    }

    /// Presses what a limb wears under a wrap.
    pub fn press(&mut self, limb: Limb, cover: &Cover) {
        let (mm, chart, bare) = (self.mm(limb), &self.measured.charts[&limb], &self.bare[&limb]);
        let worn = &mut self.measured.clouds.entry(limb).or_default()[self.skin_points[&limb]..];
        worn.par_iter_mut().with_min_len(2048).for_each(|point| *point = cover.pressed(chart, bare, *point, mm));
        self.envelopes.retain(|(_, source), _| *source != limb);
    }

    /// Moves some vertices of skin, and makes later parts lie over them, tight ones too.
    pub fn swell(&mut self, limb: Limb, rises: Vec<(usize, Vec3)>) {
        let (gap_m, measured) = (CLOUD_MM * self.mm(limb), &mut self.measured);
        let mut is_raised = vec![false; measured.positions.len()];
        for (vertex, rise) in rises {
            measured.positions[vertex] += rise;
            is_raised[vertex] = measured.limbs[vertex] == limb;
        }
        let mut points = Vec::new();
        for (triangle, _) in
            self.body.triangles.iter().filter(|(corners, _)| corners.iter().all(|at| is_raised[*at as usize]))
        {
            sprinkle(&mut points, triangle.map(|vertex| measured.positions[vertex as usize]), gap_m);
        }
        *self.skin_points.entry(limb).or_default() += points.len();
        measured.clouds.entry(limb).or_default().splice(..0, points);
        self.skins.retain(|(_, source), _| *source != limb);
        self.envelopes.retain(|(_, source), _| *source != limb);
    }

    /// Makes later parts lie over a mesh.
    pub fn bear(&mut self, limb: Limb, mesh: &Mesh) {
        let gap_m = CLOUD_MM * 1.2 * self.mm(limb);
        let cloud = self.measured.clouds.entry(limb).or_default();
        cloud.extend(&mesh.positions);
        mesh.triangles
            .iter()
            .for_each(|triangle| sprinkle(cloud, triangle.map(|vertex| mesh.positions[vertex as usize]), gap_m));
    }

    /// The joint of a bone, or of the next one down the spine if the model lacks it.
    pub fn joint(&self, bone: Bone) -> usize {
        let spine = [Bone::Neck, Bone::UpperChest, Bone::Chest, Bone::Spine, Bone::Hips];
        let below = spine.into_iter().filter(|other| *other < bone && *other != Bone::Neck);
        std::iter::once(bone).chain(below).find_map(|bone| self.body.skeleton.bone(bone)).unwrap_or_default()
    }

    /// The hold of the skin under a point. It depends only on the place on the chart, so layers move as one.
    pub fn hold(&mut self, limb: Limb, with_arms: bool, point: Vec3) -> Hold {
        let (chart, step_m) = (self.chart(limb), WEIGHT_ROW_MM * self.mm(limb));
        let ((at, _), first_m) = (chart.locate(point), chart.ends_m()[0]);
        let place = vec2((at.x / TAU).rem_euclid(1.0) * WEIGHT_COLUMNS as f32, ((at.y - first_m) / step_m).max(0.0));
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, up)| {
            let (column, row) = ((place.x as usize + right) % WEIGHT_COLUMNS, place.y as usize + up);
            let key = (limb, with_arms, column, row);
            let hold = self.weights.get(&key).copied().unwrap_or_else(|| {
                self.hold_near(
                    limb,
                    with_arms,
                    vec2(column as f32 * TAU / WEIGHT_COLUMNS as f32, first_m + row as f32 * step_m),
                )
            });
            self.weights.insert(key, hold);
            let share = (vec2(1.0 - right as f32, 1.0 - up as f32) - place.fract()).abs();
            (hold, share.x * share.y)
        });
        Hold::blend(corners)
    }

    /// The mean hold of the vertices nearest to a place on the bare limb.
    fn hold_near(&self, limb: Limb, with_arms: bool, at: Vec2) -> Hold {
        let (measured, mm) = (&self.measured, self.mm(limb));
        let neighbours: &[Place] = match limb.place {
            Place::Trunk if with_arms => &[Place::Arms],
            Place::Neck | Place::Head => &[Place::Trunk, Place::Neck],
            Place::Legs => &[Place::Trunk, Place::Feet],
            Place::Feet => &[Place::Legs],
            Place::Arms => &[Place::Hands],
            _ => &[],
        };
        let point = self.chart(limb).point(at, self.bare(limb).radius(at) + if with_arms { 60.0 * mm } else { 0.0 });
        let limbs = Self::under(limb, neighbours);
        let distances = || {
            limbs
                .iter()
                .flat_map(|limb| &measured.vertices[limb])
                .map(|vertex| (*vertex, measured.positions[*vertex].distance_squared(point)))
        };
        let reach = (distances().map(|(_, distance)| distance).fold(f32::MAX, f32::min).sqrt() + 22.0 * mm).powi(2);
        let chest = self.joint(Bone::UpperChest) as u32;
        let near = distances().filter(|(_, distance)| *distance < reach).map(|(vertex, distance)| {
            // A bodice stays on the trunk when the arms lift and the head turns.
            let strays = |joint: u32| match Limb::of_bone(measured.bones[joint as usize]).place {
                Place::Arms => limb == Limb::TRUNK && !with_arms,
                Place::Head => limb == Limb::TRUNK,
                _ => false,
            };
            let hold = measured.holds[vertex];
            (
                Hold { joints: hold.joints.map(|joint| if strays(joint) { chest } else { joint }), ..hold },
                (1.0 - distance / reach).powi(2),
            )
        });
        Hold::blend(near.chain([(Hold::rigid(chest as usize), 1e-9)]))
    }
}
