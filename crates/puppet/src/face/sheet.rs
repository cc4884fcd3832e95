//! What is drawn on a face besides its painted layers.
//!
//! Each drawing is a sheet: a small texture on a grid of columns. At rest every column is shrunk to a point, so a sheet
//! is always shown and covers nothing. It appears by deform keys alone, which blend and add in every engine, and which
//! glTF can hold as it cannot a fade. Edges are ramps in the texture, so they are smooth at any zoom.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use tronie_look::Class;
use tronie_motion::Side;
use tronie_parts::{Art, Blend, Part, Rect, Role};
use tronie_raster::Picture;

use crate::mask::{Bounds, ease};
use crate::mesh::Mesh;
use crate::rig::Attachment;

/// Texels beyond the mesh, for filters to read.
const MARGIN: u32 = 3;

/// The nodes of a sheet in the head's space: columns, each from its top down.
pub(super) type Columns = Vec<Vec<Vec2>>;

/// The layers of a drawn mouth, from back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MouthLayer {
    /// The tint of the lips round the opening.
    Tint,
    Inside,
    Tongue,
    LowerTeeth,
    UpperTeeth,
    LowerLine,
    UpperLine,
}

/// The clean edge of a lid that has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lid {
    Upper,
    Lower,
    /// The fold above the upper one.
    Crease,
    /// The lashes that stand out from its outer end.
    Flicks,
}

/// What shows a feeling without being a feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Gloom,
    Blush,
    Hatching,
    Glints,
    Tears,
    Sweat,
    Vein,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Drawn {
    Mouth(MouthLayer),
    Mark(Mark),
    Lid(Lid),
    /// A light edge that sets a brow off from dark hair.
    BrowRim,
    Brow,
}

/// Each sheet's name, what it is, and the side that it is on if there is one for each.
const SHEETS: [(&str, Drawn, bool); 20] = [
    ("gloom", Drawn::Mark(Mark::Gloom), false),
    ("blush", Drawn::Mark(Mark::Blush), true),
    ("hatching", Drawn::Mark(Mark::Hatching), true),
    ("lips", Drawn::Mouth(MouthLayer::Tint), false),
    ("mouth inside", Drawn::Mouth(MouthLayer::Inside), false),
    ("tongue", Drawn::Mouth(MouthLayer::Tongue), false),
    ("lower teeth", Drawn::Mouth(MouthLayer::LowerTeeth), false),
    ("upper teeth", Drawn::Mouth(MouthLayer::UpperTeeth), false),
    ("lower lip", Drawn::Mouth(MouthLayer::LowerLine), false),
    ("upper lip", Drawn::Mouth(MouthLayer::UpperLine), false),
    ("glints", Drawn::Mark(Mark::Glints), true),
    ("lower lid", Drawn::Lid(Lid::Lower), true),
    ("crease", Drawn::Lid(Lid::Crease), true),
    ("lashes", Drawn::Lid(Lid::Flicks), true),
    ("upper lid", Drawn::Lid(Lid::Upper), true),
    ("tears", Drawn::Mark(Mark::Tears), true),
    ("brow rim", Drawn::BrowRim, true),
    ("brow", Drawn::Brow, true),
    ("sweat", Drawn::Mark(Mark::Sweat), false),
    ("vein", Drawn::Mark(Mark::Vein), false),
];

fn catalogue() -> impl Iterator<Item = (String, Drawn, Option<tronie_parts::Side>)> {
    SHEETS.into_iter().flat_map(|(stem, drawn, paired)| {
        let sides =
            if paired { vec![Some(tronie_parts::Side::Right), Some(tronie_parts::Side::Left)] } else { vec![None] };
        sides
            .into_iter()
            .map(move |side| (format!("drawn {stem}{}", side.map_or("", |side| side.suffix())), drawn, side))
    })
}

