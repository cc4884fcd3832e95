//! Real files, where they lie beside the workspace.

use std::path::{Path, PathBuf};

use tronie_parts::{Bars, Document, Edits, Inputs, assemble, code};
use tronie_report::Status;

use crate::doll::place;

fn shared() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/puppets");
    folder.is_dir().then_some(folder).or_else(|| {
        println!("skipped: no shared files");
        None
    })
}

#[test]
fn see_through_output_matches_its_own_painting_and_no_other() {
    let Some(folder) = shared() else { return };
    let with = |layers: &str, name: &str| {
        let painting = Some(folder.join(name).join("painting.png").into());
        assemble(&Inputs { painting, ..Inputs::new(folder.join(layers)) }, &Edits::default())
    };
    for (layers, name, order) in [
        ("whale-maid/layers.psd", "whale-maid", ["bottomwear", "handwear-l", "topwear"]),
        ("nightwish/layers", "nightwish", ["objects", "topwear", "objects front"]),
    ] {
        let made = with(layers, name).unwrap();
        assert!(made.checks(&Bars::default()).iter().all(|check| check.status == Status::Pass), "{name}");
        assert!(order.map(|part| place(&made, part)).is_sorted(), "{name}");
    }
    assert_eq!(with("whale-maid/layers.psd", "nightwish").unwrap_err().problems[0].code, code::PAINTING_MISMATCH);
}

#[test]
fn the_parts_of_each_format_sample_make_its_picture() {
    let Some(folder) = shared() else { return };
    let files = folder.join("format").read_dir().unwrap().map(|file| file.unwrap().path());
    for path in files.filter(|path| !path.ends_with("LICENSE.txt")) {
        let (whole, made) =
            (Document::open(&path).unwrap().composite(), assemble(&Inputs::new(&*path), &Edits::default()).unwrap());
        let off = |(a, b): (&[u8; 4], &[u8; 4])| {
            let held =
                |pixel: &[u8; 4], c: usize| if c == 3 { 255 } else { u32::from(pixel[c]) } * u32::from(pixel[3]) / 255;
            (0..4).map(|c| held(a, c).abs_diff(held(b, c))).max()
        };
        let worst = made.rest().pixels.iter().zip(&whole.pixels).filter_map(off).max();
        assert!(worst <= Some(3), "{}: {worst:?}", path.display());
    }
}
