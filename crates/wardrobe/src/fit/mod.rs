//! An outfit on a body.

mod body;
mod chart;
mod cover;
mod drape;
mod form;
mod hair;
mod lay;
mod measure;
mod relief;
mod sway;

use glam::{Affine3A, Vec3};
use tronie_look::Class;
use tronie_motion::{Bone, Side};
use tronie_raster::Picture;
use tronie_report::Result;

use self::body::Limb;
pub use self::body::{Body, Hold, Tissue};
use self::cover::Cover;
use self::form::Form;
use self::hair::Strand;
use self::lay::Laid;
use self::measure::Measured;
pub use self::sway::{Sway, SwayChain, SwayCollider};
use crate::file::part::{Hand, Held, Place, Shape, or};
use crate::file::{Outfit, Part};
use crate::paint::Atlas;
use crate::shape::{Gauge, Mesh, Patch};

/// How far a triangle may lie from the surface that it stands for.
const ERROR_MM: f32 = 0.8;
/// The head is seen closer than the rest.
const HEAD_ERROR_SHARE: f32 = 0.45;
/// What the error is multiplied by at each try, while there are too many triangles.
const COARSER: [f32; 2] = [2.2, 5.0];

/// An outfit as it is worn, at rest.
#[derive(Clone, Debug)]
pub struct Fitted {
    /// One for each class of each piece.
    pub garments: Vec<Garment>,
    /// The sRGB texture of them all.
    pub picture: Picture,
    /// For each of the body's triangles, whether it is covered and need not be drawn.
    pub hidden: Vec<bool>,
    /// The vertices of hair, with their new places and holds.
    pub hair: Vec<(usize, Vec3, Hold)>,
    /// What swings.
    pub sway: Sway,
}

/// All of one piece that is of one class.
#[derive(Clone, Debug)]
pub struct Garment {
    /// The piece's name.
    pub piece: String,
    /// What it is made of.
    pub class: Class,
    /// Both of its sides are seen.
    pub mesh: Mesh,
    /// One for each vertex.
    pub holds: Vec<Hold>,
    /// Hair is tucked under it.
    pub covers_hair: bool,
}

/// A patch on the body, in the stance.
struct Worn<'a> {
    piece: &'a str,
    part: &'a Part,
    limb: Limb,
    patch: Patch,
    cell: usize,
    anchor: Option<Vec3>,
    /// Those of a copy of the skin. Any other patch gets its holds at the end.
    holds: Vec<Hold>,
    covered: Vec<bool>,
}

impl Worn<'_> {
    fn hides(&self, triangle: &[u32; 3]) -> bool {
        triangle.iter().all(|vertex| self.covered[*vertex as usize])
    }
}

struct Fitting<'a> {
    form: Form<'a>,
    error_mm: f32,
    atlas: Atlas,
    worn: Vec<Worn<'a>>,
    hair: Vec<Strand>,
    /// For each vertex of the body.
    covered: Vec<bool>,
    /// The vertices of its skin, with the limb whose parts may hide each.
    skin: Vec<(usize, Limb)>,
}

impl Outfit {
    /// Fits every piece to a body, in order. If the two together would have more than `most_triangles`, the pieces are
    /// made coarser, for as long as they keep their shapes.
    ///
    /// # Errors
    /// If the body is not an upright humanoid.
    pub fn fit(&self, body: &Body, most_triangles: usize) -> Result<Fitted> {
        let dressed = |error_mm: f32| -> Result<Fitting> {
            let mut fitting = Fitting::new(Form::new(body, Measured::new(body)?), error_mm);
            for piece in &self.pieces {
                piece.parts.iter().for_each(|part| fitting.put_on(&piece.name, part));
            }
            fitting.hair.iter().for_each(|strand| fitting.covered[strand.vertex] = strand.is_covered);
            Ok(fitting)
        };
        let mut fitting = dressed(ERROR_MM)?;
        for coarser in COARSER {
            if fitting.triangles() > most_triangles {
                fitting = dressed(ERROR_MM * coarser)?;
            }
        }
        fitting.finish(self)
    }
}

