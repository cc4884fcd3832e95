//! Characters that are placed together, and go wherever one character does.

mod cards;
mod duel;
mod ground;
mod paints;
mod playing;
mod scenery;
mod shadow;
mod spec;

use std::path::PathBuf;

use glam::Vec2;
use rayon::prelude::*;
use serde::Serialize;
use tronie_motion::face::Expression;
use tronie_puppet::rig::{Placed, Rig, compose};
use tronie_report::{Check, Problem, Refusal, Result};

pub(crate) use self::playing::ScenePlaying;
use self::spec::MemberSpec;
pub(crate) use self::spec::SceneSpec;
use crate::limits::{self, miscounted};
use crate::source::{Makings, Source};
use crate::{Character, Kind, code};

/// Puppets with no place stand this far apart.
const PUPPETS_APART_M: f32 = 1.0;

/// A scene with its characters built.
pub(crate) struct Scene {
    spec: SceneSpec,
    /// In the order of `spec.cast`, each with the expression that it is given there.
    members: Vec<(Character, Option<Expression>)>,
}

/// What `inspect` tells of a scene.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SceneDetails {
    /// Its characters.
    pub cast: Vec<CastRow>,
}

/// One character of a scene.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CastRow {
    /// The stock name, or the file's stem.
    pub name: String,
    /// What it is made from.
    pub kind: Kind,
    /// What it plays.
    pub clip: Option<String>,
}

/// Places a refusal at a key of the member that has an index.
fn at_key(index: usize, key: &str) -> impl Fn(Refusal) -> Refusal {
    move |refusal| refusal.within(format_args!("cast[{}].{key}", index + 1))
}

fn build(index: usize, member: &MemberSpec, allowed_folders: &[PathBuf]) -> Result<(Character, Option<Expression>)> {
    let mut source = Source::find(&member.character).map_err(at_key(index, "character"))?;
    let refuse = |key, found, required, fix| {
        Err(at_key(index, key)(Problem::new(code::CHARACTER_VALUE, "", found, required, fix).into()))
    };
    let for_figures =
        [("headgear", member.headgear.is_some()), ("team", member.team.is_some()), ("stance", member.stance.is_some())];
    match (&mut source.makings, for_figures.into_iter().find(|(_, is_given)| *is_given)) {
        (Makings::Scene(_), _) => {
            return refuse("character", "a scene within a scene", "a character", "list its cast here");
        }
        (Makings::Figure(_, spec), _) => {
            member.stance.iter().for_each(|stance| spec.stance.clone_from(stance));
            spec.outfit.headgear = member.headgear.or(spec.outfit.headgear);
            spec.outfit.team = member.team.clone().or(spec.outfit.team.take());
        }
        (_, Some((key, _))) => return refuse(key, "a character of another kind", "a figure", "remove it"),
        _ => {}
    }
    let character = Character::build(&source, allowed_folders).map_err(|refusal| {
        // The figure knows a member's `team` and `stance` as its own.
        let place = |problem: Problem| {
            let is_named = |key: &str| problem.object.split([' ', '.', ':']).any(|word| word == key);
            let key = for_figures.into_iter().find(|(key, is_given)| *is_given && is_named(key));
            at_key(index, key.map_or("character", |(key, _)| key))(problem.into()).problems
        };
        Refusal { problems: refusal.problems.into_iter().flat_map(place).collect() }
    })?;
    let expression = member.expression.as_deref().map(|recipe| character.expression(recipe));
    let expression = expression.transpose().map_err(at_key(index, "expression"))?;
    Ok((character, expression))
}

impl Scene {
    pub fn build(spec: &SceneSpec, allowed_folders: &[PathBuf], files: &mut Vec<PathBuf>) -> Result<Self> {
        Refusal::unless_empty(Vec::from_iter(miscounted("cast", spec.cast.len(), limits::LINEUP_CHARACTERS)))?;
        let built = spec.cast.par_iter().enumerate().map(|(index, member)| build(index, member, allowed_folders));
        let members = Refusal::gather(built.collect::<Vec<_>>())?;
        files.extend(members.iter().flat_map(|(character, _)| character.files()).cloned());
        Ok(Self { spec: spec.clone(), members })
    }

    fn characters(&self) -> impl Iterator<Item = &Character> {
        self.members.iter().map(|(character, _)| character)
    }

    /// Only face controls mean the same on every character.
    pub fn expression(&self, name_or_recipe: &str) -> Result<Expression> {
        let controls = self.members[0].0.expression(name_or_recipe)?.controls;
        Ok(Expression { controls, ..Expression::default() })
    }

    /// The clips that all its characters have.
    pub fn clip_names(&self) -> Vec<&str> {
        let mut names = self.members[0].0.clip_names();
        self.characters().map(Character::clip_names).for_each(|own| names.retain(|name| own.contains(name)));
        names
    }

    pub fn check(&self) -> Result<Vec<Check>> {
        Ok(Refusal::gather(self.characters().map(Character::check))?.concat())
    }

    pub fn details(&self) -> SceneDetails {
        let row = |(character, member): (&Character, &MemberSpec)| CastRow {
            name: character.name().to_owned(),
            kind: character.kind(),
            clip: member.clip.clone(),
        };
        SceneDetails { cast: self.characters().zip(&self.spec.cast).map(row).collect() }
    }

    /// Its puppets as one rig, from back to front, in the pixels of the first.
    pub fn rig(&self) -> Result<Rig> {
        let puppets = Refusal::gather(self.characters().map(Character::puppet))?;
        let rigs = Refusal::gather(puppets.iter().map(|puppet| puppet.rig_for_export()))?;
        let prefix = |(index, character): (usize, &Character)| format!("{}_{}", character.name(), index + 1);
        let (prefixes, pixel_m): (Vec<_>, _) =
            (self.characters().enumerate().map(prefix).collect(), puppets[0].pixel_m());
        let place = |index: usize| {
            let in_row = Vec2::X * (index as f32 - (rigs.len() - 1) as f32 / 2.0) * PUPPETS_APART_M;
            let at = self.spec.cast[index].at.map_or(in_row, |[x, z]| Vec2::new(x.0, z.0));
            let (offset, scale) = (Vec2::X * at.x / pixel_m, puppets[index].pixel_m() / pixel_m);
            (at.y, Placed { rig: &rigs[index], prefix: &prefixes[index], offset, scale })
        };
        let mut placed: Vec<_> = (0..rigs.len()).map(place).collect();
        placed.sort_by(|a, b| a.0.total_cmp(&b.0));
        compose(&placed.into_iter().map(|(_, placed)| placed).collect::<Vec<_>>())
    }
}
