//! The skin: how it stretches, how dark its hollows are, and whether it shows under the brow.

use glam::Vec2;
use tronie_report::Check;

use super::judged;
use super::plate::Plate;
use crate::anatomy::{Anatomy, COLUMNS, CREASE_ROW, Grid, LOWER_ROW, ROWS, UPPER_ROW};
use crate::{Eye, Pose, Region, code};

/// The least brightness of the corners, the crease and the socket, as parts of the cheek's, in the picture's levels.
/// Those hold pigment as well as shade, so they are under what macro photographs show: 0.62, 0.19 and 0.7.
const FLOORS: [f32; 3] = [0.5, 0.18, 0.5];

/// The area of each square of skin over the area that it has at rest. The lid unrolls from under its fold, so its
/// squares are measured against the skin that they then show.
fn area_ratios(grid: &Grid) -> impl Iterator<Item = f32> {
    let rows = (0..LOWER_ROW).chain(UPPER_ROW..CREASE_ROW).chain(CREASE_ROW + 1..ROWS - 1);
    rows.flat_map(move |row| {
        (0..COLUMNS - 1).map(move |column| {
            let [a, b, c] =
                [(column, row), (column + 1, row), (column, row + 1)].map(|(column, row)| grid.node(column, row).place);
            (b.at - a.at).perp_dot(c.at - a.at) / (b.rest - a.rest).perp_dot(c.rest - a.rest)
        })
    })
}

pub fn stretch(eye: &Eye, expressions: &[(String, Pose)]) -> Check {
    let all = Pose {
        upper_lid: 1.0,
        squint: 1.0,
        brow_inner: 1.0,
        brow_outer: 1.0,
        frown: 1.0,
        cheek: 1.0,
        ..Pose::default()
    };
    let extremes = [
        ("every action unit", all),
        (
            "a frown looking down",
            Pose { gaze_deg: [-24.0, -10.0], upper_lid: -1.0, brow_inner: 0.0, brow_outer: 0.0, ..all },
        ),
        ("surprise looking up", Pose { gaze_deg: [24.0, 10.0], squint: 0.0, frown: 0.0, cheek: 0.0, ..all }),
    ];
    let (mut least, mut most) = ((1.0, "neutral"), (1.0, "neutral"));
    for (name, pose) in expressions.iter().map(|(name, pose)| (name.as_str(), *pose)).chain(extremes) {
        for ratio in area_ratios(&Grid::new(&Anatomy::new(eye, &pose))) {
            least = if ratio < least.0 { (ratio, name) } else { least };
            most = if ratio > most.0 { (ratio, name) } else { most };
        }
    }
    let found = format!("from {:.2} in {} to {:.2} in {}", least.0, least.1, most.0, most.1);
    judged(
        code::EYE_SKIN_STRETCH,
        least.0 >= 0.35 && most.0 <= 2.5,
        found,
        "from 0.35 to 2.5",
        "raise brow.height_mm, or lower fold.height_mm",
    )
}

pub fn shadows(eye: &Eye, rest: &Plate) -> Check {
    let (outline, anatomy) = (&eye.outline, Anatomy::new(eye, &Pose::default()));
    let across = || (-12..=12).map(|step| step as f32 * 0.7);
    let cheek = rest.brightness(across().map(|x| Vec2::new(x, -12.5))).max(0.01);
    let [inner, outer] = outline.corners();
    let pocket =
        |x: f32| rest.brightness([-0.4, 0.0, 0.4].into_iter().map(|rise| Vec2::new(x, outline.lids(x)[0] + rise)));
    let found = [
        pocket(inner - 0.5).min(pocket(outer + 0.5)),
        rest.brightness(across().map(|x| Vec2::new(x, outline.crease(x)))),
        rest.brightness(
            across()
                .map(|x| Vec2::new(x, outline.crease(x).midpoint(anatomy.brow.edge(x).max(outline.crease(x) + 1.5)))),
        ),
    ]
    .map(|brightness| brightness / cheek);
    let words = |[corners, crease, socket]: [f32; 3]| {
        format!("corners {corners:.2}, crease {crease:.2} and socket {socket:.2} as bright as the cheek")
    };
    let holds = found.iter().zip(FLOORS).all(|(found, floor)| *found >= floor);
    judged(
        code::EYE_SHADOW_FLOOR,
        holds,
        words(found),
        format!("at least {}", words(FLOORS)),
        "lower fold.depth or fold.hood",
    )
}

pub fn lashes_clear(eye: &Eye, expressions: &[(String, Pose)]) -> Check {
    let looking_up = ("looking up".to_owned(), Pose { gaze_deg: [0.0, 10.0], ..Pose::default() });
    let clearance = |pose: &Pose| {
        let anatomy = Anatomy::new(eye, pose);
        let (brow, strands) = (&anatomy.brow, eye.hair.lay(&anatomy, &Grid::new(&anatomy)));
        let under_brow = strands
            .of(Region::Lash)
            .flatten()
            .map(|bead| bead.position)
            .filter(|at| (0.0..=1.0).contains(&brow.along(at.x)));
        under_brow.map(|at| brow.edge(at.x) + brow.shift(at.x).y - at.y).fold(f32::MAX, f32::min)
    };
    let all = expressions.iter().chain([&looking_up]).map(|(name, pose)| (clearance(pose), name));
    let (least, name) = all.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a pose");
    if least == f32::MAX {
        return Check::skipped(code::EYE_LASHES_CLEAR, "there are no lashes", "raise lashes.density");
    }
    judged(
        code::EYE_LASHES_CLEAR,
        least > 0.0,
        format!("{least:.2} mm at the least, in {name}"),
        "more than 0 mm",
        "raise brow.height_mm, or lower lashes.length_mm or lashes.curl",
    )
}
