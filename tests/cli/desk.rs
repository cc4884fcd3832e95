//! An empty folder in which to run the command, and ways to read what it leaves.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;
use tronie::Picture;

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn picture(&self, name: &str) -> Picture {
        Picture::decode(&self.read(name)).unwrap()
    }

    /// Every file and empty folder, sorted.
    pub fn files(&self) -> Vec<String> {
        fn leaves(path: &Path) -> Vec<PathBuf> {
            let inside: Vec<_> =
                path.read_dir().into_iter().flatten().flat_map(|e| leaves(&e.unwrap().path())).collect();
            if inside.is_empty() { vec![path.to_owned()] } else { inside }
        }
        let name = |path: &PathBuf| path.strip_prefix(self.0.path()).unwrap().to_str().unwrap().replace('\\', "/");
        let mut names: Vec<_> = leaves(self.0.path()).iter().map(name).filter(|name| !name.is_empty()).collect();
        names.sort();
        names
    }

    /// Runs a line whose arguments have no spaces.
    pub fn run(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tronie"));
        command.args(line.split_whitespace()).current_dir(self.0.path()).output().unwrap()
    }

    /// The text of a command that succeeds.
    #[track_caller]
    pub fn text(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The JSON of a command that exits with this status.
    #[track_caller]
    pub fn answer(&self, line: &str, status: i32) -> Value {
        let output = self.run(&format!("{line} --json"));
        let said = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert_eq!(output.status.code(), Some(status), "{line}: {said:?}");
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(answer["ok"], status == 0);
        answer
    }

    /// The JSON of a command that succeeds.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.answer(line, 0)
    }

    /// The problems of a command that is refused with these codes, and leaves no trace.
    #[track_caller]
    pub fn refused(&self, line: &str, codes: &[&str]) -> Vec<Value> {
        let contents =
            || -> Vec<_> { self.files().into_iter().map(|name| (fs::read(self.path(&name)).ok(), name)).collect() };
        let before = contents();
        let problems = self.answer(line, 2)["problems"].as_array().unwrap().clone();
        assert_eq!(column(&problems, "code"), codes, "{line}: {problems:#?}");
        for key in ["object", "found", "required", "fix"] {
            assert!(!column(&problems, key).contains(&""), "{line}: no {key} in {problems:#?}");
        }
        assert!(before == contents(), "{line} left {:?}", self.files());
        problems
    }

    /// The picture of `tronie draw` with these arguments.
    #[track_caller]
    pub fn drawn(&self, arguments: &str) -> Picture {
        self.json(&format!("draw --size 96 {arguments} -o drawn.png"));
        let picture = self.picture("drawn.png");
        fs::remove_file(self.path("drawn.png")).unwrap();
        picture
    }

    /// Writes a glTF model of one green triangle, whose buffer and texture are the files `parts.bin` and `parts.png`.
    pub fn write_model(&self, name: &str, parts: &str) {
        let beside = |extension| Path::new(name).with_file_name(format!("{parts}.{extension}")).display().to_string();
        let numbers: [f32; 15] = [-0.5, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.5, 1.0];
        let model = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": 0 }] }],
            "materials": [{ "name": "flag\u{1b}[2J", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
            "textures": [{ "source": 0 }],
            "images": [{ "uri": format!("{parts}.png") }],
            "accessors": [
                { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-0.5, 0, 0], "max": [0.5, 1, 0] },
                { "bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2" },
            ],
            "bufferViews": [{ "buffer": 0, "byteLength": 60 }],
            "buffers": [{ "uri": format!("{parts}.bin"), "byteLength": 60 }],
        });
        self.write(name, model.to_string());
        self.write(&beside("bin"), numbers.map(f32::to_le_bytes).as_flattened());
        tronie::save_png(&Picture::filled(4, 4, [20, 200, 20, 255]), self.path(&beside("png"))).unwrap();
    }
}

/// One text field of each row.
pub fn column<'a>(rows: &'a [Value], key: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[key].as_str().unwrap()).collect()
}

pub fn rows(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

pub fn number(value: &Value) -> u32 {
    value.as_u64().unwrap().try_into().unwrap()
}

/// The share of a picture that is not clear.
pub fn coverage(picture: &Picture) -> f32 {
    picture.pixels.iter().filter(|pixel| pixel[3] > 0).count() as f32 / picture.pixels.len() as f32
}

/// Whether a sheet shows every opaque pixel of a tile at that place, away from its rounded corners.
pub fn shows(sheet: &Picture, tile: &Picture, left: u32, top: u32) -> bool {
    let inner = (4..tile.height - 4).flat_map(|y| (0..tile.width).map(move |x| (x, y)));
    let opaque: Vec<_> = inner.filter(|&(x, y)| tile.pixel(x, y)[3] == 255).collect();
    !opaque.is_empty() && opaque.iter().all(|&(x, y)| sheet.pixel(left + x, top + y) == tile.pixel(x, y))
}
