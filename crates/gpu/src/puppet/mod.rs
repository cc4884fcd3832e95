//! A posed puppet on the card.
//!
//! Its blend modes are more than a card's own blending can do, so each sample walks the triangles of its bin in order.
//! All the rig's images are sent once, as one buffer, and a frame sends its triangles.

mod formulas;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use rayon::prelude::*;
use tronie_look::Pass;
use tronie_puppet::draw::{Layout, Triangle, over};
use tronie_puppet::player::Posed;
use tronie_puppet::rig::Rig;
use tronie_raster::Picture;
use tronie_report::{Problem, Result, code};
use wgpu::{BindGroupLayout, Buffer, BufferUsages, ComputePipeline, ShaderStages, TextureFormat, TextureUsages};

use crate::kit::{READ, UNIFORM, WRITE, storage};
use crate::words::Words;
use crate::{Cache, Gpu, Same, Source, picture};

/// The side of a bin, in samples.
const BIN: u32 = 16;
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// What a GPU keeps for puppets.
struct Easel {
    layout: BindGroupLayout,
    lay: ComputePipeline,
    average: ComputePipeline,
    images: Cache<Vec<Same<Picture>>, Arc<Images>>,
}

/// A rig's images, one after another.
struct Images {
    texels: Buffer,
    starts: HashMap<Same<Picture>, u32>,
}

impl Images {
    fn new(gpu: &Gpu, rig: &Rig) -> Result<Self> {
        let (mut texels, mut starts) = (Vec::new(), HashMap::new());
        for image in rig.attachments().map(|attachment| &attachment.image) {
            starts.entry(Same::of(image)).or_insert_with(|| {
                texels.extend_from_slice(&image.pixels);
                (texels.len() - image.pixels.len()) as u32
            });
        }
        let most = gpu.device().limits().max_storage_buffer_binding_size / 4;
        if texels.len() as u64 > most {
            let (found, required) =
                (format!("{} pixels of art", texels.len()), format!("at most {most} on {}", gpu.name()));
            return Err(Problem::new(code::TOO_LARGE, "parts", found, required, "leave out --gpu").into());
        }
        Ok(Self { texels: gpu.filled(BufferUsages::STORAGE, texels.as_flattened()), starts })
    }

    /// Writes `Triangle` of `lay.wgsl`.
    fn describe(&self, words: &mut Words, Triangle { piece, corners, to_texels }: &Triangle) {
        let image = &piece.shown.attachment.image;
        words
            .floats(corners.iter().flat_map(Vec2::to_array))
            .floats(to_texels.transform_point2(corners[0].as_dvec2()).as_vec2().to_array())
            .floats(to_texels.matrix2.as_mat2().to_cols_array())
            .whole([self.starts[&Same::of(image)], image.width, image.height, piece.shown.slot.blend as u32])
            .floats(piece.flat.map_or([-1.0; 3], |flat| flat.map(|level| f32::from(level) / 255.0)))
            .floats([piece.shown.alpha]);
    }
}

/// The first sample that a triangle may touch, and the one past its last.
type Extent = [UVec2; 2];

/// `bins` of `lay.wgsl`, for the samples from a corner on.
fn bin(extents: &[Extent], corner: UVec2, bins: UVec2) -> Words {
    let touched = |&[least, most]: &Extent| {
        let (first, last) = ((least - corner) / BIN, (most - 1 - corner) / BIN);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| (y * bins.x + x) as usize))
    };
    let mut words = vec![0; bins.element_product() as usize + 1];
    extents.iter().flat_map(touched).for_each(|bin| words[bin] += 1);
    let mut end = words.len() as u32;
    for count in &mut words {
        end += *count;
        *count = end;
    }
    // Each list is filled from its end, which leaves its start in the table.
    words.resize(end as usize, 0);
    for (index, extent) in extents.iter().enumerate().rev() {
        for bin in touched(extent) {
            words[bin] -= 1;
            let entry = words[bin] as usize;
            words[entry] = index as u32;
        }
    }
    Words(words)
}

