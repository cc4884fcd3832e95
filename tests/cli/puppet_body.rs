//! A puppet's limbs, its cloth and its stock clips.

use std::path::Path;

use glam::Vec2;
use tronie::{Character, Picture, Puppet};
use tronie_motion::face::Controls;
use tronie_puppet::player::{Mix, Pose, Posed};

use crate::desk::{Desk, column, rows};
use crate::doll::{self, SKIN, shape};

const INK: [u8; 3] = [60, 20, 20];
const SLEEVE: [u8; 3] = [200, 200, 230];

/// A limb of even width with a line round it.
fn rod(name: &str, color: [u8; 3], [from, to]: [[f32; 2]; 2], radius: f32) -> tronie_layers::Layer {
    let (from, to) = (Vec2::from(from), Vec2::from(to));
    let depth = move |x: f32, y: f32| {
        let along = (Vec2::new(x, y) - from).dot(to - from) / from.distance_squared(to);
        radius - Vec2::new(x, y).distance(from.lerp(to, along.clamp(0.0, 1.0)))
    };
    let mut layer = shape(name, color, depth);
    if let tronie_layers::Content::Art(art) = &mut layer.content {
        let rect = art.rect();
        for (x, y) in rect.rows().flat_map(|y| rect.columns().map(move |x| (x, y))) {
            if depth(x as f32 + 0.5, y as f32 + 0.5) < 3.0 {
                art.at_mut(x, y)[..3].copy_from_slice(&INK);
            }
        }
    }
    layer
}

/// The doll with two legs and with outlined arms, as `doll.psd`.
fn desk() -> Desk {
    let (desk, mut layers) = (Desk::new(), doll::layers());
    layers.retain(|layer| !["legwear", "footwear", "handwear"].iter().any(|name| layer.name.starts_with(name)));
    for (side, out) in [("r", -1.0), ("l", 1.0)] {
        let x = |from_middle: f32| 120.0 + out * from_middle;
        layers.insert(1, rod(&format!("footwear-{side}"), [20; 3], [[x(22.0), 450.0], [x(22.0), 458.0]], 14.0));
        layers.insert(1, rod(&format!("legwear-{side}"), SKIN, [[x(20.0), 250.0], [x(22.0), 445.0]], 13.0));
        let under = layers.iter().position(|layer| layer.name == "topwear").unwrap();
        layers.insert(under, rod(&format!("handwear-{side}"), SLEEVE, [[x(32.0), 142.0], [x(90.0), 265.0]], 10.0));
    }
    desk.write("doll.psd", doll::document(layers).to_psd());
    desk
}

fn open(desk: &Desk, keys: &str) -> Character {
    desk.write_puppet(keys);
    Character::open(desk.path("a.toml")).unwrap()
}

fn at<'a>(puppet: &'a Puppet, clip: &str, time_s: f32) -> Posed<'a> {
    let clip = puppet.clip_names().iter().position(|name| *name == clip).unwrap();
    puppet.pose(Some((clip, time_s)), &Controls::default())
}

/// A bone's joint and tip, in the file's pixels.
fn ends(puppet: &Puppet, posed: &Posed, bone: &str) -> [Vec2; 2] {
    posed.segment(puppet.rig().bone(bone).unwrap()).map(|end| puppet.to_painting(end))
}

fn most_apart(one: &Picture, other: &Picture) -> u8 {
    let shown = |pixel: &[u8; 4], i: usize| {
        if i == 3 { pixel[3] } else { (u32::from(pixel[i]) * u32::from(pixel[3]) / 255) as u8 }
    };
    let pairs = one.pixels.iter().zip(&other.pixels);
    pairs.flat_map(|(a, b)| (0..4).map(move |i| shown(a, i).abs_diff(shown(b, i)))).max().unwrap()
}

fn failures(desk: &Desk, keys: &str) -> Vec<String> {
    let checks = open(desk, keys).check().unwrap();
    checks.iter().filter(|check| check.status == tronie::Status::Fail).map(|check| check.code.to_string()).collect()
}

