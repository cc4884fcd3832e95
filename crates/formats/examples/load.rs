//! Reads each model named on the command line, and prints its size and the best of twenty loading times.

use std::path::PathBuf;
use std::time::Instant;

use tronie_formats::read_model;

fn main() {
    for path in std::env::args_os().skip(1).map(PathBuf::from) {
        let model = match read_model(&path, &[]) {
            Ok(model) => model,
            Err(refusal) => {
                println!("{refusal}");
                continue;
            }
        };
        let time = |_| {
            let start = Instant::now();
            let _model = read_model(&path, &[]);
            start.elapsed()
        };
        let best = (0..20).map(time).min().unwrap_or_default();
        let triangles: usize = model.meshes.iter().flat_map(|mesh| &mesh.primitives).map(|p| p.triangles.len()).sum();
        let vertices: usize = model.vertices.iter().map(|buffer| buffer.positions.len()).sum();
        println!("{}: {triangles} triangles, {vertices} vertices, {best:.1?}", path.display());
    }
}
