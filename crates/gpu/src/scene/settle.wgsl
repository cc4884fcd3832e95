// The first pass: the nearest opaque triangle at every sample.

struct Settled {
    @location(0) halves: vec4u,
    @builtin(frag_depth) depth: f32,
}

// Positive floats sort as their bits do, so the depth test compares keys, and a tie falls as it does on the CPU.
const LEAST_DEPTH = 0x1f000000u;

@vertex
fn place_opaque(@builtin(vertex_index) index: u32) -> Placed {
    return place(index, OPAQUE | CUT);
}

fn alpha_at(placed: Placed, place: vec2f) -> f32 {
    let weights = weights_at(placed, place);
    let shares = weights / max(dot(weights, vec3f(1.0)), 1e-6);
    let turn = mat2x2f(part.alpha_matrix.xy, part.alpha_matrix.zw);
    let size = vec2f(textureDimensions(alpha_map));
    let along_x = turn * vec2f(dot(placed.along_x, placed.us), dot(placed.along_x, placed.vs)) * size;
    let along_y = turn * vec2f(dot(placed.along_y, placed.us), dot(placed.along_y, placed.vs)) * size;
    let level = firstLeadingBit(max(u32(min(length(along_x), length(along_y)) * 0.5), 1u));
    let at = turn * vec2f(dot(shares, placed.us), dot(shares, placed.vs)) + part.alpha_shift;
    return dot(shares, placed.alphas) * part.opacity * textureSampleLevel(alpha_map, alpha_sampler, at, f32(level)).w;
}

@fragment
fn settle(placed: Placed, @builtin(sample_index) index: u32) -> Settled {
    pixel = vec2i(placed.clip.xy);
    if (placed.triangle.w & CUT) != 0u {
        if alpha_at(placed, vec2f(frame.sample_x[index], frame.sample_y[index])) < part.cutoff {
            discard;
        }
    }
    let key = keys_of(placed)[index];
    let halves = vec4u(key, key >> 16u, placed.id, placed.id >> 16u) & vec4u(0xffffu);
    return Settled(halves, bitcast<f32>(LEAST_DEPTH + (key >> 2u)));
}
