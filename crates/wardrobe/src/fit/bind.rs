//! The end of a fitting: paint, weights and springs, and the way back from the stance to the rest pose.

use glam::{Affine3A, Vec3};
use tronie_motion::{Bone, Side};
use tronie_report::Result;

use super::body::Limb;
use super::{Fitted, Fitting, Garment, Hold, Sway, Tissue, Worn, hair, sway};
use crate::file::Outfit;
use crate::file::part::{Held, Place};

impl Fitting<'_> {
    fn holds_of(&mut self, worn: &Worn, rig: Option<&sway::Rig>) -> Vec<Hold> {
        let bone = match worn.part.hold {
            Held::Body | Held::Skirt | Held::Flap | Held::Cape => None,
            Held::Hips => Some(Bone::Hips),
            Held::Spine => Some(Bone::Spine),
            Held::Chest => Some(Bone::Chest),
            Held::UpperChest => Some(Bone::UpperChest),
            Held::Neck => Some(Bone::Neck),
            Held::Head => Some(Bone::Head),
            Held::Shoulder => Some(Bone::LeftShoulder),
            Held::UpperArm => Some(Bone::LeftUpperArm),
            Held::LowerArm => Some(Bone::LeftLowerArm),
            Held::Hand => Some(Bone::LeftHand),
            Held::UpperLeg => Some(Bone::LeftUpperLeg),
            Held::LowerLeg => Some(Bone::LeftLowerLeg),
            Held::Foot => Some(Bone::LeftFoot),
        };
        let positions = &worn.patch.mesh.positions;
        if let Some(bone) = bone {
            let middle_x = self.form.chart(Limb::TRUNK).point(glam::Vec2::ZERO, 0.0).x;
            let is_left = if worn.limb.is_pair() {
                worn.limb.side == Side::Left
            } else {
                positions.iter().map(|point| point.x - middle_x).sum::<f32>() > 0.0
            };
            return vec![
                Hold::rigid(self.form.joint(bone.on(if is_left { Side::Left } else { Side::Right })));
                positions.len()
            ];
        }
        let with_arms =
            worn.part.hold == Held::Body && worn.limb == Limb::TRUNK && worn.part.over.contains(&Place::Arms);
        let hold = |point: &Vec3| {
            let point = worn.anchor.unwrap_or(*point);
            let own = self.form.hold(worn.limb, with_arms, point);
            rig.map_or(own, |rig| rig.hold(point, own))
        };
        positions.iter().map(hold).collect()
    }

    pub(super) fn finish(mut self, outfit: &Outfit) -> Result<Fitted> {
        let painted = std::mem::take(&mut self.atlas).paint(&outfit.colors, outfit.design.as_ref())?;
        let (mut sway, worn) = (Sway::default(), std::mem::take(&mut self.worn));
        let rigs = [Held::Skirt, Held::Flap, Held::Cape].map(|kind| {
            let swinging = worn.iter().filter(|worn| worn.part.hold == kind);
            (
                kind,
                sway.rig(
                    &self.form,
                    kind,
                    &swinging.flat_map(|worn| worn.patch.mesh.positions.iter().copied()).collect::<Vec<_>>(),
                ),
            )
        });
        let mut stance = self.form.measured.stance.clone();
        for chain in &mut sway.chains {
            let matrix = stance[chain.parent];
            chain.points.iter_mut().for_each(|point| *point = matrix.inverse().transform_point3(*point));
            stance.extend(std::iter::repeat_n(matrix, chain.points.len()));
        }
        sway.colliders.iter_mut().for_each(|collider| {
            collider.ends = collider.ends.map(|end| stance[collider.joint].inverse().transform_point3(end))
        });
        let to_rest = |hold: Hold| {
            Some(hold.matrix(|joint| stance[joint]).inverse()).filter(Affine3A::is_finite).unwrap_or_default()
        };

        let mut garments: Vec<Garment> = Vec::new();
        for mut worn in worn {
            if worn.holds.is_empty() {
                worn.holds = self.holds_of(
                    &worn,
                    rigs.iter().find(|(kind, _)| *kind == worn.part.hold).and_then(|(_, rig)| rig.as_ref()),
                );
            }
            let (mut mesh, class) = (std::mem::take(&mut worn.patch.mesh), worn.patch.class);
            mesh.triangles.retain(|triangle| !triangle.iter().all(|vertex| worn.covered[*vertex as usize]));
            painted.place(worn.cell, &mut mesh.uvs);
            for ((position, normal), hold) in mesh.positions.iter_mut().zip(&mut mesh.normals).zip(&worn.holds) {
                let matrix = to_rest(*hold);
                (*position, *normal) =
                    (matrix.transform_point3(*position), matrix.transform_vector3(*normal).normalize_or(Vec3::Z));
            }
            let covers_hair = worn.part.hair.is_some();
            match garments.iter_mut().find(|garment| garment.piece == worn.piece && garment.class == class) {
                Some(garment) => {
                    garment.mesh.append(&mesh);
                    garment.holds.extend(worn.holds);
                    garment.covers_hair |= covers_hair;
                }
                None => {
                    garments.push(Garment { piece: worn.piece.to_owned(), class, mesh, holds: worn.holds, covers_hair })
                }
            }
        }
        garments.retain(|garment| !garment.mesh.triangles.is_empty());

        hair::lift(&mut self.form, &mut self.hair);
        let hair = self
            .hair
            .iter()
            .map(|strand| (strand.vertex, to_rest(strand.hold).transform_point3(strand.position), strand.hold))
            .collect();
        self.hair.iter().for_each(|strand| self.covered[strand.vertex] = strand.is_covered);
        let is_hidden = |(triangle, tissue): &([u32; 3], Tissue)| {
            *tissue == Tissue::Shed || triangle.iter().all(|vertex| self.covered[*vertex as usize])
        };
        let hidden = self.form.body.triangles.iter().map(is_hidden).collect();
        let (picture, paintwork) = (painted.picture, painted.work);
        Ok(Fitted { garments, picture, paintwork, hidden, hair, swellings: self.swellings, sway })
    }
}
