//! Blush, gloom, glints, tears and the comic marks. Lengths are shares of the distance between the eyes.

use glam::{Vec2, Vec3, Vec4};
use tronie_motion::Side;
use tronie_motion::face::{Control, Controls};
use tronie_parts::Part;
use tronie_raster::Picture;

use super::Face;
use super::eye::closure;
use super::keys::unease;
use super::paint::{Palette, hex, lightness, sample};
use super::sheet::{Columns, Mark, texture};
use crate::mask::{Bounds, Mask, centroid, distance_to, ease};

/// Cells across a mark, so that it follows the curve of a face that turns.
const CELLS: usize = 6;
/// Cells down each half of a wash, which are its steps of strength.
const WASH_ROWS: usize = 12;

/// A blush that is painted on both cheeks, as it is on the left one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cheeks {
    /// From the midline, in the head's space.
    centre: Vec2,
    size: Vec2,
    color: Vec3,
}

impl Mark {
    pub fn control(self) -> Control {
        match self {
            Self::Gloom => Control::Gloom,
            Self::Blush | Self::Hatching => Control::Blush,
            Self::Glints => Control::Wet,
            Self::Tears => Control::Tears,
            Self::Sweat => Control::Sweat,
            Self::Vein => Control::Vein,
        }
    }

    pub fn texture(self, palette: Palette, cheeks: Option<Cheeks>) -> Picture {
        let Palette { skin, light, hand, .. } = palette;
        let rose = skin.lerp(Vec3::splat(lightness(skin)), 0.4) * Vec3::new(1.06, 0.46, 0.49);
        // The painter's own blush, carried on until it is as deep.
        let deeper = |Cheeks { color, .. }| skin + (color - skin) * (skin.y - rose.y) / (skin.y - color.y).max(0.02);
        let rose = rose.lerp(cheeks.map_or(rose, deeper).clamp(Vec3::ZERO, Vec3::ONE), 0.4 * hand.shaded);
        let bump = |share: f32| ease(share.min(1.0 - share), 0.0, 0.5);
        let ramp = |share: f32| 2.0 * share.min(1.0 - share);
        let water = |inside: f32, edge: f32, glint: f32| {
            let body = hex(0x5c96d2).lerp(hex(0xcdeaff), ease(inside, 0.8 * edge, 1.6 * edge)).lerp(Vec3::ONE, glint);
            // A painter lets the skin show through water, and lights it as all else is lit.
            let opacity = hand.between(0.92, 0.7 + 0.25 * glint);
            (body * hand.between(1.0, light)).extend(opacity * ease(inside, 0.0, hand.between(0.7, 1.2) * edge))
        };
        let paint = |at: Vec2| -> Vec4 {
            match self {
                Self::Blush if hand.is_flat() => {
                    skin.lerp(rose, 0.62).extend(1.0 - ease(at.distance(Vec2::splat(0.5)), 0.475, 0.5))
                }
                Self::Blush => rose.extend(0.44 * bump(at.x).powf(0.8) * ramp(at.y)),
                Self::Gloom => {
                    let streaks = 1.0 + 0.2 * ease((at.x * 17.0 % 1.0 - 0.5).abs(), 0.34, 0.48);
                    (hex(0x41378c) * light).extend(0.55 * streaks * ease(at.x.min(1.0 - at.x), 0.0, 0.12) * ramp(at.y))
                }
                Self::Hatching => {
                    let stroke = |x: f32| {
                        distance_to(at * Vec2::new(2.4, 1.0), [Vec2::new(x + 0.14, 0.16), Vec2::new(x - 0.14, 0.84)])
                    };
                    let nearest = [0.42, 0.94, 1.46, 1.98].map(stroke).into_iter().fold(1.0, f32::min);
                    let cover = 1.0 - ease(nearest, hand.between(0.05, 0.0), hand.between(0.09, 0.15));
                    (0.86 * rose * Vec3::new(1.0, 0.85, 0.85))
                        .extend(hand.between(0.9, 0.3 * bump(at.x).sqrt()) * cover)
                }
                Self::Glints => {
                    let spots = [(0.27, 0.62, 0.045), (0.71, 0.6, 0.08), (0.55, 0.75, 0.035)];
                    let spot =
                        |(x, y, radius): (f32, f32, f32)| ease(radius - at.distance(Vec2::new(x, y)), -0.03, 0.03);
                    let pool =
                        ease(0.075 - (at.distance(Vec2::new(0.5, 0.3)) - 0.58).abs(), 0.0, 0.06) * bump(at.x).sqrt();
                    hex(0xf0faff).extend(spots.map(spot).into_iter().fold(0.7 * pool * ease(at.y, 0.5, 0.7), f32::max))
                }
                Self::Tears => {
                    // Three times as long as it is wide: a pool on the lid, a run, and a drop.
                    let point = (at - Vec2::X * 0.5) * Vec2::new(1.0, 3.0);
                    let pool = 0.15 * (1.0 - ((point - Vec2::Y * 0.18) / Vec2::new(0.47, 0.15)).length());
                    let run = 0.075 + 0.12 * (1.0 - ease(point.y, 0.2, 0.7)) + 0.08 * ease(point.y, 1.6, 2.7)
                        - distance_to(point, [Vec2::Y * 0.25, Vec2::Y * 2.75]);
                    water(pool.max(run), 0.04, ease(0.06 - point.distance(Vec2::new(-0.04, 2.7)), 0.0, 0.03))
                }
                Self::Sweat => {
                    let point = (at - Vec2::X * 0.5) * Vec2::new(1.0, 1.6);
                    let bead = |step: u8| {
                        let along = f32::from(step) / 24.0;
                        0.03 + 0.41 * along.powf(1.3) - point.distance(Vec2::Y * (0.08 + 1.04 * along))
                    };
                    let glint = ease(0.12 - point.distance(Vec2::new(-0.14, 1.08)), 0.0, 0.04);
                    water((0..=24).map(bead).fold(-1.0, f32::max), 0.06, glint)
                }
                Self::Vein => {
                    let point = Vec2::from_angle(0.3).rotate(at - 0.5).abs();
                    let arc = (point.distance(Vec2::splat(0.39)) - 0.29).abs().max(point.max_element() - 0.33);
                    // A light edge sets it off from red hair.
                    let red = hex(0xdc1e32).lerp(Vec3::splat(light), ease(arc, 0.04, 0.056));
                    red.extend(1.0 - ease(arc, 0.062, 0.082))
                }
            }
        };
        let size = match self {
            Self::Blush => [64, 48],
            Self::Gloom => [136, 48],
            Self::Hatching => [96, 40],
            Self::Tears => [56, 168],
            Self::Glints | Self::Sweat | Self::Vein => [72, 72],
        };
        texture(size, paint)
    }
}

