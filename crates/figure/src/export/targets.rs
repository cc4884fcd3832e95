//! Every face that an export can make: its morph targets, and the VRM expressions that play them.

use std::collections::{BTreeMap, HashSet};

use glam::Vec3;
use rayon::prelude::*;
use tronie_formats::{Material, Morph, Override};
use tronie_look::Class;
use tronie_motion::Side;
use tronie_motion::face::{Control, Controls, alias_recipes};
use tronie_report::{Problem, Result, plain_name};

use crate::base::Shape;
use crate::face::own;
use crate::head::ease;
use crate::rig::OPEN_MM;
use crate::{Expression, Figure, Shot, presets};

/// VRM's presets that have another name in Tronie. The rest are stock expressions under their own names.
const PRESETS: [(&str, &str); 14] = [
    ("happy", "joy"),
    ("relaxed", "smile"),
    ("aa", "lip_A"),
    ("ih", "lip_I"),
    ("ou", "lip_U"),
    ("ee", "lip_E"),
    ("oh", "lip_O"),
    ("blink", "blink"),
    ("blinkLeft", "blink_L"),
    ("blinkRight", "blink_R"),
    ("lookUp", "gaze_up"),
    ("lookDown", "gaze_up:-1"),
    ("lookLeft", "gaze_left"),
    ("lookRight", "gaze_left:-1"),
];
const ARKIT_SHAPES: usize = 52;
/// The controls that draw on a face and move nothing. Each is an expression too, so that a game can add it to any.
const MARKS: [Control; 6] =
    [Control::Blush, Control::Wet, Control::Tears, Control::Gloom, Control::Sweat, Control::Vein];

/// A face that moves a lid by this part of a blink, or drops the jaw by this part of its widest, cannot take a whole
/// blink or vowel as well.
const MOVED_LID: f32 = 0.1;
const OPEN_MOUTH: f32 = 0.3;

/// One morph target.
pub(super) struct Target {
    pub name: String,
    /// Offsets of the figure's vertices.
    pub morph: Morph,
    /// What it draws on the face.
    pub marks: Controls,
    pub parts_lips: bool,
    /// The model had no such shape.
    pub is_added: bool,
}

/// One VRM expression, before the file has nodes and materials.
#[derive(Clone, Default)]
pub(super) struct Played {
    /// Its name, and its overrides.
    pub expression: tronie_formats::Expression,
    pub targets: Vec<(usize, f32)>,
    pub marks: Controls,
    /// The figure's materials that it changes, as it leaves them.
    pub materials: Vec<(usize, Material)>,
    /// The model had no such expression.
    pub is_added: bool,
}

#[derive(Default)]
pub(super) struct Repertoire {
    /// The model's own come first.
    pub targets: Vec<Target>,
    /// The target of each of the model's shapes that moves anything, by its node and its index there.
    pub of_shape: BTreeMap<(usize, usize), usize>,
    pub played: Vec<Played>,
    /// The model's own names for the shapes, and for the expressions, that had to give them up.
    pub former_names: [BTreeMap<String, String>; 2],
    /// Terms of the character file's recipes that the model cannot act.
    pub missing: Vec<Problem>,
}

impl Repertoire {
    /// With `thick_brows` there is a target for the weight that brows gain on a small face.
    pub fn new(figure: &Figure, thick_brows: bool) -> Result<Self> {
        let mut repertoire = Self::default();
        repertoire.add_own_shapes(figure);
        let feelings = figure.expression_names();
        let is_feeling = |name: &str| feelings.iter().any(|feeling| plain_name(feeling) == plain_name(name));
        // Vowels and feelings are played by their targets under both names, so only the other presets need one.
        let others = PRESETS.into_iter().filter(|(_, recipe)| !is_feeling(recipe));
        let arkit = alias_recipes()[..ARKIT_SHAPES].iter().map(|(name, _)| (name.as_str(), name.as_str()));
        let controls = MARKS.into_iter().chain(thick_brows.then_some(Control::BrowWeight));
        let others = others.chain(arkit).chain(controls.map(|control| (control.name(), control.name())));
        let wanted: Vec<_> =
            feelings.iter().map(|name| (*name, *name)).chain(others.filter(|(name, _)| !is_feeling(name))).collect();

        let make = |(name, recipe): &(&str, &str)| {
            let expression = figure.expression(recipe)?;
            Ok((perform(figure, name, &expression, is_feeling(name)), expression))
        };
        for made in wanted.par_iter().map(make).collect::<Vec<Result<_>>>() {
            let ((target, played), expression) = made?;
            if figure.recipes.iter().any(|(name, _)| *name == target.name) {
                repertoire.missing.extend(expression.missing.iter().cloned());
            }
            repertoire.add(figure, target, played, &expression);
        }
        for (preset, stock) in PRESETS {
            let named = |name| repertoire.played.iter().find(|played| played.expression.name == name);
            if let Some(mut played) = named(stock).filter(|_| named(preset).is_none()).cloned() {
                played.expression.name = preset.to_owned();
                repertoire.played.push(played);
            }
        }
        repertoire.add_own_expressions(figure);
        repertoire.former_names = [
            give_way(repertoire.targets.iter_mut().map(|target| (&mut target.name, target.is_added))),
            give_way(repertoire.played.iter_mut().map(|played| (&mut played.expression.name, played.is_added))),
        ];
        Ok(repertoire)
    }

