//! A mouth that opens, measured from the painted one and drawn in its line and its colours.
//!
//! The painted lips part along their line and ride the edges of the opening. The drawn line grows over them from
//! nothing as the mouth starts to move, so there is no moment at which one mouth is swapped for another.

mod layers;
mod lips;

use glam::{Vec2, Vec3};
use tronie_look::Color;
use tronie_parts::{Art, Part};
use tronie_raster::srgb;

pub(super) use self::lips::Lips;
use super::curve::{Line, Speck, specks};
use super::hand::Hand;
use super::paint::{Palette, color_near, darkened, deepened, hex, ink, lightness, rgba};
use super::profile::Profile;
use super::skin::Skin;
use crate::mask::Bounds;
use crate::mesh::Mesh;
use crate::propose::Head;
use crate::spec::MouthSpec;

/// The least half width of a mouth that acts, as a share of the distance between the eyes. Many are painted as a dash
/// too small to show a feeling.
const LEAST_HALF: f32 = 0.165;
/// The most by which its heights are measured, likewise. A wide mouth opens no further than a small one.
const MOST_TALL: f32 = 0.21;
/// The least thickness of its line, likewise.
const LEAST_LINE: f32 = 0.018;
/// Art that is thicker on average than this share of its width is an open mouth.
const OPEN_THICKNESS: f32 = 0.36;
/// Cells across the painted mouth, and down it. The middle row lies on the line.
const CELLS: Vec2 = Vec2::new(20.0, 9.0);

#[derive(Clone, Debug)]
struct Colors {
    line: Vec3,
    /// Where the line is lightest, and of the lips round it.
    lip: Vec3,
    inside: Vec3,
    /// In light and in shadow.
    teeth: [Vec3; 2],
    tongue: Vec3,
}

/// All is in the head's space.
#[derive(Clone, Debug)]
pub(super) struct Mouth {
    /// Where the painted lips meet.
    line: Line,
    /// The middle of that.
    pub centre: Vec2,
    painted_half_px: f32,
    /// Half its width as it acts, by which all of its shapes are measured.
    half_px: f32,
    /// The same for heights, which is less where the chin is near.
    tall_px: f32,
    line_px: f32,
    /// How far the painted mouth reaches from its line.
    reach_px: f32,
    /// What is painted this near the line, above it and below, gives way to the drawn one.
    core_px: [f32; 2],
    /// Lips are painted along all of it, and not just hinted at.
    has_lips: bool,
    colors: Colors,
    /// Where the painter bore down on the line.
    profile: Option<Profile>,
    hand: Hand,
    /// The artist's open mouth.
    open: Option<Art>,
}

/// What a mouth is measured from.
pub(super) struct Sources<'a> {
    pub shut: &'a [&'a Part],
    pub open: Option<&'a Part>,
    pub face: &'a [&'a Part],
    pub skin: Option<&'a Skin>,
    pub palette: Palette,
    pub eyes_apart_px: f32,
    /// The file's line, on the canvas.
    pub line: Option<Vec<Vec2>>,
    /// Rig pixels to one of the file's.
    pub scale: f32,
}

/// The painted mouth's pixels, each counted by how far it stands out from the skin.
fn marks(parts: &[&Part], head: Head, skin: Vec3) -> Vec<Speck> {
    let mut marks = Vec::new();
    for Part { art, .. } in parts {
        for (x, y) in art.rect().rows().flat_map(|y| art.rect().columns().map(move |x| (x, y))) {
            let pixel = rgba(art.at(x, y));
            let darker = (lightness(skin) - lightness(pixel.truncate())).max(0.0) * pixel.w;
            marks.push((head.to_own(Vec2::new(x as f32, y as f32) + 0.5), darker));
        }
    }
    let most = marks.iter().map(|(_, darker)| *darker).fold(0.0, f32::max);
    marks.retain(|(_, darker)| *darker > 0.25 * most);
    marks.into_iter().map(|(point, darker)| (point, darker / most)).collect()
}

