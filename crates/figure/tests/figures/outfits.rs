//! Outfits fit their wearers, and move as they are held.

use glam::Vec3;
use tronie_figure::base::Base;
use tronie_figure::wardrobe::OutfitSpec;
use tronie_figure::{BodyShape, Build, Figure, FigureSpec};
use tronie_motion::Travel;

fn dressed(build: Build, wear: &[&str]) -> Figure {
    let spec = FigureSpec {
        body: BodyShape { build: Some(build), ..BodyShape::default() },
        outfit: OutfitSpec { wear: wear.iter().map(|name| (*name).to_owned()).collect(), ..OutfitSpec::default() },
        ..FigureSpec::default()
    };
    Figure::new(tronie_stock::model("woman").unwrap(), &spec).unwrap()
}

fn vertices(base: &Base, name: &str) -> std::ops::Range<usize> {
    base.surfaces.iter().find(|surface| surface.name == name).unwrap().vertices.clone()
}

#[test]
fn a_belt_lies_close_round_any_waist() {
    for build in [Build::Petite, Build::Heavy, Build::Huge] {
        let (bare, belted) = (dressed(build, &[]), dressed(build, &["belt"]));
        let worn = belted.base().vertices.positions[vertices(belted.base(), "belt/leather")].iter();
        let widest = worn.copied().max_by(|a, b| a.x.total_cmp(&b.x)).unwrap();
        let near = |point: &&Vec3| (point.y - widest.y).abs() < 0.025 && point.x < widest.x + 0.05;
        let gap_m =
            widest.x - bare.base().vertices.positions.iter().filter(near).map(|point| point.x).fold(0.0, f32::max);
        assert!((-0.008..0.02).contains(&gap_m), "{build:?}: {gap_m}");
    }
}

#[test]
fn plates_are_rigid_and_a_cape_and_a_skirt_swing() {
    let figure = dressed(Build::Average, &["tunic", "cuirass", "cape"]);
    let base = figure.base();
    let plate = vertices(base, "cuirass/steel");
    assert!(plate.clone().all(|vertex| base.vertices.weights[vertex][0] == 1.0
        && base.vertices.joints[vertex] == base.vertices.joints[plate.start]));

    let pose = figure.perform(Some("run"), Travel::InPlace).unwrap().pose(0.4);
    for (kind, surface) in [("cape", "cape/cloth"), ("skirt", "tunic/cloth")] {
        let chains = || base.springs.chains.iter().filter(|chain| chain.name.starts_with(kind));
        let swinging: Vec<_> = chains().flat_map(|chain| &chain.joints).map(|joint| joint.node).collect();
        let hem = vertices(base, surface)
            .min_by(|a, b| base.vertices.positions[*a].y.total_cmp(&base.vertices.positions[*b].y))
            .unwrap();
        assert!(swinging.contains(&base.vertices.holder(hem)), "{kind}");
        assert!(chains().all(|chain| !base.springs.groups[chain.groups[0]].colliders.is_empty()));
        assert!(
            swinging.iter().any(|joint| (pose.movement(*joint).turn * Vec3::Y).angle_between(Vec3::Y) > 0.03),
            "{kind}"
        );
    }
}
