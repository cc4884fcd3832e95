// A part's triangles on the screen. Each corner gets the planes of its whole triangle, solved in homogeneous
// coordinates as on the CPU, so that any point of a pixel can be shaded and depth does not depend on the hardware's grid.

struct Part {
    to_view: mat4x4f,
    // From the vertices' coordinates to those of the alpha map.
    alpha_matrix: vec4f,
    alpha_shift: vec2f,
    opacity: f32,
    cutoff: f32,
    shift: vec3f,
    is_gripped: u32,
    first_id: u32,
    // A bit for each side that is drawn, and one for a back whose normal is reversed.
    sides: u32,
    queue: u32,
    slack: u32,
}

struct Vertex { position_u: vec4f, normal_v: vec4f, rest: vec4f, marks: vec4f, color: vec4f }
struct Posed { position: vec4f, normal: vec4f }

@group(1) @binding(0) var<uniform> part: Part;
// Three corners, and a tag with the triangle's roles above it.
@group(1) @binding(1) var<storage> triangles: array<vec4u>;
@group(1) @binding(2) var<storage> vertices: array<Vertex>;
@group(1) @binding(3) var<storage> sources: array<u32>;
@group(1) @binding(4) var<storage> posed: array<Posed>;
@group(1) @binding(5) var alpha_map: texture_2d<f32>;
@group(1) @binding(6) var alpha_sampler: sampler;

struct Placed {
    @builtin(position) @invariant clip: vec4f,
    @location(0) @interpolate(flat) triangle: vec4u,
    @location(1) @interpolate(flat) id: u32,
    // A pixel near the triangle, so that precision holds in large pictures; then 1, or -1 to reverse its normal.
    @location(2) @interpolate(flat) origin: vec3f,
    // The weight of each corner over `w`: at the origin, and its slopes.
    @location(3) @interpolate(flat) at_origin: vec3f,
    @location(4) @interpolate(flat) along_x: vec3f,
    @location(5) @interpolate(flat) along_y: vec3f,
    // Depth in the units of keys: its slopes and its value at the origin; then its least and greatest.
    @location(6) @interpolate(flat) key_plane: vec3f,
    @location(7) @interpolate(flat) key_range: vec2f,
    // Of each corner.
    @location(8) @interpolate(flat) depths_m: vec3f,
    @location(9) @interpolate(flat) us: vec3f,
    @location(10) @interpolate(flat) vs: vec3f,
    @location(11) @interpolate(flat) alphas: vec3f,
}

fn viewed(index: u32) -> vec3f {
    var position: vec3f;
    if part.is_gripped == 1u {
        position = posed[sources[index]].position.xyz + part.shift;
    } else {
        position = vertices[index].position_u.xyz;
    }
    return (part.to_view * vec4f(position, 1.0)).xyz;
}

// Pixels right and down, and depth in the units of keys, each times `w`; and `w`.
fn homogeneous(view: vec3f) -> vec4f {
    let is_perspective = frame.focus_m > 0.0;
    let w = select(1.0, -view.z / frame.focus_m, is_perspective);
    let measure = select(-view.z, 1.0 / frame.focus_m, is_perspective) - frame.ends.x * w;
    let at = vec2f(view.x, -view.y) / frame.pixel_m + frame.size * 0.5 * w;
    return vec4f(at, measure / (frame.ends.y - frame.ends.x) * FAR, w);
}

// A triangle with none of the roles, or whose side is not drawn, comes out with no area.
fn place(index: u32, roles: u32) -> Placed {
    var placed: Placed;
    placed.clip = vec4f(2.0, 2.0, 0.0, 1.0);
    let triangle = triangles[index / 3u];
    if (triangle.w & roles) == 0u {
        return placed;
    }
    let views = mat3x3f(viewed(triangle.x), viewed(triangle.y), viewed(triangle.z));
    let corners = mat3x4f(homogeneous(views[0]), homogeneous(views[1]), homogeneous(views[2]));
    let origin = floor(clamp(corners[0].xy / max(corners[0].w, 1e-6), vec2f(0.0), frame.size));
    let a = corners[0].xyw - vec3f(origin * corners[0].w, 0.0);
    let b = corners[1].xyw - vec3f(origin * corners[1].w, 0.0);
    let c = corners[2].xyw - vec3f(origin * corners[2].w, 0.0);
    let volume = dot(a, cross(b, c));
    if !(abs(volume) > 1e-12) || (part.sides & select(FRONT, BACK, volume > 0.0)) == 0u {
        return placed;
    }
    let planes = transpose(mat3x3f(cross(b, c), cross(c, a), cross(a, b))) * (1.0 / volume);

    let ws = vec3f(a.z, b.z, c.z);
    let scaled = vec3f(corners[0].z, corners[1].z, corners[2].z);
    let keys = clamp(scaled / max(ws, vec3f(1e-6)), vec3f(0.0), vec3f(FAR - 1.0));
    // Differences from one corner keep the digits that a sum of whole keys would lose.
    placed.key_plane = (scaled - keys.x * ws) * planes + vec3f(0.0, 0.0, keys.x);
    placed.key_range = vec2f(min(min(keys.x, keys.y), keys.z), max(max(keys.x, keys.y), keys.z));

    placed.triangle = triangle;
    placed.id = part.first_id + index / 3u;
    placed.origin = vec3f(origin, select(1.0, -1.0, volume > 0.0 && (part.sides & REVERSED) != 0u));
    placed.along_x = planes[0];
    placed.along_y = planes[1];
    placed.at_origin = planes[2];
    placed.depths_m = -vec3f(views[0].z, views[1].z, views[2].z);
    placed.us = vec3f(vertices[triangle.x].position_u.w, vertices[triangle.y].position_u.w, vertices[triangle.z].position_u.w);
    placed.vs = vec3f(vertices[triangle.x].normal_v.w, vertices[triangle.y].normal_v.w, vertices[triangle.z].normal_v.w);
    placed.alphas = vec3f(vertices[triangle.x].color.w, vertices[triangle.y].color.w, vertices[triangle.z].color.w);

    let own = select(select(corners[0], corners[1], index % 3u == 1u), corners[2], index % 3u == 2u);
    let across = (own.xy + frame.shift * own.w) / frame.size * 2.0 - own.w;
    // The hardware's depth only cuts at the near plane.
    placed.clip = vec4f(across.x, -across.y, own.z * (1e-3 / FAR), own.w);
    return placed;
}

// The corners' weights, over `w`, at a place in this pixel.
fn weights_at(placed: Placed, place: vec2f) -> vec3f {
    let at = vec2f(pixel) - placed.origin.xy + place;
    return placed.at_origin + placed.along_x * at.x + placed.along_y * at.y;
}

// The triangle's key at each sample of this pixel.
fn keys_of(placed: Placed) -> vec4u {
    let at = vec2f(pixel) - placed.origin.xy;
    let depths = (frame.sample_x + at.x) * placed.key_plane.x + (frame.sample_y + at.y) * placed.key_plane.y + placed.key_plane.z;
    let whole = vec4u(clamp(depths, placed.key_range.xxxx, placed.key_range.yyyy));
    return (whole << vec4u(TAG_BITS)) | vec4u(placed.triangle.w & TAG_MASK);
}
