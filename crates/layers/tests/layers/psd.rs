use std::path::Path;

use ag_psd::psd::{AdjustmentLayer, LayerMaskData, Psd, ReadOptions};
use tronie_layers::{Blend, Document, Layer, Role, Tag, code};

use crate::{codes, square};

fn sample() -> Document {
    let clipped = Layer { clipped: true, blend: Blend::Multiply, ..square("影😀", 4, [128, 128, 128, 255]) };
    let hidden = Layer { hidden: true, ..Layer::group("off", vec![square("green", 0, [0, 255, 0, 255])]) };
    let faint = Layer { opacity: 0.2, ..Layer::group("faint", vec![square("blue", 12, [0, 0, 255, 255])]) };
    let face = Layer { depth: Some(0.25), ..square("face", 0, [200, 100, 0, 255]) };
    Document { width: 16, height: 16, layers: vec![face, clipped, hidden, faint], ..Document::default() }
}

fn parsed(file: &[u8]) -> Psd {
    ag_psd::read_psd(file, &ReadOptions { use_image_data: Some(true), ..ReadOptions::default() }).unwrap()
}

#[test]
fn a_written_file_reads_back_with_its_groups_clipping_and_modes() {
    let read = Document::from_psd(&sample().to_psd()).unwrap();
    assert_eq!(read.layers[1].name, "影😀");
    let picture = read.composite();
    assert_eq!(picture, sample().composite());
    let along = [1, 5, 9, 13].map(|at| picture.pixel(at, at));
    assert_eq!(along, [[200, 100, 0, 255], [100, 50, 0, 255], [0; 4], [0, 0, 255, 51]]);
    assert!(read.warnings.is_empty(), "{:?}", read.warnings);
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let file = sample().to_psd();
    for length in 0..file.len() {
        assert_eq!(codes(&Document::from_psd(&file[..length]).unwrap_err()), [code::PSD_UNREADABLE], "{length}");
    }
}

#[test]
fn too_large_a_canvas_or_too_deep_a_tree_is_refused() {
    let mut file = sample().to_psd();
    file[14..22].copy_from_slice(&[30_000u32.to_be_bytes(); 2].concat());
    assert_eq!(codes(&Document::from_psd(&file).unwrap_err()), [code::TOO_LARGE]);
    let layers = (0..24).fold(sample().layers, |layers, _| vec![Layer::group("in", layers)]);
    assert_eq!(codes(&Document::from_psd(&Document { layers, ..sample() }.to_psd()).unwrap_err()), [code::TOO_LARGE]);
}

#[test]
fn a_mask_hides_unless_it_repeats_the_alpha() {
    for (grey, alpha) in [(128, 128), (64, 32)] {
        let mut psd = parsed(&Document { layers: vec![square("a", 0, [9, 9, 9, 128])], ..sample() }.to_psd());
        let image_data = Some(ag_psd::PixelData { width: 8, height: 8, data: vec![grey; 256] });
        psd.children.as_mut().unwrap()[0].additional_info.mask =
            Some(LayerMaskData { image_data, ..Default::default() });
        let read = Document::from_psd(&ag_psd::write_psd(&psd, &Default::default())).unwrap();
        assert_eq!(read.composite().pixel(1, 1)[3], alpha);
    }
}

#[test]
fn an_adjustment_layer_is_named() {
    let mut psd = parsed(&sample().to_psd());
    psd.children.as_mut().unwrap()[0].additional_info.adjustment = Some(AdjustmentLayer::Invert(Default::default()));
    let warnings = Document::from_psd(&ag_psd::write_psd(&psd, &Default::default())).unwrap().warnings;
    assert_eq!((warnings[0].code, &*warnings[0].object), (code::PSD_UNSUPPORTED, "face"));
}

#[test]
fn depths_are_read_from_either_file_beside_a_psd() {
    let folder = tempfile::tempdir().unwrap();
    let depth_with = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        Document::open(&folder.path().join("a.psd")).unwrap().layers[0].depth
    };
    assert_eq!(depth_with("a.psd", &sample().to_psd()), None);
    let maps = Document { layers: vec![square("face", 0, [51, 51, 51, 255])], ..sample() };
    assert_eq!(depth_with("a_depth.psd", &maps.to_psd()), Some(0.2));
    assert_eq!(depth_with("a.psd.json", sample().depths_json().as_bytes()), Some(0.25));
}

#[test]
fn the_blank_file_names_a_layer_for_each_part() {
    let blank = Document::from_psd(&Document::blank_puppet().to_psd()).unwrap();
    let roles: Vec<Role> = blank.layers.iter().map(|layer| Tag::of(&layer.name).role.unwrap()).collect();
    assert!(roles.is_sorted() && roles.iter().filter(|&&role| role == Role::Eyewhite).count() == 2);
    assert!(blank.layers.iter().all(|layer| layer.rect().is_empty()));
}

#[test]
fn real_files_composite_as_their_programs_did_or_say_why_not() {
    let Ok(files) = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/puppets/format").read_dir() else {
        return println!("skipped: no shared files");
    };
    for path in files.map(|file| file.unwrap().path()).filter(|path| !path.ends_with("LICENSE.txt")) {
        let (document, psd) = (Document::open(&path).unwrap(), parsed(&std::fs::read(&path).unwrap()));
        let version = psd.image_resources.as_ref().and_then(|resources| resources.version_info.as_ref());
        if !document.warnings.is_empty() || version.is_some_and(|version| !version.has_real_merged_data) {
            continue;
        }
        let encode = |value: u8| match psd.bits_per_channel {
            Some(32.0) => tronie_raster::srgb::from_linear(f32::from(value) / 255.0) * 255.0,
            _ => value.into(),
        };
        let merged = psd.image_data.as_ref().unwrap().data.chunks(4);
        let off = |(own, merged): (&[u8; 4], &[u8])| {
            let color = (0..3).map(|c| (f32::from(own[c]) - encode(merged[c])).abs()).fold(0.0, f32::max);
            (color * f32::from(own[3]) / 255.0).max(own[3].abs_diff(merged[3]).into())
        };
        let worst = document.composite().pixels.iter().zip(merged).map(off).fold(0.0, f32::max);
        assert!(worst <= 3.0, "{}: {worst}", path.display());
    }
}
