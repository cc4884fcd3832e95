//! The clips that a figure can play, found by name and fitted to it.

mod framing;
mod library;
mod performance;
mod sighting;
mod spec;
mod stance;
mod tableau;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use glam::{Quat, Vec3};
use tronie_formats::Springs;
use tronie_look::Class;
use tronie_motion::{Body, Clip, Fitting, Flesh, Rigging, STOCK_CLIPS, Script, Side, Skeleton, Source, name_words};
use tronie_report::{Problem, Refusal, Result, nearest, plain_name};

pub use framing::Framing;
pub use performance::{Performance, draw_performances};
pub use spec::{ClipEntry, ClipSpec, Hands};
pub use stance::StanceSpec;
pub use tableau::{Actor, Sight, draw_tableau};

use self::library::{Library, not_humanoid};
use self::stance::Stance;
use crate::base::Base;
use crate::gear::Gear;
use crate::{Figure, FigureSpec, code};

/// The longest clip that is played, in seconds. Its springs are stepped from its start.
pub const MAX_CLIP_S: f32 = 1800.0;
/// The bytes of a `.clip` file.
const MAX_SCRIPT_BYTES: usize = 1 << 20;
const CLIP_FILES: &str = "a .vrma, .glb, .gltf, .bvh or .clip file";

/// What a figure keeps for its clips. Nothing is read or measured until one is asked for.
#[derive(Clone, Default)]
pub(crate) struct Repertoire {
    entries: BTreeMap<String, ClipSpec>,
    hands: Hands,
    stance: Option<Stance>,
    /// The turns of the arms that carry gear in the plain stance.
    armed: Vec<(usize, Quat)>,
    has_gear: bool,
    rigging: OnceLock<Result<Arc<Rigging>>>,
    /// The vertices that can be outermost in any pose.
    outline: OnceLock<Vec<usize>>,
    /// The files that are part of the character, of which None is the model's own.
    libraries: Arc<Mutex<Libraries>>,
}

type Libraries = HashMap<Option<PathBuf>, Result<Arc<Library>>>;

/// A clip that is fitted to a figure, with what was found on the way.
#[derive(Clone, Debug)]
pub(crate) struct Fitted {
    pub clip: Arc<Clip>,
    pub name: String,
    pub files: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
    pub face: bool,
    /// Terms of a recipe that are added to what the clip keys.
    pub held_face: Vec<(String, f32)>,
    pub look_at: Option<Vec3>,
}

/// A clip that is found, and not yet fitted.
struct Found {
    source: Source,
    duration_s: f32,
    name: String,
    files: Vec<PathBuf>,
    warnings: Vec<Problem>,
}

impl Found {
    fn new((source, duration_s): (Source, f32), name: &str) -> Self {
        Self { source, duration_s, name: name.to_owned(), files: Vec::new(), warnings: Vec::new() }
    }
}

/// The place of a name in a list: as it is typed, or else whatever its letter case and punctuation.
fn place_of<'a>(typed: &str, mut names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let plain = plain_name(typed);
    names.clone().position(|name| name == typed).or_else(|| names.position(|name| plain_name(name) == plain))
}

fn listed<'a>(names: impl Iterator<Item = &'a str> + Clone) -> String {
    let (shown, count) = (names.clone().take(64).collect::<Vec<_>>(), names.count());
    if count > shown.len() {
        format!("{} and {} more", shown.join(", "), count - shown.len())
    } else {
        shown.join(", ")
    }
}

fn unknown<'a>(typed: &str, names: impl Iterator<Item = &'a str> + Clone, otherwise: &str) -> Refusal {
    let fix = nearest(typed, names.clone()).map_or("check the name".into(), |name| format!("did you mean `{name}`?"));
    let required =
        if names.clone().next().is_some() { format!("one of {}{otherwise}", listed(names)) } else { CLIP_FILES.into() };
    Problem::new(code::CLIP_UNKNOWN, "", format!("no clip `{typed:.200}`"), required, fix).into()
}

impl Repertoire {
    pub fn new(base: &Base, spec: &FigureSpec, gear: &Gear) -> Result<Self> {
        let entries = spec.clips.iter().map(|(name, entry)| (name.clone(), entry.spec())).collect();
        Ok(Self {
            entries,
            stance: Stance::new(base, gear, spec)?,
            hands: spec.hands,
            armed: gear.stance.clone(),
            has_gear: !gear.things.is_empty() && !gear.is_the_models,
            ..Self::default()
        })
    }

    /// Whether the character file says anything of how the clip of this name is played.
    pub fn changes(&self, name: &str) -> bool {
        self.has_gear
            || self.hands != Hands::default()
            || place_of(name, self.entries.keys().map(String::as_str)).is_some()
    }

    /// With what an earlier one has measured and read, for the same base.
    pub fn knowing(self, earlier: &Self) -> Self {
        let Self { rigging, outline, libraries, .. } = earlier;
        let stance = self.stance.zip(earlier.stance.as_ref()).map(|(own, earlier)| own.framed_as(earlier));
        Self { stance, rigging: rigging.clone(), outline: outline.clone(), libraries: libraries.clone(), ..self }
    }

