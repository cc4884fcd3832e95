//! Draws one face through the library, then a sheet: `cargo run --release --example expression_sheet -- [CHARACTER]`.

use std::path::PathBuf;

use tronie::{Character, Expressions, Frame, Refusal, Sheet, Shot};

fn draw(name: PathBuf) -> Result<(), Refusal> {
    let character = Character::open(&name)?;
    let drowsy = character.expression("happy:0.3; blink:0.5")?;
    for missing in &drowsy.missing {
        eprintln!("{missing}");
    }
    let shot = Shot { frame: Frame::Bust, yaw_deg: 20.0, width: 720, height: 720, ..Shot::default() };
    tronie::save_png(&character.draw(&drowsy, &shot)?, "drowsy.png")?;

    let sheet = Sheet {
        characters: vec![name],
        expressions: Expressions::from_argument("joy,angry,sad"),
        yaws_deg: vec![-30.0, 0.0, 30.0],
        ..Sheet::default()
    };
    let report = sheet.write("moods.png")?;
    println!("wrote drowsy.png, and {} with {} tiles", report.output, report.tiles.len());
    Ok(())
}

fn main() {
    if let Err(refusal) = draw(std::env::args_os().nth(1).unwrap_or("woman".into()).into()) {
        eprintln!("{refusal}");
        std::process::exit(2);
    }
}
