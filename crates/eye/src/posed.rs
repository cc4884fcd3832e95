//! The mesh and the hair in a pose, as the tables that every processor draws from. No camera or light is in them.

use std::sync::Arc;

use glam::Vec4;
use rayon::prelude::*;
use tronie_raster::lanes::LANES;

use crate::anatomy::{Anatomy, COLUMNS, Grid, ROWS, UPPER_ROW};
use crate::hair::Strands;
use crate::math::{bell, ease};
use crate::memo::Memo;
use crate::{Eye, Identity, Iris, Pose, Region, Spectrum};

/// A node's position and margin; its normal and awning; its albedo and oil; its place at rest, corner and mucosa; and
/// its lines and pocket.
pub const NODE_GROUPS: usize = 5;
/// A bead's position and width; its albedo and opacity; and its node's column and row, its clearance and its [`link`].
pub const BEAD_GROUPS: usize = 3;
/// Beads and the like are padded to whole rows of this many.
pub const RECORDS_IN_ROW: usize = 256;

/// Records, in groups of four numbers.
pub type Table = Arc<Vec<[f32; 4]>>;
/// All that decides a [`Posed`].
pub type PoseKey = (Identity, Spectrum, Pose);

pub struct Posed {
    pub key: PoseKey,
    pub grid: Grid,
    /// A column at a time.
    pub nodes: Table,
    /// From the back to the front.
    pub beads: Table,
    /// The beads before this one are of no lash.
    pub first_lash: usize,
}

/// A point of a line as one number: what it draws, and whether the line has a point before it and after it.
pub fn link(region: Region, index: usize, points: usize) -> f32 {
    f32::from(4 * region as u8 + 2 * u8::from(index > 0) + u8::from(index + 1 < points))
}

/// The region in a [`link`], and how far it is to the points before and after.
#[inline]
pub fn unlink(link: f32) -> (Region, [usize; 2]) {
    let bits = link as usize;
    (Region::ALL[bits / 4], [bits / 2 % 2, bits % 2])
}

/// Fills the last row of a table whose records have so many groups.
pub fn padded(mut groups: Vec<[f32; 4]>, per_record: usize) -> Table {
    groups.resize(groups.len().max(1).next_multiple_of(per_record * RECORDS_IN_ROW), [0.0; 4]);
    Arc::new(groups)
}

fn node(eye: &Eye, grid: &Grid, column: usize, row: usize) -> [[f32; 4]; NODE_GROUPS] {
    let node = grid.node(column, row);
    let (place, tissue, under_mm) =
        (node.place, node.tissue, grid.node(column, UPPER_ROW).position.y - node.position.y);
    // The upper lashes are an awning, too fine for the map of heights.
    let fringe = if under_mm > -0.3 { bell(under_mm + 0.3, 1.75) } else { 0.75 * bell(under_mm + 0.3, 0.6) };
    let awning = 1.0 - 0.55 * eye.identity.lashes.density.min(1.2).sqrt() * fringe * bell(place.at.x - 2.0, 9.0);
    let [inner, outer] = eye.outline.corners();
    let pocket = ease((place.at.x - inner).min(outer - place.at.x), 1.2, 0.0) * ease(place.margin_mm, 4.0, 1.5);
    [
        node.position.extend(place.margin_mm).into(),
        grid.normal(column, row).extend(awning).into(),
        tissue.albedo.extend(tissue.oil).into(),
        [place.rest.x, place.rest.y, tissue.corner, tissue.mucosa],
        [tissue.lines, pocket, 0.0, 0.0],
    ]
}

fn nodes(eye: &Eye, grid: &Grid) -> Table {
    let mut nodes = vec![[0.0; 4]; COLUMNS * ROWS * NODE_GROUPS];
    nodes.as_chunks_mut().0.par_chunks_mut(ROWS).enumerate().for_each(|(column, nodes)| {
        (0..ROWS).for_each(|row| nodes[row] = node(eye, grid, column, row));
    });
    Arc::new(nodes)
}

fn beads(hair: &Strands) -> Table {
    let mut groups = Vec::with_capacity((hair.beads.len() + RECORDS_IN_ROW) * BEAD_GROUPS);
    for strand in &hair.strands {
        for (index, bead) in hair.beads[strand.beads.clone()].iter().enumerate() {
            let link = link(strand.region, index, strand.beads.len());
            let rest = Vec4::new((bead.node / ROWS) as f32, (bead.node % ROWS) as f32, bead.clear, link);
            groups.extend(
                [bead.position.extend(bead.width_mm), bead.albedo.extend(bead.opacity), rest].map(<[f32; 4]>::from),
            );
        }
    }
    padded(groups, BEAD_GROUPS)
}

impl Posed {
    /// The nodes, a set of lanes at a time.
    pub fn node_sets(&self) -> &[[[[f32; 4]; NODE_GROUPS]; LANES]] {
        self.nodes.as_chunks().0.as_chunks().0
    }

    /// The pupil, and all of the iris but its size, leave it as it is.
    pub fn of(eye: &Eye, pose: &Pose) -> Arc<Self> {
        static RECENT: Memo<PoseKey, Arc<Posed>> = Memo::new(3);
        let iris = Iris { diameter_mm: eye.identity.iris.diameter_mm, ..Iris::default() };
        let key = (Identity { iris, ..eye.identity }, eye.spectrum, Pose { pupil_mm: None, ..*pose });
        RECENT.get(key, |key| {
            let anatomy = Anatomy::new(eye, &key.2);
            let grid = Grid::new(&anatomy);
            let (hair, nodes) = rayon::join(|| eye.hair.lay(&anatomy, &grid), || nodes(eye, &grid));
            let lash = hair.strands.iter().find(|strand| strand.region == Region::Lash);
            let first_lash = lash.map_or(hair.beads.len(), |lash| lash.beads.start);
            Arc::new(Self { key: *key, grid, nodes, beads: beads(&hair), first_lash })
        })
    }
}
