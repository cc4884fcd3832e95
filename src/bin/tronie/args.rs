//! The command line. It only reads values: the library checks their ranges, and so can list every fault at once.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use tronie::{Device, Drawing, Expressions, Frame, Kind, Look, Overlay, Pass, Sheet, Shot, Travel};

use crate::values::{self, Angles, Camera, choice};

const AFTER_HELP: &str = "\
A CHARACTER is a character file (.toml), a model (.vrm, .glb, .gltf), layers (.psd, .psb, a folder),
a folder that `rig` wrote, or a stock name (woman, youth, puppet, eye).
Exit status: 0 done, 1 a check failed, 2 the input or the call is wrong.";

/// Builds characters from a text file, makes their faces act and draws them, with no GPU.
#[derive(Parser)]
#[command(name = "tronie", version, after_help = AFTER_HELP, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub verb: Verb,
    /// Print one JSON object on standard output, and nothing else there
    #[arg(long, global = true, help_heading = "For every command")]
    pub json: bool,
    /// Threads to work on; the result is the same at any number [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "For every command")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
}

#[derive(Subcommand)]
pub enum Verb {
    /// Draw a labelled sheet of expressions
    #[command(after_help = AFTER_HELP)]
    Sheet(SheetArgs),
    /// Draw one picture, on a transparent ground
    #[command(after_help = AFTER_HELP)]
    Draw(DrawArgs),
    /// Play a clip, speech or a turntable to a GIF, an animated PNG or numbered frames
    #[command(after_help = AFTER_HELP)]
    Play(crate::play::PlayArgs),
    /// Write the timings of a spoken sound, for a game or a page that moves the mouth itself
    Speech(crate::speech::SpeechArgs),
    /// Draw clips from several directions into sprite sheets, with their JSON
    #[command(after_help = AFTER_HELP)]
    Sprites(crate::sprites::SpritesArgs),
    /// Show a character's surfaces, bones, face controls, shapes and expressions, or list the stock characters
    #[command(after_help = AFTER_HELP)]
    Inspect {
        /// Leave it out to list the stock characters
        character: Option<PathBuf>,
        #[command(flatten)]
        folders: Folders,
    },
    /// Measure whether faces read, and whether any expression breaks them
    #[command(after_help = AFTER_HELP)]
    Check {
        /// Each is checked in turn
        #[arg(value_name = "CHARACTER", required = true)]
        characters: Vec<PathBuf>,
        #[command(flatten)]
        folders: Folders,
    },
    /// Write a character as a file that a game reads
    #[command(after_help = AFTER_HELP)]
    Export(crate::export::ExportArgs),
    /// Compare two rigs, bone by bone
    #[command(after_help = AFTER_HELP)]
    Compare(crate::compare::CompareArgs),
    /// Turn a layered painting into a puppet, and check it
    Rig(crate::rig::RigArgs),
    /// Print the file behind a stock character, piece, weapon, design or expression, to copy and change
    Show(crate::show::ShowArgs),
    /// Write labelled pictures of eyes: masks, depths, landmarks and gaze
    Dataset(crate::dataset::DatasetArgs),
    /// Review and tune a cast in the browser
    #[command(after_help = AFTER_HELP)]
    Armory(crate::armory::ArmoryArgs),
    /// Serve Tronie's verbs to an agent, by the Model Context Protocol on standard input and output
    Mcp(Folders),
    /// Write a character file to start from
    New {
        /// What the character is made from
        #[arg(value_parser = choice::<Kind>(), ignore_case = true)]
        kind: Kind,
        /// The file to write, with or without .toml
        name: PathBuf,
    },
    /// Print the rule behind the code of a problem or a check, or what a key of the character file takes
    Explain(crate::explain::ExplainArgs),
    /// Print a script with which a shell completes verbs, flags and their choices
    Completions(crate::completions::CompletionsArgs),
}

#[derive(Args)]
pub struct Folders {
    /// Let models read buffers and textures from this folder as well as their own; may be repeated
    #[arg(long = "allow-folder", value_name = "DIR")]
    pub allowed: Vec<PathBuf>,
}

