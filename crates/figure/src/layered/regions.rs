//! Which layer each triangle belongs in, by its class, its place and the bones that hold it.

use std::sync::Arc;

use glam::Vec3;
use rustc_hash::FxHashMap;
use tronie_layers::{Role, Side};
use tronie_look::{Class, Part};
use tronie_motion::{Bone, Skeleton, name_words};

use crate::Figure;
use crate::head::Bounds;

pub(super) type Region = (Role, Option<Side>);

/// A loose piece smaller than this on an adult, such as a buckle or a shoulder plate, is never divided.
const WHOLE_PIECE_M: f32 = 0.3;

/// What is known of a connected piece at rest.
#[derive(Default)]
struct Piece {
    points: Vec<Vec3>,
    bounds: Option<Bounds>,
    holds: Vec<(Region, f32)>,
    /// It hangs between the legs, as trousers do not.
    is_skirt: bool,
    /// The mean z of its lower half.
    tip_z: f32,
}

struct Sorter<'a> {
    figure: &'a Figure,
    joints: Vec<Region>,
    pieces: FxHashMap<u32, Piece>,
}

pub(super) fn of_parts(figure: &Figure, parts: &[Part]) -> Vec<Vec<(Region, Option<Region>)>> {
    let sorter = Sorter::new(figure);
    let of_part = |part: &Part| {
        let surface = figure.triangles.iter().position(|triangles| Arc::ptr_eq(triangles, &part.triangles));
        let uncovered = figure.dress.uncovered.as_ref().filter(|(_, all)| Arc::ptr_eq(all, &part.triangles));
        let surface = surface.or(uncovered.map(|(skin, _)| *skin));
        let first = surface.map(|surface| figure.base.surfaces[surface].vertices.start);
        let of_triangle = |triangle: &[u32; 3]| {
            let center = triangle.iter().map(|&corner| part.vertices[corner as usize].rest).sum::<Vec3>() / 3.0;
            let Some(first) = first else { return (sorter.of_feature(part.form.class, center), None) };
            let region = sorter.of_triangle(part.form.class, triangle.map(|corner| first + corner as usize), center);
            (region, sorter.overlap(region, part.form.class, center))
        };
        part.triangles.iter().map(of_triangle).collect()
    };
    parts.iter().map(of_part).collect()
}

fn of_joint(skeleton: &Skeleton, joint: usize) -> Region {
    let bone_of = |joint: usize| Bone::ALL.into_iter().find(|&bone| skeleton.bone(bone) == Some(joint));
    let bone = skeleton.lineage(joint).find_map(bone_of);
    let is_called = |word: &str| {
        let mut own = skeleton.lineage(joint).take_while(|&joint| bone_of(joint).is_none());
        own.any(|joint| name_words(&skeleton.joints()[joint].name).into_iter().any(|found| found == word))
    };
    let name = bone.map_or("", Bone::name);
    let side = [("left", Side::Left), ("right", Side::Right)].into_iter().find(|(start, _)| name.starts_with(start));
    let side = side.map(|(_, side)| side);
    match bone {
        Some(Bone::Head | Bone::Jaw | Bone::LeftEye | Bone::RightEye) => (Role::Face, None),
        _ if is_called("wing") => (Role::Wings, None),
        Some(Bone::Hips) if is_called("tail") => (Role::Tail, None),
        Some(Bone::Hips) => (Role::Bottomwear, None),
        Some(Bone::Neck) => (Role::Neck, None),
        None if skeleton.humanoid().is_some() => (Role::Objects, None),
        _ if side.is_none() || name.ends_with("Shoulder") => (Role::Topwear, None),
        _ if name.ends_with("Leg") => (Role::Legwear, side),
        _ if name.ends_with("Foot") || name.ends_with("Toes") => (Role::Footwear, side),
        _ => (Role::Handwear, side),
    }
}

fn add_hold(holds: &mut Vec<(Region, f32)>, region: Region, weight: f32) {
    match holds.iter_mut().find(|(held, _)| *held == region) {
        Some((_, sum)) => *sum += weight,
        None => holds.push((region, weight)),
    }
}

fn strongest(holds: &[(Region, f32)]) -> Region {
    holds.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or((Role::Topwear, None), |(region, _)| *region)
}

