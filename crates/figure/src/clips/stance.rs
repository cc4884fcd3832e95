//! A figure's own way of standing: one key pose, with its face, and its cloth and hair settled in a wind.

use std::sync::{Arc, OnceLock};

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;
use tronie_formats::Springs;
use tronie_look::{Class, Within};
use tronie_motion::{Clip, Fitting, Player, Pose, Recipe, Script, Source, Travel};
use tronie_report::{Refusal, Result};

use super::library::not_humanoid;
use super::{Fitted, Framing, rigging_with};
use crate::base::Base;
use crate::gear::Gear;
use crate::head::Bounds;
use crate::shot::{Framed, Posed};
use crate::{Figure, FigureSpec, Frame};

/// Its name among a figure's clips.
pub(super) const NAME: &str = "stance";
const POSES: &str = include_str!("stance.clip");
/// The share of the wind that a skirt feels. More would press it into the legs.
const SKIRT_WIND: f32 = 0.3;
/// How much stronger and weaker than the wind its waves are.
const RIPPLE: f32 = 1.4;

/// How a figure stands when all of it is drawn with no clip.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct StanceSpec {
    /// Stock poses, each laid over the last: `at_ease`, `planted`, `on_guard`, `prowling`, `hand_on_hip_l` and
    /// `hand_on_hip_r`.
    pub like: Vec<String>,
    /// Statements of a `.clip` file, laid over those: `head 4 10 -6; foot_l 12 0 8`.
    pub pose: String,
    /// A name or a recipe, which shows unless another expression is asked for.
    pub expression: Option<String>,
    /// What blows cloth and hair, toward the figure's left and forward. At 1 a cape streams out.
    pub wind: Option<[Within<-3, 3>; 2]>,
}

#[derive(Clone)]
pub(crate) struct Stance {
    pub(super) fitted: Fitted,
    settled: OnceLock<Settled>,
    /// The framing and the axis of an earlier stance, which this one keeps.
    frame: Option<(Framing, Vec3)>,
}

/// A stance once its springs have come to rest.
#[derive(Clone)]
struct Settled {
    player: Player,
    pose: Pose,
    framing: Framing,
    /// On the ground, under the middle of all that it holds.
    axis: Vec3,
}

impl Framed for Settled {
    fn framing(&self) -> &Framing {
        &self.framing
    }
}

impl Frame {
    /// A face or a bust is seen square on, so that tiles of it can be compared.
    pub(crate) fn is_whole(self) -> bool {
        matches!(self, Self::Body | Self::Canvas)
    }
}

impl StanceSpec {
    /// The plain stance, the stock poses, the arms as they carry their gear, and then its own values.
    fn script(&self, gear: &Gear) -> Result<Script> {
        let like = self.like.iter().map(|name| name.trim().replace([' ', '-'], "_")).collect::<Vec<_>>().join(" ");
        let layers = [("stance.like", format!("key 0 {like}")), ("stance.pose", format!("key 0; {}", self.pose))];
        let read = layers.map(|(key, text)| Script::parse_moves(POSES, &text).map_err(|refusal| refusal.within(key)));
        let (layers, mut script) = (Refusal::gather(read)?, Script::parse("key 0 stand")?);
        script.lay_over(&layers[0], false, None);
        gear.adapt(&mut script, None, Some(NAME));
        script.lay_over(&layers[1], false, None);
        Ok(script)
    }
}

/// Springs with a wind added to their gravity. It comes in waves down each chain and across them, so that cloth ripples.
fn blown(springs: &Springs, wind: Vec3) -> Springs {
    let mut springs = springs.clone();
    for (across, chain) in springs.chains.iter_mut().enumerate() {
        let is_skirt = chain.name.starts_with("skirt") && !chain.name.contains("flap");
        for (down, joint) in chain.joints.iter_mut().enumerate() {
            let wave = (down as f32 * 1.7 + across as f32 * 0.7 + 3.0).sin() * (down as f32 * 0.6).min(1.0);
            let gust = if is_skirt { wind * SKIRT_WIND } else { wind * (1.0 + RIPPLE * wave) };
            let pull = joint.gravity_dir * joint.gravity_power + gust;
            (joint.gravity_dir, joint.gravity_power) = (pull.normalize_or(Vec3::NEG_Y), pull.length());
        }
    }
    springs
}

