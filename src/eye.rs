//! Eyes among the kinds: how a shot sees one, how it plays, and its margins over a photograph.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tronie_eye::life::Clip;
use tronie_eye::{ACTION_UNITS, Era, Eye, Identity, IrisPlace, Region, Take};
use tronie_figure::Shot;
use tronie_look::Device;
use tronie_motion::face::Expression;
use tronie_raster::Picture;
use tronie_report::{Problem, Result, nearest};

use crate::gpu::eye_runner;
use crate::input::read_picture;
use crate::limits::{self, outside};
use crate::output::{Draft, Target};
use crate::png_file::draft_picture;
use crate::problems::Problems;
use crate::{Character, code};

/// The stock eye's name.
pub(crate) const STOCK: &str = "eye";
/// How far the eyes of someone whom it looks at are above the ground, and so where it is taken to be.
const EYE_LEVEL_M: f32 = 1.6;

fn era_of(year: u16) -> Option<Era> {
    Era::ALL.into_iter().find(|era| era.year() == year.to_string())
}

/// The faults of those parts of a shot that only eyes read.
pub(crate) fn shot_problems(shot: &Shot) -> [Option<Problem>; 2] {
    let unknown = |year| {
        let required = format!("one of {}", Era::ALL.map(Era::year).join(", "));
        Problem::new(code::USAGE, "era", year, required, "give one of those years")
    };
    [
        shot.era_year.filter(|year| era_of(*year).is_none()).map(unknown),
        shot.pixels_per_mm.and_then(|scale| outside("scale", scale, limits::EYE_PIXELS_PER_MM)),
    ]
}

/// The fault of a shot that asks for an era or a scale, of characters that are none of them eyes.
pub(crate) fn unused_settings<'a>(shot: &Shot, cast: impl IntoIterator<Item = &'a Character>) -> Result<()> {
    let refusals: Option<Vec<_>> = cast.into_iter().map(|character| character.eye().err()).collect();
    let refusal = refusals.and_then(|all| all.into_iter().next());
    let setting = [shot.era_year.map(|_| "era"), shot.pixels_per_mm.map(|_| "scale")].into_iter().flatten().next();
    refusal.zip(setting).map_or(Ok(()), |(refusal, setting)| Err(refusal.within(setting)))
}

pub(crate) fn take(eye: &Eye, shot: &Shot) -> Take {
    let mut take = Take::new(shot.width, shot.height);
    let camera = &mut take.view.camera;
    if let Some(scale) = shot.pixels_per_mm {
        *camera = camera.at_scale(scale);
    }
    (camera.yaw_deg, camera.pitch_deg, camera.distance_mm) = (shot.yaw_deg, shot.pitch_deg.unwrap_or(0.0), None);
    *camera = shot.fov_deg.map_or(*camera, |fov_deg| camera.with_fov(fov_deg));
    let (height_mm, [right, up]) = (shot.height as f32 / camera.pixels_per_mm, shot.zoom.pan);
    let outward = if eye.identity().side == tronie_eye::EyeSide::Left { right } else { -right };
    camera.aim_mm = [camera.aim_mm[0] + outward * height_mm, camera.aim_mm[1] + up * height_mm];
    camera.pixels_per_mm *= shot.zoom.factor;
    let (era, Shot { pass, gaze_deg, light_deg, preview, .. }) = (shot.era_year.and_then(era_of), *shot);
    Take { pass, gaze_deg, light_deg, era, preview, ..take }
}

pub(crate) fn draw(device: &Device, eye: &Eye, expression: &Expression, take: &Take) -> Result<Picture> {
    eye_runner(device).map_or_else(|| Ok(eye.draw(expression, take).0), |gpu| eye.draw_on(gpu, expression, take))
}

/// An eye with a clip, or with none.
#[derive(Clone)]
pub(crate) struct EyePlaying<'a> {
    eye: &'a Eye,
    clip: Option<Clip>,
    pub looking_at: Option<[f32; 3]>,
}

impl<'a> EyePlaying<'a> {
    pub fn new(eye: &'a Eye, clip: Option<&str>) -> Result<Self> {
        let find = |name: &str| {
            Clip::named(name, eye.identity()).ok_or_else(|| {
                let fix = nearest(name, Clip::NAMES)
                    .map_or("name one of those".into(), |near| format!("did you mean {near}?"));
                Problem::new(code::CLIP_UNKNOWN, "clip", name, format!("one of {}", Clip::NAMES.join(", ")), fix)
            })
        };
        Ok(Self { eye, clip: clip.map(find).transpose()?, looking_at: None })
    }

    pub fn name(&self) -> &str {
        self.clip.as_ref().map_or("", |clip| clip.name())
    }

    pub fn duration_s(&self) -> f32 {
        self.clip.as_ref().map_or(0.0, Clip::duration_s)
    }

