//! A figure as a VRM or a GLB, with all that Tronie adds baked into plain meshes, morph targets and materials.
//!
//! Each surface and each overlay becomes a layer: one primitive with one material. Nothing of the model is lost, so
//! [`restore`] can take the additions off again when Tronie reads its own export.

mod assemble;
mod brows;
mod clips;
mod coats;
mod dye;
mod front;
mod layers;
mod live;
mod matcaps;
mod materials;
mod normals;
mod notices;
mod overlays;
mod probe;
mod rig;
mod sampling;
mod shadows;
mod targets;
mod unfold;
mod veil;

use std::path::PathBuf;

use glam::{Vec2, Vec3};
use rayon::prelude::*;
use tronie_formats::{Model, png_bytes, write_glb, write_vrm_with_clips};
use tronie_look::{Class, Look, Renderer};
use tronie_motion::Travel;
use tronie_report::{Problem, Refusal, Result};

use self::clips::Clips;
pub use self::coats::{LiveCoat, LiveMap, LiveSlot};
use self::front::FrontView;
pub use self::live::{Engine, LiveLook, LiveSurface};
use self::rig::Rig;
use self::targets::Repertoire;
use crate::base::Base;
use crate::paint::paint_of;
use crate::{Expression, Figure, Frame, Shot, marks};

/// The side of a portrait that is drawn for a VRM.
const THUMBNAIL_PX: u32 = 256;

/// The files that a figure is exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelFormat {
    /// VRM 1.0: toon materials, expressions and springs, in a T-pose.
    Vrm,
    /// Binary glTF 2.0: lit materials, morph targets and clips.
    Glb,
}

/// How a figure is exported.
#[derive(Clone, Debug)]
pub struct ExportOptions {
    /// The kind of file.
    pub format: ModelFormat,
    /// The name for a model whose file gives it none.
    pub name: String,
    /// WebP and KTX2 textures become PNGs, which are larger but need no extension.
    pub png_textures: bool,
    /// Meshes are written in small whole numbers, under `KHR_mesh_quantization`. None is for a VRM whose base was.
    pub quantize: Option<bool>,
    /// The figure still looks as the author's thumbnail shows it, so none need be drawn.
    pub keep_thumbnail: bool,
    /// A GLB's clips, as [`Figure::perform`] takes them. None is all that the figure has a name for.
    pub clips: Option<Vec<String>>,
    /// Whether they go over the ground. The model's own always do as they did.
    pub travel: Travel,
}

impl ExportOptions {
    /// The usual options for a kind of file.
    pub fn new(format: ModelFormat, name: &str) -> Self {
        Self {
            format,
            name: name.to_owned(),
            png_textures: false,
            quantize: None,
            keep_thumbnail: false,
            clips: None,
            travel: Travel::InPlace,
        }
    }
}

/// An exported figure.
#[derive(Clone, Debug)]
pub struct Exported {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// Primitives, each with a material of its own.
    pub primitives: usize,
    /// In all of them.
    pub triangles: usize,
    /// The names of the morph targets.
    pub morph_targets: Vec<String>,
    /// The names of a VRM's expressions.
    pub expressions: Vec<String>,
    /// The names of a GLB's clips.
    pub clips: Vec<String>,
    /// The files that those were read from.
    pub files: Vec<PathBuf>,
    /// What the licence does not allow, what an engine may not read, and the terms that the model cannot act.
    pub warnings: Vec<Problem>,
}

/// What every part of one export is made from.
struct Job<'a> {
    figure: &'a Figure,
    format: ModelFormat,
    /// The engine that draws it from printed shaders, if one will, and in which look.
    engine: Option<Engine>,
    look: Look,
    rig: Rig<'a>,
    repertoire: Repertoire,
    /// For each of the figure's vertices.
    normals: Vec<Vec3>,
    marks: Vec<Vec2>,
    view: Option<FrontView>,
}

impl Figure {
    /// The figure as the bytes of a file.
    ///
    /// # Errors
    /// If a VRM is asked of a model that is not humanoid, a texture or clip cannot be read, or nothing is shown.
    pub fn export(&self, options: &ExportOptions) -> Result<Exported> {
        self.export_for(options, None, Look::Painted).map(|(exported, _)| exported)
    }

