//! Seeded characters and poses.

use fastrand::Rng;

/// The kinds of pose, which seeds take in turn. In `stance` a figure has no clip and keeps its gear.
const POSES: [&str; 8] = ["stance", "relaxed", "bent", "hip", "raised", "clasped", "folded", "crossed"];

pub fn pose_of(seed: u64) -> &'static str {
    POSES[seed as usize % POSES.len()]
}

pub fn character_file(rng: &mut Rng, pose: &str) -> String {
    let mut pick = |names: &'static str| rng.choice(names.split(' ').collect::<Vec<_>>()).unwrap_or_default();
    let base = pick(
        "woman woman woman youth youth soldier recruit veteran knight archer mage cleric thief berserker goblin orc",
    );
    let (key, build) = (
        if ["woman", "youth"].contains(&base) { "base" } else { "extends" },
        pick("petite slender average athletic stocky heavy"),
    );
    let style = pick("bob long crown_braid ponytail twin_tails braid tousled spiky swept_back cropped");
    let skin = pick("porcelain ivory fair peach beige golden olive tan bronze umber cocoa ebony goblin frost");
    let hair = pick("black brown chestnut auburn ginger blond platinum silver white red pink violet blue");
    let (eyes, heads, eye_size) = (rng.u32(..1 << 24), 5.5 + rng.f32() * 2.0, rng.f32() - 0.3);
    let gear = if pose == "stance" { "" } else { "gear = { right = 'none', left = 'none' }\n" };
    format!(
        "{key} = '{base}'\nbody = {{ build = '{build}', heads = {heads:.2} }}\nface.eye_size = {eye_size:.2}\n\
         hair.style = '{style}'\ncolors = {{ skin = '{skin}', hair = '{hair}', eyes = '#{eyes:06x}' }}\n{gear}"
    )
}

/// A clip of one key. Each `A..B` in the statements below becomes a number in that range.
pub fn clip_file(rng: &mut Rng, pose: &str) -> String {
    let relaxed = "hand_? 10..35 -100 0..14 94..99";
    let bent = "hand_? 35..90 -75..-25 5..30 68..90; elbow_? -0.3..0.3 -1 -0.3";
    let hip = "hand_? 0..14 -100 8..18 64..76; elbow_? 1 0 -0.4..0; wrist_? -30..0 0 0";
    let raised = "hand_? 55..100 15..100 5..20 62..92; elbow_? 1 -1 -0.2; fingers_? open";
    let mut or_relaxed = |arm| if rng.bool() { arm } else { relaxed };
    let [near, far] = match pose {
        "bent" => [bent, or_relaxed(bent)],
        "hip" => [hip, or_relaxed(hip)],
        "raised" => [raised, or_relaxed(hip)],
        "clasped" => [
            "hand_? -36..-24 -100 58..68 88..96; elbow_? 1 0 -0.4; wrist_? 0..15 0 50..80",
            "hand_? -36..-24 -100 44..52 86..94; elbow_? 1 0 -0.4; wrist_? 0..15 0 50..80",
        ],
        "folded" => [
            "hand_? -100..-88 -88..-72 100 76..82; elbow_? 0.7 -1 0; wrist_? 15..40 0 0",
            "hand_? -100..-88 -125..-105 74..84 76..82; elbow_? 0.7 -1 0; wrist_? 15..40 0 0",
        ],
        "crossed" => [
            "hand_? 15..35 -100 5 96; foot_? -26..-15 0 12..18; ankle_? 0..20 -5..15 0; hips 0 -3..-1.5 0",
            "hand_? 15..35 -100 5 96; foot_? -11..-4 0 -6..-2",
        ],
        _ => [relaxed, relaxed],
    };
    let feet = if pose == "crossed" { "" } else { "foot_l -1..9 0 -3..5; foot_r -1..9 0 -3..5" };
    let sides = if rng.bool() { ["l", "r"] } else { ["r", "l"] };
    let (near, far) = (near.replace('?', sides[0]), far.replace('?', sides[1]));
    let statements = format!("{near}; {far}; chest 0 -5..5 -3..3; head -3..3 -4..4 -4..4; {feet}").replace(';', " ;");
    let mut number = |word: &str| {
        let (least, most) = word.split_once("..")?;
        let (least, most) = (least.parse::<f32>().ok()?, most.parse::<f32>().ok()?);
        Some(format!("{:.2}", least + (most - least) * rng.f32()))
    };
    let words: Vec<_> = statements.split(' ').map(|word| number(word).unwrap_or(word.to_owned())).collect();
    format!("length 1\nkey 0 stand; {}\n", words.join(" "))
}
