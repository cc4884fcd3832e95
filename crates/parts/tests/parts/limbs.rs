//! Joints, and limbs that touch, on a doll whose limbs are drawn along known bones.

use tronie_layers::Layer;
use tronie_parts::{Art, Assembly, Blend, Document, Edits, Joint, JointBasis, Rect, Side, assemble, code};
use tronie_raster::Picture;
use tronie_report::Result;

use crate::doll::*;

type Bones = [[f32; 2]; 4];

const CANVAS: Rect = Rect { left: 0, top: 0, right: 300, bottom: 480 };
const SLEEVE: [u8; 3] = [230, 190, 60];
/// Of the right side. The doll is 450 tall.
const HANGING: Bones = [[108.0, 112.0], [92.0, 182.0], [80.0, 244.0], [73.0, 282.0]];
const RAISED: Bones = [[108.0, 112.0], [40.0, 130.0], [30.0, 68.0], [24.0, 30.0]];
const CLASPED: Bones = [[108.0, 112.0], [100.0, 184.0], [146.0, 228.0], [174.0, 256.0]];
const STRAIGHT: Bones = [[127.0, 228.0], [125.0, 334.0], [123.0, 442.0], [123.0, 456.0]];
const CROSSED: Bones = [[127.0, 228.0], [147.0, 334.0], [170.0, 442.0], [172.0, 456.0]];

fn mirrored(bones: Bones) -> Bones {
    bones.map(|[x, y]| [300.0 - x, y])
}

/// A tapering limb with a dark outline.
fn limb(bones: Bones, radii: [f32; 4], color: [u8; 3]) -> Art {
    let picture = Picture::from_fn(CANVAS.width(), CANVAS.height(), |x, y| {
        let within = |link: usize| {
            let ([from_x, from_y], [to_x, to_y]) = (bones[link], bones[link + 1]);
            let (x, y, dx, dy) = (x as f32 - from_x, y as f32 - from_y, to_x - from_x, to_y - from_y);
            let share = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
            radii[link] + (radii[link + 1] - radii[link]) * share - (x - dx * share).hypot(y - dy * share)
        };
        let depth = (0..3).map(within).fold(f32::MIN, f32::max);
        let [r, g, b] = color.map(|value| (f32::from(value) * (depth - 1.0).clamp(0.2, 1.0)) as u8);
        [r, g, b, ((depth + 0.5).clamp(0.0, 1.0) * 255.0) as u8]
    });
    Art::from(picture).trimmed()
}

fn arm(bones: Bones) -> Art {
    limb(bones, [14.0, 12.0, 8.0, 9.0], SLEEVE)
}

fn leg(bones: Bones) -> Art {
    limb(bones, [22.0, 15.0, 10.0, 11.0], SKIN)
}

/// Each pair is in one layer, with its second limb in front.
fn posed(arms: [Bones; 2], legs: [Bones; 2]) -> Document {
    let merged = |name: &str, arts: [Art; 2]| {
        let mut both = Art::clear(CANVAS);
        arts.iter().for_each(|art| both.lay(art, Blend::Normal, 1.0));
        Layer::new(name, both.trimmed())
    };
    let layers = vec![
        merged("legwear", legs.map(leg)),
        Layer::new("topwear", oval([150, 170, 42, 80], SHIRT)),
        merged("handwear", arms.map(arm)),
        Layer::new("face", oval([150, 48, 26, 32], SKIN)),
    ];
    Document { width: CANVAS.width(), height: CANVAS.height(), layers, ..Document::default() }
}

fn clasped(edits: &Edits) -> Result<Assembly> {
    assemble(&inputs(posed([CLASPED, mirrored(CLASPED)], [STRAIGHT, mirrored(STRAIGHT)]), None), edits)
}

/// The share of the pixels of either that both hold.
fn agreement(found: &Art, wanted: &Art) -> f32 {
    let pixels = CANVAS.rows().flat_map(|y| CANVAS.columns().map(move |x| (x, y)));
    let held: Vec<_> = pixels.map(|(x, y)| [found, wanted].map(|art| art.at(x, y)[3] > 128)).collect();
    held.iter().filter(|[a, b]| *a && *b).count() as f32 / held.iter().filter(|[a, b]| *a || *b).count() as f32
}