    /// Shapes of one name in several meshes become one target, if every expression moves them together.
    fn add_own_shapes(&mut self, figure: &Figure) {
        let base = &figure.base;
        let mut binds = BTreeMap::<_, Vec<_>>::new();
        for (index, expression) in base.avatar.iter().flat_map(|avatar| &avatar.expressions).enumerate() {
            for bind in &expression.morphs {
                binds.entry((bind.node, bind.shape)).or_default().push((index, bind.weight.to_bits()));
            }
        }
        let mut shown = vec![false; base.vertices.positions.len()];
        base.vertices_of(|class| class != Class::Hull).for_each(|vertex| shown[vertex] = true);
        let (mut groups, mut known) = (Vec::<(String, Vec<(&Morph, f32)>)>::new(), BTreeMap::new());
        for shape in &base.shapes {
            let name = if shape.name.is_empty() { format!("shape_{}", shape.index) } else { shape.name.clone() };
            let key = (name.clone(), binds.get(&(shape.node, shape.index)));
            if shape.morph.vertices.iter().any(|vertex| shown[*vertex as usize]) {
                let group = *known.entry(key).or_insert(groups.len());
                if group == groups.len() {
                    groups.push((name, Vec::new()));
                }
                groups[group].1.push((&shape.morph, 1.0));
                self.of_shape.insert((shape.node, shape.index), group);
            }
        }
        let target = |(name, morphs): (String, Vec<_>)| {
            let morph = sum(&morphs);
            Target { name, parts_lips: figure.moves_mouth(&morph), morph, marks: Controls::default(), is_added: false }
        };
        self.targets = groups.into_par_iter().map(target).collect();
    }

    /// The targets that some of the figure's shapes are in, each once.
    fn bind(&self, figure: &Figure, shapes: &[(usize, f32)]) -> Vec<(usize, f32)> {
        let target = |shape: &Shape| self.of_shape.get(&(shape.node, shape.index)).copied();
        let bound = shapes.iter().filter_map(|(shape, weight)| Some((target(&figure.base.shapes[*shape])?, *weight)));
        bound.collect::<BTreeMap<_, _>>().into_iter().collect()
    }

    fn add(&mut self, figure: &Figure, target: Target, mut played: Played, expression: &Expression) {
        let own = self.bind(figure, &expression.shapes);
        let is_own_shape = |&(own, weight): &(usize, f32)| weight == 1.0 && self.targets[own].name == target.name;
        let draws = figure.decals.iter().any(|decal| decal.driver.is_some_and(|driver| target.marks[driver] > 0.0));
        if expression.controls.active().next().is_none() && own.iter().all(is_own_shape) {
            played.targets = own;
        } else if draws || !target.morph.vertices.is_empty() {
            played.targets = vec![(self.targets.len(), 1.0)];
            self.targets.push(target);
        }
        if !played.targets.is_empty() || !played.materials.is_empty() || played.expression.name == "neutral" {
            self.played.push(played);
        }
    }

    fn add_own_expressions(&mut self, figure: &Figure) {
        let Some(avatar) = &figure.base.avatar else { return };
        for (index, own) in avatar.expressions.iter().enumerate() {
            let mut weights = vec![0.0; index + 1];
            weights[index] = 1.0;
            let targets = self.bind(figure, &own::shapes_of_preset(&figure.base, index));
            let materials = presets::bind_materials(avatar, &weights, &figure.base.materials);
            if !targets.is_empty() || !materials.is_empty() {
                let expression = tronie_formats::Expression {
                    morphs: Vec::new(),
                    colors: Vec::new(),
                    uvs: Vec::new(),
                    ..own.clone()
                };
                self.played.push(Played { expression, targets, materials, ..Played::default() });
            }
        }
    }
}