impl<'a> Fitting<'a> {
    fn new(form: Form<'a>, error_mm: f32) -> Self {
        let (body, measured) = (form.body, &form.measured);
        let vertices_of = |wanted: Tissue| {
            let mut is_in = vec![false; body.positions.len()];
            body.triangles
                .iter()
                .filter(|(_, tissue)| *tissue == wanted)
                .flat_map(|(triangle, _)| triangle)
                .for_each(|vertex| is_in[*vertex as usize] = true);
            (0..is_in.len()).filter(move |vertex| is_in[*vertex])
        };
        let strand = |vertex| Strand {
            vertex,
            position: measured.positions[vertex],
            hold: body.holds[vertex],
            is_covered: false,
        };
        let (hair, skin) = (
            vertices_of(Tissue::Hair).map(strand).collect(),
            vertices_of(Tissue::Skin).map(|vertex| (vertex, measured.limbs[vertex])).collect(),
        );
        Self {
            error_mm,
            atlas: Atlas::default(),
            worn: Vec::new(),
            hair,
            covered: vec![false; body.positions.len()],
            skin,
            form,
        }
    }

    /// Whether each of the body's triangles is out of sight.
    fn hidden(&self) -> impl Iterator<Item = bool> {
        let is_covered = |triangle: &[u32; 3]| triangle.iter().all(|vertex| self.covered[*vertex as usize]);
        self.form.body.triangles.iter().map(move |(triangle, tissue)| *tissue == Tissue::Shed || is_covered(triangle))
    }

    /// Those of the body and the outfit that are drawn.
    fn triangles(&self) -> usize {
        let shown = |worn: &Worn| worn.patch.mesh.triangles.iter().filter(|triangle| !worn.hides(triangle)).count();
        self.hidden().filter(|is_hidden| !is_hidden).count() + self.worn.iter().map(shown).sum::<usize>()
    }

    fn put_on(&mut self, piece: &'a str, part: &'a Part) {
        let is_wanted = |limb: &Limb| {
            !limb.is_pair() || part.side.is_none_or(|side| (side == Hand::Left) == (limb.side == Side::Left))
        };
        // The two limbs of a pair share their paint, and so do the copies of a solid.
        let mut panels = Vec::new();
        let first = self.worn.len();
        for limb in Limb::of(part.on).filter(is_wanted) {
            let (mm, share) = (self.form.mm(limb), if limb == Limb::HEAD { HEAD_ERROR_SHARE } else { 1.0 });
            let gauge = Gauge { mm, error_m: self.error_mm * share * mm };
            let mut holds = Vec::new();
            let laid = match part.shape {
                Shape::Wrap => lay::wrap(&mut self.form, part, limb, gauge),
                Shape::Strap => lay::strap(&mut self.form, part, limb, gauge),
                Shape::Plate | Shape::Sweep => lay::solids(&mut self.form, part, limb, gauge),
                Shape::Skin => vec![self.second_skin(part, limb, &mut holds)],
            };
            for (copy, Laid { patches, painting, cover, anchor }) in laid.into_iter().enumerate() {
                let copy = if anchor.is_some() { 0 } else { copy };
                if copy == panels.len() {
                    panels.push(painting.map(|painting| self.atlas.add(painting)));
                }
                if let Some(cover) = &cover {
                    if part.tight {
                        self.press_under(cover, limb, first);
                    }
                    self.hide_under(cover, part, limb, first);
                }
                for patch in patches {
                    let (cell, covered) =
                        (self.atlas.cell_of(&patch, panels[copy]), vec![false; patch.mesh.positions.len()]);
                    self.worn.push(Worn { piece, part, limb, patch, cell, anchor, holds: holds.clone(), covered });
                }
            }
        }
        if part.bears.unwrap_or(matches!(part.shape, Shape::Wrap | Shape::Strap)) {
            self.worn[first..].iter().for_each(|worn| self.form.bear(worn.limb, &worn.patch.mesh));
        }
    }

    /// A copy of a limb's own skin, which takes its place.
    fn second_skin(&mut self, part: &Part, limb: Limb, holds: &mut Vec<Hold>) -> Laid {
        let (body, measured) = (self.form.body, &self.form.measured);
        let (mut mesh, mut made) = (Mesh::default(), rustc_hash::FxHashMap::default());
        let touches = |triangle: &[u32; 3]| triangle.iter().any(|vertex| measured.limbs[*vertex as usize] == limb);
        for (triangle, _) in
            body.triangles.iter().filter(|(triangle, tissue)| *tissue == Tissue::Skin && touches(triangle))
        {
            let corners = triangle.map(|vertex| vertex as usize).map(|vertex| {
                *made.entry(vertex).or_insert_with(|| {
                    self.covered[vertex] = true;
                    holds.push(body.holds[vertex]);
                    let normal = body.holds[vertex]
                        .matrix(|joint| measured.stance[joint])
                        .transform_vector3(body.normals[vertex])
                        .normalize_or(Vec3::Z);
                    mesh.vertex(
                        measured.positions[vertex] + normal * or(part.room_mm, 1.0) * measured.mm,
                        normal,
                        glam::Vec2::ZERO,
                    )
                })
            });
            mesh.triangles.push(corners);
        }
        Laid { patches: vec![Patch::plain(mesh, part.fitting(None, None))], ..Laid::default() }
    }