    fn export_for(&self, options: &ExportOptions, engine: Option<Engine>, look: Look) -> Result<(Exported, LiveLook)> {
        let is_vrm = options.format == ModelFormat::Vrm;
        let keeps_thumbnail =
            options.keep_thumbnail && self.base.avatar.as_ref().is_some_and(|avatar| avatar.portrait().is_some());
        let thumbnail = || (is_vrm && !keeps_thumbnail).then(|| self.portrait()).transpose();
        let layers = || {
            let job = Job::new(self, options.format, engine, look)?;
            let layers = job.groups().into_par_iter().with_max_len(1).map(|group| job.surface_layer(&group));
            Refusal::gather(layers.collect::<Vec<_>>()).map(|layers| (job, layers))
        };
        let (layers, thumbnail) = rayon::join(layers, thumbnail);
        let (job, mut layers) = layers?;
        if layers.is_empty() {
            let (found, fix) = ("every surface is hidden", "show one under [surfaces]");
            return Err(Problem::new(crate::code::MODEL_EMPTY, "", found, "a surface to export", fix).into());
        }
        layers.extend(job.overlays(&layers));
        let mut look = job.live_look(&mut layers)?;
        if options.png_textures {
            layers::decode_unusual_textures(&mut layers)?;
        }
        let (mut model, places) = job.assemble(layers, &options.name);
        let (mut carried, mut clips) = (job.carried(&model), Clips::default());
        let avatar = model.avatar.as_mut().expect("an export has an avatar");
        let (licence, mut expressions) = (avatar.licence(), Vec::new());
        if is_vrm {
            expressions = avatar.expressions.iter().map(|expression| expression.name.clone()).collect();
            avatar.thumbnail = thumbnail?.or(avatar.thumbnail.take());
            for (node, rotation) in job.rig.t_pose() {
                let node = &mut model.nodes[node];
                carried.bound_at.insert(node.name.clone(), std::mem::replace(&mut node.rotation, rotation).into());
            }
        }
        if !is_vrm || engine.is_some() {
            clips = job.clips(options, &places, &model.nodes)?;
            carried.clips = std::mem::take(&mut clips.notes);
            look.figure["loops"] =
                carried.clips.iter().filter(|(_, note)| note.loops).map(|(name, _)| name.as_str()).collect();
        }
        // Godot and Unity cannot read quantised meshes, and a GLB is for any engine.
        model.quantized = options.quantize.unwrap_or(is_vrm && self.origin.quantized);
        model.extras = carried.into_extras(self.palette.colors());
        if engine == Some(Engine::Web) {
            live::fit_for_web(&mut model, &mut clips.animations, &look, options.format);
        }
        model.copyright = if self.origin.copyright.is_empty() && licence.is_stated() {
            licence.credit()
        } else {
            self.origin.copyright.clone()
        };

        let warnings = notices::of_licence(&licence).into_iter().chain(notices::of_textures(&mut model));
        let warnings = warnings.chain((model.quantized && options.quantize.is_none()).then(notices::of_quantizing));
        let targets = job.repertoire.targets.iter().zip(&places).filter(|(_, places)| !places.is_empty());
        let write = if is_vrm { write_vrm_with_clips } else { write_glb };
        let exported = Exported {
            bytes: write(&model, &clips.animations)?,
            primitives: model.materials.len(),
            triangles: triangles(&model),
            morph_targets: targets.map(|(target, _)| target.name.clone()).collect(),
            expressions,
            clips: clips.animations.into_iter().map(|clip| clip.name).collect(),
            files: clips.files,
            warnings: warnings.chain(job.repertoire.missing).chain(clips.warnings).collect(),
        };
        Ok((exported, look))
    }

    /// A PNG of the figure as it now is.
    fn portrait(&self) -> Result<Vec<u8>> {
        let shot = Shot { frame: Frame::Bust, width: THUMBNAIL_PX, height: THUMBNAIL_PX, ..Shot::default() };
        Ok(png_bytes(&crate::draw(&mut Renderer::fresh(), &[(self, &Expression::default())], &shot)?))
    }
}

/// MToon's shade is chosen from each surface's colours. Read as they are met, textures would be decoded one at a time,
/// with other threads waiting. A broken one is reported when it is read.
fn decode_paints(base: &Base) {
    let surfaces = base.surfaces_of(|class| !class.is_of_face() && class != Class::Hull);
    let maps = surfaces.filter_map(|surface| paint_of(&base.materials[surface.material], surface.color_source).1);
    let mut textures: Vec<_> = maps.map(|map| &map.texture).collect();
    textures.sort_by_key(|texture| (std::cmp::Reverse(texture.size()), texture.name()));
    textures.dedup();
    textures.iter().par_bridge().for_each(|texture| drop(texture.picture()));
}

fn triangles(model: &Model) -> usize {
    model.meshes.iter().flat_map(|mesh| &mesh.primitives).map(|primitive| primitive.triangles.len()).sum()
}

impl<'a> Job<'a> {
    fn new(figure: &'a Figure, format: ModelFormat, engine: Option<Engine>, look: Look) -> Result<Self> {
        let (base, head) = (&figure.base, figure.head.as_ref());
        let shading = || {
            if format == ModelFormat::Vrm {
                decode_paints(base);
            }
            let normals = match head.filter(|_| look == Look::Painted) {
                Some(head) if engine.is_some() => crate::proxy::normals(base, head),
                Some(head) => normals::of(base, head, format),
                None => base.vertices.normals.clone(),
            };
            (normals, marks::marks(base, head, &figure.face), head.map(|head| FrontView::new(base, head)).transpose())
        };
        let (repertoire, (normals, marks, view)) =
            rayon::join(|| Repertoire::new(figure, engine == Some(Engine::Web) && look == Look::Painted), shading);
        Ok(Self {
            figure,
            format,
            engine,
            look,
            rig: Rig::new(base)?,
            repertoire: repertoire?,
            normals,
            marks,
            view: view?,
        })
    }
}
