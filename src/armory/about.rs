//! What the page builds its panels from.

use std::collections::BTreeMap;

use glam::Vec3;
use serde_json::{Map, Value, json};
use tronie_figure::Figure;
use tronie_figure::wardrobe::file::Colors;
use tronie_look::{Brows, Class, Color, EyeColor, HairColor, Look, SkinTone, Style};
use tronie_motion::Side;
use tronie_raster::srgb;
use tronie_report::Result;

use crate::{Catalogue, Character, character_schema, limits};

/// The stock colours of an outfit that suit a side.
const TEAMS: [&str; 12] =
    ["blue", "red", "green", "yellow", "orange", "violet", "teal", "white", "grey", "brown", "slate", "black"];

fn hex(color: Color) -> String {
    let [red, green, blue] = color.0.to_array().map(|level| (srgb::from_linear(level) * 255.0).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The values of `[look]` when a file gives none.
fn usual_look() -> Value {
    let style @ Style { light, grade, ink, brows, .. } = &Style::default();
    let mut look = json!({
        "light": { "yaw": light.yaw.0, "pitch": light.pitch.0, "face_limit": light.face_limit.0 },
        "grade": {
            "key": hex(grade.key), "ambient": hex(grade.ambient), "saturation": grade.saturation.0,
            "contact": grade.contact.0, "rim": grade.rim.0, "rim_color": hex(grade.rim_color),
        },
        "ink": { "weight": ink.weight.0, "max_px": ink.max_px.0, "jump_mm": ink.jump_mm.0, "darkness": ink.darkness.0 },
        "brows": { "show": (brows.show == Brows::Through).then_some("through"), "strength": brows.strength.0 },
    });
    for class in Class::ALL {
        let own = style.of(class, Look::Painted);
        look[class.name()] = json!({
            "outline_mm": own.outline_mm, "softness": own.softness, "bands": own.bands,
            "highlight": own.highlight, "shadow_mm": own.shadow_mm,
        });
    }
    look
}

/// The schema, the colours that its names stand for, and the stock things.
pub(super) fn forms() -> Value {
    let swatch = |name: &'static str, rgb: u32| (name, hex(Color::hex(rgb)));
    let outfit = Colors::default();
    let teams: Vec<_> = TEAMS.iter().filter_map(|name| Some((name, hex(Color(outfit.get(name).ok()?))))).collect();
    json!({
        "schema": character_schema(),
        "swatches": {
            "SkinTone": SkinTone::NAMED.map(|(name, [light, ..])| swatch(name, light)),
            "HairColor": HairColor::NAMED.map(|(name, rgb)| swatch(name, rgb)),
            "EyeColor": EyeColor::NAMED.map(|(name, [_, usual, _])| swatch(name, usual)),
            "Team": teams,
        },
        "look": usual_look(),
        "stock": Catalogue::default(),
        "limits": {
            "pixels": limits::SENT_PIXELS, "lineup": limits::KEPT_CHARACTERS, "upload": limits::UPLOAD_BYTES,
            "zoom": [limits::ZOOM.start(), limits::ZOOM.end()], "pan": limits::PAN.end(),
        },
    })
}

/// The colours that a figure has, laid out as the keys that set them.
pub(super) fn colors(character: &Character) -> Value {
    let Ok(own) = character.figure().map(Figure::coloring) else { return Value::Null };
    let linear = |color: Vec3| hex(Color(color.clamp(Vec3::ZERO, Vec3::ONE)));
    let named =
        |all: BTreeMap<String, Vec3>| Map::from_iter(all.into_iter().map(|(name, color)| (name, linear(color).into())));
    let team = own.outfit.get("team").or(own.gear.get("team")).copied().map(linear);
    json!({
        "colors": { "skin": linear(own.skin), "hair": own.hair.map(linear), "eyes": own.eyes.map(linear) },
        "outfit": { "team": team, "colors": named(own.outfit) },
        "gear": { "colors": named(own.gear) },
    })
}

/// What `tronie inspect` gives, with the names of the clips and what each expression sets each control to.
pub(super) fn character(character: &Character) -> Result<Value> {
    let inspection = character.inspect()?;
    let weights_of = |name: &String| {
        let controls = character.expression(name).unwrap_or_default().controls;
        let both = |control| json!([Side::Left, Side::Right].map(|side| controls[(control, side)]));
        let weights = controls.active().map(|(control, ..)| (control.name().to_owned(), both(control)));
        (name.clone(), Value::Object(weights.collect()))
    };
    let weights: Map<_, _> = inspection.expressions.iter().map(weights_of).collect();
    let mut about = json!(inspection);
    (about["weights"], about["clips"]) = (weights.into(), json!(character.clip_names()));
    // These are long, and the page has no use for them.
    for key in ["meta", "shapes", "warnings", "files", "assembly"] {
        about[key].take();
    }
    Ok(about)
}