fn around(centre: Vec2, size: Vec2) -> Bounds {
    Bounds { least: centre - size / 2.0, most: centre + size / 2.0 }
}

/// Columns across a box, with rows at these shares of its height.
fn across(bounds: Bounds, rows: &[f32]) -> Columns {
    (0..=CELLS).map(|x| rows.iter().map(|y| bounds.at(x as f32 / CELLS as f32, *y)).collect()).collect()
}

/// A soft patch at some strength. Its texture is a ramp of opacity up to its middle row and down again, and it is made
/// fainter by folding away the rows that are too opaque.
fn wash(bounds: Bounds, strength: f32) -> Columns {
    let kept = (strength * WASH_ROWS as f32).round();
    let row = |row: usize| {
        let from_edge = row.min(2 * WASH_ROWS - row) as f32;
        let from_middle = if from_edge < kept { 1.0 - unease(from_edge / kept) } else { 0.0 };
        0.5 + from_middle * if row < WASH_ROWS { -0.5 } else { 0.5 }
    };
    across(bounds, &(0..=2 * WASH_ROWS).map(row).collect::<Vec<_>>())
}

impl Face {
    /// The box of an eye's opening, or of where one would be.
    fn socket(&self, side: Side) -> Bounds {
        let apart = self.eyes_apart_px();
        let usual = around(Vec2::new(self.midline() + side.sign() * apart / 2.0, 0.0), Vec2::new(0.5, 0.4) * apart);
        self.eyes[side as usize].as_ref().map_or(usual, |eye| eye.opening)
    }

