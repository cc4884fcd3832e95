//! A figure, built once.

use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec3Swizzles};
use tronie_formats::Model;
use tronie_look::{Class, Style};
use tronie_motion::{Pose, Recipe};
use tronie_raster::Encoding;
use tronie_report::Result;

use crate::FigureSpec;
use crate::base::{Base, Surface};
use crate::carried::{self, Origin};
use crate::clips::Repertoire;
use crate::decals::{self, Decal};
use crate::face::Face;
use crate::head::{Bounds, Head};
use crate::looks::Palette;
use crate::paint::paint_of;
use crate::pose::{self, Meshes};
use crate::rig::Rig;

/// The height of the adult for whom distances are given, used where there is no head to go by.
const ADULT_M: f32 = 1.7;

/// A model with its surfaces classed, its face found and its colours chosen. An expression is only a pose of it.
#[derive(Clone)]
pub struct Figure {
    pub(crate) base: Base,
    pub(crate) dress: crate::dress::Dress,
    pub(crate) gear: crate::gear::Gear,
    /// Those of its own gear, and of any that its model was exported with.
    pub(crate) gear_materials: Vec<usize>,
    pub(crate) head: Option<Head>,
    pub(crate) face: Face,
    pub(crate) shaping: crate::reshape::Shaping,
    pub(crate) style: Style,
    pub(crate) palette: Palette,
    /// The character file's own recipes.
    pub(crate) recipes: Vec<(String, Recipe)>,
    pub(crate) origin: Origin,
    pub(crate) rig: Rig,
    pub(crate) decals: Vec<Decal>,
    pub(crate) repertoire: Repertoire,
    /// The skin matrices of its plain stance, in which a face, a bust and layers are drawn.
    pub(crate) stance: Vec<Affine3A>,
    /// The box round it as it stands, and its radius about the upright through the middle of that.
    pub(crate) bounds: Bounds,
    pub(crate) radius_m: f32,
    /// Each surface's triangles, counted from its own first vertex.
    pub(crate) triangles: Vec<Arc<[[u32; 3]]>>,
    /// With the model's own normals, and with the painted look's.
    pub(crate) meshes: [OnceLock<Meshes>; 2],
}

impl Figure {
    /// Builds a figure.
    ///
    /// # Errors
    /// If the model has nothing to draw or a broken texture, or `spec` has a bad recipe, names no surface or
    /// reshapes what the model lacks.
    pub fn new(mut model: Model, spec: &FigureSpec) -> Result<Self> {
        let (ref spec, origin) = carried::restore(&mut model, spec);
        let recipes = tronie_motion::face::parse_recipes(&spec.expressions)?;
        let mut base = Base::new(model, &Default::default())?;
        let of_worn = base.override_known(&spec.surfaces)?;
        let shaping = crate::reshape::apply(&mut base, &spec.body, &spec.face)?;
        let dress = crate::dress::apply(&mut base, spec)?;
        let gear = crate::gear::apply(&mut base, spec, &dress.outfit, &origin.gear)?;
        base.override_surfaces(&of_worn)?;
        let head = Head::find(&base);
        head.iter().for_each(|head| decode_ahead(&base, head));
        let (face, palette) = rayon::join(
            || head.as_ref().map_or_else(|| Ok(Face::default()), |head| Face::find(&base, head)),
            || Palette::new(&base, spec.colors, origin.baked),
        );
        let repertoire = Repertoire::new(&base, spec, &gear)?;
        let stance = Pose::turned(&base.skeleton, &repertoire.plain_stance(&base.skeleton)).skin_matrices().to_vec();
        let standing =
            |vertex: usize| pose::skin_matrix(&base, &stance, vertex).transform_point3(base.vertices.positions[vertex]);
        let points: Vec<_> = base.vertices_of(|_| true).map(standing).collect();
        let bounds =
            Bounds::of(points.iter().copied()).unwrap_or(Bounds { least: glam::Vec3::ZERO, most: glam::Vec3::ONE });
        let radius_m = points.iter().map(|point| (point - bounds.centre()).xz().length()).fold(0.0, f32::max);
        let local = |surface: &Surface| {
            surface
                .triangles
                .iter()
                .map(|triangle| triangle.map(|vertex| vertex - surface.vertices.start as u32))
                .collect()
        };
        let face = face?;
        let figure = Self {
            decals: head.as_ref().map_or_else(Vec::new, |head| decals::lay_out(&base, head, &face)),
            gear_materials: gear.materials(&base),
            rig: Rig::default(),
            shaping,
            triangles: base.surfaces.iter().map(local).collect(),
            face,
            palette: palette?,
            style: spec.look.clone(),
            meshes: Default::default(),
            base,
            dress,
            gear,
            head,
            recipes,
            origin,
            repertoire,
            stance,
            bounds,
            radius_m,
        };
        if let Some(recipe) = &spec.stance.expression {
            figure.expression(recipe).map_err(|refusal| refusal.within("stance.expression"))?;
        }
        figure.check_gear_clips().map(|()| figure)
    }

    /// The model at rest, with its surface table.
    pub fn base(&self) -> &Base {
        &self.base
    }

    /// What it wears.
    pub fn outfit(&self) -> &tronie_wardrobe::Outfit {
        &self.dress.outfit
    }

    /// The files that its gear was read from.
    pub fn gear_files(&self) -> &[std::path::PathBuf] {
        &self.gear.files
    }

    /// Its size against an adult's.
    pub(crate) fn scale(&self) -> f32 {
        self.head.as_ref().map_or((self.bounds.size().max_element() / ADULT_M).max(1e-6), |head| head.scale)
    }
}

/// Starts idle threads on the textures about the neck. Every frame has them in view, they are often the largest, and
/// the rest of a build is mostly serial. A broken one is reported when it is drawn.
fn decode_ahead(base: &Base, head: &Head) {
    let chin = head.bounds.centre().with_y(head.bounds.least.y);
    let at_neck = |surface: &&Surface| {
        base.vertices.positions[surface.vertices.clone()].iter().any(|position| position.distance(chin) < head.mm(60.0))
    };
    let surfaces = base.surfaces_of(|class| matches!(class, Class::Body | Class::Cloth)).filter(at_neck);
    for map in surfaces.filter_map(|surface| paint_of(&base.materials[surface.material], surface.color_source).1) {
        // A job that no thread takes must not keep its texture alive.
        let texture = Arc::downgrade(&map.texture);
        rayon::spawn(move || texture.upgrade().iter().for_each(|texture| texture.prepare_unless_begun(Encoding::Srgb)));
    }
}
