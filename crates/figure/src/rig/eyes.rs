//! The lid and iris controls.
//!
//! An upper lid comes down along the path of the model's own blink, which its author made to clear the iris and to
//! carry the lashes. Everything else slides along the face.

use glam::{Vec2, Vec3};
use tronie_formats::Morph;
use tronie_look::Class;
use tronie_motion::face::Control;

use super::Site;
use crate::face::{Curve, Eye, Relief, Shutting};
use crate::head::ease;

fn is_lid(class: Class) -> bool {
    matches!(class, Class::Face | Class::Line | Class::White | Class::Shadow)
}

struct Lids<'a> {
    site: &'a Site<'a>,
    eye: &'a Eye,
    relief: &'a Relief,
}

pub(super) fn lid_morph(site: &Site<'_>, control: Control) -> Option<Morph> {
    let eye = &site.face.eyes.as_ref()?[site.side as usize];
    let lids = Lids { site, eye, relief: site.face.relief.as_ref()? };
    let (half, sign) = (eye.radii.y, site.sign);
    // A height in the opening, from -1 at its bottom to 1 at its top.
    let level = |height: f32| eye.centre.y + half * height;
    let bump = |t: f32| (1.0 - t * t * 0.8).max(0.0);
    let lift_to = |target: &dyn Fn(f32) -> f32| {
        lids.slide(&|_| 0.0, &lids.curve(|x, t| (level(target(t)) - eye.lower.at(x)).max(0.0)))
    };
    Some(match (control, sign > 0.0) {
        (Control::Blink, _) => {
            lids.shut(site.face.blink.as_ref(), &|t| level(-0.7) + (eye.radii.x * 0.2).min(half * 0.6) * t * t)
        }
        (Control::BlinkSmile, _) => {
            let rise = (eye.radii.x * 0.42).min(half * 1.1);
            lids.shut(site.face.smile.as_ref().or(site.face.blink.as_ref()), &|t| level(-0.45) + rise * (1.0 - t * t))
        }
        (Control::LidUp, true) => {
            lids.slide(&|t| (half * 0.12 + eye.radii.x * 0.13) * bump(t), &lids.curve(|_, _| 0.0))
        }
        (Control::LidUp, false) => lids.lower_to(|t| level(0.24 - 0.1 * t * t)),
        (Control::LidSlant, true) => lids.lower_to(|t| level(0.42 + 0.62 * t)),
        (Control::LidSlant, false) => lids.lower_to(|t| level(0.5 - 0.6 * t)),
        (Control::LidArc, _) => lids.slide(&|t| sign * half * 0.25 * (bump(t) - 0.3).max(0.0), &lids.curve(|_, _| 0.0)),
        (Control::LowerLidUp, true) => lift_to(&|t| -0.4 + 0.1 * t * t),
        (Control::LowerLidSlant, _) => lift_to(&|t| -0.65 + 0.45 * t * sign),
        (Control::LowerLidArc, true) => lift_to(&|t| -0.3 - 0.35 * t * t),
        _ => lids.slide(&|_| 0.0, &lids.curve(|_, t| -(half * 0.08 + eye.radii.x * 0.08) * bump(t))),
    })
}

