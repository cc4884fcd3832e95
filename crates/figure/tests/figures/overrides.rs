use tronie_figure::base::{Base, ColorSource, SurfaceOverride};
use tronie_look::Class::{self, *};
use tronie_report::Result;

use crate::doll::*;
use tronie_figure::code;

fn overridden(rows: &[(&str, SurfaceOverride)]) -> Result<Base> {
    let names = ["Tops", "N00_Tops_01_CLOTH (Instance)", "N00_Bottoms_01_CLOTH", "上着の布"];
    let doll = names.into_iter().fold(Doll::new(), |doll, name| doll.with(flat(name, 0x808080), [trunk(0.0)]));
    Base::new(doll.model, &rows.iter().map(|(key, row)| (key.to_string(), row.clone())).collect())
}

fn as_class(class: Class) -> SurfaceOverride {
    SurfaceOverride { class: Some(class), ..SurfaceOverride::default() }
}

#[test]
fn a_key_takes_the_surfaces_that_it_fits_best() {
    for (key, expected) in [
        ("Tops", [Gold, Cloth, Cloth, Cloth]),
        (" TOPS ", [Gold, Cloth, Cloth, Cloth]),
        ("n00 tops 01 cloth instance", [Cloth, Gold, Cloth, Cloth]),
        ("cloth", [Cloth, Gold, Gold, Cloth]),
        ("N00*CLOTH", [Cloth, Cloth, Gold, Cloth]),
        ("*tops*", [Gold, Gold, Cloth, Cloth]),
        ("上着", [Cloth, Cloth, Cloth, Gold]),
    ] {
        assert_eq!(classes(&overridden(&[(key, as_class(Gold))]).unwrap()), expected, "{key}");
    }
}

#[test]
fn the_narrower_key_wins() {
    let rows = [("*", as_class(Steel)), ("Tops", as_class(Gold)), ("bottoms", as_class(Leather))];
    assert_eq!(classes(&overridden(&rows).unwrap()), [Gold, Steel, Leather, Steel]);
}

#[test]
fn a_row_changes_only_what_it_states_and_says_so() {
    let tweak = SurfaceOverride {
        painted_shading: Some(true),
        color_source: Some(ColorSource::Emission),
        ..Default::default()
    };
    let shown = SurfaceOverride { hidden: Some(false), ..as_class(Hull) };
    let base = overridden(&[("Tops", tweak), ("bottoms", as_class(Hull)), ("上着", shown)]).unwrap();
    let tops = row(&base, "Tops");
    assert_eq!((tops.class, tops.painted_shading, tops.color_source), (Cloth, true, ColorSource::Emission));
    assert!(tops.evidence[0].contains("[surfaces.\"Tops\"]"));
    assert_eq!(base.surfaces.iter().map(|surface| surface.hidden).collect::<Vec<_>>(), [false, false, true, false]);
}

#[test]
fn every_key_that_matches_nothing_is_refused_with_the_nearest_name() {
    let refusal =
        overridden(&[("Botoms", as_class(Gold)), ("zzz*", as_class(Gold)), ("", as_class(Gold))]).unwrap_err();
    assert_eq!(refusal.problems.iter().map(|problem| problem.code).collect::<Vec<_>>(), [code::SURFACE_UNKNOWN; 3]);
    assert!(refusal.problems[1].fix.contains("N00_Bottoms_01_CLOTH"), "{refusal}");
}