impl Stance {
    /// None if the file gives none.
    pub fn new(base: &Base, gear: &Gear, spec: &FigureSpec) -> Result<Option<Self>> {
        let asked = Some(&spec.stance).filter(|asked| **asked != StanceSpec::default());
        let Some(asked) = asked else { return Ok(None) };
        let script = asked.script(gear)?;
        let recipe = Recipe::parse(asked.expression.as_deref().unwrap_or("none"));
        let recipe = recipe.map_err(|refusal| refusal.within("stance.expression"))?;

        let wind = asked.wind.map_or(Vec3::ZERO, |[left, forward]| Vec3::new(left.0, 0.0, forward.0));
        let rigging = rigging_with(base, gear, &blown(&base.springs, wind))?;
        if let Err(lacking) = &rigging.body {
            let fix = "remove [stance], or use a base with a humanoid skeleton";
            return Err(not_humanoid("the model", lacking, fix).within(NAME).into());
        }
        let fitting = Fitting { hands: [spec.hands.left, spec.hands.right], ..Fitting::default() };
        let clip = Clip::new(rigging, Source::Script(Arc::new(script)), 0.0, &fitting);
        let fitted = Fitted {
            clip: Arc::new(clip.carrying(gear.carried(Some(NAME)))),
            name: NAME.to_owned(),
            files: Vec::new(),
            warnings: Vec::new(),
            face: true,
            held_face: recipe.terms.into_iter().map(|term| (term.name, term.weight)).collect(),
            look_at: None,
        };
        Ok(Some(Self { fitted, settled: OnceLock::new(), frame: None }))
    }

    /// The same, seen from where an earlier one was.
    pub(super) fn framed_as(self, earlier: &Self) -> Self {
        let seen = earlier.settled.get().map(|settled| (settled.framing.clone(), settled.axis));
        Self { frame: seen.or(earlier.frame.clone()), ..self }
    }
}

impl Figure {
    fn settled(&self) -> Option<&Settled> {
        let stance = self.repertoire.stance.as_ref()?;
        Some(stance.settled.get_or_init(|| {
            let mut player = Player::new(stance.fitted.clip.clone(), Travel::InPlace);
            let pose = player.pose(0.0);
            if let Some((framing, axis)) = stance.frame.clone() {
                return Settled { player, pose, framing, axis };
            }
            let floor_y = player.clip().rigging().body.as_ref().map_or(0.0, |body| body.floor_y);
            let points: Vec<_> =
                self.base.vertices_of(|class| class != Class::Hull).map(|at| self.posed(&pose, at)).collect();
            let axis = Bounds::of(points.iter().copied()).unwrap_or(self.bounds).centre().with_y(floor_y);
            Settled { framing: Framing::about(&points, axis), player, pose, axis }
        }))
    }

    /// A player for a clip. The stance's springs are settled only once.
    pub(super) fn player(&self, clip: &Arc<Clip>, travel: Travel) -> Player {
        let own = self.repertoire.stance.as_ref().filter(|stance| Arc::ptr_eq(&stance.fitted.clip, clip));
        own.and_then(|_| self.settled()).map_or_else(|| Player::new(clip.clone(), travel), |own| own.player.clone())
    }

    /// How it is posed in a frame when it plays no clip, if it has a stance of its own to show there.
    pub(crate) fn standing(&self, frame: Frame) -> Option<Posed<'_>> {
        let settled = frame.is_whole().then(|| self.settled())??;
        Some(Posed { pose: &settled.pose, framing: settled, axis: settled.axis })
    }

    /// Whether its file gives it a stance.
    pub fn has_stance(&self) -> bool {
        self.repertoire.stance.is_some()
    }
}
