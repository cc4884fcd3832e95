//! The checks that look at pictures, which are drawn pixel for pixel with the art.

use tronie_look::{Class, Pass};
use tronie_motion::Side;
use tronie_motion::face::{Control, Controls, Feature};
use tronie_parts::Rect;
use tronie_raster::Picture;

use super::{Finding, Trial};
use crate::mask::Bounds;
use crate::{Puppet, code};

/// A pixel is plainly wrong past this many levels, and a rig may have so many of those.
const PLAIN_LEVELS: u32 = 40;
const MOST_PLAIN_PX: usize = 50;
/// Colours this close are taken for the same paint.
const SAME_LEVELS: u8 = 16;
/// The share of an iris that may look the same with the eye shut, where a dark lash crosses a dark pupil.
const MOST_IRIS_LEFT: f32 = 0.25;

/// The differences of red, green and blue as each shows over black, and of alpha.
fn differences(one: [u8; 4], other: [u8; 4]) -> [u32; 4] {
    let shown = |pixel: [u8; 4], channel: usize| {
        u32::from(if channel == 3 { 255 } else { pixel[channel] }) * u32::from(pixel[3])
    };
    [0, 1, 2, 3].map(|channel| (shown(one, channel).abs_diff(shown(other, channel)) + 127) / 255)
}

/// One eye, open and shut, in colour and by class.
struct EyePlates {
    name: &'static str,
    colors: [Picture; 2],
    classes: [Picture; 2],
}

fn is(class: Class, pixel: &[u8; 4]) -> bool {
    pixel[3] > 0 && pixel[..3] == class.color()
}

impl Puppet {
    pub(super) fn try_seams(&self) -> Trial {
        let (drawn, stacked) =
            rayon::join(|| self.plate(&self.rest(), self.assembly.rect(), Pass::Color), || self.assembly.rest());
        let (mut counted, mut sum, mut plain, mut worst) = (0_u64, 0_u64, 0, (0, 0));
        for (index, (one, other)) in
            drawn.pixels.iter().zip(&stacked.pixels).enumerate().filter(|(_, (a, b))| a[3] | b[3] > 0)
        {
            counted += 1;
            if one != other {
                let [r, g, b, a] = differences(*one, *other);
                let most = r.max(g).max(b).max(a);
                sum += u64::from(r + g + b);
                plain += usize::from(most > PLAIN_LEVELS);
                worst = worst.max((most, index));
            }
        }
        let mean = sum as f32 / (3 * counted.max(1)) as f32;
        let mut found =
            format!("a mean error of {mean:.3}, with {plain} px over {PLAIN_LEVELS} and none over {}", worst.0);
        let (x, y) = ((worst.1 % drawn.width as usize) as i32, (worst.1 / drawn.width as usize) as i32);
        if worst.0 > PLAIN_LEVELS {
            let there = self.assembly.parts.iter().rev().filter(|part| part.shown && part.art.at(x, y)[3] > 0);
            let names: Vec<_> = there.take(2).map(|part| part.name.as_str()).collect();
            found += &format!(
                ", which is at {x},{y} on {}",
                if names.is_empty() { "no part".into() } else { names.join(" and ") }
            );
        }
        let load = (mean / self.checks.seam.max(1e-6)).max(plain as f32 / MOST_PLAIN_PX as f32);
        Trial {
            code: code::REST_SEAMLESS,
            required: format!(
                "a mean error of at most {}, and at most {MOST_PLAIN_PX} px over {PLAIN_LEVELS}",
                self.checks.seam
            ),
            fix: "place each constraint's target so that it moves nothing at rest",
            findings: vec![
                Finding::new("rest pose", load, found).at(glam::vec2(x as f32, y as f32) / self.assembly.scale),
            ],
            if_none: "",
        }
    }

    fn eye_plates(&self) -> Vec<EyePlates> {
        let mut shut = Controls::default();
        shut.add(Control::Blink, None, 1.0);
        let poses = [self.rest(), self.pose(None, &shut)];
        let plates = |(side, Bounds { least, most }): (Side, Bounds)| {
            let rect = Rect { left: least.x as i32, top: least.y as i32, right: most.x as i32, bottom: most.y as i32 }
                .grown(2);
            let [colors, classes] =
                [Pass::Color, Pass::Class].map(|pass| poses.each_ref().map(|posed| self.plate(posed, rect, pass)));
            EyePlates { name: if side == Side::Left { "left eye" } else { "right eye" }, colors, classes }
        };
        self.face.openings().filter(|_| self.face.has(Feature::Lids)).map(plates).collect()
    }

    pub(super) fn try_blink_holes(&self) -> Trial {
        let holes = |EyePlates { name, colors: [open, shut], classes }: EyePlates| {
            let inside = |class: &[u8; 4]| is(Class::Iris, class) || is(Class::White, class);
            let pixels = open.pixels.iter().zip(&shut.pixels).zip(&classes[0].pixels);
            let count = pixels.filter(|((open, shut), class)| inside(class) && open[3] >= 250 && shut[3] < 200).count();
            Finding::new(name, count as f32 * 2.0, format!("{count} px of background")).acting(["blink"])
        };
        Trial {
            code: code::BLINK_NO_HOLE,
            required: "none".into(),
            fix: "paint the face on behind the eye",
            findings: self.eye_plates().into_iter().map(holes).collect(),
            if_none: "it has no eyes that shut",
        }
    }

    pub(super) fn try_blink_closure(&self) -> Trial {
        let left_over = |EyePlates { name, colors: [open, shut], classes: [was, now] }: EyePlates| {
            let seen = now.pixels.iter().filter(|class| is(Class::Iris, class) || is(Class::White, class)).count();
            let iris: Vec<_> = (0..was.pixels.len()).filter(|at| is(Class::Iris, &was.pixels[*at])).collect();
            let same = |at: &&usize| {
                !is(Class::Line, &now.pixels[**at])
                    && (0..3).all(|i| open.pixels[**at][i].abs_diff(shut.pixels[**at][i]) <= SAME_LEVELS)
            };
            let share = iris.iter().filter(same).count() as f32 / iris.len().max(1) as f32;
            let found =
                format!("{seen} px of iris or white, and {:.0}% of the iris's paint on other layers", share * 100.0);
            Finding::new(name, (seen as f32 * 2.0).max(share / MOST_IRIS_LEFT), found).acting(["blink"])
        };
        Trial {
            code: code::BLINK_CLOSES,
            required: format!("none, and at most {:.0}%", MOST_IRIS_LEFT * 100.0),
            fix: "paint the eye out of the face's layer, or give its other layers their roles under `parts.roles`",
            findings: self.eye_plates().into_iter().map(left_over).collect(),
            if_none: "it has no eyes that shut",
        }
    }
}