#[test]
fn joints_are_found_on_straight_bent_and_crossed_limbs() {
    let (arms, legs) = ([RAISED, mirrored(HANGING)], [CROSSED, mirrored(CROSSED)]);
    let joints = parts(posed(arms, legs), None).unwrap().joints(|_, _| None);
    for (names, bones) in [(Joint::ARM, arms), (Joint::LEG, legs)] {
        for (side, bones) in [Side::Right, Side::Left].into_iter().zip(bones) {
            for (joint, [x, y]) in names.into_iter().zip(bones) {
                let at = joints.get(side, joint).unwrap().at;
                assert!((at[0] - x).hypot(at[1] - y) < 450.0 * 0.03, "{side:?} {joint} is at {at:?}");
            }
        }
    }
    let [bent, straight] = [Side::Right, Side::Left].map(|side| joints.get(side, Joint::Elbow).unwrap());
    assert_eq!((bent.basis, straight.basis), (JointBasis::Bend, JointBasis::Proportion));
    assert!((9.0..14.0).contains(&straight.radius), "{straight:?}");
}

#[test]
fn a_given_joint_wins_and_a_missing_limb_is_named() {
    let mut layers = posed([HANGING, mirrored(HANGING)], [STRAIGHT, mirrored(STRAIGHT)]);
    layers.layers.remove(0);
    let joints = parts(layers, None).unwrap().joints(|_, joint| (joint == Joint::Elbow).then_some([95.0, 170.0]));
    let elbow = joints.get(Side::Right, Joint::Elbow).unwrap();
    assert_eq!((elbow.at, elbow.basis), ([95.0, 170.0], JointBasis::Keypoint));
    assert_eq!(joints.get(Side::Left, Joint::Knee), Err("no part shows that limb"));
}

#[test]
fn crossed_limbs_come_apart_whole_and_in_order() {
    for (front, back) in [("-l", "-r"), ("-r", "-l")] {
        let pair = |bones| if front == "-l" { [bones, mirrored(bones)] } else { [mirrored(bones), bones] };
        let layers = posed(pair(CLASPED), pair(CROSSED));
        let made = parts(layers.clone(), None).unwrap();
        for (stem, [behind, before]) in [("handwear", pair(CLASPED).map(arm)), ("legwear", pair(CROSSED).map(leg))] {
            let [back, front] = [back, front].map(|side| place(&made, &format!("{stem}{side}")));
            let shares = [(back, behind), (front, before)].map(|(part, art)| agreement(&made.parts[part].art, &art));
            assert!(back < front && shares.iter().all(|&share| share > 0.9), "{stem} {back} {front}: {shares:?}");
        }
        assert!(gap(pixel(&made, &format!("handwear{back}"), 150, 232), SLEEVE) < 20, "no outline is left on it");
        let (rest, whole) = (made.rest(), layers.composite());
        let opaque = rest.pixels.iter().zip(&whole.pixels).filter(|(_, whole)| whole[3] == 255);
        // Cleaning takes the faintest alpha for haze.
        assert!(opaque.map(|(&own, &[r, g, b, _])| gap(own, [r, g, b])).max() <= Some(8));
    }
}

