//! Figures written in layers, and the empty layers of a new puppet.

use tronie::{Character, Travel};
use tronie_parts::{Document, Edits, Inputs, Role, Source, Spoiling, assemble};

use crate::desk::{Desk, column, rows};

#[test]
fn an_exported_psd_rigs_with_its_painting_depths_and_joints() {
    let desk = Desk::new();
    assert_eq!(rows(&desk.json("export youth -o a.psd")["beside"]).len(), 3);
    assert!(Document::open(&desk.path("a.psd")).unwrap().layers.iter().all(|layer| layer.depth.is_some()));
    let rigged = desk.json("rig a.psd --painting a_painting.png --keypoints a_keypoints.json -o rig");
    assert!(!column(rows(&rigged["checks"]), "status").contains(&"fail"));
    desk.refused("export a.psd -o b.psd", &["usage"]);
}

#[test]
fn a_figures_layers_are_whole_and_its_joints_lie_on_them() {
    let layered = Character::open("woman").unwrap().layered(640).unwrap();
    let alpha = |name: &str, joint: usize| {
        let (layer, [x, y]) =
            (layered.document.layers.iter().find(|layer| layer.name == name), layered.joints[joint].unwrap());
        layer.unwrap().flattened(layered.document.canvas()).at(x as i32, y as i32)[3]
    };
    for (name, joint) in
        [("handwear-r", 3), ("handwear-l", 5), ("legwear-l", 12), ("irides-r", 14), ("face", 14), ("back hair", 0)]
    {
        assert!(alpha(name, joint) > 200, "{name}");
    }

    let spoiled = Spoiling { seed: 1, side: 512, drift: 18.0 }.spoil(&layered.document);
    let inputs = Inputs { painting: Some(Source::Memory(layered.painting)), ..Inputs::new(Source::Memory(spoiled)) };
    let made = assemble(&inputs, &Edits::default()).unwrap();
    assert!(made.report.raw.unwrap().mean_error > 8.0 && made.report.rest.unwrap().mean_error < 1.0);
    assert_eq!(made.parts.iter().filter(|part| part.role == Role::Legwear && part.piece_of.is_none()).count(), 2);
}

#[test]
fn a_new_puppet_has_empty_named_layers_and_replaces_nothing() {
    let desk = Desk::new();
    desk.json("new puppet hero");
    assert!(Document::open(&desk.path("hero.psd")).unwrap().layers.iter().any(|layer| layer.name == "eyewhite-l"));
    desk.refused("rig hero.psd -o rig", &["layers-empty"]);
    desk.write("mine.psd", "art");
    desk.refused("new puppet mine", &["overwrites-input"]);
    assert_eq!((desk.files().len(), desk.read("mine.psd")), (3, b"art".to_vec()));
}

#[test]
fn a_clip_poses_the_layers_and_their_joints() {
    let desk = Desk::new();
    desk.write("up.clip", "length 1\nkey 0 stand\nkey 1; hand_l 60 100 0 90");
    let (youth, clip) = (Character::open("youth").unwrap(), desk.path("up.clip"));
    let layered = youth.perform(clip.to_str(), Travel::InPlace).unwrap().layered(1.0, 320).unwrap();
    let [shoulder, wrist] = [5, 7].map(|joint| layered.joints[joint].unwrap());
    let arm = layered.document.layers.iter().find(|layer| layer.name == "handwear-l").unwrap();
    assert!(wrist[1] < shoulder[1] && arm.flattened(arm.rect()).at(wrist[0] as i32, wrist[1] as i32)[3] > 200);
    desk.refused("export youth -o a.glb --clip up.clip", &["usage"]);
    desk.refused("export youth -o a.psd --clip nothing", &["clip-unknown"]);
}
