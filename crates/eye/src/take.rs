//! One picture as a user asks for it: an expression, a moment of a clip and an era, brought to a pose and a view.

use glam::{Vec2, Vec3};
use tronie_look::Pass;
use tronie_motion::face::Expression;
use tronie_raster::Picture;

use crate::acting::era_of;
use crate::life::Moment;
use crate::render::{Extras, render};
use crate::{Camera, Era, Eye, Landmarks, Lighting, Pose, View, eras};

/// How far the globe can turn: across, down and up.
const GAZE_LIMITS_DEG: [f32; 3] = [45.0, -40.0, 30.0];

/// What is asked of a picture.
#[derive(Clone, Debug)]
pub struct Take {
    /// The camera, and the light unless the person or an era brings its own.
    pub view: View,
    /// The light is the [person's own](Lighting::of), and not the view's.
    pub own_light: bool,
    /// What the pixels hold.
    pub pass: Pass,
    /// Toward the person's left, and up. None is the era's resting gaze, or straight ahead.
    pub gaze_deg: Option<[f32; 2]>,
    /// Moves the key light, even an era's: to the viewer's right, and up.
    pub light_deg: Option<[f32; 2]>,
    /// The era, unless the expression or the moment names one.
    pub era: Option<Era>,
    /// What a clip adds.
    pub moment: Moment,
    /// Draws colour at half the size and enlarges it.
    pub preview: bool,
}

impl Take {
    /// A plain picture of a size.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            view: View::new(width, height),
            own_light: true,
            pass: Pass::Color,
            gaze_deg: None,
            light_deg: None,
            era: None,
            moment: Moment::default(),
            preview: false,
        }
    }
}

fn limited(gaze_deg: Vec2) -> [f32; 2] {
    let [across, down, up] = GAZE_LIMITS_DEG;
    gaze_deg.clamp(Vec2::new(-across, down), Vec2::new(across, up)).into()
}

impl Eye {
    /// The pose of an expression, with a gaze toward the person's left and up added.
    pub fn pose_looking(&self, expression: &Expression, gaze_deg: [f32; 2]) -> Pose {
        let pose = self.pose(expression);
        Pose { gaze_deg: limited(Vec2::from(pose.gaze_deg) + Vec2::from(self.outward(gaze_deg))), ..pose }
    }

    /// Draws an expression, as straight-alpha sRGB. The landmarks are those of the picture before an era repaints it.
    pub fn draw(&self, expression: &Expression, take: &Take) -> (Picture, Landmarks) {
        let (moment, acted, mut view) = (&take.moment, self.pose(expression), take.view.clone());
        let era = moment.era.or(era_of(expression).or(take.era).map(|era| (era, 1.0)));
        let resting = take.gaze_deg.map_or(era.map_or([0.0; 2], |(era, _)| era.gaze_deg()), |gaze| self.outward(gaze));
        let gaze = Vec2::from(acted.gaze_deg) + Vec2::from(resting) + Vec2::from(moment.gaze_deg);
        let usual_mm = era.map_or(self.identity.iris.pupil * self.identity.iris.diameter_mm, |(era, _)| era.pupil_mm());
        let pose = Pose {
            gaze_deg: limited(gaze),
            blink: acted.blink.max(moment.blink),
            upper_lid: (acted.upper_lid + moment.upper_lid).max(-1.0),
            squint: (acted.squint + moment.squint).min(1.0),
            pupil_mm: Some(moment.pupil_mm.unwrap_or(usual_mm) + moment.unrest_mm),
            lash_lag_rad: moment.lash_lag_rad,
            ..acted
        };
        if take.own_light {
            view.lighting = Lighting::of(&self.identity);
        }
        if let Some((era, _)) = era {
            (view.lighting, view.camera.noise, view.camera.sharpening) = (era.lighting(moment.time_s), 0.0, 0.0);
            // A medium loses detail of its own, so it starts from a sharper picture.
            (view.camera.defocus, view.camera.softness_px) =
                (0.4 * view.camera.defocus, 0.85 * view.camera.softness_px);
        }
        view.lighting.direction_deg = take.light_deg.unwrap_or(view.lighting.direction_deg);
        view.lighting.key = (Vec3::from(view.lighting.key) * moment.light.exp2()).into();

        let (full, halved) = (view.camera, take.preview && take.pass == Pass::Color);
        if halved {
            view.camera = Camera {
                width: full.width.div_ceil(2),
                height: full.height.div_ceil(2),
                pixels_per_mm: full.pixels_per_mm / 2.0,
                ..full
            };
        }
        let mut frame = render(self, &pose, &view, Extras { normals: take.pass == Pass::Normal, bald: false });
        let picture = match (take.pass, era) {
            (Pass::Class, _) => frame.classes(),
            (Pass::Depth, _) => frame.depths(),
            (Pass::Normal, _) => frame.normals.take().expect("they were asked for"),
            (Pass::Color, Some((era, presence))) => era.repaint(
                &mut frame,
                &eras::Sitting { eye: self, pose, camera: view.camera, time_s: moment.time_s },
                presence,
            ),
            (Pass::Color, None) => frame.picture,
        };
        if halved {
            (eras::doubled(picture, full.width, full.height), frame.landmarks.scaled(2.0))
        } else {
            (picture, frame.landmarks)
        }
    }
}