    /// The middle of the globe.
    pub fn pivot_px(&self, shot: &Shot) -> [f32; 2] {
        take(self.eye, shot).view.camera.globe_px(self.eye.identity().side)
    }

    pub fn draw(&self, device: &Device, expression: &Expression, shot: &Shot) -> Result<Picture> {
        let mut take = take(self.eye, shot);
        take.moment = self.clip.as_ref().map(|clip| clip.at(shot.time_s)).unwrap_or_default();
        if let Some([left, up, forward]) = self.looking_at {
            take.gaze_deg =
                Some([left.atan2(forward), (up - EYE_LEVEL_M).atan2(left.hypot(forward))].map(f32::to_degrees));
        }
        draw(device, self.eye, expression, &take)
    }
}

/// What `tronie inspect` prints of an eye alone.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EyeDetails {
    /// Every key of its file, with the value that it has.
    pub identity: Identity,
    /// The terms of a recipe that it acts itself.
    pub action_units: Vec<&'static str>,
    /// The years of the eras, which are terms too.
    pub eras: Vec<&'static str>,
    /// Its clips.
    pub clips: Vec<&'static str>,
}

impl EyeDetails {
    pub(crate) fn of(eye: &Eye) -> Self {
        let (action_units, eras, clips) = (ACTION_UNITS.into(), Era::ALL.map(Era::year).into(), Clip::NAMES.into());
        Self { identity: *eye.identity(), action_units, eras, clips }
    }
}

/// The `#rrggbb` of each of an eye's classes.
pub(crate) fn class_legend() -> BTreeMap<&'static str, String> {
    let entry = |region: &Region| {
        let [red, green, blue, _] = region.color();
        (region.name(), format!("#{red:02x}{green:02x}{blue:02x}"))
    };
    Region::ALL[1..].iter().map(entry).collect()
}

/// The job of `tronie draw --against`: an eye's margins and a millimetre scale over a photograph.
#[derive(Clone, Debug)]
pub struct Tracing {
    /// An eye's file, or the stock name.
    pub character: PathBuf,
    /// A name or a recipe.
    pub expression: String,
    /// Where the eye in the photograph looks: toward the person's left, and up.
    pub gaze_deg: Option<[f32; 2]>,
    /// One eye, from the front.
    pub photograph: PathBuf,
    /// Where its iris is. None looks for it.
    pub iris: Option<IrisPlace>,
}

/// What [`Tracing::write`] wrote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TracingReport {
    /// The PNG file.
    pub output: String,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Where the iris was taken to be.
    pub iris: IrisPlace,
    /// The photograph's scale.
    pub pixels_per_mm: f32,
    /// The terms that the eye could not act.
    pub warnings: Vec<Problem>,
}

impl Tracing {
    /// Draws over a copy of the photograph, and writes that to `path`.
    ///
    /// # Errors
    /// Every problem with the character, the photograph and the output. Nothing is written then.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<TracingReport> {
        let mut problems = Problems::default();
        let character = problems.keep(Character::open(&self.character));
        let acted = character.as_ref().and_then(|character| {
            problems.keep(character.eye()).zip(problems.keep(character.expression(&self.expression)))
        });
        let inputs =
            [character.as_ref().map_or(&[][..], Character::files), std::slice::from_ref(&self.photograph)].concat();
        let (target, photo) =
            (problems.keep(Target::picture(path.as_ref(), &inputs)), problems.keep(read_picture(&self.photograph)));
        problems.add(self.gaze_deg.into_iter().flatten().filter_map(|deg| outside("gaze", deg, limits::PITCH_DEG)));
        let iris = photo.as_ref().and_then(|photo| {
            let iris = problems.keep(
                self.iris
                    .map_or_else(|| IrisPlace::find(photo), Ok)
                    .map_err(|refusal| refusal.within(self.photograph.display())),
            )?;
            let (width, height) = (photo.width as f32, photo.height as f32);
            let ranges = [
                ("iris x", iris.x, 0.0..=width),
                ("iris y", iris.y, 0.0..=height),
                ("iris diameter", iris.diameter, 8.0..=width.max(height)),
            ];
            problems.add(ranges.into_iter().filter_map(|(name, value, range)| outside(name, value, range)));
            Some(iris)
        });
        let ((((eye, expression), target), mut photo), iris) = problems.or(acted.zip(target).zip(photo).zip(iris))?;
        eye.trace(&eye.pose_looking(&expression, self.gaze_deg.unwrap_or_default()), &mut photo, iris);
        Draft::publish_all(vec![draft_picture(&target, &photo)?], &inputs)?;
        let (output, pixels_per_mm) = (target.named.display().to_string(), eye.pixels_per_mm_of(iris));
        Ok(TracingReport {
            output,
            width: photo.width,
            height: photo.height,
            iris,
            pixels_per_mm,
            warnings: expression.missing,
        })
    }
}
