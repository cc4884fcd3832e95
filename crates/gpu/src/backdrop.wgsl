// Hands each pixel that is not opaque to the printed `shade`.

@group(0) @binding(0) var front: texture_2d<f32>;
@group(0) @binding(1) var whole: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(TILE, TILE)
fn paint(@builtin(global_invocation_id) pixel: vec3u) {
    if any(pixel.xy >= textureDimensions(front)) {
        return;
    }
    var point: Point;
    point.color = textureLoad(front, pixel.xy, 0);
    point.uv_marks = vec4f(vec2f(pixel.xy) + 0.5, 0.0, 0.0);
    if point.color.w < 1.0 {
        point.color = shade(point).target0;
    }
    textureStore(whole, pixel.xy, point.color);
}
