//! The passes that draw hair: the lashes' shadows, the hair in the picture, and its labels.

use tronie_raster::lanes::{Real, V3};

use super::light::VERTEX_GROUPS;
use super::recorder::Value;
use super::segments::{BOX_VERTICES, Linked, box_corner, cover};
use super::surfaces::{label, region_and_alpha};
use super::{Format, Output, Set};
use crate::Region;
use crate::materials::{Cover, LASH_MAP_SIDE, LampView, Light, SHARED_GROUPS, Viewer, extended, shade_hair};
use crate::posed::BEAD_GROUPS;

/// No shadow of a lash is blurred over more of its map than this.
const WIDEST_SHADOW_TEXELS: f32 = 64.0;

type Bead<'a> = Linked<'a, BEAD_GROUPS>;

impl<'a> Set<'a> {
    fn bead_count(&self) -> usize {
        self.posed.beads.len() / BEAD_GROUPS
    }

    /// Places the segments from a bead on, of a region or of all, and gives what one does to a pixel. `more` gives the
    /// other values that the pixel needs.
    fn strands(
        &self,
        target: usize,
        viewer: &impl Viewer,
        (first, only): (usize, Option<Region>),
        more: impl FnOnce(&[Bead<'a>; 2]) -> Vec<Value<'a>>,
    ) -> (Cover<Value<'a>>, Vec<Value<'a>>) {
        let (tape, (index, corner)) = (self.tape, box_corner(self.tape));
        let beads = Bead::segment(tape, self.beads, index + tape.number(first as f32));
        let joints =
            beads.each_ref().map(|bead| viewer.joint(&self.screen, bead.places, bead.own[0][3], bead.own[1][3]));
        let shown = only.map_or(beads[0].on, |region| beads[0].on * beads[0].region.equals(region.number()));
        cover(tape, target, (joints, shown), (corner, |depth| self.depth_key(depth)), &more(&beads))
    }

    pub(super) fn light(&self) -> Light {
        let (Self { tape, posed, projection, .. }, lighting) = (*self, &self.view.lighting);
        let (target, lamp) =
            (tape.target("lashes", Format::Rgba16f, [LASH_MAP_SIDE as u32; 2]), LampView::new(lighting, projection));
        let (Cover { coverage, depth, .. }, _) =
            self.strands(target, &lamp, (posed.first_lash, Some(Region::Lash)), |_| Vec::new());
        let output = Output { clear: Some([0.0, 0.0, 0.0, 1.0]), ..Output::over(target) };
        let vertices = BOX_VERTICES * (self.bead_count() - posed.first_lash);
        tape.draw("lashes", output, vertices, [coverage, depth * coverage, tape.literal(0.0), coverage]);
        tape.halve(target, WIDEST_SHADOW_TEXELS);
        let bounds = lamp.bounds(&posed.beads.as_chunks().0[posed.first_lash..]);
        Light::new(&self.eye.palette, lighting, projection, tape.map_of(target), bounds)
    }

    /// Over a target whose light is multiplied by its alpha.
    pub(super) fn lay_hair(&self, target: usize, vertices: usize, light: &Light, centres: usize) {
        let (Self { tape, screen, projection, .. }, camera) = (*self, &self.view.camera);
        let color = |bead: &Bead<'a>| {
            let vertex = tape.record::<VERTEX_GROUPS>(vertices, [0, 1].map(|axis| (bead.own[2][axis] + 0.5).floor()));
            let (run, shared) = (bead.places[2] - bead.places[0], SHARED_GROUPS.map(|group| vertex[group]));
            extended(shade_hair(&screen, (light, projection.camera_position()), &bead.own, run, &shared), bead.region)
        };
        let (cover, ends) =
            self.strands(target, &(projection, camera), (0, None), |beads| beads.iter().flat_map(color).collect());
        let [opacity, _] = cover.over(&screen, camera, ends[3], tape.fetch(centres, tape.pixel())[1]);
        let color = V3::new(ends[0], ends[1], ends[2]).mix(V3::new(ends[4], ends[5], ends[6]), cover.along);
        tape.draw("hair", Output::over(target), BOX_VERTICES * self.bead_count(), extended(color * opacity, opacity));
    }

    /// Each pixel's [`label`]. Where hairs cross, it is the nearest one's.
    pub(super) fn labels(&self, shaded: usize, centres: usize) -> usize {
        let (Self { tape, screen, projection, .. }, camera) = (*self, &self.view.camera);
        let bare = |at: [Value<'a>; 2]| (region_and_alpha(tape.fetch(shaded, at))[0], tape.fetch(centres, at)[1]);
        let target = tape.fill("labels", (Format::Rgba8, tape.size(shaded)), |at| {
            let (region, depth_mm) = bare(at);
            label(region, region, depth_mm)
        });
        let (cover, region) = self.strands(target, &(projection, camera), (0, None), |beads| vec![beads[0].region]);
        let (region, (below, surface_mm)) = ((region[0] + 0.5).floor(), bare(tape.pixel()));
        tape.keep(cover.over(&screen, camera, region, surface_mm)[1]);
        let output = Output { clear: None, depth: true, ..Output::whole(target) };
        tape.draw(
            "labels of hair",
            output,
            BOX_VERTICES * self.bead_count(),
            label(region, below, cover.depth.min(surface_mm)),
        );
        target
    }
}