    /// What is redder than the skin at the same place on both cheeks, which a shadow is not.
    pub(super) fn find_cheeks<'a>(&self, skin: impl Iterator<Item = &'a Part> + Clone) -> Option<Cheeks> {
        let (apart, top, plain) = (self.eyes_apart_px(), self.socket(Side::Left).most.y, self.palette.skin);
        let color = |at: Vec2, side: Side| {
            let point = self.head.to_canvas(at.with_x(self.midline() + side.sign() * at.x));
            skin.clone().filter_map(|part| sample(&part.art, point)).last().unwrap_or(plain)
        };
        let redness =
            |color: Vec3| (color.x - color.y - plain.x + plain.y) * ease(color.y / plain.y.max(0.01), 0.4, 0.55);
        let corner = Vec2::new(0.25 * apart, top);
        let cells = (0..32_u8).flat_map(|x| (0..24_u8).map(move |y| Vec2::new(x.into(), y.into())));
        let place = |cell: Vec2| corner + cell * apart / 48.0;
        let red = |at: Vec2| redness(color(at, Side::Left)).min(redness(color(at, Side::Right)));
        let found: Vec<_> = cells.map(|cell| (cell, red(place(cell)))).collect();
        let most = Some(found.iter().map(|(_, red)| *red).fold(0.0, f32::max)).filter(|most| *most > 0.035)?;
        let core: Vec<_> = found.into_iter().filter(|(_, red)| *red > 0.6 * most).map(|(at, _)| at).collect();
        // The outline of the jaw may be as red.
        let mask = Mask::of_points(&core, 1)?;
        let core: Vec<_> = mask.islands().first()?.iter().map(|cell| place(mask.corner(*cell))).collect();
        let centre = centroid(core.iter().copied()).filter(|_| core.len() >= 16)?;
        // An even ellipse is four deviations across.
        let spread = centroid(core.iter().map(|at| (at - centre) * (at - centre)))?;
        Some(Cheeks { centre, size: 4.0 * spread.powf(0.5), color: color(centre, Side::Left) })
    }

    /// A box narrowed to the face at the height of its middle.
    fn on_skin(&self, Bounds { least, most }: Bounds) -> Bounds {
        let [left, right] =
            self.skin.as_ref().map_or([f32::MIN, f32::MAX], |skin| skin.span_at(least.midpoint(most).y));
        Bounds { least: least.with_x(least.x.max(left).min(most.x)), most: most.with_x(most.x.min(right).max(least.x)) }
    }

    pub(super) fn mark(&self, mark: Mark, side: Side, controls: &Controls) -> Columns {
        let (apart, socket) = (self.eyes_apart_px(), self.socket(side));
        let weight = |control: Control| controls[(control, side)];
        let strength = match mark {
            Mark::Gloom | Mark::Sweat | Mark::Vein => {
                weight(mark.control()).max(controls[(mark.control(), side.other())])
            }
            _ => weight(mark.control()),
        };
        let usual = socket.at(0.5, 1.0) + Vec2::new(0.04 * side.sign(), 0.15) * apart;
        let cheek = self.cheeks.map_or(usual, |own| own.centre.with_x(self.midline() + side.sign() * own.centre.x));
        let patch = self.cheeks.map_or(Vec2::new(0.3, 0.16) * apart, |own| own.size);
        let is_flat = self.palette.hand.is_flat();
        let popped = |centre: Vec2, size: Vec2| across(around(centre, size * apart * strength.sqrt()), &[0.0, 1.0]);
        match (mark, &self.eyes[side as usize]) {
            (Mark::Blush, _) if is_flat => {
                let size = patch * ease(strength, 0.0, 0.3).sqrt() * (1.08 + 0.35 * strength);
                across(self.on_skin(around(cheek, size)), &[0.0, 1.0])
            }
            (Mark::Blush, _) => wash(self.on_skin(around(cheek, Vec2::new(0.72, 0.42) * apart)), strength),
            (Mark::Hatching, _) => {
                let full = if is_flat { patch * Vec2::new(1.0, 0.7) } else { Vec2::new(0.3, 0.11) * apart };
                let size = full * Vec2::new(1.0, ease(strength, 0.45, 0.8));
                across(self.on_skin(around(cheek, size)), &[0.0, 1.0])
            }
            (Mark::Gloom, _) => {
                let brow = Vec2::new(self.midline(), -0.3 * apart);
                wash(self.on_skin(around(brow, Vec2::new(3.0, 1.5) * apart)), strength)
            }
            (Mark::Glints, Some(eye)) => {
                let iris = eye.iris_bounds();
                let size = iris.size() * Vec2::new(1.0, strength.sqrt() * (1.0 - ease(closure(&weight), 0.3, 0.8)));
                let mut columns = across(around(iris.centre(), size), &[0.0, 0.2, 0.4, 0.6, 0.8, 1.0]);
                columns.iter_mut().flatten().for_each(|point| *point = eye.iris(*point, &weight));
                columns
            }
            (Mark::Tears, Some(eye)) => {
                let x = socket.at(0.5 + 0.16 * side.sign(), 0.0).x;
                let length = (0.72 * apart).min(0.62 * (self.head.face.most.y - socket.most.y)).max(0.0) * strength;
                let column = |cell: usize| {
                    let x = x + (cell as f32 / CELLS as f32 - 0.5) * 0.26 * apart;
                    let lid = eye.lower_lid(x, &weight) - 0.04 * length;
                    let lean = -0.14 * side.sign() * length;
                    vec![Vec2::new(x, lid), Vec2::new(x + lean, lid + length)]
                };
                (0..=CELLS).map(column).collect()
            }
            (Mark::Sweat, _) => {
                popped(self.socket(Side::Right).at(0.0, 1.0) + Vec2::new(0.06, 0.2) * apart, Vec2::new(0.19, 0.3))
            }
            (Mark::Vein, _) => popped(socket.at(0.7, 0.0) - Vec2::Y * 0.52 * apart, Vec2::splat(0.4)),
            (Mark::Glints | Mark::Tears, None) => across(around(cheek, Vec2::ZERO), &[0.0, 1.0]),
        }
    }
}
