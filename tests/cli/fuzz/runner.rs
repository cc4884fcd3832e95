//! Runs a target's cases, each from a seed of its own, and gathers the panics by their place.

use std::backtrace::Backtrace;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Once;

use cpu_time::ThreadTime;
use fastrand::Rng;
use tronie::{Problem, Result};

const THREAD: &str = "fuzz";
/// In a long run, a case that takes more CPU time than this is a finding. Inputs are tiny.
const SLOW_S: f64 = 5.0;

thread_local! {
    /// The place and the message of the last panic.
    static PANIC: Cell<(String, String)> = Cell::default();
}

/// One try: its chances, and an empty folder for its files.
pub struct Case {
    pub rng: Rng,
    folder: PathBuf,
}

impl Case {
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    /// Piles up changes, keeping each that a quick reading accepts, so that one slow use tries many. Now and then it
    /// stops at one that is refused.
    pub fn pile_up<T: Clone>(&mut self, sound: &T, change: impl Fn(&mut Self, &mut T) -> Result<()>) -> Result<()> {
        let mut kept = sound.clone();
        let (mut wanted, patience) = (*pick(&mut self.rng, &[1, 2, 4, 8]), self.rng.usize(..30));
        for tries in 0.. {
            let mut changed = kept.clone();
            match change(self, &mut changed) {
                Ok(()) if wanted == 1 => break,
                Ok(()) => (kept, wanted) = (changed, wanted - 1),
                Err(refusal) if tries >= patience => return Err(refusal),
                Err(_) => {}
            }
        }
        Ok(())
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }
}

pub fn pick<'a, T>(rng: &mut Rng, all: &'a [T]) -> &'a T {
    &all[rng.usize(..all.len())]
}

fn setting<T: FromStr>(name: &str) -> Option<T> {
    let typed = std::env::var(format!("TRONIE_FUZZ_{name}")).ok()?;
    Some(typed.parse().unwrap_or_else(|_| panic!("TRONIE_FUZZ_{name} cannot be `{typed}`")))
}

/// Notes the fuzzer's panics, and leaves those of other tests to be printed.
fn note_panics() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if std::thread::current().name() != Some(THREAD) {
            return print(panic);
        }
        // Many faults end in one line of the standard library, so the place has our own callers too.
        let trace = Backtrace::force_capture().to_string();
        let callers = trace.lines().filter_map(|line| Some(line.split_once(": ")?.1));
        let callers: Vec<_> = callers.filter(|name| name.contains("tronie")).take(2).collect();
        let place = format!("{} < {}", panic.location().unwrap(), callers.join(" < "));
        PANIC.set((place, format!("{:.400}", panic.payload_as_str().unwrap_or_default())));
    }));
}

fn is_unclear(problem: &&Problem) -> bool {
    [&problem.object, &problem.found, &problem.required, &problem.fix].iter().any(|part| part.is_empty())
}

/// Runs `cases` cases, or as many as the environment asks for, and fails if any panics. A case's files are in
/// `current` while it runs, so that an abort or a hang leaves them, and the first of each finding is kept by its seed.
pub fn fuzz(target: &str, cases: u64, run: impl Fn(&mut Case) -> Result<()> + Sync) {
    static HOOK: Once = Once::new();
    HOOK.call_once(note_panics);
    let home = setting("FOLDER").unwrap_or_else(|| PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("fuzz"));
    let (home, first, seconds) = (home.join(target), setting("SEED").unwrap_or(0), setting::<f64>("SECONDS"));
    let mut findings = BTreeMap::new();

    // With one thread, all of a case's work is timed, and its panic is noted where it is caught.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).thread_name(|_| THREAD.to_owned()).build().unwrap();
    let tally = pool.install(|| {
        let (began, mut accepted, mut refused, mut seed) = (ThreadTime::now(), 0, 0, first);
        loop {
            let (done, spent_s): (u64, _) = (seed - first, began.elapsed().as_secs_f64());
            let tally = format!("{target}: {done} cases, {accepted} accepted, {refused} refused, {spent_s:.1} s");
            if done > 0 && seconds.map_or(done == cases, |seconds| spent_s >= seconds) {
                return tally;
            }
            let mut case = Case { rng: Rng::with_seed(seed), folder: home.join("current") };
            fs::remove_dir_all(&case.folder).ok();
            fs::create_dir_all(&case.folder).unwrap();
            case.write("progress", format!("{tally}, at seed {seed}\n"));

            let outcome = panic::catch_unwind(AssertUnwindSafe(|| run(&mut case)));
            let taken_s = began.elapsed().as_secs_f64() - spent_s;
            let slow = seconds.filter(|_| taken_s > SLOW_S);
            let mut finding = slow.map(|_| (format!("slow, seed {seed}"), format!("{taken_s:.1} s")));
            match outcome {
                Ok(Ok(())) => accepted += 1,
                Ok(Err(refusal)) => {
                    refused += 1;
                    let unclear = refusal.problems.iter().find(is_unclear);
                    let place = |problem: &Problem| {
                        format!("a part is missing from {}: {:.30}", problem.code, problem.required)
                    };
                    finding = unclear.map(|problem| (place(problem), problem.to_string())).or(finding);
                }
                Err(_) => finding = Some(PANIC.take()),
            }
            if let Some((place, message)) = finding {
                *findings.entry(place.clone()).or_insert_with(|| {
                    let kept = home.join(seed.to_string());
                    fs::remove_dir_all(&kept).ok();
                    fs::rename(&case.folder, &kept).unwrap();
                    println!("finding in {}: {place}: {message:?}", kept.display());
                    0
                }) += 1;
            }
            seed += 1;
        }
    });
    println!("{tally}");
    assert!(findings.is_empty(), "cases by finding: {findings:#?}");
}