    /// Whether the character file has an entry for a clip.
    pub fn names(&self, clip: &str) -> bool {
        self.entries.contains_key(clip)
    }

    /// The turns of the stance in which a figure is seen square on.
    pub fn plain_stance(&self, skeleton: &Skeleton) -> Vec<(usize, Quat)> {
        let mut turns = skeleton.standing();
        for (side, hand) in Side::BOTH.into_iter().zip([self.hands.left, self.hands.right]) {
            turns.extend(
                hand.iter()
                    .flat_map(|&hand| Body::new(skeleton, &[]).map(|b| b.finger_turns(side, &hand.into())))
                    .flatten(),
            );
        }
        turns.extend(&self.armed);
        turns
    }
}

/// What is carried is no part of the body's bulk.
pub(crate) fn rigging_with(base: &Base, gear: &Gear, springs: &Springs) -> Result<Arc<Rigging>> {
    let own = gear.bearer(base).filter(|surface| !surface.hidden && surface.class != Class::Hull);
    let flesh = own.flat_map(|surface| {
        surface.vertices.clone().map(|vertex| Flesh {
            position: base.vertices.positions[vertex],
            joint: base.vertices.holder(vertex),
            solid: surface.class != Class::Hair,
        })
    });
    Rigging::new(&base.skeleton, &flesh.collect::<Vec<_>>(), springs, base.avatar.as_ref()).map(Arc::new)
}

impl Figure {
    /// The clips that it has a name for: the stock ones if it is a humanoid, its model's own, and its file's.
    pub fn clip_names(&self) -> Vec<&str> {
        let (own, entries) = (self.base.animations.names().iter(), self.repertoire.entries.keys());
        let others: Vec<&str> = own.chain(entries).map(String::as_str).collect();
        let is_humanoid = Body::new(&self.base.skeleton, &[]).is_ok();
        let stock =
            STOCK_CLIPS.into_iter().filter(|name| is_humanoid && place_of(name, others.iter().copied()).is_none());
        let mut seen = HashSet::new();
        let stance = self.has_stance().then_some(stance::NAME);
        stock.chain(others.iter().copied()).chain(stance).filter(|name| seen.insert(*name)).collect()
    }

    /// Its skeleton with all that clips need to know of it.
    ///
    /// # Errors
    /// If its springs are too many to step.
    pub fn rigging(&self) -> Result<Arc<Rigging>> {
        self.repertoire.rigging.get_or_init(|| rigging_with(&self.base, &self.gear, &self.base.springs)).clone()
    }

    /// The clip of a name, a `FILE` or a `FILE#name`. None is the stance, held.
    pub(crate) fn fit(&self, typed: Option<&str>) -> Result<Fitted> {
        let (rigging, entries) = (self.rigging()?, &self.repertoire.entries);
        let entry =
            typed.and_then(|typed| entries.iter().nth(place_of(typed.trim(), entries.keys().map(String::as_str))?));
        let is_stance = typed.is_none_or(|typed| entry.is_none() && plain_name(typed) == stance::NAME);
        if let Some(stance) = self.repertoire.stance.as_ref().filter(|_| is_stance) {
            return Ok(stance.fitted.clone());
        }
        let found = match (typed, entry) {
            (None, _) => {
                Found::new((Source::Still(self.repertoire.plain_stance(&rigging.skeleton)), 0.0), stance::NAME)
            }
            (Some(typed), None) => self.find(typed.trim(), None, false, &rigging)?,
            (_, Some((name, spec))) => {
                let found = self.find(
                    spec.file.as_deref().unwrap_or(name).trim(),
                    Some(&spec.folder),
                    spec.plant_feet == Some(true),
                    &rigging,
                );
                Found { name: name.clone(), ..found.map_err(|refusal| refusal.within(format_args!("clips.{name}")))? }
            }
        };
        let spec = entry.map(|(_, spec)| spec.clone()).unwrap_or_default();
        let Found { mut source, duration_s, name, files, warnings } = found;
        if let (Source::Script(script), true) = (&mut source, files.is_empty()) {
            let stock = plain_name(spec.file.as_deref().unwrap_or(&name));
            self.gear.adapt(Arc::make_mut(script), Some(&stock), Some(&name));
        }
        // The clips of an armed export already hold its gear.
        let is_baked = self.gear.is_the_models && files.is_empty() && !matches!(source, Source::Script(_));
        let carried = if is_baked { Vec::new() } else { self.gear.carried(typed.map(|_| name.as_str())) };
        let played_s = duration_s / spec.speed.unwrap_or(1.0);
        if played_s > MAX_CLIP_S {
            let (found, required) = (format!("a clip of {played_s} s"), format!("at most {MAX_CLIP_S} s"));
            let place = files.first().map_or(name, |file| file.display().to_string());
            return Err(Problem::new(code::TOO_LARGE, place, found, required, "cut it into shorter clips").into());
        }
        let hands = spec.hands.over(self.repertoire.hands);
        let loops = spec.loops.or(name_words(&name).iter().any(|word| word == "loop").then_some(true));
        let fitting = Fitting { loops, plant_feet: spec.plant_feet, speed: spec.speed, hands };
        let clip = Arc::new(Clip::new(rigging, source, duration_s, &fitting).carrying(carried));
        Ok(Fitted {
            clip,
            name,
            files,
            warnings,
            face: spec.face != Some(false),
            held_face: Vec::new(),
            look_at: spec.look_at.map(Vec3::from),
        })
    }

