//! The job of `tronie dataset`: labelled pictures of eyes, in the form that loaders of UnityEyes read.
//!
//! A sample is four files, and its JSON is the last to get its name. So a sample with all four is whole, and a run
//! that is stopped goes on from where it was.

mod files;
mod labels;

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::Serialize;
use tronie_eye::{Eye, Frame, Pose, Sampler, View};
use tronie_look::Device;
use tronie_report::{Problem, Result};

use self::files::SampleFiles;
use crate::gpu::eye_runner;
use crate::limits::{self, outside, oversized};
use crate::output::{Draft, Target};
use crate::problems::Problems;
use crate::{Character, code};

/// The settings of the samples in a folder. It is not JSON, since loaders take every JSON file there for a sample.
const SETTINGS_FILE: &str = "dataset.toml";
/// Samples in hand for each thread. Memory depends on this, and not on the count.
const SAMPLES_PER_THREAD: usize = 10;
/// Samples that a thread hands to a GPU before it waits for any.
const GPU_BATCH: usize = 5;

/// The job of `tronie dataset`.
#[derive(Clone, Debug)]
pub struct Dataset {
    /// An eye whose person every sample shows. None is varied people.
    pub character: Option<PathBuf>,
    /// Samples in the whole set. They are numbered from 1.
    pub count: u64,
    /// Which part of the set to write, from 0, and of how many.
    pub shard: [u64; 2],
    /// What the samples are like.
    pub sampler: Sampler,
    /// What they are drawn on.
    pub device: Device,
}

/// What [`Dataset::write`] wrote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DatasetReport {
    /// The folder.
    pub output: String,
    /// The number of the shard's first sample.
    pub first: u64,
    /// The number of its last, which is less if it has none.
    pub last: u64,
    /// Samples that this run drew.
    pub written: u64,
    /// Samples that were there already.
    pub kept: u64,
    /// The `#rrggbb` of each class in the masks.
    pub classes: std::collections::BTreeMap<&'static str, String>,
    /// The adapter, if they were drawn on a GPU.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gpu: Option<String>,
}

fn settings_text(sampler: &Sampler) -> String {
    // TOML's whole numbers stop short of the largest seeds, so the seed is text.
    let mut table = toml::Table::try_from(Sampler { seed: 0, ..sampler.clone() }).expect("settings are plain data");
    table.insert("seed".into(), sampler.seed.to_string().into());
    table.insert("tronie".into(), env!("CARGO_PKG_VERSION").into());
    let classes = crate::eye::class_legend().into_iter().map(|(name, color)| (name.to_owned(), color.into()));
    table.insert("classes".into(), toml::Table::from_iter(classes).into());
    table.to_string()
}

/// Makes a folder this set's, unless it holds another.
fn claim(folder: &Path, sampler: &Sampler, inputs: &[PathBuf]) -> Result<()> {
    let (path, text) = (folder.join(SETTINGS_FILE), settings_text(sampler));
    let refuse = |found: String| {
        let (required, fix) = ("an empty folder, or one begun with the same settings", "write to another folder");
        Err(Problem::new(code::DATASET_MIXED, folder.display(), found, required, fix).into())
    };
    let (has_samples, target) = (files::any_sample_in(folder), Target::new(&path)?);
    match fs::read_to_string(&path) {
        Ok(earlier) if earlier.lines().eq(text.lines()) => Ok(()),
        Ok(earlier) => {
            let differing = earlier.lines().find(|line| !text.lines().any(|own| own == *line));
            refuse(format!("a set made with other settings: {}", differing.unwrap_or("fewer of them")))
        }
        Err(_) if has_samples => refuse(format!("numbered files, and no {SETTINGS_FILE}")),
        Err(_) => Draft::publish_all(vec![target.draft(text.as_bytes())?], inputs),
    }
}

impl Dataset {
    /// A whole set of varied people.
    pub fn new(count: u64) -> Self {
        Self { character: None, count, shard: [0, 1], sampler: Sampler::default(), device: Device::default() }
    }

