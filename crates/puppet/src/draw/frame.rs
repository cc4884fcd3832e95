//! What of a puppet is in a picture.

use glam::Vec2;
use tronie_look::Pass;
use tronie_raster::Picture;

use super::{Camera, Overlay, Piece, paint};
use crate::mask::Bounds;
use crate::player::{Posed, Shown};
use crate::propose::{Basis, bounds_of};
use crate::{Puppet, to_canvas, to_rig};

/// How much of a puppet is shown. One with no face is always shown whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// From the chin to the crown.
    Face,
    /// Head and shoulders.
    Bust,
    /// All of its art, and wherever else that goes.
    Body(Extent),
    /// The whole canvas of its layers.
    Canvas,
    /// A box of the canvas, from its top left corner to its bottom right.
    Window(Vec2, Vec2),
}

/// The box that a puppet's art keeps within in some clips. The default is that of no clip.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent(Option<Bounds>);

impl Extent {
    /// The box round both.
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        Self(self.0.into_iter().chain(other.0).reduce(Bounds::union))
    }
}

/// How a puppet is seen.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    /// How much is shown.
    pub framing: Framing,
    /// What the picture holds.
    pub pass: Pass,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// What is drawn over it.
    pub overlays: &'a [Overlay],
}

impl<'a> Posed<'a> {
    /// Draws it over a picture, with the rig's origin at `origin` and one of its pixels as `scale` of the picture's.
    pub fn paint(&self, picture: &mut Picture, origin: Vec2, scale: f32, pass: Pass) {
        paint(picture, &self.pieces(pass), Camera { origin, scale });
    }

    /// What a pass draws, from back to front.
    pub fn pieces(&self, pass: Pass) -> Vec<Piece<'a>> {
        let slots = self.rig().slots.len();
        let flat = |shown: &Shown| match pass {
            Pass::Color => None,
            Pass::Class => Some(shown.slot.class.color()),
            Pass::Normal => Some([128, 128, 255]),
            Pass::Depth => Some([(255 * (shown.index + 1) / slots) as u8; 3]),
        };
        self.shown().into_iter().map(|shown| Piece { flat: flat(&shown), shown }).collect()
    }
}

impl Puppet {
    /// Where its art goes in the animation of an index.
    pub fn extent(&self, clip: usize) -> Extent {
        let vertices = self.frames(clip).flat_map(|frame| frame.posed.shown()).flat_map(|shown| shown.vertices);
        Extent(Bounds::of(vertices.map(|vertex| to_canvas(vertex, self.body.ground))))
    }

    /// Two opposite corners of its body frame, in the rig's space.
    pub fn reach(&self, extent: Extent) -> [Vec2; 2] {
        let Bounds { least, most } = self.subject(Framing::Body(extent));
        [least, most].map(|corner| to_rig(corner, self.body.ground))
    }

    /// Where the ground under its feet is in a picture.
    pub fn origin_in(&self, view: &View) -> Vec2 {
        self.camera(view).origin
    }

    /// Where the painting's top left corner is in a picture, and how large one of its pixels is there.
    pub fn painting_in(&self, view: &View) -> (Vec2, f32) {
        let Camera { origin, scale } = self.camera(view);
        (origin - self.body.ground * scale, scale * self.assembly.scale)
    }

    /// The framing of a view that is `factor` times as close, about the point that is `pan` heights right and up.
    pub fn zoomed(&self, view: &View, factor: f32, pan: [f32; 2]) -> Framing {
        let (Camera { origin, scale }, size) = (self.camera(view), Vec2::new(view.width as f32, view.height as f32));
        let middle = size / 2.0 + Vec2::new(pan[0], -pan[1]) * size.y;
        let on_canvas = |corner: f32| (middle + size * corner / factor - origin) / scale + self.body.ground;
        Framing::Window(on_canvas(-0.5), on_canvas(0.5))
    }

    /// The box on the canvas that must be in the picture. It does not depend on the pose, so frames line up.
    fn subject(&self, framing: Framing) -> Bounds {
        let (assembly, head) = (&self.assembly, self.body.head);
        let around = |centre: Vec2, size: Vec2| Bounds { least: centre - size / 2.0, most: centre + size / 2.0 };
        let shown = assembly.parts.iter().filter(|part| part.shown);
        let canvas = {
            let from_canvas = assembly.to_canvas.inverse();
            let [least, most] =
                [[0; 2], assembly.canvas].map(|corner| from_canvas.apply(corner.map(|n| n as f32)).into());
            Bounds { least, most }
        };
        let whole = shown.clone().map(bounds_of).reduce(Bounds::union).unwrap_or(canvas);
        let body = around(whole.centre(), whole.size() + 0.05 * whole.size().max_element());
        match framing {
            Framing::Canvas => canvas,
            Framing::Window(least, most) => Bounds { least, most },
            Framing::Face if head.basis != Basis::Guess => {
                around(head.at(0.5, 0.58), Vec2::splat(head.face.size().max_element() * 1.12))
            }
            Framing::Bust if head.basis != Basis::Guess => {
                let (crown, height) = (head.at(0.5, 0.0), head.face.size().y);
                let top = whole.least.y.max(crown.y - 0.6 * height) - 0.08 * height;
                let bottom = (crown.y + 2.1 * height).min(whole.most.y).max(top + height);
                around(Vec2::new(head.at(0.5, 0.8).x, top.midpoint(bottom)), Vec2::new(0.85, 1.0) * (bottom - top))
            }
            Framing::Body(Extent(Some(moving))) => body.union(moving),
            _ => body,
        }
    }

    fn camera(&self, view: &View) -> Camera {
        let (subject, size) = (self.subject(view.framing), Vec2::new(view.width as f32, view.height as f32));
        let scale = (size / subject.size()).min_element();
        let to_middle = |scale: f32| size / 2.0 - to_rig(subject.centre(), self.body.ground) * Vec2::new(scale, -scale);
        // Within a pixel of its own size, the art is drawn pixel for pixel.
        if (scale - 1.0).abs() * subject.size().max_element() <= 1.5 {
            Camera { origin: (to_middle(1.0) - 0.01).round(), scale: 1.0 }
        } else {
            Camera { origin: to_middle(scale), scale }
        }
    }

    /// Draws one of its poses, as straight-alpha sRGB on a transparent ground.
    pub fn draw(&self, posed: &Posed, view: &View) -> Picture {
        let (mut picture, camera) = (Picture::filled(view.width, view.height, [0; 4]), self.camera(view));
        posed.paint(&mut picture, camera.origin, camera.scale, view.pass);
        self.lay_overlays(posed, view, &mut picture);
        picture
    }

    /// How large one of the rig's pixels is in a picture.
    pub fn scale_in(&self, view: &View) -> f32 {
        self.camera(view).scale
    }

    /// Draws a view's overlays on a picture of a pose.
    pub fn lay_overlays(&self, posed: &Posed, view: &View, picture: &mut Picture) {
        view.overlays.iter().for_each(|overlay| self.lay_overlay(*overlay, posed, self.camera(view), picture));
    }

    /// A box of the canvas, pixel for pixel.
    pub(crate) fn plate(&self, posed: &Posed, rect: tronie_parts::Rect, pass: Pass) -> Picture {
        let mut picture = Picture::filled(rect.width(), rect.height(), [0; 4]);
        posed.paint(&mut picture, self.body.ground - Vec2::new(rect.left as f32, rect.top as f32), 1.0, pass);
        picture
    }
}
