//! The job of `tronie export`: a character, as a file that a game reads.

use std::path::{Path, PathBuf};

use serde::Serialize;
use tronie_figure::{Engine, ExportOptions, Exported, ModelFormat};
use tronie_look::Look;
use tronie_motion::Travel;
use tronie_puppet::rig::Rig;
use tronie_report::{Problem, Result};

use crate::character::{Built, Opener};
use crate::input::has_extension;
use crate::output::{Draft, Target};
use crate::problems::Problems;
use crate::source::is_character_file;
use crate::{Character, Kind, Spine, code};

/// One character, and how to export it.
///
/// ```no_run
/// let report = tronie::Export { character: "woman".into(), ..Default::default() }.write("woman.vrm")?;
/// assert!(report.expressions.iter().any(|name| name == "happy"));
/// # Ok::<(), tronie::Refusal>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Export {
    /// A character file, a model or a stock name.
    pub character: PathBuf,
    /// A puppet is written as a folder for Spine, and not as one file.
    pub spine: Option<Spine>,
    /// The character is written as a folder with what this engine needs to draw it.
    pub engine: Option<Engine>,
    /// The look in which that engine draws a figure. None is the painted one.
    pub look: Option<Look>,
    /// The clips in a figure's GLB, by name or file. None is all that it has a name for.
    pub clips: Option<Vec<String>>,
    /// Whether those go over the ground. The model's own always do as they did.
    pub travel: Travel,
    /// The pose of a figure in layers: a clip's name or file, and a time in seconds. None is its stance.
    pub moment: Option<(String, f32)>,
    /// WebP and KTX2 textures become PNGs, which are larger but which every engine reads.
    pub png_textures: bool,
    /// A figure's meshes are written in small whole numbers, which not every engine reads. None is for a VRM whose base was.
    pub quantize: Option<bool>,
    /// Folders outside its own from which a model may read.
    pub allowed_folders: Vec<PathBuf>,
}

/// The kinds of file that are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ExportFormat {
    /// VRM 1.0.
    Vrm,
    /// Binary glTF 2.0.
    Glb,
    /// A folder with Spine's JSON and atlas.
    Spine,
    /// A figure in layers, with its painting, depths and joints beside it.
    Psd,
    /// A folder with a model or a baked eye, the module that draws it, and an example page.
    Web,
    /// A folder with a GLB, and for a figure Godot's shaders and scripts; or an eye's shaders.
    Godot,
}

/// What [`Export::write`] wrote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ExportReport {
    /// The file or the folder.
    pub output: String,
    /// Any files that were written beside it.
    pub beside: Vec<String>,
    /// Its kind.
    pub format: ExportFormat,
    /// The character's name.
    pub character: String,
    /// The file's size.
    pub bytes: usize,
    /// Of a figure. Each has one material, and is one call to draw.
    pub primitives: usize,
    /// In all of them.
    pub triangles: usize,
    /// The names of the morph targets.
    pub morph_targets: Vec<String>,
    /// The names of a VRM's expressions, or of the animations that hold a puppet's.
    pub expressions: Vec<String>,
    /// The names of the clips.
    pub clips: Vec<String>,
    /// What the licence does not allow, and anything else that the user should know.
    pub warnings: Vec<Problem>,
}

