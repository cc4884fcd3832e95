//! Files that a model names.

use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::ImageFormat;
use serde_json::json;
use tempfile::TempDir;
use tronie_formats::{Model, code, read_model};
use tronie_report::Result;

use crate::file::*;

/// A folder `model`, beside a folder `model-other`, each holding the square's buffer as `data.bin`.
struct Site(TempDir);

impl Site {
    fn new() -> Self {
        let site = Self(tempfile::tempdir().unwrap());
        site.write("model/data.bin", &Gltf::textured().bin);
        site.write("model-other/data.bin", &Gltf::textured().bin);
        site
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, file: &Gltf, allowed: &[&str]) -> Result<Model> {
        read_model(&file.save(&self.path("model")), &allowed.iter().map(|name| self.path(name)).collect::<Vec<_>>())
    }
}

fn with_buffer(uri: impl AsRef<Path>) -> Gltf {
    Gltf::textured().with("buffers/0/uri", json!(uri.as_ref()))
}

fn with_image(uri: &str) -> Gltf {
    with_buffer("data.bin").with("images/0", json!({"uri": uri}))
}

#[test]
fn a_name_is_found_however_an_exporter_spells_it() {
    let site = Site::new();
    site.write("model/tex/肌 100%.png", &picture(ImageFormat::Png, [1, 2, 3, 4]));
    for uri in ["tex/%E8%82%8C%20100%25.png", "tex/肌 100%.png", ".\\tex\\肌 100%.png", "../model/TEX/肌 100%.PNG"] {
        let model = site.read(&with_image(uri), &[]).unwrap();
        assert_eq!((base_texel(&model), positions(&model)), ([1, 2, 3, 4], CORNERS.into()), "{uri}");
        assert_eq!(model.files, ["model/data.bin", "model/tex/肌 100%.png"].map(|name| site.path(name)));
    }
}

#[test]
fn data_uris_need_no_files() {
    let uri = |kind, bytes: &[u8]| format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes));
    let file = with_buffer(uri("application/octet-stream", &Gltf::textured().bin))
        .with("images/0", json!({"uri": uri("image/png", &picture(ImageFormat::Png, [1, 2, 3, 4]))}));
    let saved = format!("\u{feff}\r\n{:#}", file.json).replace('\n', "\r\n");
    let model = read_bytes(saved.as_bytes()).unwrap();
    assert_eq!((base_texel(&model), positions(&model), model.files.len()), ([1, 2, 3, 4], CORNERS.into(), 0));
    assert_eq!(with_buffer("data:;base64,***").codes(), [code::MODEL_MALFORMED]);
}

#[test]
fn a_missing_or_short_file_is_named() {
    let site = Site::new();
    let problem = site.read(&with_image("absent.png"), &[]).unwrap_err().problems.remove(0);
    assert!(problem.code == code::FILE_UNREADABLE && problem.object.ends_with("absent.png"), "{problem}");
    site.write("model/data.bin", &[0; 8]);
    assert_eq!(codes(site.read(&with_buffer("data.bin"), &[])), [code::MODEL_TRUNCATED]);
}

#[test]
fn a_host_or_a_scheme_is_refused_even_in_an_unused_image() {
    let site = Site::new();
    for uri in ["https://host.invalid/a", "HTTP://host.invalid", "//host.invalid/a", "\\\\host.invalid\\a", "file:a"] {
        let unused = with_image(uri).with("materials/0", json!({}));
        for file in [with_buffer(uri), with_image(uri), unused] {
            assert_eq!(codes(site.read(&file, &[])), [code::URI_REMOTE], "{uri}");
        }
    }
}

#[test]
fn another_folder_is_refused_until_it_is_allowed() {
    let site = Site::new();
    let absolute = site.path("model-other/data.bin");
    for uri in ["../model-other/data.bin", "a/%2e%2e/%2E%2E%2fmodel-other/data.bin", absolute.to_str().unwrap()] {
        let problem = site.read(&with_buffer(uri), &[]).unwrap_err().problems.remove(0);
        assert_eq!(problem.code, code::URI_OUTSIDE);
        assert!(problem.fix.contains(&format!("--allow-folder {}", site.path("model-other").display())), "{problem}");
        assert_eq!(site.read(&with_buffer(uri), &["model-other"]).unwrap().files, [absolute.as_path()]);
    }
    assert_eq!(codes(site.read(&with_buffer("../absent.bin"), &["model-other"])), [code::URI_OUTSIDE]);
    assert_eq!(codes(site.read(&with_buffer("data.bin"), &["absent"])), [code::FILE_UNREADABLE]);
}

#[cfg(unix)]
#[test]
fn a_link_counts_as_the_place_that_it_leads_to() {
    let site = Site::new();
    for (target, link) in [("model-other/data.bin", "out.bin"), ("model-other", "out"), ("model/data.bin", "in.bin")] {
        std::os::unix::fs::symlink(site.path(target), site.path("model").join(link)).unwrap();
    }
    for uri in ["out.bin", "OUT.BIN", "out/data.bin"] {
        assert_eq!(codes(site.read(&with_buffer(uri), &[])), [code::URI_OUTSIDE], "{uri}");
        assert_eq!(codes(site.read(&with_buffer(uri), &["model-other"])), []);
    }
    assert_eq!(codes(site.read(&with_buffer("in.bin"), &[])), []);
}