impl Drawn {
    /// What a part holds the place of, and on which side.
    pub fn of(part: &Part) -> Option<(Self, Side)> {
        let is_placeholder = !part.shown && part.role == Role::Unknown && part.art.rect().area() == 1;
        let (_, drawn, side) = catalogue().take_while(|_| is_placeholder).find(|(name, ..)| *name == part.name)?;
        Some((drawn, if side == Some(tronie_parts::Side::Right) { Side::Right } else { Side::Left }))
    }

    /// The roles of the parts that may carry it, best first, and of those that it must be in front of.
    fn place(self) -> (&'static [Role], &'static [Role]) {
        use Role::{Eye, Eyebrow, Eyelash, Eyewhite, Face, FrontHair, Irides, Mouth};
        match self {
            Self::Mouth(_) => (&[Mouth, Face], &[Face, Mouth]),
            Self::Mark(Mark::Gloom | Mark::Blush | Mark::Hatching) => (&[Face], &[Face]),
            Self::Mark(Mark::Glints) => (&[Irides], &[Irides]),
            Self::Lid(Lid::Lower) => (&[Eyelash], &[Eyewhite, Irides]),
            Self::Lid(_) => (&[Eyelash], &[Eyelash]),
            Self::Mark(Mark::Tears) => (&[Eyewhite, Eye, Irides], &[Face, Eyewhite, Eye, Irides]),
            Self::Mark(Mark::Sweat | Mark::Vein) => (&[Face], &[Face, Eyebrow, FrontHair]),
            Self::BrowRim | Self::Brow => (&[Eyebrow], &[Eyebrow, FrontHair]),
        }
    }

    pub fn class(self) -> Class {
        match self {
            Self::Mouth(MouthLayer::Tint) | Self::Lid(Lid::Crease) => Class::Face,
            Self::Mouth(_) => Class::Mouth,
            Self::Mark(Mark::Glints) => Class::Highlight,
            Self::Lid(_) => Class::Line,
            Self::Mark(_) => Class::Face,
            Self::BrowRim | Self::Brow => Class::Brow,
        }
    }
}

/// Whether a part only holds the place of a drawing.
pub(crate) fn is_drawn(part: &Part) -> bool {
    Drawn::of(part).is_some()
}

/// Puts a part among others, whose links to each other hold. Its own links are as they were before.
pub(super) fn insert(parts: &mut Vec<Part>, index: usize, part: Part) {
    parts.insert(index, part);
    for link in parts.iter_mut().flat_map(|part| [&mut part.clip, &mut part.rides, &mut part.piece_of]).flatten() {
        *link += usize::from(*link >= index);
    }
}

/// Gives each sheet a place in the draw order, and so a slot, as a hidden part of one pixel that rides its feature.
pub(crate) fn add_placeholders(parts: &mut Vec<Part>) {
    for (name, drawn, side) in catalogue() {
        let (hosts, behind) = drawn.place();
        let is = |part: &Part, role: &Role| {
            part.shown && part.role == *role && part.side.zip(side).is_none_or(|(a, b)| a == b)
        };
        let host = hosts.iter().find_map(|role| parts.iter().position(|part| is(part, role)));
        let last = parts.iter().rposition(|part| behind.iter().any(|role| is(part, role)));
        let is_free = parts.iter().all(|part| !part.name.eq_ignore_ascii_case(&name));
        let Some((host, last)) = host.zip(last).filter(|_| is_free) else { continue };
        let lies_on_it = |part: &&Part| is_drawn(part) || part.clip == Some(last);
        let index = last + 1 + parts[last + 1..].iter().take_while(lies_on_it).count();
        let [x, y] = parts[host].art.rect().center();
        let art = std::mem::replace(&mut parts[host].art, Art::filled(Rect::at(x as i32, y as i32, 1, 1), [255; 4]));
        let mut part =
            Part { name, role: Role::Unknown, side, shown: false, blend: Blend::Normal, ..parts[host].clone() };
        parts[host].art = art;
        (part.rides, part.clip, part.piece_of, part.pivot) = (Some(host), None, None, None);
        (part.visible, part.hidden, part.from_painting) = (0, 0, 0);
        insert(parts, index, part);
    }
}

