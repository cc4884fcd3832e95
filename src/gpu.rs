//! The way to a graphics card, in a build that has one.

use glam::Vec2;
use tronie_look::{Device, Pass};
use tronie_puppet::player::Posed;
use tronie_raster::Picture;
use tronie_report::Result;

/// Opens the machine's GPU, for a job's `device` or for [`Renderer::on`](crate::Renderer::on). Open it once and clone
/// it: it keeps shaders, meshes and textures from one picture to the next.
///
/// # Errors
/// If the crate was built without the feature `gpu`, or the machine has no adapter.
pub fn open_gpu() -> Result<Device> {
    #[cfg(feature = "gpu")]
    {
        tronie_gpu::Gpu::open().map(Device::new)
    }
    #[cfg(not(feature = "gpu"))]
    {
        let (found, required) = ("this build has no GPU path", "a build with the feature `gpu`");
        let fix = "build it with `--features gpu`, or leave out --gpu to draw on the CPU";
        Err(tronie_report::Problem::new(crate::code::GPU_UNAVAILABLE, "--gpu", found, required, fix).into())
    }
}

/// [`Posed::paint`] on a device.
#[cfg_attr(not(feature = "gpu"), expect(unused_variables, reason = "without the feature every device is the CPU"))]
pub(crate) fn paint_puppet(
    device: &Device,
    posed: &Posed,
    picture: &mut Picture,
    origin: Vec2,
    scale: f32,
    pass: Pass,
) -> Result<()> {
    #[cfg(feature = "gpu")]
    if let Some(gpu) = tronie_gpu::Gpu::of(device) {
        return gpu.paint_puppet(posed, picture, origin, scale, pass);
    }
    posed.paint(picture, origin, scale, pass);
    Ok(())
}

/// What runs an eye's passes on a device, unless that is the CPU.
#[cfg_attr(not(feature = "gpu"), expect(unused_variables, reason = "without the feature every device is the CPU"))]
pub(crate) fn eye_runner(device: &Device) -> Option<&dyn tronie_eye::Runner> {
    #[cfg(feature = "gpu")]
    if let Some(gpu) = tronie_gpu::Gpu::of(device) {
        return Some(gpu);
    }
    None
}
