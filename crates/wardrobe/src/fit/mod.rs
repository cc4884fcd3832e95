//! An outfit on a body.

mod bind;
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
mod swell;

use std::collections::BTreeMap;

use glam::Vec3;
use rayon::prelude::*;
use tronie_look::Class;
use tronie_motion::Side;
use tronie_raster::Picture;
use tronie_report::{Problem, Result};

use self::body::Limb;
pub use self::body::{Body, Hold, Tissue};
use self::cover::Cover;
use self::form::Form;
use self::hair::Strand;
use self::lay::Laid;
use self::measure::Measured;
pub use self::sway::{Sway, SwayChain, SwayCollider};
use self::swell::Swelling;
use crate::code;
use crate::file::part::{Hand, Held, Place, Shape, or};
use crate::file::{Outfit, Part};
use crate::paint::{Atlas, Paintwork};
use crate::shape::{Gauge, Mesh, Patch};

/// How far a triangle may lie from the surface that it stands for.
const ERROR_MM: f32 = 0.9;
/// The head is seen closer than the rest.
const HEAD_ERROR_SHARE: f32 = 0.45;
/// The most triangles that an outfit may make, before any is hidden.
const TRIANGLES: usize = 300_000;

/// An outfit as it is worn, at rest.
#[derive(Clone, Debug)]
pub struct Fitted {
    /// One for each class of each piece.
    pub garments: Vec<Garment>,
    /// The sRGB texture of them all.
    pub picture: Picture,
    /// What that was painted from.
    pub paintwork: Paintwork,
    /// For each of the body's triangles, whether it is covered and need not be drawn.
    pub hidden: Vec<bool>,
    /// The vertices of hair, with their new places and holds.
    pub hair: Vec<(usize, Vec3, Hold)>,
    /// The vertices of skin that swell, with what is added to the place and the normal of each.
    pub swellings: BTreeMap<usize, [Vec3; 2]>,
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

struct Fitting<'a> {
    form: Form<'a>,
    atlas: Atlas,
    worn: Vec<Worn<'a>>,
    hair: Vec<Strand>,
    /// For each vertex of the body.
    covered: Vec<bool>,
    /// The vertices of its skin, with the limb whose parts may hide each.
    skin: Vec<(usize, Limb)>,
    swellings: BTreeMap<usize, Swelling>,
}

impl Outfit {
    /// Fits every piece to a body, in order.
    ///
    /// # Errors
    /// If the body is not an upright humanoid, or the pieces make too many triangles.
    pub fn fit(&self, body: &Body) -> Result<Fitted> {
        let mut fitting = Fitting::new(Form::new(body, Measured::new(body)?));
        for (piece, part) in self.pieces.iter().flat_map(|piece| piece.parts.iter().map(move |part| (piece, part))) {
            fitting.put_on(&piece.name, part);
            if fitting.worn.iter().map(|worn| worn.patch.mesh.triangles.len()).sum::<usize>() > TRIANGLES {
                let (required, fix) = (format!("at most {TRIANGLES} triangles"), "use fewer copies, points or sides");
                return Err(Problem::new(code::TOO_LARGE, &piece.name, "an outfit with more", required, fix).into());
            }
        }
        fitting.finish(self)
    }
}

impl<'a> Fitting<'a> {
    fn new(form: Form<'a>) -> Self {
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
        let (covered, swellings) = (vec![false; body.positions.len()], BTreeMap::new());
        Self { atlas: Atlas::default(), worn: Vec::new(), hair, covered, skin, swellings, form }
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
            let gauge = Gauge { mm, error_m: ERROR_MM * share * mm };
            let mut holds = Vec::new();
            let laid = match part.shape {
                Shape::Wrap => lay::wrap(&mut self.form, part, limb, gauge),
                Shape::Strap => lay::strap(&mut self.form, part, limb, gauge),
                Shape::Plate | Shape::Sweep => lay::solids(&mut self.form, part, limb, gauge),
                Shape::Skin => vec![self.second_skin(part, limb, &mut holds)],
                Shape::Swell => {
                    self.swell(part, limb);
                    continue;
                }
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
            Held::Flap | Held::Cape => 1000.0,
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
            // A stride takes most of a leg out from under any hem.
            (Place::Trunk, Place::Legs) if point.y > chart.distance(1.75) => Some(margin_m.max(80.0 * mm)),
            (Place::Legs, Place::Trunk) if is_skin && (point.x - middle_x) * limb.side.sign() > -mm => Some(margin_m),
            (Place::Legs, Place::Feet) | (Place::Feet, Place::Legs) if is_skin && other.side == limb.side => {
                Some(margin_m)
            }
            _ => None,
        };
        let hides =
            |other, point, is_skin| margin_for(other, point, is_skin).is_some_and(|margin_m| is_under(point, margin_m));
        let is_newly_hidden = |(vertex, other): &&(usize, Limb)| {
            !self.covered[*vertex] && hides(*other, form.measured.positions[*vertex], true)
        };
        let hidden: Vec<_> = self.skin.par_iter().with_min_len(1024).filter(is_newly_hidden).collect();
        hidden.into_iter().for_each(|(vertex, _)| self.covered[*vertex] = true);
        self.worn[..earlier].par_iter_mut().for_each(|worn| {
            for (covered, point) in worn.covered.iter_mut().zip(&worn.patch.mesh.positions) {
                *covered = *covered || hides(worn.limb, *point, false);
            }
        });
    }
}