/// A texture from its colour and opacity, each from 0 to 1, at each share of its width and height.
pub(super) fn texture([width, height]: [u32; 2], paint: impl Fn(Vec2) -> Vec4) -> Picture {
    Picture::from_fn(width + 2 * MARGIN, height + 2 * MARGIN, |x, y| {
        let at = (Vec2::new(x as f32, y as f32) + 0.5 - MARGIN as f32) / Vec2::new(width as f32, height as f32);
        paint(at.clamp(Vec2::ZERO, Vec2::ONE)).to_array().map(|value| (value * 255.0).round() as u8)
    })
}

/// A sheet's grid, as a mesh whose vertices are the numbers of their column and their row.
pub(super) fn grid(columns: &Columns) -> Mesh {
    let most = Vec2::new(columns.len() as f32, columns[0].len() as f32) - 1.0;
    let mut mesh = Mesh::grid(Bounds { least: Vec2::ZERO, most }, Vec2::X, Vec2::ONE);
    mesh.vertices.iter_mut().for_each(|node| *node = node.round());
    mesh
}

/// Turns a placeholder's attachment into a sheet, with each column shrunk to one of some points in the rig.
pub(super) fn dress(
    attachment: &mut Attachment,
    grid: &Mesh,
    points: &[Vec2],
    image: Arc<Picture>,
    weights: Vec<(usize, f32)>,
) {
    let size = Vec2::new(image.width as f32, image.height as f32) - 2.0 * MARGIN as f32;
    let most = grid.vertices.iter().copied().fold(Vec2::ONE, Vec2::max);
    attachment.uvs = grid.vertices.iter().map(|node| node / most * size + MARGIN as f32).collect();
    attachment.vertices = grid.vertices.iter().map(|node| points[node.x as usize]).collect();
    attachment.weights = vec![weights; grid.vertices.len()];
    attachment.triangles.clone_from(&grid.triangles);
    (attachment.hull, attachment.image) = (grid.hull, image);
}

/// A line of paint with round ends, through points that each have its width there.
pub(super) fn stroke(points: &[(Vec2, f32)], feather_px: f32) -> Columns {
    let last = points.len() - 1;
    let way =
        |index: usize| (points[(index + 1).min(last)].0 - points[index.saturating_sub(1)].0).normalize_or(Vec2::X);
    let column = |index: usize, beyond: f32, share: f32| {
        let ((point, width), way) = (points[index], way(index));
        let (half, feather) = (width / 2.0, feather_px.min(width));
        let inner = (half - feather).max(0.0) * share;
        let outer = inner + half + feather - (half - feather).max(0.0);
        [-outer, -inner, inner, outer]
            .map(|across| point + way * beyond * (half + feather) + way.perp() * across)
            .into()
    };
    let start = [column(0, -1.0, 0.3), column(0, -0.5, 0.8)];
    let end = [column(last, 0.5, 0.8), column(last, 1.0, 0.3)];
    start.into_iter().chain((0..=last).map(|index| column(index, 0.0, 1.0))).chain(end).collect()
}

/// The texture of a [`stroke`] through so many points, from its paint at shares of the way along it and across it.
pub(super) fn stroke_texture(points: usize, paint: impl Fn(Vec2) -> Vec4) -> Picture {
    let cells = points as u32 + 3;
    texture([4 * cells, 24], |at| {
        let inside = at.min(1.0 - at) * Vec2::new(cells as f32, 3.0);
        let along = ((at.x * cells as f32 - 2.0) / (points - 1) as f32).clamp(0.0, 1.0);
        paint(at.with_x(along)) * Vec3::ONE.extend(ease(inside.x, 0.0, 1.0) * ease(inside.y, 0.0, 1.0))
    })
}
