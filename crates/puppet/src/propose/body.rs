//! Where the head and the torso are.

use glam::Vec2;
use tronie_parts::{Role, Side};

use super::Basis;
use super::survey::{Cloud, Survey};
use crate::Keypoints;
use crate::mask::Bounds;

/// The layers of an eye that lie inside its lids.
const EYE: [Role; 3] = [Role::Eyewhite, Role::Irides, Role::Eye];
/// A line between two eyes that is steeper than this, as a sine, is not a tilt of the head.
const STEEPEST_TILT: f32 = 0.7;

/// The head, with a space of its own: X along the line of the eyes, Y toward the chin, and the origin between the eyes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Head {
    pub origin: Vec2,
    pub across: Vec2,
    /// From crown to chin and from cheek to cheek, in its own space.
    pub face: Bounds,
    pub basis: Basis,
}

impl Head {
    pub fn to_own(self, point: Vec2) -> Vec2 {
        Vec2::new(self.across.x, -self.across.y).rotate(point - self.origin)
    }

    pub fn to_canvas(self, point: Vec2) -> Vec2 {
        self.origin + self.across.rotate(point)
    }

    /// The point at these shares of the face's width and height, on the canvas.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        self.to_canvas(self.face.at(across, down))
    }

    fn find(survey: &Survey) -> Self {
        let eyes = [Side::Right, Side::Left].map(|side| survey.cloud_on(&EYE, side).centroid());
        let line = eyes[0].zip(eyes[1]).and_then(|(right, left)| (left - right).try_normalize());
        let across = line.map(|line| line * line.x.signum()).filter(|line| line.y.abs() < STEEPEST_TILT);
        let mut head =
            Self { origin: Vec2::ZERO, across: across.unwrap_or(Vec2::X), face: survey.figure, basis: Basis::Art };
        let tilted = head;
        let own = |roles: &[Role]| survey.cloud(roles).map(|point| tilted.to_own(point)).bounds();
        (head.face, head.basis) = if let Some(face) = own(&[Role::Face]) {
            (face, Basis::Art)
        } else if let Some(hair) = own(&[Role::FrontHair]).or_else(|| own(&[Role::BackHair, Role::Headwear])) {
            let chin = own(&[Role::Neck]).map_or(hair.least.y + hair.size().x * 1.1, |neck| neck.centre().y);
            let (least, most) = (hair.at(0.15, 0.0), Vec2::new(hair.at(0.85, 0.0).x, chin));
            (Bounds { least: least.min(most), most: least.max(most) }, Basis::Guess)
        } else {
            let (figure, height) = (survey.figure, survey.figure.size().y / 6.0);
            let top = survey.cloud(Role::ALL).row(figure.least.y + height / 2.0).centroid().unwrap_or(figure.centre());
            let (centre, half) = (head.to_own(top), Vec2::new(0.4, 0.5) * height);
            (Bounds { least: centre - half, most: centre + half }, Basis::Guess)
        };
        head.face.most = head.face.most.max(head.face.least + 4.0);
        let level = own(&EYE).map_or(head.face.at(0.5, 0.6).y, |eyes| eyes.centre().y);
        let origin = Vec2::new(head.face.centre().x, level);
        head.origin = head.to_canvas(origin);
        head.face = Bounds { least: head.face.least - origin, most: head.face.most - origin };
        head
    }
}

/// The joints of the spine, each with what placed it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub head: Head,
    /// What the head turns about.
    pub skull: (Vec2, Basis),
    /// Where the neck leaves the shoulders.
    pub neck: (Vec2, Basis),
    pub hip: (Vec2, Basis),
    /// Under the feet, on a whole pixel.
    pub ground: Vec2,
}

/// The middle of some art at a height, if it reaches that height.
fn middle_at(cloud: &Cloud, y: f32) -> Option<Vec2> {
    cloud.row(y).centroid().filter(|middle| (middle.y - y).abs() <= 3.0 * cloud.step).map(|middle| middle.with_y(y))
}

impl Body {
    pub fn find(survey: &Survey, joints: &Keypoints) -> Self {
        let head = Head::find(survey);
        let (height, chin) = (head.face.size().y, head.at(0.5, 1.0));
        let derived = if head.basis == Basis::Guess { Basis::Guess } else { Basis::Ratio };
        let neck_art = survey.cloud(&[Role::Neck]);
        let on_neck = |point: Vec2| middle_at(&neck_art, point.y).map_or((point, derived), |on| (on, Basis::Art));
        let skull = on_neck(head.at(0.5, 0.86));
        let lowest = neck_art.bounds().map_or(f32::MAX, |neck| neck.most.y);
        let neck = on_neck(skull.0.with_y((chin.y + 0.25 * height).min(lowest).max(skull.0.y + 0.12 * height)));
        let keyed =
            |joint: Option<Vec2>, below: Vec2| Some((joint.filter(|at| at.y > below.y + 4.0)?, Basis::Keypoint));
        let neck = keyed(joints.neck(), skull.0).unwrap_or(neck);

        let top = |role| survey.cloud(&[role]).bounds().map(|bounds| bounds.least.y - neck.0.y);
        let hem = survey.cloud(&[Role::Topwear]).bounds().map(|top| top.most.y - neck.0.y);
        // Legs and skirts are painted on up behind what covers them, but how far is anybody's guess.
        let (drop, basis) = match (top(Role::Bottomwear).filter(|waist| *waist > 0.4 * height), top(Role::Legwear), hem)
        {
            (Some(waist), ..) => ((waist * 1.3).min(3.2 * height), Basis::Art),
            (None, Some(legs), _) => (legs.clamp(0.6 * height, 1.9 * height), Basis::Ratio),
            (None, None, Some(hem)) => (hem.min(1.9 * height), Basis::Ratio),
            (None, None, None) => (1.9 * height, Basis::Guess),
        };
        let y = neck.0.y + drop.min(survey.figure.most.y - neck.0.y).max(0.3 * height);
        let trunk = survey.cloud(&[Role::Topwear, Role::Bottomwear]);
        let hip = keyed(joints.hip(), neck.0).unwrap_or((middle_at(&trunk, y).unwrap_or(neck.0.with_y(y)), basis));
        let feet = survey.cloud(&[Role::Footwear]).bounds().map_or(hip.0.x, |feet| feet.centre().x);
        Self { head, skull, neck, hip, ground: Vec2::new(feet, survey.figure.most.y).round() }
    }

    /// From hip to neck.
    pub fn torso_px(&self) -> f32 {
        self.hip.0.distance(self.neck.0)
    }

    pub fn chest(&self) -> Vec2 {
        self.hip.0.midpoint(self.neck.0)
    }
}
