//! Hair, after Kajiya and Kay (1989): a tight white highlight, and a faint broad one in the hair's own colour.

use tronie_look::Screen;
use tronie_raster::lanes::{Real, V3};

use super::Light;

/// A point of a hair.
pub struct Fibre<R> {
    pub tangent: V3<R>,
    pub view: V3<R>,
    pub albedo: V3<R>,
    /// The part of the key light that it sees.
    pub exposed: R,
    pub ambient: V3<R>,
}

#[inline(always)]
pub fn shade_hair<S: Screen>(screen: &S, light: &Light, fibre: &Fibre<S::R>) -> V3<S::R> {
    let (toward, key) = (screen.uniform3(light.axes[2]), screen.uniform3(light.key) * fibre.exposed);
    let (along_light, along_half) = (fibre.tangent.dot(toward), fibre.tangent.dot((toward + fibre.view).normalize()));
    let diffuse = (along_light * along_light).complement().max(0.0).sqrt() * 0.75;
    let across = (along_half * along_half).complement();
    let shine = V3::splat(across.pow(110.0) * 0.013).tint([1.15, 0.95, 0.8]) + fibre.albedo * (across.pow(10.0) * 0.9);
    fibre.albedo * (key * diffuse + fibre.ambient) + key * shine + fibre.ambient * 0.002
}