impl Easel {
    fn new(gpu: &Gpu) -> Self {
        let module = gpu.module(&format!("const BIN = {BIN}u;\n{}{}", formulas::source(), include_str!("lay.wgsl")));
        let layout = gpu.layout(ShaderStages::COMPUTE, &[UNIFORM, READ, READ, READ, WRITE, storage(FORMAT)]);
        let [lay, average] = ["lay", "average"].map(|entry| gpu.compute(&module, entry, &[&layout]));
        Self { layout, lay, average, images: Cache::default() }
    }

    /// The box of a picture that the triangles touch, and where its corner is. None if they touch nothing.
    fn draw(&self, gpu: &Gpu, rig: &Rig, layout: &Layout, size: UVec2) -> Result<Option<(UVec2, Picture)>> {
        self.images.retain(|images| images.iter().all(Same::is_alive));
        let key = rig.attachments().map(|attachment| Same::of(&attachment.image)).collect();
        let images = self.images.get(key, || Images::new(gpu, rig).map(Arc::new))?;
        let (factor, mut triangles, mut extents) = (layout.factor as u32, Words::default(), Vec::<Extent>::new());
        let ends = |samples: Range<usize>| [samples.start as u32, samples.end as u32];
        for triangle in &layout.triangles {
            let [left, right] = ends(triangle.columns((size.x * factor) as usize));
            let [top, bottom] = ends(triangle.rows((size.y * factor) as usize));
            if left < right && top < bottom {
                extents.push([UVec2::new(left, top), UVec2::new(right, bottom)]);
                images.describe(&mut triangles, triangle);
            }
        }
        let whole = extents.iter().copied().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let Some([least, most]) = whole else { return Ok(None) };
        let (corner, size) = (least / factor, (most + factor - 1) / factor - least / factor);
        gpu.fits(size.x, size.y)?;
        let groups = |size: UVec2| (size + BIN - 1) / BIN;

        let mut job = Words::default();
        job.whole([corner, size].iter().flat_map(|pixels| (*pixels * factor).to_array()));
        let buffers = [
            job.whole([factor, layout.nearest_first.into()]).send(gpu, BufferUsages::UNIFORM),
            triangles.send(gpu, BufferUsages::STORAGE),
            bin(&extents, corner * factor, groups(size * factor)).send(gpu, BufferUsages::STORAGE),
            images.texels.clone(),
            gpu.buffer(BufferUsages::STORAGE, if factor > 1 { 16 * u64::from(size.element_product()) } else { 0 }),
        ];
        let target = gpu.target(size.into(), FORMAT, 1, TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC);
        let mut resources: Vec<_> = buffers.iter().map(Buffer::as_entire_binding).collect();
        resources.push(wgpu::BindingResource::TextureView(&target));

        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_bind_group(0, &gpu.bind(&self.layout, &resources), &[]);
        let averaging = (factor > 1).then_some((&self.average, groups(size)));
        for (pipeline, groups) in [(&self.lay, groups(size * factor))].into_iter().chain(averaging) {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(groups.x, groups.y, 1);
        }
        drop(pass);
        let bytes = gpu.read(encoder, &[Source::Texture(&target)]).wait()?.swap_remove(0);
        Ok(Some((corner, picture(size.x, size.y, bytes))))
    }
}

impl Gpu {
    /// As [`Posed::paint`].
    pub fn paint_puppet(&self, posed: &Posed, onto: &mut Picture, origin: Vec2, scale: f32, pass: Pass) -> Result<()> {
        let (pieces, size) = (posed.pieces(pass), UVec2::new(onto.width, onto.height));
        let layout = Layout::new(&pieces, origin, scale);
        let drawn = self.checked(|| self.kept(|| Easel::new(self)).draw(self, posed.rig(), &layout, size))?;
        let Some((corner, drawn)) = drawn else { return Ok(()) };
        let rows = onto.pixels.par_chunks_mut(size.x as usize).skip(corner.y as usize);
        rows.zip(drawn.pixels.par_chunks(drawn.width as usize)).for_each(|(row, drawn)| {
            for (pixel, color) in row[corner.x as usize..].iter_mut().zip(drawn).filter(|(_, color)| color[3] > 0) {
                *pixel = over(*color, *pixel);
            }
        });
        Ok(())
    }
}
