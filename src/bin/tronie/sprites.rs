//! `tronie sprites`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use tronie::{PageReport, PixelPalette, Result, Sprites, SpritesReport};

use crate::args::View;
use crate::play::FaceArgs;
use crate::print::Printer;

#[derive(Args)]
#[command(mut_arg("size", |size| size.help("Of a frame before it is trimmed, in pixels [default: 128x128]")))]
#[command(mut_arg("yaw", |yaw| yaw.help("Degrees by which the camera goes round for the first direction")))]
#[command(mut_arg("time", |time| time.help("Where in each clip to start, in seconds")))]
pub struct SpritesArgs {
    /// The character to draw
    character: PathBuf,
    /// The folder for the atlases and their JSON
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Names or files, joined by commas [default: all that `inspect` lists]
    #[arg(id = "clip", long = "clips", alias = "clip", value_name = "A,B", value_delimiter = ',')]
    clips: Vec<String>,
    /// Views at equal steps round the character
    #[arg(long, value_name = "N", default_value_t = Sprites::new("").directions, allow_negative_numbers = true)]
    directions: u32,
    /// Frames in a second [default: 30, or 12 for pixel art]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    fps: Option<f32>,
    /// Frames in each clip, in place of --fps
    #[arg(long, value_name = "N", conflicts_with = "fps", allow_negative_numbers = true)]
    frames: Option<u32>,
    /// Also write a normal map of each page
    #[arg(long, visible_alias = "normal-map")]
    normals: bool,
    /// Draw pixel art: one palette, no blended pixels and one-pixel outlines
    #[arg(long, visible_alias = "pixel")]
    pixel_art: bool,
    /// Pixel art in at most this many colours [default: 24]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    colors: Option<usize>,
    /// Pixel art in the colours of a picture, a .gpl palette or a list of hex colours
    #[arg(long, value_name = "FILE", conflicts_with = "colors")]
    palette: Option<PathBuf>,
    /// Keep every frame at its full size
    #[arg(long)]
    no_trim: bool,
    /// Clear pixels round each frame
    #[arg(long, value_name = "PX", default_value_t = Sprites::new("").padding, allow_negative_numbers = true)]
    padding: u32,
    /// The longest side of a page
    #[arg(long, value_name = "PX", default_value_t = Sprites::new("").page_side, allow_negative_numbers = true)]
    page: u32,
    #[command(flatten)]
    face: FaceArgs,
    #[command(flatten)]
    view: View,
}

impl SpritesArgs {
    pub fn run(self, printer: Printer) -> Result<ExitCode> {
        let stock = Sprites::new(self.character);
        let palette = self.palette.map(PixelPalette::File).or(self.colors.map(PixelPalette::Fitted));
        let job = Sprites {
            clips: self.clips.iter().map(|clip| clip.trim().to_owned()).filter(|clip| !clip.is_empty()).collect(),
            directions: self.directions,
            travel: self.view.travel(),
            acting: self.face.acting(&self.view),
            shot: self.view.shot([stock.shot.width, stock.shot.height]),
            fps: self.fps,
            frames: self.frames,
            normals: self.normals,
            pixel_art: palette.or(self.pixel_art.then(PixelPalette::default)),
            trim: !self.no_trim,
            padding: self.padding,
            page_side: self.page,
            wind: self.view.wind,
            allowed_folders: self.view.allowed_folders(),
            device: crate::device(self.view.studio.gpu)?,
            ..stock
        };
        let report = crate::with_progress("frames", |progress| job.write_with_progress(&self.output, progress))?;
        Ok(printer.done(&report, &report.warnings, || text(&report)))
    }
}

fn text(SpritesReport { width, height, pivot_px: [x, y], frames, animations, pages, .. }: &SpritesReport) -> String {
    let page = |PageReport { image, width, height, .. }: &PageReport| format!("{image}: {width}x{height}\n");
    let (pages, count) = (pages.iter().map(page).collect::<String>(), animations.len());
    format!("{pages}{frames} frames of {width}x{height} in {count} animations, with the pivot at {x:.1},{y:.1}")
}