#[test]
fn at_rest_joints_and_springs_change_no_pixel_by_more_than_a_level() {
    let (desk, data) = (desk(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/puppets"));
    let mut inputs = vec!["layers = 'doll.psd'".to_owned(), "layers = 'puppet'".to_owned()];
    match data.exists() {
        true => inputs.push(format!(
            "layers = '{0}/layers.psd'\npainting = '{0}/painting.png'",
            data.join("whale-maid").display()
        )),
        false => println!("whale-maid skipped: {} is absent", data.display()),
    }
    for input in inputs {
        let [with, without] = ["", "limbs.cut = false\ncloth.physics = false"].map(|keys| {
            desk.write("a.toml", format!("kind = 'puppet'\n{input}\n{keys}"));
            let character = Character::open(desk.path("a.toml")).unwrap();
            let puppet = character.puppet().unwrap();
            let (size, origin) = (puppet.assembly().rect(), puppet.to_painting(Vec2::ZERO) * puppet.assembly().scale);
            let mut picture = Picture::filled(size.width(), size.height(), [0; 4]);
            puppet.pose(None, &Controls::default()).paint(&mut picture, origin.round(), 1.0, tronie::Pass::Color);
            (picture, puppet.rig().slots.len())
        });
        assert!(with.1 >= without.1 + 6, "{input}");
        assert!(most_apart(&with.0, &without.0) <= 1, "{input}");
    }
}

#[test]
fn a_bent_elbow_is_filled_and_its_outline_goes_round_it() {
    let desk = desk();
    let character = open(
        &desk,
        "clips.a.bones.arm_l_2.rotate = [[0, 110]]\nbind.bottomwear = ['root']\nparts.leave_out = ['back hair']",
    );
    let puppet = character.puppet().unwrap();
    let posed = at(puppet, "a", 0.0);
    let ([shoulder, elbow], [_, wrist]) = (ends(puppet, &posed, "arm_l_1"), ends(puppet, &posed, "arm_l_2"));
    let outside = ((elbow - shoulder).normalize() + (elbow - wrist).normalize()).normalize();
    let picture = desk.canvas("a.toml --clip a");
    for (px, color) in [(4.0, SLEEVE), (8.2, INK)] {
        let place = elbow + outside * px;
        let pixel = picture.pixel(place.x as u32, place.y as u32);
        assert!(pixel[3] > 200 && (0..3).all(|i| pixel[i].abs_diff(color[i]) < 50), "{px}: {pixel:?}");
    }
}

#[test]
fn a_forearm_passes_in_front_of_the_body_and_hides_with_its_arm() {
    let desk = desk();
    let character = open(&desk, "clips.a.bones.arm_l_2.rotate = [[0, -130]]\nclips.b.show.handwear-l = [[0, false]]");
    let puppet = character.puppet().unwrap();
    let [_, wrist] = ends(puppet, &at(puppet, "a", 0.0), "arm_l_2");
    assert_eq!(desk.canvas("a.toml").pixel(wrist.x as u32, wrist.y as u32), [240, 240, 250, 255]);
    assert_eq!(desk.canvas("a.toml --clip a").pixel(wrist.x as u32, wrist.y as u32)[..3], SLEEVE);
    assert!(at(puppet, "b", 0.0).shown().iter().all(|shown| !shown.slot.name.starts_with("handwear-l")));
}

#[test]
fn limbs_reach_their_goals_and_feet_stay_level() {
    let character = open(
        &desk(),
        "clips.a.bones = { hip.translate = [[1, 5, 25]], arm_l_goal.translate = [[1, -30, -50]] }\n\
         clips.b.bones.leg_l_1.rotate = [[1, 40]]",
    );
    let puppet = character.puppet().unwrap();
    let (rest, crouch, kick) = (puppet.pose(None, &Controls::default()), at(puppet, "a", 1.0), at(puppet, "b", 1.0));
    let moved = |posed: &Posed, bone: &str, end: usize| ends(puppet, posed, bone)[end] - ends(puppet, &rest, bone)[end];
    assert!(moved(&crouch, "arm_l_2", 1).distance(Vec2::new(-30.0, -50.0)) < 0.1);
    assert!(moved(&crouch, "leg_l_3", 0).length() < 0.1 && moved(&crouch, "leg_r_3", 1).length() < 0.1);
    assert!(moved(&crouch, "leg_l_2", 0).x > 20.0 && moved(&crouch, "leg_r_2", 0).x < -20.0);
    assert!(
        moved(&kick, "leg_l_3", 0).x > 80.0 && moved(&kick, "leg_l_3", 0).distance(moved(&kick, "leg_l_3", 1)) < 0.01
    );
}

#[test]
fn a_sleeve_in_the_shirts_layer_goes_with_its_arm() {
    let (desk, mut layers) = (Desk::new(), doll::layers());
    layers.retain(|layer| layer.name != "topwear");
    layers.push(shape("topwear", [240, 240, 250], |x, y| {
        ((if y < 200.0 { 60.0 } else { 32.0 }) - (x - 120.0).abs()).min(y - 130.0).min(225.0 - y)
    }));
    desk.write("doll.psd", doll::document(layers).to_psd());
    let character = open(&desk, "clips.a.bones.arm_l_1.rotate = [[0, 30]]");
    let puppet = character.puppet().unwrap();
    let shirt = at(puppet, "a", 0.0).shown().into_iter().find(|shown| shown.slot.name == "topwear").unwrap();
    let shift = |near: Vec2| {
        let away = |vertex: &Vec2| puppet.to_painting(*vertex).distance(near);
        let pairs = shirt.attachment.vertices.iter().zip(&shirt.vertices);
        pairs.min_by(|a, b| away(a.0).total_cmp(&away(b.0))).map(|(then, now)| now.x - then.x).unwrap()
    };
    assert!(shift(Vec2::new(178.0, 195.0)) > 15.0 && shift(Vec2::new(140.0, 215.0)).abs() < 0.5);
}

#[test]
fn each_check_of_limbs_and_cloth_fails_on_its_own_fault() {
    let desk = desk();
    assert_eq!(failures(&desk, ""), [""; 0]);
    for (keys, code) in [
        ("bind.handwear-l = ['neck', 'arm_l']", "limb-one-bone"),
        ("chains.arm_r.range = [[-90, 90], [-20, 20]]", "joint-range"),
        ("chains.skirt.spring.give = 4", "cloth-holds"),
    ] {
        assert!(failures(&desk, keys).iter().any(|failed| failed == code), "{keys}");
    }
    // A sleeve that shows what is under it can hide no cap, so it is left whole unless the file insists.
    let mut layers = doll::layers();
    layers.iter_mut().filter(|layer| layer.name == "handwear-l").for_each(|layer| layer.opacity = 0.65);
    desk.write("doll.psd", doll::document(layers).to_psd());
    assert_eq!(failures(&desk, ""), [""; 0]);
    assert!(failures(&desk, "chains.arm_l.kind = 'arm'").iter().any(|failed| failed == "joint-seamless"));
}

#[test]
fn an_arm_with_a_staff_in_its_layer_is_cut_and_the_staff_rides_its_hand() {
    let (desk, mut layers) = (Desk::new(), doll::layers());
    layers.retain(|layer| !layer.name.starts_with("handwear"));
    let [arm, fist, staff] = [
        rod("handwear-l", SLEEVE, [[152.0, 142.0], [205.0, 250.0]], 10.0),
        shape("fist", SKIN, doll::oval([210.0, 258.0, 13.0, 13.0])),
        rod("staff", [120, 80, 20], [[212.0, 40.0], [212.0, 440.0]], 5.0),
    ];
    let laden = doll::document(vec![staff, arm, fist]).composite();
    layers.push(tronie_layers::Layer::new("handwear-l", tronie_layers::Art::from(laden).trimmed()));
    desk.write("doll.psd", doll::document(layers).to_psd());
    let character = open(&desk, "clips.a.bones.arm_l_2.rotate = [[0, 50]]");
    let puppet = character.puppet().unwrap();
    let assembly = puppet.assembly();
    assert!(
        assembly.part("handwear-l forearm").is_some() && assembly.part("held-l").unwrap().art.rect().height() > 400
    );

    let shown = at(puppet, "a", 0.0).shown().into_iter().find(|shown| shown.slot.name == "held-l").unwrap();
    let (then, now) = (&shown.attachment.vertices, &shown.vertices);
    for (was, is) in then.iter().zip(now).map(|(was, is)| (was - then[0], is - now[0])) {
        assert!(Vec2::from_angle(50f32.to_radians()).rotate(was).distance(is) < 0.1, "{was} {is}");
    }
    // A wave only lifts it.
    let way = |time_s| ends(puppet, &at(puppet, "wave", time_s), "arm_l_2").into_iter().reduce(|a, b| b - a).unwrap();
    assert!((5.0..35.0).contains(&way(0.0).angle_to(way(1.3)).to_degrees().abs()));
    assert_eq!(failures(&desk, ""), [""; 0]);
}

#[test]
fn an_authors_cap_shows_only_when_its_joint_bends() {
    const PATCH: [u8; 4] = [0, 200, 0, 255];
    let desk = desk();
    let bent = "clips.a.bones.arm_l_2.rotate = [[0, 110]]\nlimbs.feather = 0";
    tronie::save_png(&Picture::filled(20, 20, PATCH), desk.path("肘.png")).unwrap();
    desk.write_puppet(bent);
    let plain = desk.canvas("a.toml");
    desk.write_puppet(&format!("{bent}\nparts.caps.arm_l_2 = '肘.png'"));
    assert!(most_apart(&desk.canvas("a.toml"), &plain) <= 1);
    assert!(desk.canvas("a.toml --clip a").pixels.iter().filter(|pixel| **pixel == PATCH).count() > 30);

    desk.write_puppet("parts.caps.arm_l_1 = '肘.png'");
    desk.refused("inspect a.toml", &["rig-name"]);
    for picture in [Picture::filled(20, 20, [0; 4]), Picture::filled(900, 20, PATCH)] {
        tronie::save_png(&picture, desk.path("肘.png")).unwrap();
        desk.write_puppet("parts.caps.arm_l_2 = '肘.png'");
        desk.refused("inspect a.toml", &["part-edit"]);
    }
}

#[test]
fn unsound_settings_are_all_refused() {
    let desk = desk();
    desk.write_puppet(
        "chains.hair_r.spring = { strength = 20000, damping = 1 }\nchains.hair_l.range = [[-9, 9]]\n\
         chains.fringe = { kind = 'leg', points = [[120, 30], [120, 50]] }\nlimbs.feather = 2\n\
         cloth = { wind = 90, gravity = 5, links = 1, skirt_trees = 15 }\nclips.a.wind = [[1, -40]]",
    );
    let said = desk.answer("check a.toml", 2)["problems"].to_string();
    for expected in [
        "to be stable",
        "spring.damping",
        "hair_l.range",
        "3 or 4 points",
        "limbs.feather",
        "cloth.wind",
        "cloth.gravity",
        "cloth.links",
        "15 columns",
        "clips.a.wind",
    ] {
        assert!(said.contains(expected), "{expected}: {said}");
    }
    desk.refused("draw doll.psd --wind 21 -o a.png", &["character-value"]);
    desk.write_puppet("cloth.physics = false");
    desk.refused("sprites a.toml --wind 5 -o out", &["character-value"]);
    desk.write_puppet("cloth.physics = false\nclips.a.wind = [[1, 5]]");
    desk.refused("inspect a.toml", &["character-value"]);
    desk.write_model("flag.gltf", "parts");
    desk.refused("play flag.gltf --wind 5 -o a.gif", &["usage"]);
}

#[test]
fn wind_blows_the_same_from_the_flag_or_the_file_and_any_moment_can_be_reached() {
    let desk = desk();
    desk.write_puppet("cloth.wind = -9");
    let windy = desk.canvas("a.toml --clip idle --time 1.5");
    assert_eq!(desk.canvas("doll.psd --wind -9 --time 4001.5 --threads 1"), windy);
    assert_ne!(desk.canvas("a.toml --wind 0 --time 1.5"), windy);

    let hem = |keys: &str, clip: &str, time_s: f32| {
        let character = open(&desk, keys);
        let puppet = character.puppet().unwrap();
        ends(puppet, &at(puppet, clip, time_s), "skirt_3")[1]
    };
    let [left, calm, right] = [-9, 0, 9].map(|wind| hem(&format!("cloth.wind = {wind}"), "idle", 1.5).x);
    assert!(left < calm - 5.0 && right > calm + 5.0, "{left} {calm} {right}");
    assert!(hem("cloth.wind = 9", "idle", 0.0).distance(hem("cloth.wind = 9", "idle", 4.0)) < 1e-3);
    let gust = "clips.a.wind = [[1, 0], [1.2, 12], [3, 12]]";
    assert!(hem(gust, "a", 2.5).x > hem(gust, "a", 0.9).x + 5.0);
}

#[test]
fn cloth_trails_the_body_overshoots_and_comes_to_rest() {
    let character = open(&desk(), "clips.a.bones.root.translate = [[0.3, 40, 0]]\nclips.b.gravity = [[0, 2]]");
    let puppet = character.puppet().unwrap();
    let lead = |time_s: f32| {
        let clip = puppet.rig().animation("a").unwrap();
        let keyed = Pose::new(puppet.rig()).with(clip, time_s, Mix::Over(1.0)).solve();
        ends(puppet, &at(puppet, "a", time_s), "skirt_3")[1].x - ends(puppet, &keyed, "skirt_3")[1].x
    };
    let leads: Vec<_> = (0..10).map(|tenth| lead(tenth as f32 / 10.0)).collect();
    assert!(
        leads[2] < -3.0 && leads.iter().any(|px| *px > 1.0) && lead(1000.0).abs() < 0.05,
        "{leads:?} {}",
        lead(1000.0)
    );
    let flare = |posed: &Posed| ends(puppet, posed, "skirt_l_3")[1].x;
    assert!(flare(&at(puppet, "b", 0.0)) < flare(&puppet.pose(None, &Controls::default())) - 2.0);
}

#[test]
fn a_leg_pushes_the_skirt_out_of_its_way() {
    let desk = desk();
    let hem = |stops: bool| {
        let cloth = format!("cloth = {{ stops = {stops}, skirt_trees = 5, forks = false }}");
        let character = open(&desk, &format!("{cloth}\nclips.a.bones.leg_l_1.rotate = [[0, 40]]"));
        let puppet = character.puppet().unwrap();
        ["skirt_l_3", "skirt_l2_3", "skirt_r_3"].map(|link| ends(puppet, &at(puppet, "a", 0.0), link)[1].x)
    };
    let (stopped, free) = (hem(true), hem(false));
    let [edge, inner, far] = [0, 1, 2].map(|column| stopped[column] - free[column]);
    assert!(edge > 15.0 && inner > 8.0 && inner < edge && far.abs() < 1.0, "{edge} {inner} {far}");
}

#[test]
fn a_tip_flutters_as_the_body_moves_but_not_in_wind() {
    let desk = desk();
    let slide = |flutter: f32, clip: &str| {
        let clips = "clips.a.bones.root.translate = [[0.3, 40, 0]]\nclips.b.wind = [[0, 15]]";
        let character = open(&desk, &format!("chains.skirt.spring.flutter = {flutter}\n{clips}"));
        let puppet = character.puppet().unwrap();
        let posed = at(puppet, clip, 0.2);
        ends(puppet, &posed, "skirt_3")[0].distance(ends(puppet, &posed, "skirt_2")[1])
    };
    assert!(slide(0.0, "a") < 0.01 && slide(1.0, "a") > 1.0 && slide(1.0, "b") < 0.5);
}

#[test]
fn trees_follow_the_art_and_the_file_and_a_ribbon_rides_them() {
    let (desk, mut layers) = (Desk::new(), doll::layers());
    let tails =
        |x: f32, y: f32| (8.0 - ((x - 120.0).abs() - 55.0 - (y - 40.0) * 0.28).abs()).min(y - 40.0).min(230.0 - y);
    layers[0] = shape("back hair", [90, 50, 30], |x, y| doll::oval([120.0, 100.0, 58.0, 90.0])(x, y).max(tails(x, y)));
    layers[4] = shape("bottomwear", [170, 40, 60], |x, y| {
        ((y - 200.0) * 0.7 - (x - 120.0).abs()).min(y - 215.0).min(345.0 - y)
    });
    layers.push(shape("objects", [250, 220, 0], doll::oval([120.0, 320.0, 12.0, 6.0])));
    desk.write("doll.psd", doll::document(layers).to_psd());
    let bones = |keys: &str| {
        desk.write_puppet(keys);
        let report = desk.json("inspect a.toml");
        let bound =
            |name: &str| rows(&report["parts"]).iter().find(|part| part["name"] == name).unwrap()["bones"].clone();
        assert_eq!(bound("objects"), bound("bottomwear"));
        let tips = rows(&report["bones"]).iter().filter(|bone| bone["name"].as_str().unwrap().starts_with("hair_l"));
        let tips: Vec<_> = tips.map(|bone| bone["tip"][0].as_f64().unwrap()).collect();
        assert!(tips.iter().any(|x| *x > 215.0) && tips.iter().any(|x| *x < 170.0), "{tips:?}");
        column(rows(&report["bones"]), "name").iter().filter(|name| name.starts_with("skirt")).count()
    };
    assert_eq!(bones("cloth = { skirt_trees = 4, links = 2, forks = false }"), 8);
    assert_eq!(bones("cloth = { skirt_trees = 5, links = 3, forks = true }"), 13);
}

#[test]
fn stock_clips_start_and_end_at_rest_and_a_bust_has_all_but_the_wave() {
    let desk = desk();
    let character = open(&desk, "cloth.physics = false");
    let puppet = character.puppet().unwrap();
    let vertices = |posed: Posed| posed.shown().into_iter().flat_map(|shown| shown.vertices).collect::<Vec<_>>();
    let rest = vertices(puppet.pose(None, &Controls::default()));
    for name in ["wave", "nod", "shake", "bow", "look_around"] {
        let seconds = puppet.rig().animation(name).unwrap().duration_s();
        let away = |time_s| {
            vertices(at(puppet, name, time_s)).iter().zip(&rest).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
        };
        assert!(
            away(0.0) < 0.01 && away(seconds) < 0.01 && (1..10).any(|tenth| away(seconds * tenth as f32 / 10.0) > 3.0),
            "{name}"
        );
    }
    let [elbow, wrist] = ends(puppet, &at(puppet, "wave", 1.3), "arm_r_2");
    assert!(wrist.y < elbow.y - 30.0);

    let mut layers = doll::layers();
    layers.retain(|layer| {
        !layer.name.ends_with("wear") && !layer.name.starts_with("handwear") || layer.name == "topwear"
    });
    desk.write("doll.psd", doll::document(layers).to_psd());
    let bust = open(&desk, "clips.nod.bones.head.rotate = [[0.25, 3]]");
    assert!(["nod", "shake", "bow", "look_around"].iter().all(|name| bust.clip_names().contains(name)));
    assert!(!bust.clip_names().contains(&"wave"));
    assert_eq!(bust.puppet().unwrap().rig().animation("nod").unwrap().duration_s(), 0.25);
}

#[test]
fn in_a_scene_a_puppet_stands_where_it_is_placed_at_true_scale() {
    let desk = desk();
    let heights = |cast: &str| {
        desk.write("s.toml", format!("kind = 'scene'\nground = 'none'\npitch = 0\ncast = [{cast}]"));
        desk.json("draw s.toml --size 400x240 -o s.png");
        let picture = desk.picture("s.png");
        [0..200, 200..400]
            .map(|half| (0..240).filter(|y| half.clone().any(|x| picture.pixel(x, *y)[3] > 127)).count() as f32)
    };
    desk.write("short.toml", "base = 'youth'\nbody.height = 1.2");
    let [figure, puppet] =
        heights("{ character = 'doll.psd', at = [1, -1] }, { character = 'short.toml', at = [-1, 0] }");
    assert!((puppet / figure - 1.6 / 1.2).abs() < 0.08, "{puppet} {figure}");
    let [left, right] = heights("{ character = 'doll.psd' }, { character = 'doll.psd' }");
    assert!(left > 100.0 && (left - right).abs() <= 1.0);
}