impl Mouth {
    pub fn new(sources: &Sources, head: Head, spec: &MouthSpec) -> Option<Self> {
        let Sources { shut, eyes_apart_px, .. } = *sources;
        let art = specks(shut.iter().copied(), head);
        let authored: Option<Vec<Speck>> =
            sources.line.as_ref().map(|points| points.iter().map(|point| (head.to_own(*point), 1.0)).collect());
        let near = Bounds::of(authored.as_ref().unwrap_or(&art).iter().map(|(point, _)| *point))?;
        let tint = color_near(sources.face, head.to_canvas(near.centre()), 0.2 * eyes_apart_px)
            .unwrap_or(sources.palette.skin);
        let marks = Some(marks(shut, head, tint)).filter(|marks| marks.len() > 3).unwrap_or(art.clone());
        let along = authored.unwrap_or_else(|| marks.iter().map(|(point, weight)| (*point, weight.powi(3))).collect());
        let (line, ends) = (Line::through(&along)?, Bounds::of(along.iter().map(|(point, _)| *point))?);
        let painted_half_px = (ends.size().x / 2.0).max(1.0);
        let centre = Vec2::new(ends.centre().x, line.at(ends.centre().x));

        let keeps_lips = spec.keep_lips.unwrap_or(art.len() as f32 <= OPEN_THICKNESS * near.size().x.powi(2));
        let painted_px = marks.iter().map(|(_, weight)| weight * weight).sum::<f32>() / (2.0 * painted_half_px);
        let least_px = LEAST_LINE * eyes_apart_px;
        let own_px = painted_px.clamp(least_px, least_px * if keeps_lips { 2.4 } else { 1.2 });
        let reach_px = art.iter().map(|(point, _)| (point.y - line.at(point.x)).abs()).fold(0.0, f32::max) + 3.0;

        let [left, right] = sources.skin.map_or([f32::MIN, f32::MAX], |skin| skin.span_at(centre.y));
        let widest_px = 0.45 * (centre.x - left).min(right - centre.x);
        let half_px = painted_half_px.max((LEAST_HALF * eyes_apart_px).min(widest_px)).min(0.36 * eyes_apart_px);
        let half_px = half_px * spec.size.map_or(1.0, |size| size.0.max(0.1));
        let has_lips = keeps_lips && art.len() as f32 > 2.0 * painted_half_px * (own_px + 0.05 * eyes_apart_px);
        let near_px = (0.6 * own_px + 1.0).max(if has_lips { 0.0 } else { 2.0 * least_px }).max(reach_px / CELLS.y);
        let room_px = sources.skin.map_or(f32::MAX, |skin| skin.room_below(centre, half_px) + skin.drop_px());
        Some(Self {
            line,
            centre,
            painted_half_px,
            half_px,
            tall_px: (0.55 * room_px).min(MOST_TALL * eyes_apart_px).clamp(0.55 * half_px, half_px),
            line_px: spec.line_width.map_or(own_px, |width| width.0 * sources.scale),
            reach_px,
            core_px: [has_lips, keeps_lips].map(|keeps| if keeps { near_px } else { reach_px }),
            has_lips,
            colors: Colors::new(ink(shut), Palette { skin: tint, ..sources.palette }, spec),
            profile: Profile::new(shut, head, [ends.least.x, ends.most.x], tint).filter(|_| keeps_lips),
            hand: sources.palette.hand,
            open: sources.open.map(|part| part.art.clone()),
        })
    }

    /// A grid for a painted part of it, whose rows run along the line.
    pub fn mesh(&self, part: &Part, head: Head) -> Option<Mesh> {
        let from_line = |point: Vec2| point - Vec2::Y * self.line.at(point.x);
        let tight = Bounds::of(super::art_points(part, head).into_iter().map(from_line))?;
        let reach_px = self.reach_px.max(tight.most.y + 2.5).max(2.5 - tight.least.y);
        let within =
            Bounds { least: Vec2::new(tight.least.x - 2.5, -reach_px), most: Vec2::new(tight.most.x + 2.5, reach_px) };
        let mut mesh = Mesh::grid(within, Vec2::X, within.size() / (CELLS - 0.01));
        mesh.vertices
            .iter_mut()
            .for_each(|vertex| *vertex = head.to_canvas(*vertex + Vec2::Y * self.line.at(vertex.x)));
        Some(mesh)
    }
}

impl Colors {
    /// The line is the painted one, darkened if it would not read.
    fn new(painted: Option<Vec3>, palette: Palette, spec: &MouthSpec) -> Self {
        let Palette { skin, ink, white, hand, .. } = palette;
        // Shrinking a thin line greys it, so its hue is brought back toward flesh as it is darkened.
        let deep = deepened(palette.flesh(0xb07470), 0.3 * lightness(skin)).lerp(ink.lerp(hex(0x6e1e28), 0.6), 0.4);
        let line = darkened(painted.unwrap_or(ink), deep, 0.36 * lightness(skin));
        let or = |given: Option<Color>, own: Vec3| given.map_or(own, |color| color.0.map(srgb::from_linear));
        let (line, teeth) = (or(spec.line_color, line), or(spec.teeth_color, white[0].lerp(skin, 0.12)));
        Self {
            line,
            lip: skin.lerp(Vec3::splat(lightness(skin)), 0.3) * Vec3::new(0.9, 0.57, 0.55),
            inside: or(spec.inside_color, line.lerp(palette.flesh(0xbe5a62), hand.between(0.7, 0.8))),
            teeth: [teeth, teeth * white[1] / white[0].max(Vec3::splat(0.01))],
            tongue: or(spec.tongue_color, palette.flesh(0xf9a8a4)),
        }
    }
}
