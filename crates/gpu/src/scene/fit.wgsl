// The first pass of ink, run only at the corners where it can give anything.

@group(1) @binding(0) var pens: texture_2d<f32>;
@group(1) @binding(1) var lines: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(2) var line_colors: texture_storage_2d<rgba8unorm, write>;

fn writtenPen(offset: vec2f) -> vec4f {
    return textureLoad(pens, inside(offset), 0);
}

// The pixel's lower right corner has two pieces round it, or a fold in one.
fn is_broken() -> bool {
    let a = keys_at(vec2f(0.0, 0.0));
    let b = keys_at(vec2f(1.0, 0.0));
    let c = keys_at(vec2f(0.0, 1.0));
    let d = keys_at(vec2f(1.0, 1.0));
    let differences = (a ^ a.xxxx) | (b ^ a.xxxx) | (c ^ a.xxxx) | (d ^ a.xxxx);
    let least = min(min(a, b), min(c, d));
    let most = max(max(a, b), max(c, d));
    let range = max(max(most.x, most.y), max(most.z, most.w)) - min(min(least.x, least.y), min(least.z, least.w));
    return any((differences & vec4u(TAG_MASK)) != vec4u(0u)) || range > frame.ink_fold;
}

@compute @workgroup_size(TILE, TILE)
fn ink(@builtin(global_invocation_id) place: vec3u) {
    pixel = vec2i(place.xy);
    if any(pixel >= vec2i(frame.size)) {
        return;
    }
    var fitted: Targets;
    if all(pixel + 1 < vec2i(frame.size)) && is_broken() {
        fitted = shade();
    }
    textureStore(lines, pixel, fitted.target0);
    textureStore(line_colors, pixel, fitted.target1);
}