impl<'a> Sorter<'a> {
    fn new(figure: &'a Figure) -> Self {
        let (skeleton, vertices) = (&figure.base.skeleton, &figure.base.vertices);
        let joints = (0..skeleton.joints().len()).map(|joint| of_joint(skeleton, joint)).collect();
        let mut sorter = Self { figure, joints, pieces: FxHashMap::default() };
        let mut pieces = FxHashMap::<u32, Piece>::default();
        for vertex in 0..vertices.positions.len() {
            let piece = pieces.entry(vertices.pieces[vertex]).or_default();
            piece.points.push(vertices.positions[vertex]);
            sorter.add_holds(vertex, &mut piece.holds);
        }
        if let Some((hip, knee)) =
            skeleton.bone_position(Bone::LeftUpperLeg).zip(skeleton.bone_position(Bone::LeftLowerLeg))
        {
            let (below, middle) = (hip.lerp(knee, 0.4).y, skeleton.bone_position(Bone::Hips).unwrap_or_default().x);
            for triangle in figure.base.surfaces.iter().flat_map(|surface| &surface.triangles) {
                let corners = triangle.map(|corner| vertices.positions[corner as usize]);
                let spans = corners.iter().any(|at| at.x <= middle) && corners.iter().any(|at| at.x >= middle);
                // Baggy trousers meet there too, but side to side.
                let facing = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
                let is_skirt =
                    spans && facing.x.abs() < 0.4 && facing.z.abs() > 0.6 && corners.iter().any(|at| at.y < below);
                pieces.entry(vertices.pieces[triangle[0] as usize]).or_default().is_skirt |= is_skirt;
            }
        }
        let shin = skeleton.bone_position(Bone::LeftLowerLeg).zip(skeleton.bone_position(Bone::LeftFoot));
        let middle = skeleton.bone_position(Bone::Hips).unwrap_or_default().x;
        // The panel of an open coat does not hang between the legs, but far out from a shin.
        let hangs_free = |at: &Vec3| {
            shin.is_some_and(|(knee, ankle)| {
                let off = ((at.x - middle).abs() - (knee.x - middle)).hypot(at.z - knee.z);
                (ankle.lerp(knee, 0.3).y..knee.y).contains(&at.y) && off > (knee.y - ankle.y) * 0.5
            })
        };
        for piece in pieces.values_mut() {
            piece.is_skirt |= piece.points.iter().any(hangs_free);
            piece.bounds = Bounds::of(piece.points.iter().copied());
            let middle = piece.bounds.map_or(0.0, |bounds| bounds.centre().y);
            piece.points.retain(|point| point.y <= middle);
            piece.tip_z = piece.points.iter().map(|point| point.z).sum::<f32>() / piece.points.len().max(1) as f32;
        }
        sorter.pieces = pieces;
        sorter
    }

    fn add_holds(&self, vertex: usize, holds: &mut Vec<(Region, f32)>) {
        let vertices = &self.figure.base.vertices;
        for (joint, weight) in
            vertices.joints[vertex].into_iter().zip(vertices.weights[vertex]).filter(|(_, w)| *w > 0.0)
        {
            add_hold(holds, self.joints[joint as usize], weight);
        }
    }

    fn side(&self, at: Vec3) -> Option<Side> {
        Some(if at.x < self.figure.face.middle_x { Side::Right } else { Side::Left })
    }

    fn of_feature(&self, class: Class, center: Vec3) -> Region {
        let near_eye = self.figure.face.eyes.iter().flatten().any(|eye| {
            ((center.truncate() - eye.centre) / (eye.radii.x * 2.0)).length() < 1.0
                && center.y > eye.centre.y - eye.radii.y * 2.0
        });
        match class {
            Class::White if near_eye => (Role::Eyewhite, self.side(center)),
            Class::Iris | Class::Highlight if near_eye => (Role::Irides, self.side(center)),
            Class::Line if near_eye => (Role::Eyelash, self.side(center)),
            Class::Brow if self.figure.face.eyes.is_some() => (Role::Eyebrow, self.side(center)),
            _ => (Role::Face, None),
        }
    }