/// The target and the VRM expression of one face. Only a feeling overrides blinks, gaze and vowels.
fn perform(figure: &Figure, name: &str, expression: &Expression, is_feeling: bool) -> (Target, Played) {
    let acting = figure.acting(expression, &Shot::default(), 0.0);
    let mut morph = sum(&acting.morphs);
    if name == "mouthClose" && morph.vertices.is_empty() {
        morph = lips_closing(figure);
    }
    let is_vowel = PRESETS[2..7].iter().any(|(_, vowel)| *vowel == name);
    let fades = |is_moved: bool| if is_moved && is_feeling && !is_vowel { Override::Blend } else { Override::None };
    let closures = Side::BOTH.map(|side| figure.closure(&morph, side));
    let looks = acting
        .controls
        .active()
        .any(|(control, _, weight)| matches!(control, Control::GazeLeft | Control::GazeUp) && weight.abs() > 0.25);
    let mut played = tronie_formats::Expression {
        name: name.to_owned(),
        override_blink: fades(closures.iter().any(|closure| closure.abs() > MOVED_LID)),
        override_look_at: fades(looks || closures.iter().all(|closure| *closure > 0.9)),
        override_mouth: fades(figure.opening_m(&morph) > OPEN_MOUTH * OPEN_MM * 1e-3 * figure.scale()),
        ..Default::default()
    };
    let mut materials = Vec::new();
    if let Some(avatar) = &figure.base.avatar {
        materials = presets::bind_materials(avatar, &expression.presets, &figure.base.materials);
        // Where one of the author's presets is what plays, what the author said of it holds.
        for (own, _) in avatar.expressions.iter().zip(&expression.presets).filter(|(_, weight)| **weight > 0.0) {
            let or = |ours: Override, theirs| if ours == Override::None { theirs } else { ours };
            played.binary |= own.binary;
            played.override_blink = or(played.override_blink, own.override_blink);
            played.override_look_at = or(played.override_look_at, own.override_look_at);
            played.override_mouth = or(played.override_mouth, own.override_mouth);
        }
    }
    let marks = acting.controls;
    (
        Target { name: name.to_owned(), morph, marks, parts_lips: !acting.lips_shut, is_added: true },
        Played { expression: played, targets: Vec::new(), marks, materials, is_added: true },
    )
}

/// ARKit's `mouthClose`, which shuts the lips over an open jaw. No control does that, since none goes past rest.
fn lips_closing(figure: &Figure) -> Morph {
    let (Some(head), Some(mouth), Ok(open)) = (&figure.head, &figure.face.mouth, figure.expression("jawOpen")) else {
        return Morph::default();
    };
    let mut morph = sum(&figure.acting(&open, &Shot::default(), 0.0).morphs);
    for (vertex, offset) in morph.vertices.iter().zip(&mut morph.positions) {
        let position = figure.base.vertices.positions[*vertex as usize];
        let below = mouth.line.at(position.x) - position.y;
        *offset *= -ease(below, head.mm(30.0), head.mm(4.0));
    }
    Morph { normals: Vec::new(), ..morph }
}

/// One morph from several at their weights.
fn sum(morphs: &[(&Morph, f32)]) -> Morph {
    let mut entries = Vec::new();
    for (morph, weight) in morphs {
        let turn = |at: usize| morph.normals.get(at).map_or(Vec3::ZERO, |turn| turn * weight);
        entries.extend(
            morph.vertices.iter().enumerate().map(|(at, vertex)| (*vertex, morph.positions[at] * weight, turn(at))),
        );
    }
    entries.sort_by_key(|(vertex, ..)| *vertex);
    let mut total = Morph::default();
    for same in entries.chunk_by(|a, b| a.0 == b.0) {
        total.vertices.push(same[0].0);
        total.positions.push(same.iter().map(|(_, offset, _)| offset).sum());
        total.normals.push(same.iter().map(|(.., turn)| turn).sum());
    }
    total
}

/// Renames each of the model's own things whose name is taken, and gives their old names by their new ones.
fn give_way<'a>(names: impl Iterator<Item = (&'a mut String, bool)>) -> BTreeMap<String, String> {
    let (added, own): (Vec<_>, Vec<_>) = names.partition(|(_, is_added)| *is_added);
    let mut taken: HashSet<String> = added.iter().map(|(name, _)| name.to_lowercase()).collect();
    let mut former = BTreeMap::new();
    for (name, _) in own {
        let stem = name.clone();
        let mut others =
            (1..).map(|count| if count == 1 { format!("original_{stem}") } else { format!("original_{stem}_{count}") });
        if !taken.insert(name.to_lowercase()) {
            *name = others.find(|other| taken.insert(other.to_lowercase())).expect("names never run out");
            former.insert(name.clone(), stem);
        }
    }
    former
}
