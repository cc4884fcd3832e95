//! One picture as a user asks for it: an expression, a moment of a clip and an era, brought to a pose and a view.

use glam::{Vec2, Vec3};
use tronie_look::Pass;
use tronie_motion::face::Expression;
use tronie_raster::Picture;
use tronie_report::Result;

use crate::acting::era_of;
use crate::eras::Sitting;
use crate::life::Moment;
use crate::plan::Wanted;
use crate::posed::Posed;
use crate::render::{Extras, render};
use crate::{Camera, Era, Eye, Frame, Landmarks, Lighting, Plan, Pose, Runner, View, eras};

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

/// A take, resolved.
pub(crate) struct Staging {
    pub pose: Pose,
    pub view: View,
    /// With how much of its picture is there.
    pub era: Option<(Era, f32)>,
    pub time_s: f32,
}

impl Take {
    fn is_halved(&self) -> bool {
        self.preview && self.pass == Pass::Color
    }

    /// The picture at the size that was asked for.
    fn enlarged(&self, picture: Picture) -> Picture {
        let Camera { width, height, .. } = self.view.camera;
        if self.is_halved() { eras::doubled(picture, width, height) } else { picture }
    }
}

impl Eye {
    /// The pose of an expression, with a gaze toward the person's left and up added.
    pub fn pose_looking(&self, expression: &Expression, gaze_deg: [f32; 2]) -> Pose {
        let pose = self.pose(expression);
        Pose { gaze_deg: limited(Vec2::from(pose.gaze_deg) + Vec2::from(self.outward(gaze_deg))), ..pose }
    }

    pub(crate) fn stage(&self, expression: &Expression, take: &Take) -> Staging {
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

        if take.is_halved() {
            let full = view.camera;
            view.camera = Camera {
                width: full.width.div_ceil(2),
                height: full.height.div_ceil(2),
                pixels_per_mm: full.pixels_per_mm / 2.0,
                ..full
            };
        }
        Staging { pose, view, era, time_s: moment.time_s }
    }

    /// Draws an expression, as straight-alpha sRGB. The landmarks are those of the picture before an era repaints it.
    pub fn draw(&self, expression: &Expression, take: &Take) -> (Picture, Landmarks) {
        let Staging { pose, view, era, time_s } = self.stage(expression, take);
        let mut frame = render(self, &pose, &view, Extras { normals: take.pass == Pass::Normal, bald: false });
        if let (Pass::Color, Some((era, presence))) = (take.pass, era) {
            era.repaint(
                &mut frame,
                &Sitting::new(self, &pose, &Posed::of(self, &pose), &view.camera, time_s),
                presence,
            );
        }
        let picture = match take.pass {
            Pass::Class => frame.classes(),
            Pass::Depth => frame.depths(),
            Pass::Normal => frame.normals.take().expect("they were asked for"),
            Pass::Color => frame.picture,
        };
        (take.enlarged(picture), frame.landmarks.scaled(if take.is_halved() { 2.0 } else { 1.0 }))
    }

    /// The passes that draw an expression on a GPU. Those of a class or depth picture give its labels.
    pub fn plan(&self, expression: &Expression, take: &Take) -> Plan {
        let wanted = match take.pass {
            Pass::Color => Wanted::Color,
            Pass::Normal => Wanted::Normals,
            Pass::Class | Pass::Depth => Wanted::Labels,
        };
        let staging = self.stage(expression, take);
        Plan::new(self, &Posed::of(self, &staging.pose), &staging, wanted)
    }

    /// The picture that [`Eye::draw`] gives, from a GPU.
    ///
    /// # Errors
    /// The runner's.
    pub fn draw_on(&self, runner: &dyn Runner, expression: &Expression, take: &Take) -> Result<Picture> {
        let read = runner.run(&[self.plan(expression, take)])?.remove(0);
        Ok(match take.pass {
            Pass::Class => Frame::labelled(read).classes(),
            Pass::Depth => Frame::labelled(read).depths(),
            Pass::Color | Pass::Normal => take.enlarged(read),
        })
    }
}
