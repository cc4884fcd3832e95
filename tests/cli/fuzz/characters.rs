//! Recipes, character files of each kind, and the files of pieces and gear that they name.

use fastrand::Rng;
use serde_json::{Value, json};
use tronie::{Character, Expressions, Sheet, character_schema};
use tronie_figure::wardrobe::file::stock::{DESIGNS, PIECES};
use tronie_figure::wardrobe::{Outfit, OutfitSpec, gear};

use super::damage;
use super::exercise::{exercise, small_shot};
use super::layers::{PSD, puppet_keys};
use super::models::{FIGURE, figure};
use super::runner::{Case, fuzz, pick};
use super::schema::Inventor;
use super::tree::{Seeds, saved_as_toml};
use crate::desk::Desk;

/// Makes files of one kind from a seed's tables and the schema's keys.
struct Author {
    seeds: Seeds,
    schema: Value,
    /// The schema's name for the kind's file.
    form: &'static str,
}

impl Author {
    fn new(form: &'static str, seed: &str) -> Self {
        Self { seeds: Seeds::of_toml([seed]), schema: character_schema(), form }
    }

    /// The keys that are `needed`, and the seed's that are `chosen` with some changes.
    fn file(&self, rng: &mut Rng, needed: Value, chosen: impl Fn(&mut Rng, &str) -> bool) -> Vec<u8> {
        let mut file = self.seeds.files[0].clone();
        file.as_object_mut().unwrap().retain(|key, _| chosen(rng, key));
        if rng.bool() && file != json!({}) {
            self.seeds.mutate(rng, &mut file);
        } else {
            let inventor = Inventor { schema: &self.schema, seeds: &self.seeds };
            (0..damage::changes(rng)).for_each(|_| inventor.add(rng, &mut file, self.form));
        }
        let mut whole = needed;
        whole.as_object_mut().unwrap().extend(file.as_object().cloned().unwrap_or_default());
        saved_as_toml(rng, &whole)
    }
}

/// The small figure is several times as quick as a stock base, but only that has hair and a whole body.
fn base(case: &mut Case) -> &'static str {
    case.write("figure.vrm", &*FIGURE);
    if case.one_in(5) { "woman" } else { "figure.vrm" }
}

#[test]
fn character_figure() {
    let author = Author::new("FigureFile", include_str!("seeds/figure.toml"));
    fuzz("character_figure", 8, |case| {
        let needed = json!({ "base": base(case) });
        let file = author.file(&mut case.rng, needed, |rng, _| rng.u32(..5) == 0);
        let path = case.write("a.toml", file);
        exercise(case, &path)
    });
}

#[test]
fn character_puppet() {
    let author = Author::new("PuppetFile", include_str!("seeds/puppet.toml"));
    fuzz("character_puppet", 6, |case| {
        let groups: [&[&str]; 7] = [
            &["bones", "constraints"],
            &["chains", "bind"],
            &["clips"],
            &["parts"],
            &["face", "turn", "expressions"],
            &["cloth", "limbs", "idle", "mesh"],
            &["bones", "clips", "chains"],
        ];
        let group = pick(&mut case.rng, &groups);
        let needed = puppet_keys(case);
        let file = author.file(&mut case.rng, needed, |_, key| group.contains(&key));
        case.write("doll.psd", &*PSD);
        let path = case.write("a.toml", file);
        exercise(case, &path)
    });
}

#[test]
fn character_eye() {
    let author = Author::new("EyeFile", "age = 30\nexpressions.joy = 'AU2:0.8; AU7:0.4'");
    fuzz("character_eye", 1, |case| {
        let file = author.file(&mut case.rng, json!({ "kind": "eye" }), |rng, _| rng.u32(..8) == 0);
        let path = case.write("a.toml", file);
        exercise(case, &path)
    });
}

#[test]
fn character_scene() {
    let seed = "ground = 'grass'\nhaze_m = 9\nbackground = ['#89a', '#fff']\nscenery = ['clouds']\npitch = 16\ncast = [\
        { character = 'figure.vrm', at = [-1, 0], facing = 60, clip = 'sway', start = 0.1, expression = 'joy' },\
        { character = 'figure.vrm', team = 'red', stance = { pose = 'head 9 9 9' } }]";
    let author = Author::new("SceneFile", seed);
    fuzz("character_scene", 4, |case| {
        let file = author.file(&mut case.rng, json!({ "kind": "scene" }), |rng, key| key == "cast" || rng.bool());
        case.write("figure.vrm", &*FIGURE);
        let path = case.write("a.toml", file);
        exercise(case, &path)
    });
}

