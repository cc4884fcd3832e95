//! The job of `tronie rig`: from layers to a folder that holds a puppet whole.

mod document;
mod merge;
mod sources;

use std::path::{Path, PathBuf};

use serde::Serialize;
use tronie_figure::Shot;
use tronie_motion::face::Controls;
use tronie_puppet::{Overlay, Puppet, PuppetDetails, Study};
use tronie_report::{Check, Problem, Refusal, Result, Status};

use self::document::CharacterText;
use crate::input::read_text;
use crate::output::{Draft, Target};
use crate::png_file::draft_picture;
use crate::puppet::{CHARACTER_FILE, PuppetMakings, PuppetPlaying, STOCK_PUPPET, is_stock_puppet};
use crate::source::Makings;
use crate::{code, file};

/// The last proposal, against which a user's edits are told.
const PROPOSAL_FILE: &str = "proposed.toml";
const BONES_PICTURE: &str = "bones.png";

/// Layers to rig, and what goes with them.
///
/// ```no_run
/// let job = tronie::Rigging { layers: "layers.psd".into(), painting: Some("painting.png".into()), ..Default::default() };
/// let report = job.write("hero")?;
/// assert!(report.ok());
/// let hero = tronie::Character::open(report.output)?;
/// # Ok::<(), tronie::Refusal>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rigging {
    /// A PSD or PSB file, or a folder of layers.
    pub layers: PathBuf,
    /// The picture that the layers were made from.
    pub painting: Option<PathBuf>,
    /// The layers of a second run, on a crop of the head.
    pub head: Option<PathBuf>,
    /// Joints in the painting, as OpenPose JSON.
    pub keypoints: Option<PathBuf>,
    /// Which of several people in the keypoints it is, from 1.
    pub person: Option<usize>,
}

/// What [`Rigging::write`] wrote, and how the puppet measures.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RigReport {
    /// The character file.
    pub output: String,
    /// A picture of its bones.
    pub picture: String,
    /// Its parts, bones and clips.
    #[serde(flatten)]
    pub puppet: PuppetDetails,
    /// Every check.
    pub checks: Vec<Check>,
    /// What was guessed, what could not be rigged, and what is likely to move badly.
    pub warnings: Vec<Problem>,
}

impl RigReport {
    /// No check failed.
    pub fn ok(&self) -> bool {
        self.checks.iter().all(|check| check.status != Status::Fail)
    }
}

/// What a puppet's file says, given its text.
fn makings_of(path: &Path, text: &str) -> Result<PuppetMakings> {
    match file::read_as(path, Some(text))?.0 {
        Makings::Puppet(makings) => Ok(*makings),
        _ => {
            let (found, required) = ("the file of another kind of character", "a puppet's file, or none");
            Err(Problem::new(code::OVERWRITES_INPUT, path.display(), found, required, "write to another folder").into())
        }
    }
}

impl Rigging {
    /// Proposes a rig, checks it, and writes `character.toml` into `folder` with copies of the inputs.
    ///
    /// If that file is there, each value that is still as it was proposed is brought up to date. Everything else in it
    /// is kept as it is written.
    ///
    /// # Errors
    /// Every problem with the inputs and with that file. Nothing is written then. A check that fails is not an error.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<RigReport> {
        let folder = folder.as_ref();
        let [path, proposal_path] = [CHARACTER_FILE, PROPOSAL_FILE].map(|name| folder.join(name));
        let [target, proposal_target] = [Target::new(&path)?, Target::new(&proposal_path)?];
        let picture_target = Target::new(&folder.join(BONES_PICTURE))?;
        let read = |path: &Path| path.exists().then(|| read_text(path, code::CHARACTER_SYNTAX)).transpose();
        let (written, proposed) = (read(&path)?, read(&proposal_path)?);
        let earlier = written.as_ref().map(|text| makings_of(&path, text)).transpose()?.unwrap_or_default();

        let makings = PuppetMakings {
            layers: self.layers.clone(),
            painting: self.painting.clone().or(earlier.painting),
            head: self.head.clone().or(earlier.head),
            keypoints: self.keypoints.clone().or(earlier.keypoints),
            person: self.person.or(earlier.person),
            ..earlier
        };
        let (assembly, keypoints) = makings.read()?;
        let inputs: Vec<_> = makings.files().chain(assembly.files.iter().cloned()).collect();
        let study = Study::new(assembly, &keypoints, &makings.spec.cloth);
        let mut proposal = document::proposal(&study.proposal());

        let mut text = CharacterText::new(written.as_deref());
        let mut drafts = Vec::new();
        let given =
            [("layers", Some(&self.layers)), ("painting", self.painting.as_ref()), ("head", self.head.as_ref())];
        for (key, source) in given.into_iter().chain([("keypoints", self.keypoints.as_ref())]) {
            if key == "layers" && is_stock_puppet(&self.layers) {
                text.set(key, STOCK_PUPPET.into());
            } else if let Some(source) = source {
                text.set(key, sources::keep(key, source, &inputs, folder, &mut drafts)?.into());
            }
        }
        self.person.into_iter().for_each(|person| text.set("person", (person as i64).into()));
        let merged = |proposal: &_| text.clone().merged(proposed.as_deref().filter(|_| written.is_some()), proposal);

        // How far the head can turn is measured on the puppet, so it is proposed last.
        let within = |refusal: Refusal| refusal.within(path.display());
        let mut puppet = Puppet::of(study, &makings_of(&path, &merged(&proposal))?.spec).map_err(within)?;
        puppet.proposed_turn_deg().into_iter().for_each(|limits| document::propose_turn(&mut proposal, limits));
        let text = merged(&proposal);
        let spec = makings_of(&path, &text)?.spec;
        let given = [spec.turn.yaw.map(|yaw| yaw.0), spec.turn.pitch.map(|pitch| pitch.0)];
        if given.iter().zip(puppet.turn_limits_deg()).any(|(given, own)| given.is_some_and(|given| given != own)) {
            puppet = puppet.rebuilt(&spec).map_err(within)?;
        }
        let bones = || PuppetPlaying::at_rest(&puppet, &[Overlay::Bones]).draw(Controls::default(), &Shot::default());
        let (checks, picture) = rayon::join(|| puppet.check(), || draft_picture(&picture_target, &bones()));
        drafts.extend([picture?, proposal_target.draft(document::record(&proposal).as_bytes())?]);
        drafts.extend((written.as_ref() != Some(&text)).then(|| target.draft(text.as_bytes())).transpose()?);
        Draft::publish_all(drafts, &inputs)?;
        Ok(RigReport {
            output: path.display().to_string(),
            picture: picture_target.named.display().to_string(),
            puppet: puppet.details(),
            checks: checks.into_iter().map(|check| check.within(path.display())).collect(),
            warnings: puppet.warnings().to_vec(),
        })
    }
}