    /// Presses the soft wraps among the first `earlier` patches.
    fn press_under(&mut self, cover: &Cover, limb: Limb, earlier: usize) {
        self.form.press(limb, cover);
        let (chart, bare, mm) = (self.form.chart(limb), self.form.bare(limb), self.form.mm(limb));
        for worn in self.worn[..earlier]
            .iter_mut()
            .filter(|worn| worn.limb == limb && worn.part.shape == Shape::Wrap && !worn.part.class.is_metal())
        {
            worn.patch.mesh.positions.iter_mut().for_each(|point| *point = cover.pressed(chart, bare, *point, mm));
        }
    }

    /// Marks the skin, hair and first `earlier` patches that are well inside a wrap's edges.
    fn hide_under(&mut self, cover: &Cover, part: &Part, limb: Limb, earlier: usize) {
        let (form, mm) = (&self.form, self.form.mm(limb));
        if let Some(rule) = part.hair.filter(|_| limb == Limb::HEAD) {
            hair::tuck(form, cover, rule, &mut self.hair);
        }
        // The more that a part can move against what is under it, the more must be left there.
        let margin_mm = match part.hold {
            Held::Body => 16.0,
            Held::Cape => 1000.0,
            _ => 32.0,
        };
        let (margin_m, chart) = (or(part.hides_mm, margin_mm) * mm, form.chart(limb));
        let is_under = |point: Vec3, margin_m: f32| {
            let (at, radius_m) = chart.locate(point);
            cover.beyond(at.y) < 1e-4
                && Some(cover.at(chart, at))
                    .is_some_and(|(depth_m, inner_m)| depth_m > margin_m && radius_m < inner_m + 12.0 * mm)
        };
        let middle_x = form.chart(Limb::TRUNK).point(glam::Vec2::ZERO, 0.0).x;
        let margin_for = |other: Limb, point: Vec3, is_skin: bool| match (limb.place, other.place) {
            (_, Place::Head) if is_skin => None,
            _ if other == limb => Some(margin_m),
            // Legs are seen from under a hem.
            (Place::Trunk, Place::Legs) => Some(margin_m.max(130.0 * mm)),
            (Place::Legs, Place::Trunk) if is_skin && (point.x - middle_x) * limb.side.sign() > -mm => Some(margin_m),
            (Place::Legs, Place::Feet) | (Place::Feet, Place::Legs) if is_skin && other.side == limb.side => {
                Some(margin_m)
            }
            _ => None,
        };
        let hides =
            |other, point, is_skin| margin_for(other, point, is_skin).is_some_and(|margin_m| is_under(point, margin_m));
        for (vertex, other) in &self.skin {
            self.covered[*vertex] = self.covered[*vertex] || hides(*other, form.measured.positions[*vertex], true);
        }
        for worn in &mut self.worn[..earlier] {
            for (covered, point) in worn.covered.iter_mut().zip(&worn.patch.mesh.positions) {
                *covered = *covered || hides(worn.limb, *point, false);
            }
        }
    }

    fn holds_of(&mut self, worn: &Worn, rig: Option<&sway::Rig>) -> Vec<Hold> {
        let bone = match worn.part.hold {
            Held::Body | Held::Skirt | Held::Cape => None,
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

    fn finish(mut self, outfit: &Outfit) -> Result<Fitted> {
        let painted = self.atlas.paint(&outfit.colors, outfit.design.as_ref())?;
        let (mut sway, worn) = (Sway::default(), std::mem::take(&mut self.worn));
        let rigs = [Held::Skirt, Held::Cape].map(|kind| {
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
            mesh.triangles.retain(|triangle| !worn.hides(triangle));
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
        Ok(Fitted { garments, picture: painted.picture, hidden: self.hidden().collect(), hair, sway })
    }
}