#[test]
fn character_piece() {
    let seeds = Seeds::of_toml(PIECES.iter().chain(gear::STOCK).map(|(_, text)| *text));
    fuzz("character_piece", 4, |case| {
        let at = if case.one_in(4) {
            case.rng.usize(PIECES.len()..seeds.files.len())
        } else {
            case.rng.usize(..PIECES.len())
        };
        let mut piece = seeds.files[at].clone();
        // One part is quicker than all, and draws every change.
        if let Some(parts) = piece.get_mut("part").and_then(Value::as_array_mut) {
            *parts = vec![pick(&mut case.rng, parts).clone()];
        }
        case.pile_up(&piece, |case, piece| {
            match piece.pointer_mut("/part/0").filter(|_| !case.one_in(5)) {
                Some(part) => seeds.mutate_under(&mut case.rng, "part", part),
                None => seeds.mutate(&mut case.rng, piece),
            }
            let bytes = saved_as_toml(&mut case.rng, piece);
            let path = case.write("piece.toml", bytes).display().to_string();
            if at >= PIECES.len() {
                return gear::Item::load(&path).map(drop);
            }
            let spec = OutfitSpec { wear: vec![path], emblem: Some("none".to_owned()), ..OutfitSpec::default() };
            Outfit::load(&spec, Default::default()).map(drop)
        })?;
        let design = pick(&mut case.rng, DESIGNS).1;
        let design = if case.one_in(4) { damage::text(&mut case.rng, design, &[]) } else { design.to_owned() };
        let key = if at < PIECES.len() { "outfit.wear = ['piece.toml']" } else { "gear.right = 'piece.toml'" };
        let file = format!("base = '{}'\n{key}\noutfit.emblem = 'design.svg'", base(case));
        case.write("design.svg", design);
        let path = case.write("a.toml", file);
        exercise(case, &path)
    });
}

#[test]
fn recipe() {
    let desk = Desk::with_doll();
    let cast = [figure(&desk), Character::open("woman").unwrap(), Character::open(desk.path("doll.psd")).unwrap()];
    let inspection = json!(cast[1].inspect().unwrap());
    let listed = ["controls", "expressions", "shapes"].iter().flat_map(|key| inspection[key].as_array().unwrap());
    let names = listed.filter_map(|row| row.as_str().or(row["name"].as_str()));
    let known: Vec<_> = names.chain(["AU4", "AU12L", "AU99", "eyeBlinkLeft", "jawOpen", "vrm.happy", "wry"]).collect();
    fuzz("recipe", 24, |case| {
        let (count, rng) = (case.rng.usize(1..8), &mut case.rng);
        let term = |_| format!("{}:{}", pick(rng, &known), pick(rng, &[-4.0, -1.0, 1e-30, 0.5, 1.0, 4.0]));
        let sound = (0..count).map(term).collect::<Vec<_>>().join("; ");
        let recipe = if case.one_in(3) { sound } else { damage::text(&mut case.rng, &sound, &known) };
        case.write("recipe", &recipe);
        let (character, mut shot) = (pick(&mut case.rng, &cast), small_shot(&mut case.rng));
        if case.one_in(4) {
            let list = damage::text(&mut case.rng, &format!("# faces\ncalm|none\ngrin | {recipe} # wide\n"), &known);
            let bytes = damage::saved(&mut case.rng, &list);
            let expressions = Expressions::File(case.write("faces.txt", bytes));
            let (characters, tiles) = (vec![desk.path("figure.vrm")], Some(case.path("tiles")));
            let sheet = Sheet { characters, expressions, tiles, yaws_deg: vec![0.0], tile: 16, ..Sheet::default() };
            return sheet.write(case.path("sheet.png")).map(drop);
        }
        shot.frame = tronie::Frame::Face;
        character.draw(&character.expression(&recipe)?, &shot).map(drop)
    });
}