#[test]
fn a_sword_and_a_shield_leave_their_arms_and_pull_no_joint() {
    let held = [[108.0, 112.0], [84.0, 178.0], [52.0, 232.0], [44.0, 246.0]];
    let sword = limb([[50.0, 275.0], [40.0, 200.0], [30.0, 125.0], [18.0, 35.0]], [5.0; 4], [190, 200, 210]);
    let mut layers = posed([HANGING, mirrored(HANGING)], [STRAIGHT, mirrored(STRAIGHT)]);
    let mut laden = Art::clear(CANVAS);
    for art in [sword, arm(held), arm(mirrored(HANGING)), oval([224, 235, 55, 55], SHIRT)] {
        laden.lay(&art, Blend::Normal, 1.0);
    }
    layers.layers[2] = Layer::new("handwear", laden.trimmed());
    let made = parts(layers.clone(), None).unwrap();
    let joints = made.joints(|_, _| None);
    for (side, bones) in [(Side::Right, held), (Side::Left, mirrored(HANGING))] {
        for (joint, [x, y]) in Joint::ARM.into_iter().zip(bones) {
            let at = joints.get(side, joint).unwrap().at;
            assert!((at[0] - x).hypot(at[1] - y) < 450.0 * 0.045, "{side:?} {joint} is at {at:?}");
        }
    }
    assert!(pixel(&made, "held-r", 24, 80)[3] == 255 && pixel(&made, "handwear-r", 24, 80)[3] == 0);
    assert!(gap(pixel(&made, "held-l", 250, 260), SHIRT) < 5);
    assert!(gap(pixel(&made, "handwear-l", 213, 205), SLEEVE) < 40, "the arm goes on behind the shield");
    let (rest, whole) = (made.rest(), layers.composite());
    let opaque = rest.pixels.iter().zip(&whole.pixels).filter(|(_, whole)| whole[3] == 255);
    assert!(opaque.map(|(&own, &[r, g, b, _])| gap(own, [r, g, b])).max() <= Some(8));
}

#[test]
fn a_thin_arm_that_meets_the_other_hand_is_not_taken_for_a_rod() {
    let mut layers = posed([CLASPED, mirrored(CLASPED)], [STRAIGHT, mirrored(STRAIGHT)]);
    let mut arms = Art::clear(CANVAS);
    for (bones, shoulder) in [(CLASPED, 3.0), (mirrored(CLASPED), 10.0)] {
        arms.lay(&limb(bones, [shoulder, 8.0, 6.0, 7.0], SLEEVE), Blend::Normal, 1.0);
    }
    layers.layers[2] = Layer::new("handwear", arms.trimmed());
    let made = parts(layers, None).unwrap();
    assert!(made.parts.iter().all(|part| !part.name.starts_with("held")));
    assert!(pixel(&made, "handwear-r", 101, 180)[3] == 255 && pixel(&made, "handwear-l", 199, 180)[3] == 255);
}

#[test]
fn an_authored_line_and_order_are_followed() {
    let seams = [("handwear".into(), vec![[150.0, 0.0]])].into();
    let made = clasped(&Edits { seams, order: vec!["handwear-l".into(), "handwear-r".into()], ..Edits::default() });
    let made = made.unwrap();
    assert!(place(&made, "handwear-l") < place(&made, "handwear-r"));
    assert_eq!(made.part("handwear-r").unwrap().art.rect().right, 150);

    let round = [[230.0, 90.0], [170.0, 90.0], [182.0, 180.0], [108.0, 256.0], [126.0, 274.0], [230.0, 180.0]];
    let seams = [("handwear".into(), [&round[..], &round[..1]].concat())].into();
    let made = clasped(&Edits { seams, ..Edits::default() }).unwrap();
    assert!(agreement(&made.part("handwear-l").unwrap().art, &arm(mirrored(CLASPED))) > 0.85);
}

#[test]
fn a_line_that_would_cut_a_limb_is_refused_with_its_row() {
    for (line, found) in [
        (vec![[20.0, 0.0]], "leaves nothing for `-r`: from row 99"),
        (vec![[192.0, 0.0]], "cuts into a limb on row"),
        (vec![[150.0, 0.0], [140.0, 238.0], [150.0, 220.0], [160.0, 300.0]], "of one limb twice"),
        (vec![[150.0, 130.0], [60.0, 140.0], [60.0, 160.0], [150.0, 170.0]], "breaks a piece off `-r`"),
    ] {
        let refusal = clasped(&Edits { seams: [("handwear".into(), line)].into(), ..Edits::default() }).unwrap_err();
        assert!(refusal.problems.iter().all(|problem| problem.code == code::SEAM_CUTS_LIMB), "{refusal}");
        assert!(refusal.problems.iter().any(|problem| problem.found.contains(found)), "{found}: {refusal}");
    }
}
