// The second pass of ink, which gives the finished picture.

@group(1) @binding(0) var colors: texture_2d<f32>;
@group(1) @binding(1) var lines: texture_2d<f32>;
@group(1) @binding(2) var line_colors: texture_2d<f32>;
@group(1) @binding(3) var inked: texture_storage_2d<rgba8unorm, write>;

fn writtenColor(offset: vec2f) -> vec4f {
    return textureLoad(colors, inside(offset), 0);
}

fn writtenLine(offset: vec2f) -> vec4f {
    return textureLoad(lines, inside(offset), 0);
}

fn writtenLineColor(offset: vec2f) -> vec4f {
    return textureLoad(line_colors, inside(offset), 0);
}

@compute @workgroup_size(TILE, TILE)
fn ink(@builtin(global_invocation_id) place: vec3u) {
    pixel = vec2i(place.xy);
    if all(pixel < vec2i(frame.size)) {
        textureStore(inked, pixel, shade().target0);
    }
}