    /// Refuses a name under `[gear.clips]` that is no clip of this figure's.
    pub(crate) fn check_gear_clips(&self) -> Result<()> {
        let found = self.gear.clips().filter(|typed| plain_name(typed) != stance::NAME).map(|typed| {
            let names = self.clip_names().into_iter();
            place_of(typed, names.clone()).ok_or_else(|| unknown(typed, names, "").within("gear.clips"))
        });
        Refusal::gather(found).map(drop)
    }

    /// `folder` is that of the character file, if that is what names the clip.
    fn find(&self, typed: &str, folder: Option<&Path>, plants: bool, rigging: &Rigging) -> Result<Found> {
        let own = self.base.animations.names();
        if let Some(index) = place_of(typed, own.iter().map(String::as_str)) {
            let library = self.library(None, || Ok(Library::new(self.base.animations.read()?, true)))?;
            let index = place_of(&own[index], library.names()).ok_or_else(|| unknown(typed, library.names(), ""))?;
            return Ok(Found::new(
                library.lend(index, plants, rigging).map_err(|r| r.within(&own[index]))?,
                &own[index],
            ));
        }
        if let Some(script) = Script::stock(typed) {
            return act(script, rigging, &plain_name(typed));
        }
        // A file's own name may hold a `#`.
        let cuts = std::iter::once(typed.len()).chain(typed.match_indices('#').map(|(at, _)| at));
        let mut paths = cuts.map(|at| (folder.unwrap_or(Path::new("")).join(typed[..at].trim()), typed.get(at + 1..)));
        let Some((path, name)) = paths.clone().find(|(path, _)| path.exists()) else {
            let (path, _) = paths.next_back().expect("the whole is one of the cuts");
            if path.extension().is_none() && !typed.contains(['/', '\\']) {
                return Err(unknown(typed, self.clip_names().into_iter(), &format!(", or {CLIP_FILES}")));
            }
            return Err(Problem::new(
                code::FILE_UNREADABLE,
                path.display(),
                "no such file",
                CLIP_FILES,
                "check the path",
            )
            .into());
        };
        let mut found = self.read(&path, name.map(str::trim), folder.is_some(), rigging)?;
        found.files.insert(0, path);
        Ok(found)
    }

    fn read(&self, path: &Path, name: Option<&str>, keeps: bool, rigging: &Rigging) -> Result<Found> {
        let (stem, placed) =
            (path.file_stem().unwrap_or_default().to_string_lossy(), |r: Refusal| r.within(path.display()));
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("clip")) {
            let script = Script::parse(&tronie_formats::read_text(path, MAX_SCRIPT_BYTES).map_err(placed)?);
            return script.and_then(|script| act(script, rigging, &stem)).map_err(placed);
        }
        let read =
            || Ok(Library::new(tronie_formats::read_clips(path, self.base.animations.allowed_folders())?, false));
        let library = if keeps { self.library(Some(path), read)? } else { Arc::new(read()?) };
        let named = name.map(|name| place_of(name, library.names()).ok_or_else(|| unknown(name, library.names(), "")));
        let index = named.transpose().map_err(placed)?.unwrap_or(0);
        let (own, count) = (library.names().nth(index).unwrap_or_default(), library.names().count());
        let mut found =
            Found::new(library.lend(index, false, rigging).map_err(placed)?, if count > 1 { own } else { &stem });
        found.files = library.files().to_vec();
        if name.is_none() && count > 1 {
            let (which, fix) =
                (format!("{count} clips, of which the first is played"), format!("add #{own} or another name"));
            let required = format!("one of {}", listed(library.names()));
            found.warnings.push(Problem::new(code::CLIP_UNKNOWN, path.display(), which, required, fix));
        }
        Ok(found)
    }

    fn library(&self, path: Option<&Path>, read: impl FnOnce() -> Result<Library>) -> Result<Arc<Library>> {
        let mut libraries = self.repertoire.libraries.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        libraries.entry(path.map(Path::to_owned)).or_insert_with(|| read().map(Arc::new)).clone()
    }
}

fn act(script: Script, rigging: &Rigging, name: &str) -> Result<Found> {
    if let Err(lacking) = &rigging.body {
        let fix = "play one of the model's own clips; `tronie inspect` lists them, and its bones";
        return Err(not_humanoid("the model", lacking, fix).within(name).into());
    }
    let duration_s = script.duration_s;
    Ok(Found::new((Source::Script(Arc::new(script)), duration_s), name))
}
