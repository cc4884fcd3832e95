// Finds the triangles over each sample, and hands their texels to the printed functions.

struct Job {
    // The first sample, and the number of them each way.
    corner: vec2u,
    size: vec2u,
    factor: u32,
    nearest_first: u32,
}

struct Triangle {
    top: vec2f,
    middle: vec2f,
    bottom: vec2f,
    // The place in the image of its top corner, and how that changes from sample to sample.
    start: vec2f,
    steps: vec4f,
    // The index of the image's first texel, its width and its height.
    image: vec3u,
    mode: u32,
    // Negative if it has its own colours.
    flat_color: vec3f,
    opacity: f32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage> triangles: array<Triangle>;
// Where each bin's list starts, where the last ends, and then the lists.
@group(0) @binding(2) var<storage> bins: array<u32>;
@group(0) @binding(3) var<storage> texels: array<u32>;
// Four for each pixel, if it has several samples. Whole numbers add up alike in any order.
@group(0) @binding(4) var<storage, read_write> sums: array<atomic<u32>>;
@group(0) @binding(5) var picture: texture_storage_2d<rgba8unorm, write>;

const STEPS = 65535.0;

fn crossing(upper: vec2f, lower: vec2f, y: f32) -> f32 {
    return upper.x + (lower.x - upper.x) * ((y - upper.y) / (lower.y - upper.y));
}

// Two triangles work out the edge that they share alike, so each sample goes to just one.
fn covers(top: vec2f, middle: vec2f, bottom: vec2f, at: vec2f) -> bool {
    let is_upper = at.y < middle.y;
    let near = crossing(select(middle, top, is_upper), select(bottom, middle, is_upper), at.y);
    let far = crossing(top, bottom, at.y);
    return at.y >= top.y && at.y < bottom.y && at.x >= min(near, far) && at.x < max(near, far);
}

fn color_at(triangle: Triangle, at: vec2f) -> vec4f {
    let place = triangle.start + mat2x2f(triangle.steps.xy, triangle.steps.zw) * (at - triangle.top);
    let x = locate(place.x, f32(triangle.image.y));
    let y = locate(place.y, f32(triangle.image.z));
    let across = catmull_rom(x.y);
    let down = catmull_rom(y.y);
    var sum = vec4f(0.0);
    for (var row = 0u; row < 4u; row++) {
        let first = triangle.image.x + (u32(y.x) + row - 1u) * triangle.image.y + u32(x.x) - 1u;
        for (var column = 0u; column < 4u; column++) {
            sum = with_texel(sum, unpack4x8unorm(texels[first + column]) * 255.0, across[column] * down[row]);
        }
    }
    let color = filtered(sum) * triangle.opacity;
    return select(flattened(triangle.flat_color, color.w), color, triangle.flat_color.x < 0.0);
}

@compute @workgroup_size(BIN, BIN)
fn lay(@builtin(global_invocation_id) place: vec3u, @builtin(workgroup_id) group: vec3u) {
    if any(place.xy >= job.size) {
        return;
    }
    let at = vec2f(place.xy + job.corner) + 0.5;
    let bin = group.y * ((job.size.x + BIN - 1u) / BIN) + group.x;
    var held = vec4f(0.0);
    for (var entry = bins[bin]; entry < bins[bin + 1u]; entry++) {
        let index = bins[entry];
        if !covers(triangles[index].top, triangles[index].middle, triangles[index].bottom, at) {
            continue;
        }
        let color = color_at(triangles[index], at);
        if job.nearest_first == 0u {
            held = blend(triangles[index].mode, color, held);
        } else {
            held = blend0(held, color);
            if held.w >= OPAQUE {
                break;
            }
        }
    }
    if job.factor == 1u {
        textureStore(picture, place.xy, straightened(held, 1.0));
    } else if held.w > 0.0 {
        let pixel = place.xy / job.factor;
        let first = 4u * (pixel.y * (job.size.x / job.factor) + pixel.x);
        for (var channel = 0u; channel < 4u; channel++) {
            atomicAdd(&sums[first + channel], u32(saturate(held[channel]) * STEPS + 0.5));
        }
    }
}

@compute @workgroup_size(BIN, BIN)
fn average(@builtin(global_invocation_id) pixel: vec3u) {
    let size = job.size / job.factor;
    if all(pixel.xy < size) {
        let first = 4u * (pixel.y * size.x + pixel.x);
        let sum = vec4u(atomicLoad(&sums[first]), atomicLoad(&sums[first + 1u]), atomicLoad(&sums[first + 2u]), atomicLoad(&sums[first + 3u]));
        textureStore(picture, pixel.xy, straightened(vec4f(sum) / STEPS, f32(job.factor * job.factor)));
    }
}
