//! The adapter, and its failures as problems.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt::Display;
use std::sync::{Arc, Mutex, OnceLock};

use pollster::block_on;
use tronie_look::code::{GPU_FAILED, GPU_UNAVAILABLE};
use tronie_look::device::{Backend, Grip};
use tronie_look::{Device, Scene};
use tronie_raster::Picture;
use tronie_report::{Problem, Refusal, Result, code};
use wgpu::ErrorFilter;

use crate::cache::lock;

/// A graphics card. Clones share it, and all that it keeps.
#[derive(Clone)]
pub struct Gpu(Arc<Shared>);

struct Shared {
    name: String,
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// Why the device is of no more use.
    lost: Arc<OnceLock<String>>,
    kept: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

fn unavailable(found: impl Display) -> Refusal {
    let fix = "install the card's driver, or Mesa's software Vulkan; or leave out --gpu to draw on the CPU";
    Problem::new(GPU_UNAVAILABLE, "--gpu", found, "an adapter of Vulkan, Metal or Direct3D 12", fix).into()
}

impl Gpu {
    /// Opens the fastest adapter, or the one that `WGPU_ADAPTER_NAME` names in part. `WGPU_BACKEND` limits the choice.
    pub fn open() -> Result<Self> {
        let plain = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..plain }.with_env());
        let adapter = match std::env::var("WGPU_ADAPTER_NAME") {
            Ok(asked) => block_on(instance.enumerate_adapters(wgpu::Backends::all()))
                .into_iter()
                .find(|adapter| adapter.get_info().name.to_lowercase().contains(&asked.to_lowercase()))
                .ok_or_else(|| {
                    unavailable(format!("no adapter with `{asked}` in its name, as WGPU_ADAPTER_NAME asks"))
                })?,
            Err(_) => {
                let power_preference = wgpu::PowerPreference::HighPerformance;
                block_on(
                    instance.request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..Default::default() }),
                )
                .map_err(|_| unavailable("no adapter"))?
            }
        };
        let name = adapter.get_info().name;
        let asked = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::FLOAT32_FILTERABLE,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) =
            block_on(adapter.request_device(&asked)).map_err(|cause| unavailable(format!("{name}: {cause}")))?;
        let lost = Arc::new(OnceLock::new());
        let (by_error, by_loss) = (lost.clone(), lost.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = by_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, cause| _ = by_loss.set(format!("the device was lost: {cause}")));
        Ok(Self(Arc::new(Shared { name, device, queue, lost, kept: Mutex::default() })))
    }

    /// The GPU that a device is, unless it is the CPU.
    pub fn of(device: &Device) -> Option<&Self> {
        (device.backend()? as &dyn Any).downcast_ref()
    }

    /// The adapter's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// It has the adapter's own limits.
    pub fn device(&self) -> &wgpu::Device {
        &self.0.device
    }

    /// The one queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.0.queue
    }

    /// This GPU's one value of a type, which is made on first use.
    pub fn kept<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let place =
            lock(&self.0.kept).entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(OnceLock::<Arc<T>>::new())).clone();
        let place = place.downcast_ref::<OnceLock<Arc<T>>>().expect("each is filed under its own type");
        place.get_or_init(|| Arc::new(make())).clone()
    }

    /// Does some work on this thread, and gives any error of the device in it as a problem.
    pub fn checked<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.alive()?;
        let filters = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory];
        let scopes = filters.map(|filter| self.device().push_error_scope(filter));
        let done = work();
        // Lack of memory comes out first, since the others then only follow from it.
        let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| block_on(scope.pop())).collect();
        self.alive()?;
        let Some(error) = errors.first() else { return done };
        // Whatever was made meanwhile may be invalid, and would spoil every later frame.
        lock(&self.0.kept).clear();
        Err(self.failed(error))
    }

    pub(crate) fn alive(&self) -> Result<()> {
        self.0.lost.get().map_or(Ok(()), |cause| Err(self.failed(cause)))
    }

    pub(crate) fn failed(&self, cause: impl Display) -> Refusal {
        let fix = "draw it smaller, close other programs that use the card, or leave out --gpu";
        Problem::new(GPU_FAILED, self.name(), cause.to_string().trim(), "a finished picture", fix).into()
    }

    /// Refuses a picture that is too large to be one texture.
    pub fn fits(&self, width: u32, height: u32) -> Result<()> {
        let most = self.device().limits().max_texture_dimension_2d;
        if width.max(height) <= most {
            return Ok(());
        }
        let (found, required) =
            (format!("{width}x{height} pixels"), format!("at most {most} a side on {}", self.name()));
        Err(Problem::new(code::TOO_LARGE, "size", found, required, "draw it smaller, or leave out --gpu").into())
    }
}

impl Backend for Gpu {
    fn name(&self) -> &str {
        &self.0.name
    }

    fn draw(&self, scene: &Scene, grips: &[Option<Grip>]) -> Result<Picture> {
        self.checked(|| crate::scene::draw(self, scene, grips))
    }
}
