//! A puppet, built once.

use std::sync::{Arc, OnceLock};

use glam::Vec2;
use tronie_motion::face::{Actor, Control, Controls, Expression, Feature, expression_names};
use tronie_parts::Assembly;
use tronie_report::{Problem, Result};

use crate::build::{Air, Kept, Skeleton, WIND};
use crate::check::Gap;
use crate::face::{Face, controls_at, leaves_rest};
use crate::faults::Faults;
use crate::player::{Mix, Pose, Posed, Swing};
use crate::propose::Body;
use crate::rig::{Animation, Rig};
use crate::spec::CheckSpec;
use crate::turn::Turn;

/// The height that every puppet is taken to have.
const HEIGHT_M: f32 = 1.6;
/// The animations of the gaze in an export, with their recipes.
const GAZES: [(&str, &str); 4] = [
    ("gaze_left", "gaze_left:1"),
    ("gaze_right", "gaze_left:-1"),
    ("gaze_up", "gaze_up:1"),
    ("gaze_down", "gaze_up:-1"),
];

/// The parts of a painting on a rig. Each part has the slot of its own index.
#[derive(Clone)]
pub struct Puppet {
    pub(crate) rig: Rig,
    pub(crate) assembly: Arc<Assembly>,
    pub(crate) skeleton: Skeleton,
    pub(crate) body: Body,
    /// The figure's height in rig pixels.
    pub(crate) stature: f32,
    pub(crate) face: Face,
    pub(crate) turn: Turn,
    /// For each of the rig's animations, the controls that its face was keyed from.
    pub(crate) faces: Vec<Vec<(f32, Controls)>>,
    pub(crate) air: Air,
    /// For each animation, its springs, which are simulated when it is first played.
    pub(crate) swings: Vec<OnceLock<Swing>>,
    pub(crate) checks: CheckSpec,
    pub(crate) warnings: Vec<Problem>,
    pub(crate) gap: OnceLock<Gap>,
    pub(crate) kept: Arc<Kept>,
}

impl Puppet {
    /// Its bones, meshes, constraints and clips.
    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// Its parts, and how well they match the painting.
    pub fn assembly(&self) -> &Assembly {
        &self.assembly
    }

    /// What was guessed, what could not be rigged, and what is likely to move badly.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// From the rig's space to the painting's pixels, which are those of the character file.
    pub fn to_painting(&self, point: Vec2) -> Vec2 {
        crate::to_canvas(point, self.body.ground) / self.assembly.scale
    }

    /// The 14 stock expressions, the further set, and then the character file's.
    pub fn expression_names(&self) -> Vec<&str> {
        expression_names(&self.face)
    }

    /// An expression from its name or its recipe.
    ///
    /// # Errors
    /// If the recipe cannot be read, or is one name that means nothing.
    pub fn expression(&self, name_or_recipe: &str) -> Result<Expression> {
        Expression::default().with(&self.face, name_or_recipe)
    }

    /// Whether this control moves anything.
    pub fn has_control(&self, control: Control) -> bool {
        self.face.acts(control)
    }

    /// Each feature that controls move, and whether its layers have it.
    pub fn features(&self) -> [(&'static str, bool); 5] {
        [
            ("brows", Feature::Brows),
            ("lids", Feature::Lids),
            ("irises", Feature::Irises),
            ("mouth", Feature::Mouth),
            ("skin", Feature::Skin),
        ]
        .map(|(name, of)| (name, self.face.has(of)))
    }

    /// A face as an animation of one moment.
    fn held(&self, name: &str, controls: Controls) -> Animation {
        Animation {
            name: name.into(),
            timelines: self.face.timelines(&self.rig, self.body.ground, &[(0.0, controls)]),
            loops: false,
        }
    }

    /// The names of the rig's animations.
    pub fn clip_names(&self) -> Vec<&str> {
        self.rig.animations.iter().map(|clip| clip.name.as_str()).collect()
    }

    /// Whether the animation of an index starts again when it ends.
    pub fn loops(&self, clip: usize) -> bool {
        self.rig.animations[clip].loops
    }

    /// Has every clip played in this wind, in metres a second toward the picture's right, in place of its own.
    ///
    /// # Errors
    /// If it is out of range, or there is nothing for it to move.
    pub fn set_wind(&mut self, speed: f32) -> Result<()> {
        let mut faults = Faults::default();
        faults.number("wind", speed, WIND);
        if self.air.moves_nothing() && speed != 0.0 {
            let fix = "turn on `cloth.physics`, or give a chain the `kind` hair, cloth or tail";
            faults.value("wind", "a puppet with nothing for wind to move", "a chain with physics", fix);
        }
        faults.finish()?;
        self.rig.animations.iter_mut().for_each(|animation| self.air.blow(animation, speed));
        self.swings.fill_with(OnceLock::new);
        Ok(())
    }

    /// The length of one of its pixels in metres, taking the figure for an adult.
    pub fn pixel_m(&self) -> f32 {
        HEIGHT_M / self.stature
    }

    /// In the rig at rest.
    pub fn between_the_eyes(&self) -> Vec2 {
        crate::to_rig(self.body.head.origin, self.body.ground)
    }

    fn keyed(&self, moment: Option<(usize, f32)>) -> Pose<'_> {
        let rest = Pose::new(&self.rig);
        let Some((clip, time_s)) = moment else { return rest };
        let animation = &self.rig.animations[clip];
        let swing = self.swings[clip].get_or_init(|| Swing::of(&self.rig, animation));
        rest.with(animation, time_s, Mix::Over(1.0)).swung(swing, time_s)
    }

    /// The rig at rest, or at a time in the animation of an index, with face controls added to the animation's own.
    pub fn pose(&self, moment: Option<(usize, f32)>, controls: &Controls) -> Posed<'_> {
        if !controls.active().any(|(control, ..)| self.face.acts(control)) {
            return self.keyed(moment).solve();
        }
        let mut sum = moment.map_or(Controls::default(), |(clip, time_s)| controls_at(&self.faces[clip], time_s));
        controls.active().for_each(|(control, side, weight)| sum[(control, side)] += weight);
        self.pose_with_face(moment, &sum)
    }

    /// The same, with these controls in place of the animation's own.
    pub fn pose_with_face(&self, moment: Option<(usize, f32)>, controls: &Controls) -> Posed<'_> {
        self.keyed(moment).with(&self.held("", *controls), 0.0, Mix::Over(1.0)).solve()
    }

    /// The rig with animations to be played over any other: one for each expression and each way of the gaze, and a
    /// sweep of the head's yaw and of its pitch. Each keys only what it moves.
    ///
    /// # Errors
    /// If one of its own expressions cannot be made.
    pub fn rig_for_export(&self) -> Result<Rig> {
        let mut rig = self.rig.clone();
        let mut more = Vec::new();
        for (name, recipe) in self.expression_names().into_iter().map(|name| (name, name)).chain(GAZES) {
            let mut held = self.held(name, self.expression(recipe)?.controls);
            held.timelines.retain(|timeline| leaves_rest(timeline, &rig));
            more.push(held);
        }
        for animation in more.into_iter().chain(self.turn.sweeps()) {
            if !animation.timelines.is_empty() && rig.animation(&animation.name).is_none() {
                rig.animations.push(animation);
            }
        }
        Ok(rig)
    }
}
