//! The film of tears over all that lies between the lids: what it mirrors, its glints, and its meniscus.

use tronie_look::Screen;
use tronie_raster::lanes::{Real, V3};

use super::light::fresnel;
use super::{Light, Patch, tilted};

/// The reflectance that follows from the index of tears, 1.336.
const HEAD_ON: f32 = 0.021;

/// The film at a point.
pub struct Tears<R> {
    normal: V3<R>,
    rough: R,
    /// From 0 on the cornea to 1 on the white.
    white: R,
    /// 1 in the meniscus along a lid.
    pooled: R,
    /// How much it holds here, about a half on the whole.
    level: R,
}

impl<R: Real> Tears<R> {
    /// So far outside the limbus, over a surface with these slopes and this height. The film on the cornea is nearly
    /// smooth. That on the conjunctiva is not, the less so where it is slack, and breaks up what it mirrors.
    #[inline(always)]
    pub fn new(patch: &Patch<R>, cornea: V3<R>, outside_mm: R, bumps: V3<R>, slack: R, level: R) -> Self {
        let (white, pooled) = (outside_mm.ease(-0.3, 1.5), patch.margin_mm.ease(-0.55, -0.25));
        let rough = slack * 0.55 + patch.corner + white * 0.4 + pooled * 0.15 + 0.05;
        let smooth = patch.normal.mix(cornea, outside_mm.ease(0.0, -0.5) * patch.margin_mm.ease(-0.3, -0.6));
        let normal = tilted(smooth, [bumps.x * rough, bumps.y * rough]);
        Self { normal, rough, white, pooled, level: level + bumps.z * 0.35 }
    }

    #[inline(always)]
    pub fn normal(&self) -> V3<R> {
        self.normal
    }

    /// What is seen of a colour under it, where a white card would have the colour `lit`.
    #[inline(always)]
    pub fn over<S: Screen<R = R>>(
        &self,
        screen: &S,
        light: &Light,
        patch: &Patch<R>,
        color: V3<R>,
        lit: V3<R>,
    ) -> V3<R> {
        let Self { normal, rough, white, pooled, level } = *self;
        let facing = normal.dot(patch.view).max(0.0);
        let ray = normal * (facing * 2.0) - patch.view;
        let mirrored = light.mirrored(screen, patch, ray, patch.pixel_mm * 0.5 + rough * 0.1 + 0.03);

        // It bends sharply at the lids and on the caruncle, where a pixel holds many normals and sees a glint.
        let (curved, full) = (pooled.max(patch.corner), level.ease(0.43, 0.75));
        let keyed = light.highlight(screen, normal, patch.view, patch.corner * -0.07 + 0.135) * patch.exposed;
        let filled = light.fill_highlight(screen, normal, patch.view, 0.085) * 4.5;
        let wet = (pooled * (full * 0.55 + 0.06)).max(patch.corner).max(white * pooled.complement() * 0.3);
        let unshaded = (patch.open * 0.8 + 0.1) * (patch.position.y.ease(1.0, 3.5) * -0.8 + 1.0);
        let glints = (screen.uniform3(light.key) * keyed + screen.uniform3(light.ambient) * filled) * (wet * unshaded);

        // The meniscus on the lower lid is a lens, with a dark edge, and a bright thread where it is full.
        let lower = patch.normal.y.ease(-0.75, -0.3) * patch.position.y.ease(0.0, -2.0) * patch.corner.complement();
        let across = patch.margin_mm + level * 0.13;
        let (thread, edge) = ((across + 0.07).abs().ease(0.11, 0.0), (across + 0.25).abs().ease(0.16, 0.0));
        color * (edge * lower * -0.17 + 1.0)
            + lit * (thread * lower * full * 0.09)
            + mirrored * (fresnel(facing, HEAD_ON) * (curved * -1.3 + 1.45))
            + glints
    }
}
