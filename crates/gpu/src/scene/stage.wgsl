// What every pass of a scene knows: the camera, and what is nearest at each sample.

struct Frame {
    // Where a pixel's four samples are, from its left and its top.
    sample_x: vec4f,
    sample_y: vec4f,
    size: vec2f,
    // Moves triangles so that the hardware's first sample lies on the first of ours.
    shift: vec2f,
    // The near and far ends of depth, or under perspective of its inverse.
    ends: vec2f,
    pixel_m: f32,
    // 0 is orthographic.
    focus_m: f32,
    // The first row that is being shaded, and the one after the last.
    rows: vec2u,
    // Differences of keys: the most within one fragment, and the most that has no ink.
    fold: u32,
    ink_fold: u32,
    // 1 for four samples. With 0 the first stands for them all.
    spread: u32,
    // Of the list of fragments.
    capacity: u32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
// A key and a triangle's id, each in two halves.
@group(0) @binding(1) var nearest: texture_multisampled_2d<u32>;

var<private> pixel: vec2i;

const TAG_MASK = (1u << TAG_BITS) - 1u;

fn inside(offset: vec2f) -> vec2i {
    return clamp(pixel + vec2i(offset), vec2i(0), vec2i(frame.size) - 1);
}

fn key_and_id(at: vec2i, index: u32) -> vec2u {
    let halves = textureLoad(nearest, at, i32(index * frame.spread));
    return halves.xz | (halves.yw << vec2u(16u));
}

fn keys_at(offset: vec2f) -> vec4u {
    let at = inside(offset);
    return vec4u(key_and_id(at, 0u).x, key_and_id(at, 1u).x, key_and_id(at, 2u).x, key_and_id(at, 3u).x);
}

fn seen_in(key: u32) -> vec3f {
    let measure = f32(key >> TAG_BITS) * ((frame.ends.y - frame.ends.x) / FAR) + frame.ends.x;
    let depth_m = select(measure, 1.0 / measure, frame.focus_m > 0.0);
    return vec3f(depth_m, f32(key & ((1u << CLASS_BITS) - 1u)), f32(key & TAG_MASK));
}

// A set of samples as bits, and back.
fn bits(flags: vec4<bool>) -> u32 {
    return dot(vec4u(flags), vec4u(1u, 2u, 4u, 8u));
}

fn among(samples: u32) -> vec4<bool> {
    return (vec4u(samples) & vec4u(1u, 2u, 4u, 8u)) != vec4u(0u);
}