impl Lids<'_> {
    /// A smooth curve across the eye, from x and from the place between its corners (-1 inner, 1 outer).
    fn curve(&self, height: impl Fn(f32, f32) -> f32) -> Curve {
        let margin = &self.eye.upper;
        margin.resampled(|x| height(x, margin.along(x))).smoothed(3)
    }

    /// Fades with the distance beyond the corners, and behind the face.
    fn beside(&self, position: Vec3) -> f32 {
        let (head, beyond) = (self.site.head, (position.x - self.eye.centre.x).abs() - self.eye.radii.x);
        ease(beyond, head.mm(14.0), head.mm(2.0)) * f32::from(position.z > head.bounds.centre().z)
    }

    /// Moves the two margins up by their own amounts. Skin farther away follows less, and lashes keep their shape.
    fn slide(&self, upper: &dyn Fn(f32) -> f32, lower: &Curve) -> Morph {
        let (eye, head) = (self.eye, self.site.head);
        self.site.displace_side(is_lid, |_, class, position| {
            let (top, bottom) = (eye.upper.at(position.x), eye.lower.at(position.x));
            let (up, low) = (upper(eye.upper.along(position.x)), lower.at(position.x));
            let above = if class == Class::Line { 1.0 } else { ease(position.y - top, head.mm(24.0), head.mm(4.0)) };
            let below = ease(bottom - position.y, head.mm(24.0), head.mm(1.0));
            let middle = top.midpoint(bottom);
            let upperness = ease(position.y, bottom.min(middle - head.mm(2.0)), top.max(middle + head.mm(2.0)));
            let by = up * above * upperness + low * below * (1.0 - upperness);
            self.relief.slide(position, Vec2::Y * by * self.beside(position))
        })
    }

    /// Brings the upper margin down to a line, wherever it is above it.
    fn lower_to(&self, line: impl Fn(f32) -> f32) -> Morph {
        let eye = self.eye;
        let drop = self.curve(|x, t| (eye.upper.at(x) - line(t).max(eye.lower.at(x))).max(0.0));
        let Some(blink) = &self.site.face.blink else {
            return self.slide(&|t| -drop.at(eye.upper.x_at(t)), &self.curve(|_, _| 0.0));
        };
        let travel = &blink.travel[self.site.side as usize];
        // Toward the corners the part is held, or the ends of the lashes would stay behind and curl.
        let part = self.curve(|_, t| {
            let x = eye.upper.x_at(t.clamp(-0.55, 0.6));
            (drop.at(x) / travel.at(x).max(travel.highest() * 0.3)).min(1.0)
        });
        self.site.displace_side(is_lid, |vertex, _, position| {
            let offset = blink.offsets[vertex];
            offset * part.at(position.x) * ease(offset.y, 0.0, -self.site.head.mm(0.5))
        })
    }

    /// Shuts the eye by the model's own shape, and then bends the shut line to `arc` and tapers the lashes on it.
    fn shut(&self, own: Option<&Shutting>, arc: &dyn Fn(f32) -> f32) -> Morph {
        let (eye, head) = (self.eye, self.site.head);
        let Some(own) = own else {
            let meeting = self.curve(|_, t| arc(t));
            // The margins cross a little, so that no white shows between them.
            let upper = |t: f32| meeting.at(eye.upper.x_at(t)) - eye.upper.at(eye.upper.x_at(t)) - head.mm(0.6);
            return self.slide(&upper, &eye.lower.resampled(|x| meeting.at(x) - eye.lower.at(x) + head.mm(0.6)));
        };
        let travel = &own.travel[self.site.side as usize];
        let line = self.curve(|x, _| eye.upper.at(x) - travel.at(x)).smoothed(12);
        let bend = self.curve(|x, t| arc(t * 0.9) - line.at(x));
        self.site.displace_side(
            |class| class != Class::Brow && class != Class::Mouth,
            |vertex, class, position| {
                let shut = position + own.offsets[vertex];
                // The bent lids leave the path that their author made to clear the iris, so it gives way.
                if own.is_skin && matches!(class, Class::Iris | Class::Highlight) {
                    return own.offsets[vertex] + Vec3::NEG_Z * head.mm(2.5);
                }
                if !is_lid(class) || !own.is_skin {
                    return own.offsets[vertex];
                }
                let (off_line, t) = (shut.y - line.at(shut.x), line.along(shut.x).clamp(-1.0, 1.0));
                let by = match class {
                    Class::Line => bend.at(shut.x) - off_line.max(0.0) * (0.12 + 0.3 * t * t),
                    _ => bend.at(shut.x) * ease(off_line.abs(), head.mm(26.0), head.mm(3.0)) * self.beside(shut),
                };
                own.offsets[vertex] + self.relief.slide(shut, Vec2::Y * by)
            },
        )
    }
}

pub(super) fn iris_morph(site: &Site<'_>, control: Control) -> Option<Morph> {
    let (eye, vertices) = (&site.face.eyes.as_ref()?[site.side as usize], &site.base.vertices);
    let own = || {
        site.base
            .vertices_of(|class| class == Class::Iris)
            .filter(|vertex| site.face.side_of(vertices.positions[*vertex]) == site.side)
    };
    let off_centre = |vertex: &usize| vertices.positions[*vertex].truncate().distance(eye.iris.centre);
    let nearest = own().min_by(|a, b| off_centre(a).total_cmp(&off_centre(b)))?;
    let normal = own()
        .map(|vertex| vertices.normals[vertex] * vertices.normals[vertex].z.signum())
        .sum::<Vec3>()
        .normalize_or(Vec3::Z);
    let in_plane = |by: Vec2| by.extend(-normal.truncate().dot(by) / normal.z.max(0.5));
    // The iris shrinks toward the middle of the opening, so that white shows all round it.
    let centre = eye.iris.centre.with_y(eye.iris.centre.y.midpoint(eye.centre.y));
    let centre = vertices.positions[nearest] + in_plane(centre - vertices.positions[nearest].truncate());
    Some(site.displace_side(
        |class| matches!(class, Class::Iris | Class::Highlight),
        |_, _, position| match control {
            Control::IrisSize if site.sign > 0.0 => in_plane((position - centre).truncate() * 0.2),
            Control::IrisSize => (centre - position) * 0.45,
            Control::GazeLeft => in_plane(Vec2::X * site.sign * eye.radii.x * 0.36),
            Control::GazeUp => in_plane(Vec2::Y * site.sign * eye.radii.y * 0.42),
            _ => Vec3::ZERO,
        },
    ))
}
