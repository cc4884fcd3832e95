//! Columns of links down a mass of cloth or hair, which fork where it fans out.

use glam::Vec2;

use super::Draft;
use super::survey::Cloud;
use crate::spec::ChainKind;

/// The last link against the first.
const TAPER: f32 = 0.55;
/// Columns are at least this far apart at the hem, as a share of the figure's height: one edge of a mesh.
const NARROWEST: f32 = 1.0 / 44.0;
/// Art fans out if it is this much wider near its end than where it hangs from.
const FAN: f32 = 1.7;
/// How far down a mass its columns are laid out.
pub(super) const HEM: f32 = 0.8;

/// How far down a column each joint is, from 0 to 1.
fn depths(links: usize) -> Vec<f32> {
    let length = |link: usize| 1.0 - (1.0 - TAPER) * link as f32 / (links - 1).max(1) as f32;
    let down_to = |joint: usize| (0..joint).map(length).sum::<f32>();
    (0..=links).map(|joint| down_to(joint) / down_to(links)).collect()
}

/// Joints at a share of the way across some art, from its top to the hem of that very column.
pub(super) fn column(mass: &Cloud, across: f32, links: usize) -> Option<Vec<Vec2>> {
    let bounds = mass.bounds()?;
    let at = |y: f32| Some(mass.row(y).bounds()?.at(across, 0.0).x);
    let x = at(bounds.at(0.0, HEM).y)?;
    let hem = mass.such(|point| (point.x - x).abs() <= 2.0 * mass.step).bounds()?.most.y - mass.step;
    let joint = |depth: f32| {
        let y = bounds.least.y + (hem - bounds.least.y) * depth;
        Some(mass.snap(Vec2::new(if depth > HEM { x } else { at(y)? }, y)))
    };
    depths(links).into_iter().map(joint).collect()
}

/// Chains that hang side by side from one bone.
pub(super) struct Trees<'a> {
    pub parent: &'a str,
    pub kind: ChainKind,
    pub sway_deg: f32,
}

impl Draft<'_> {
    /// The number of columns that the file asks of a mass under `key`, or else as many as suit its width.
    pub(super) fn columns_in(&mut self, mass: &Cloud, key: &str, asked: Option<usize>, suited: usize) -> usize {
        let width_px = mass.bounds().map_or(0.0, |bounds| mass.width_at(bounds.at(0.0, HEM).y));
        let most = ((width_px / (NARROWEST * self.survey.stature())) as usize).max(1);
        if let Some(asked) = asked.filter(|asked| *asked > most) {
            let found = format!("{asked} columns in art that is {width_px:.0} px wide");
            self.faults.value(key, found, format!("at most {most}, or the mesh between them would fold"), "lower it");
        }
        asked.map_or(suited, |asked| asked.clamp(1, most))
    }

    pub(super) fn fans(&self, mass: &Cloud) -> bool {
        let width_px = |down: f32| mass.bounds().map_or(0.0, |bounds| mass.width_at(bounds.at(0.0, down).y));
        self.cloth.forks && width_px(HEM) > FAN * width_px(0.05)
    }

    /// A chain down a column, and if there is a `branch`, another that forks from its first link into that column.
    pub(super) fn tree(
        &mut self,
        stem: &str,
        of: &Trees,
        mut trunk: Vec<Vec2>,
        branch: Option<Vec<Vec2>>,
    ) -> Vec<String> {
        let branch = branch.map(|mut branch| {
            trunk[0] = trunk[0].midpoint(branch[0]);
            trunk[1] = trunk[1].midpoint(branch[1]);
            branch.splice(..2, [trunk[1]]);
            branch
        });
        let Some(name) = self.chain(stem, of.parent, of.kind, trunk, of.sway_deg) else { return Vec::new() };
        let fork = branch.and_then(|points| self.chain(stem, &format!("{name}_1"), of.kind, points, of.sway_deg));
        [name].into_iter().chain(fork).collect()
    }
}