    fn setting_problems(&self) -> impl Iterator<Item = Problem> {
        let (Sampler { size: [width, height], gaze_deg, head_deg, .. }, [shard, shards]) =
            (self.sampler.clone(), self.shard);
        let angles = [("gaze range", gaze_deg), ("head range", head_deg)].into_iter();
        let problems = [
            outside("count", self.count, limits::DATASET_COUNT),
            outside("shards", shards, limits::DATASET_COUNT),
            outside("shard", shard, 0..=shards.max(1) - 1),
            outside("per person", self.sampler.per_person, limits::DATASET_COUNT),
            outside("width", width, limits::SAMPLE_SIDE),
            outside("height", height, limits::SAMPLE_SIDE),
            oversized("size", width.into(), height.into(), limits::SAMPLE_PIXELS, "make it smaller"),
            self.sampler.pixels_per_mm.and_then(|scale| outside("scale", scale, limits::EYE_PIXELS_PER_MM)),
        ];
        let angles = angles.flat_map(|(name, both)| both.map(|deg| outside(name, deg, limits::SAMPLE_RANGE_DEG)));
        problems.into_iter().chain(angles).flatten()
    }

    fn numbers(&self) -> RangeInclusive<u64> {
        let [shard, shards] = self.shard;
        self.count * shard / shards + 1..=self.count * (shard + 1) / shards
    }

    /// Writes the shard's samples that the folder lacks. The bytes are the same at any number of threads.
    ///
    /// # Errors
    /// Every problem with the settings, the character and the folder, before anything is written; or a file that
    /// cannot be written, after which the samples before it are whole.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<DatasetReport> {
        self.write_with_progress(folder, &|_, _| {})
    }

    /// Like [`Dataset::write`], and tells `progress` how many samples are done and how many there are.
    ///
    /// # Errors
    /// As [`Dataset::write`].
    pub fn write_with_progress(
        &self,
        folder: impl AsRef<Path>,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<DatasetReport> {
        let (folder, mut problems) = (folder.as_ref(), Problems::default());
        problems.add(self.setting_problems());
        let character = self.character.as_ref().and_then(|name| problems.keep(Character::open(name)));
        let person = character.as_ref().and_then(|character| problems.keep(character.eye())).map(|eye| *eye.identity());
        problems.keep(Target::new(&folder.join(SETTINGS_FILE)));
        problems.or(Some(()))?;
        let sampler = Sampler { person: person.or(self.sampler.person), ..self.sampler.clone() };
        claim(folder, &sampler, character.as_ref().map_or(&[], Character::files))?;
        files::make_folders(folder)?;

        let (mut numbers, done, mut written) = (self.numbers(), AtomicUsize::new(0), 0);
        let (first, last) = (*numbers.start(), *numbers.end());
        let total = last + 1 - first;
        let one_done = || progress(done.fetch_add(1, Ordering::Relaxed) + 1, total as usize);
        while !numbers.is_empty() {
            let in_hand = numbers.by_ref().take(SAMPLES_PER_THREAD * rayon::current_num_threads());
            let (kept, lacking): (Vec<_>, Vec<_>) =
                in_hand.partition(|number| SampleFiles::new(folder, *number).are_there());
            kept.iter().for_each(|_| one_done());
            written += lacking.len() as u64;
            lacking.par_chunk_by(|a, b| sampler.person(*a) == sampler.person(*b)).try_for_each(|numbers| {
                let eye = Eye::new(sampler.person(numbers[0]), sampler.spectrum);
                let write = |number: u64, (pose, view): &(Pose, View), frame: &Frame| {
                    let labels = labels::labels(number, &eye, sampler.spectrum, pose, view, frame);
                    SampleFiles::new(folder, number).write(frame, &labels).map(|()| one_done())
                };
                let gpu = eye_runner(&self.device);
                numbers.par_chunks(gpu.map_or(1, |_| GPU_BATCH)).try_for_each(|numbers| {
                    let shots: Vec<_> = numbers.iter().map(|number| sampler.sample(*number, eye.identity())).collect();
                    let on_cpu = || Ok(shots.iter().map(|(pose, view)| eye.frame(pose, view)).collect());
                    let frames = gpu.map_or_else(on_cpu, |gpu| eye.frames_on(gpu, &shots))?;
                    (numbers, &shots, &frames)
                        .into_par_iter()
                        .try_for_each(|(number, shot, frame)| write(*number, shot, frame))
                })
            })?;
        }
        Ok(DatasetReport {
            output: folder.display().to_string(),
            first,
            last,
            written,
            kept: total - written,
            classes: crate::eye::class_legend(),
            gpu: self.device.gpu_name().map(str::to_owned),
        })
    }
}
