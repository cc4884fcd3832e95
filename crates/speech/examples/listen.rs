//! What the scripts in `fit/` need from this crate, for each sound file named on standard input.
//!
//! `listen spectra` writes FILE.spectra, as rows of little-endian `f32`: the shape, the level and the voice.
//! `listen cues` prints a line of JSON.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let wants_spectra = std::env::args().nth(1).is_some_and(|verb| verb == "spectra");
    for file in std::io::stdin().lines() {
        let file = file?;
        if wants_spectra {
            let mut bytes = Vec::new();
            tronie_speech::spectra(file.as_ref(), |step| {
                let row = step.spectrum.shape.iter().chain([&step.spectrum.level_db]).chain(&step.voice);
                bytes.extend(row.flat_map(|value| value.to_le_bytes()));
            })?;
            std::fs::write(format!("{file}.spectra"), bytes)?;
        } else {
            println!("{}", serde_json::to_string(&tronie_speech::Speech::read(&file)?.cues().collect::<Vec<_>>())?);
        }
    }
    Ok(())
}