/// The flags of every verb that draws.
#[derive(Args)]
pub struct Studio {
    /// How surfaces are shaded and inked
    #[arg(long, default_value = "painted", value_parser = choice::<Look>(), ignore_case = true)]
    look: Look,
    /// Draw on a GPU, in a build with the feature `gpu`
    #[arg(long)]
    pub gpu: bool,
    #[command(flatten)]
    folders: Folders,
}

#[derive(Args)]
pub struct SheetArgs {
    /// They stack from the top down [default: woman youth]
    #[arg(value_name = "CHARACTER")]
    characters: Vec<PathBuf>,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE", default_value = "sheet.png")]
    pub output: PathBuf,
    /// Names joined by commas, or a file of `name|recipe` lines [default: the 14 stock expressions]
    #[arg(long, value_name = "A,B|FILE")]
    expressions: Option<String>,
    /// For an eye: a tile for each of these eras, in place of the expressions
    #[arg(long, visible_alias = "eras", value_name = "all|YEAR,YEAR", value_parser = crate::eye::years)]
    #[arg(conflicts_with = "expressions")]
    era: Option<crate::eye::Years>,
    /// Degrees by which the camera goes round, one row for each
    #[arg(long, value_name = "D,D", default_value = "0,30", value_parser = values::angles, allow_hyphen_values = true)]
    yaw: Angles,
    /// The side of a tile, in pixels
    #[arg(long, value_name = "PX", default_value_t = Sheet::default().tile, allow_negative_numbers = true)]
    tile: u32,
    /// How much of a character a tile shows
    #[arg(long, default_value = "face", value_parser = choice::<Frame>(), ignore_case = true)]
    frame: Frame,
    /// Compare with a character, a --tiles folder from an earlier round, or a reference picture
    #[arg(long, value_name = "OTHER")]
    against: Option<PathBuf>,
    /// Also write each tile, unlabelled, as DIR/<character>/<expression>_<yaw>.png
    #[arg(long, value_name = "DIR")]
    #[expect(rustdoc::invalid_html_tags, reason = "this comment is printed as plain text")]
    tiles: Option<PathBuf>,
    /// Draw every tile afresh, reusing nothing from the one before; the pixels are the same
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    pub studio: Studio,
}

impl SheetArgs {
    pub fn job(&self, device: Device) -> Sheet {
        let stock = Sheet::default();
        Sheet {
            characters: if self.characters.is_empty() { stock.characters } else { self.characters.clone() },
            expressions: match &self.era {
                Some(years) => Expressions::Named(years.0.clone()),
                None => self.expressions.as_deref().map_or(stock.expressions, Expressions::from_argument),
            },
            yaws_deg: self.yaw.0.clone(),
            tile: self.tile,
            frame: self.frame,
            look: self.studio.look,
            against: self.against.clone(),
            tiles: self.tiles.clone(),
            allowed_folders: self.studio.folders.allowed.clone(),
            fresh: self.fresh,
            device,
        }
    }
}

#[derive(Args)]
pub struct DrawArgs {
    /// Several are a lineup, from left to right
    #[arg(value_name = "CHARACTER", required = true)]
    characters: Vec<PathBuf>,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// A clip: idle, walk, run, attack, guard, hit, fall, cast, cheer, another that `inspect` lists, or a VRMA, glTF,
    /// BVH or .clip file, with #name after a file of several
    #[arg(long, value_name = "NAME|FILE")]
    clip: Option<String>,
    /// Give the place of every joint in the output of --json
    #[arg(long)]
    joints: bool,
    #[command(flatten)]
    pub photo: crate::eye::PhotoArgs,
    /// Draw these over a puppet
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = choice::<Overlay>(), ignore_case = true)]
    overlay: Vec<Overlay>,
    #[command(flatten)]
    pub view: View,
}