    fn of_triangle(&self, class: Class, corners: [usize; 3], center: Vec3) -> Region {
        let piece = &self.pieces[&self.figure.base.vertices.pieces[corners[0]]];
        let bounds = piece.bounds.unwrap_or(self.figure.bounds);
        let is_skin = matches!(class, Class::Face | Class::Body);
        let mut holds = Vec::new();
        corners.into_iter().for_each(|corner| self.add_holds(corner, &mut holds));
        let is_whole = !is_skin && bounds.size().max_element() < WHOLE_PIECE_M * self.figure.scale();
        let held = strongest(if is_whole { &piece.holds } else { &holds });
        let Some(head) = self.figure.head.as_ref().map(|head| head.bounds) else { return held };
        let is_beside = (bounds.centre().x - head.centre().x).abs() > head.size().x * 0.25;
        match (class, held.0) {
            (Class::Hair, _) if bounds.most.y < head.least.y - head.size().y => held,
            // A beard.
            (Class::Hair, _) if !is_beside && bounds.most.y < head.centre().y && piece.tip_z > head.centre().z => {
                (Role::Face, None)
            }
            (Class::Hair, _) => {
                let is_cap = bounds.size().x.min(bounds.size().z) > head.size().z * 0.7;
                let is_front = if is_cap { center.z } else { piece.tip_z } > head.centre().z;
                (if is_front { Role::FrontHair } else { Role::BackHair }, None)
            }
            _ if is_skin && held.0 == Role::Face && is_beside => (Role::Ears, self.side(center)),
            (Class::Face, Role::Neck) if center.y < head.least.y => held,
            // The top of a neck that is modelled with the body.
            (Class::Body, Role::Face) if bounds.most.y < head.centre().y + head.size().y * 0.2 => (Role::Neck, None),
            _ if class.is_of_face() => self.of_feature(class, center),
            (_, Role::Face) if !is_skin => (Role::Headwear, None),
            (_, Role::Neck) if !is_skin => (Role::Topwear, None),
            (_, Role::Footwear | Role::Bottomwear) if is_skin => (Role::Legwear, self.side(center)),
            (_, Role::Legwear | Role::Footwear | Role::Bottomwear) if !is_skin && piece.is_skirt => {
                (Role::Bottomwear, None)
            }
            (_, Role::Topwear | Role::Bottomwear | Role::Legwear) if !is_skin && !is_whole && !piece.is_skirt => {
                self.of_garment(piece, held, center)
            }
            _ => held,
        }
    }

    /// A shirt keeps its hem and shorts their legs, while trousers are legwear up to the waist.
    fn of_garment(&self, piece: &Piece, held: Region, center: Vec3) -> Region {
        let share =
            |role: Role| piece.holds.iter().filter(|((own, _), _)| *own == role).map(|(_, weight)| weight).sum::<f32>();
        let knee = self.figure.base.skeleton.bone_position(Bone::LeftLowerLeg).unwrap_or_default();
        let is_long = piece.bounds.is_some_and(|bounds| bounds.least.y < knee.y);
        let is_top = share(Role::Topwear) > share(Role::Bottomwear);
        match held.0 {
            Role::Topwear if is_top => held,
            _ if is_long || share(Role::Bottomwear) < share(Role::Legwear) * 0.1 => (Role::Legwear, self.side(center)),
            _ if is_top => (Role::Topwear, None),
            _ => (Role::Bottomwear, None),
        }
    }

    /// The region that runs on under this triangle, so that no gap opens at a joint.
    fn overlap(&self, (role, _): Region, class: Class, center: Vec3) -> Option<Region> {
        let (skeleton, side) = (&self.figure.base.skeleton, self.side(center));
        let near = |left: Bone, right: Bone, reach_m: f32| {
            let joint = skeleton.bone_position(if side == Some(Side::Left) { left } else { right });
            joint.is_some_and(|joint| (joint - center).truncate().length() < reach_m * self.figure.scale())
        };
        match role {
            Role::FrontHair => Some((Role::BackHair, None)).filter(|_| {
                self.figure.head.as_ref().is_some_and(|head| center.y > head.bounds.centre().y + head.mm(70.0))
            }),
            Role::Topwear if class == Class::Body && near(Bone::Neck, Bone::Neck, 0.11) => Some((Role::Neck, None)),
            Role::Topwear if near(Bone::LeftUpperArm, Bone::RightUpperArm, 0.08) => Some((Role::Handwear, side)),

            _ => None,
        }
    }
}