impl ExportReport {
    /// One with nothing counted in it.
    pub(crate) fn bare(character: &Character, format: ExportFormat, path: &Path) -> Self {
        Self {
            output: path.display().to_string(),
            beside: Vec::new(),
            format,
            character: character.name().to_owned(),
            bytes: 0,
            primitives: 0,
            triangles: 0,
            morph_targets: Vec::new(),
            expressions: Vec::new(),
            clips: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

impl ExportFormat {
    /// Each with the ending of its files' names.
    const ENDINGS: &[(Self, &str)] = &[(Self::Vrm, "vrm"), (Self::Glb, "glb"), (Self::Psd, "psd")];

    fn of(path: &Path) -> Result<Self> {
        let found = Self::ENDINGS.iter().find(|(_, ending)| has_extension(path, &[ending]));
        found.map(|(format, _)| *format).ok_or_else(|| {
            let endings: Vec<_> = Self::ENDINGS.iter().map(|(_, ending)| format!(".{ending}")).collect();
            let required = format!("a name that ends in {}", endings.join(" or "));
            let fix = format!("write to {}", path.with_extension("glb").display());
            Problem::new(code::USAGE, path.display(), "a name that tells no format", required, fix).into()
        })
    }
}

impl Export {
    /// Writes the character to `path`, in the format that the name's ending tells.
    ///
    /// # Errors
    /// Every problem with the character and the output. Nothing is written then.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<ExportReport> {
        self.write_from(path.as_ref(), &|name| Character::open_allowing(name, &self.allowed_folders))
    }

    /// The same, of a character that `open` may have loaded already.
    pub(crate) fn write_from(&self, path: &Path, open: Opener) -> Result<ExportReport> {
        let mut problems = Problems::default();
        let character = problems.keep(open(&self.character));
        let is_figure = character.as_ref().is_none_or(|character| character.kind() == Kind::Figure);
        let has_clips = is_figure && (self.engine.is_some() || has_extension(path, &["glb"]));
        if (self.clips.is_some() || self.travel != Travel::InPlace) && !has_clips {
            let (found, required) =
                ("a choice of clips or of root motion", "a figure that is written as .glb, or with --to web or godot");
            problems.add([Problem::new(
                code::USAGE,
                path.display(),
                found,
                required,
                "leave out --clips and --root-motion",
            )]);
        }
        if self.moment.is_some() && !(is_figure && has_extension(path, &["psd"])) {
            let (found, required) = ("a moment of a clip", "a figure that is written as .psd");
            problems.add([Problem::new(code::USAGE, path.display(), found, required, "leave out --clip and --time")]);
        }
        if self.look.is_some() && !(is_figure && self.engine.is_some()) {
            let (found, required) = ("a choice of look", "a figure that is written with --to web or godot");
            problems.add([Problem::new(code::USAGE, path.display(), found, required, "leave out --look")]);
        }
        if let Some(engine) = self.engine {
            return self.write_for_engine(&problems.or(character)?, engine, path);
        }
        if let Some(spine) = self.spine {
            return self.write_puppet(&problems.or(character)?, Some(spine), path);
        }
        let (format, target) = (problems.keep(ExportFormat::of(path)), problems.keep(Target::new(path)));
        let ((character, format), target) = problems.or(character.zip(format).zip(target))?;
        match &character.built {
            Built::Figure(_) if format == ExportFormat::Psd => self.write_layers(&character, &target),
            Built::Figure(_) => self.write_figure(&character, format, &target),
            Built::Eye(_) | Built::Scene(_) => Err(character.is_not(crate::Kind::Figure)),
            Built::Puppet(_) if format == ExportFormat::Glb => self.write_puppet(&character, None, path),
            Built::Puppet(_) => {
                let fix = format!("write to {}, or use --to spine", path.with_extension("glb").display());
                Err(Problem::new(code::USAGE, path.display(), "a puppet", "a figure, for this format", fix).into())
            }
        }
    }

    fn write_puppet(&self, character: &Character, spine: Option<Spine>, path: &Path) -> Result<ExportReport> {
        let place = self.character.display();
        let rig = match &character.built {
            Built::Scene(scene) => scene.rig(),
            _ => character.puppet()?.rig_for_export(),
        };
        let rig = rig.map_err(|refusal| refusal.within(&place))?;
        let (format, bytes, warnings) = match spine {
            Some(spine) => {
                let written = spine.write(&rig, path, character.files())?;
                let sizes = written.iter().filter_map(|file| file.metadata().ok()).map(|found| found.len() as usize);
                (ExportFormat::Spine, sizes.sum(), Vec::new())
            }
            None => {
                let (bytes, warnings) = rig.to_glb(character.name(), character.puppet()?.pixel_m())?;
                Draft::publish_all(vec![Target::new(path)?.draft(&bytes)?], character.files())?;
                (ExportFormat::Glb, bytes.len(), warnings)
            }
        };
        Ok(ExportReport { bytes, ..self.puppet_report(character, &rig, format, path, warnings) })
    }

    pub(crate) fn puppet_report(
        &self,
        character: &Character,
        rig: &Rig,
        format: ExportFormat,
        path: &Path,
        warnings: Vec<Problem>,
    ) -> ExportReport {
        let own = character.puppet().map_or(rig.animations.len(), |puppet| puppet.rig().animations.len());
        let (clips, expressions) = rig.animations.split_at(own);
        let [clips, expressions] = [clips, expressions].map(|all| all.iter().map(|each| each.name.clone()).collect());
        ExportReport {
            triangles: rig.attachments().map(|attachment| attachment.triangles.len()).sum(),
            expressions,
            clips,
            warnings: warnings.into_iter().map(|warning| warning.within(self.character.display())).collect(),
            ..ExportReport::bare(character, format, path)
        }
    }

    fn write_layers(&self, character: &Character, target: &Target) -> Result<ExportReport> {
        let (bytes, beside) = crate::layered::write_psd(character, self.moment.as_ref(), target)?;
        Ok(ExportReport {
            beside: beside.iter().map(|path| path.display().to_string()).collect(),
            bytes,
            ..ExportReport::bare(character, ExportFormat::Psd, &target.named)
        })
    }

    fn write_figure(&self, character: &Character, format: ExportFormat, target: &Target) -> Result<ExportReport> {
        let model_format = match format {
            ExportFormat::Vrm => ModelFormat::Vrm,
            _ => ModelFormat::Glb,
        };
        let options = ExportOptions {
            format: model_format,
            name: character.name().to_owned(),
            png_textures: self.png_textures,
            quantize: self.quantize,
            clips: self.clips.clone(),
            travel: self.travel,
            keep_thumbnail: !is_character_file(&self.character),
        };
        let place = self.character.display();
        let exported = character.figure()?.export(&options).map_err(|refusal| refusal.within(&place))?;
        Draft::publish_all(vec![target.draft(&exported.bytes)?], &[character.files(), &exported.files].concat())?;
        Ok(self.figure_report(character, format, &target.named, exported))
    }

    pub(crate) fn figure_report(
        &self,
        character: &Character,
        format: ExportFormat,
        path: &Path,
        exported: Exported,
    ) -> ExportReport {
        ExportReport {
            output: path.display().to_string(),
            beside: Vec::new(),
            format,
            character: character.name().to_owned(),
            bytes: exported.bytes.len(),
            primitives: exported.primitives,
            triangles: exported.triangles,
            morph_targets: exported.morph_targets,
            expressions: exported.expressions,
            clips: exported.clips,
            warnings: exported.warnings.into_iter().map(|warning| warning.within(self.character.display())).collect(),
        }
    }
}