/// The flags of every verb that makes pictures from one camera.
#[derive(Args)]
pub struct View {
    /// A name, or `name:weight` terms joined by `;`
    #[arg(long, value_name = "NAME|RECIPE", default_value = "neutral")]
    pub expression: String,
    /// Degrees by which the camera goes round, toward the character's left
    #[arg(long, value_name = "D", default_value = "0", value_parser = values::angle, allow_hyphen_values = true)]
    yaw: f32,
    /// Degrees by which the camera rises [default: the frame's own]
    #[arg(long, value_name = "D", value_parser = values::angle, allow_hyphen_values = true)]
    pitch: Option<f32>,
    /// Where the eyes look, in degrees
    #[arg(long, value_name = "YAW,PITCH", value_parser = values::direction, allow_hyphen_values = true)]
    gaze: Option<[f32; 2]>,
    /// In pixels [default: 1024x1024, wider for a lineup, and a puppet's own for --frame canvas]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<[u32; 2]>,
    /// How much of a character the picture shows
    #[arg(long, default_value = "body", value_parser = choice::<Frame>(), ignore_case = true)]
    frame: Frame,
    /// How many times as close as the frame
    #[arg(long, value_name = "N", default_value_t = 1.0, allow_negative_numbers = true)]
    zoom: f32,
    /// The point of the frame that comes to the middle: right and up from its middle, in heights of the picture
    #[arg(long, value_name = "X,Y", default_value = "0,0", value_parser = values::point, allow_hyphen_values = true)]
    pan: [f32; 2],
    /// Let the clip take the character over the ground, which by default stays on its spot
    #[arg(long, requires = "clip")]
    root_motion: bool,
    /// The moment to draw, in seconds, of the clip and of materials that scroll or spin
    #[arg(long, value_name = "S", default_value_t = 0.0, allow_negative_numbers = true)]
    time: f32,
    /// What the pixels hold; `inspect` gives the colours of the classes
    #[arg(long, default_value = "color", value_parser = choice::<Pass>(), ignore_case = true)]
    pass: Pass,
    /// Where the key light comes from, in degrees [default: the look's own]
    #[arg(long, value_name = "YAW,PITCH", value_parser = values::direction, allow_hyphen_values = true)]
    light: Option<[f32; 2]>,
    /// Orthographic, or perspective with this field of view in degrees
    #[arg(long, value_name = "ortho|FOV", default_value = "ortho", value_parser = values::camera)]
    #[arg(allow_negative_numbers = true)]
    camera: Camera,
    /// Blow on a puppet's hair and cloth, in metres a second toward the right, from -20 to 20
    #[arg(long, value_name = "M/S", allow_negative_numbers = true)]
    pub wind: Option<f32>,
    #[command(flatten)]
    eye: crate::eye::EyeArgs,
    #[command(flatten)]
    pub studio: Studio,
}

impl View {
    pub fn shot(&self, default_size: [u32; 2]) -> Shot {
        let [width, height] = self.size.unwrap_or(default_size);
        Shot {
            frame: self.frame,
            zoom: tronie::Zoom { factor: self.zoom, pan: self.pan },
            look: self.studio.look,
            pass: self.pass,
            yaw_deg: self.yaw,
            pitch_deg: self.pitch,
            gaze_deg: self.gaze,
            light_deg: self.light,
            fov_deg: self.camera.fov_deg,
            time_s: self.time,
            era_year: self.eye.era,
            pixels_per_mm: self.eye.scale,
            preview: self.eye.preview,
            width,
            height,
        }
    }

    pub fn travel(&self) -> Travel {
        if self.root_motion { Travel::RootMotion } else { Travel::InPlace }
    }

    pub fn allowed_folders(&self) -> Vec<PathBuf> {
        self.studio.folders.allowed.clone()
    }
}

impl DrawArgs {
    pub fn job(&self, device: Device) -> Drawing {
        let lineup_width = 768 * self.characters.len().min(8) as u32;
        Drawing {
            characters: self.characters.clone(),
            expression: self.view.expression.clone(),
            clip: self.clip.clone(),
            travel: self.view.travel(),
            joints: self.joints,
            canvas_size: self.view.size.is_none(),
            shot: self.view.shot([lineup_width.max(1024), 1024]),
            overlays: self.overlay.clone(),
            wind: self.view.wind,
            allowed_folders: self.view.allowed_folders(),
            device,
        }
    }
}
