// Shaded fragments. The first opaque one of a pixel has a place of its own, and any others are in the pixel's list.

struct Fragment {
    // They are composed in rising order of this: queue, nearness and id. It is 0 for one that is opaque.
    order: vec3u,
    // 0 ends the list.
    next: u32,
    // Red and green, blue and alpha, the pen, and the samples.
    paint: vec4u,
}

struct Tally {
    used: atomic<u32>,
    // The most that any strip of rows has asked for.
    most: atomic<u32>,
}

@group(2) @binding(0) var<storage, read_write> heads: array<atomic<u32>>;
@group(2) @binding(1) var<storage, read_write> fragments: array<Fragment>;
@group(2) @binding(2) var<storage, read_write> tally: Tally;

fn pixel_index() -> u32 {
    return u32(pixel.y) * u32(frame.size.x) + u32(pixel.x);
}
