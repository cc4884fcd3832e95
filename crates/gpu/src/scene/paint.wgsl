// The second pass: a part's printed `shade`, run once for each piece that shows in a pixel, and once for each layer.

@group(2) @binding(3) var firsts: texture_storage_2d<rgba32uint, write>;

// A job is a set of samples, with these above it.
const IS_LAYER = 16u;
const IS_FIRST = 32u;
const JOB_BITS = 6u;

@vertex
fn place_all(@builtin(vertex_index) index: u32) -> Placed {
    return place(index, OPAQUE | CUT | LAYER);
}

fn normal_of(index: u32) -> vec3f {
    if part.is_gripped == 1u {
        return posed[sources[index]].normal.xyz;
    }
    return vertices[index].normal_v.xyz;
}

// The surface at the centroid of some samples, which is never outside it.
fn point_of(placed: Placed, samples: u32) -> Point {
    let counted = vec4f(among(samples)) / f32(countOneBits(samples));
    let place = vec2f(dot(counted, frame.sample_x), dot(counted, frame.sample_y));
    let weights = weights_at(placed, place);
    let w = 1.0 / max(dot(weights, vec3f(1.0)), 1e-6);
    let shares = weights * w;

    let corners = placed.triangle;
    let turn = mat3x3f(part.to_view[0].xyz, part.to_view[1].xyz, part.to_view[2].xyz) * placed.origin.z;
    let normals = turn * mat3x3f(normal_of(corners.x), normal_of(corners.y), normal_of(corners.z));
    let normal = normals * weights;
    let normal_step = max(length(normals * placed.along_x), length(normals * placed.along_y));
    let rests = mat3x3f(vertices[corners.x].rest.xyz, vertices[corners.y].rest.xyz, vertices[corners.z].rest.xyz);
    let marks = mat3x2f(vertices[corners.x].marks.xy, vertices[corners.y].marks.xy, vertices[corners.z].marks.xy);
    let colors = mat3x4f(vertices[corners.x].color, vertices[corners.y].color, vertices[corners.z].color);
    let uv = vec2f(dot(shares, placed.us), dot(shares, placed.vs));
    let spread = mat2x3f(placed.us - uv.x, placed.vs - uv.y);

    var view = vec3f(0.0, 0.0, 1.0);
    if frame.focus_m > 0.0 {
        let from_middle = vec2f(pixel) + place - frame.size * 0.5;
        view = normalize(vec3f(-from_middle.x, from_middle.y, frame.focus_m / frame.pixel_m));
    }
    return Point(
        vec4f(dot(shares, placed.depths_m), seen_in(corners.w).yz, w * frame.pixel_m),
        vec4f(normal * inverseSqrt(max(dot(normal, normal), 1e-20)), normal_step),
        view,
        vec4f(uv, marks * shares),
        vec4f(placed.along_x * spread, placed.along_y * spread) * w,
        rests * shares,
        saturate(colors * shares),
    );
}

// Samples of one piece share a fragment unless a fold parts them, and the triangle at the first of them shades it.
fn opaque_jobs(keys: vec4u, drawn: u32, own: u32, covered: u32) -> u32 {
    if own == 15u {
        return (covered & 1u) * (15u | IS_FIRST);
    }
    var jobs = 0u;
    var left = drawn;
    while (left & own) != 0u {
        let first = firstTrailingBit(left);
        let key = vec4u(keys[first]);
        let is_alike = ((keys ^ key) & vec4u(TAG_MASK)) == vec4u(0u);
        let samples = left & bits(is_alike) & bits(max(keys, key) - min(keys, key) <= vec4u(frame.fold));
        if among(own & covered)[first] {
            jobs = (jobs << JOB_BITS) | samples | select(0u, IS_FIRST, left == drawn);
        }
        left &= ~samples;
    }
    return jobs;
}

fn add_to_list(order: vec3u, paint: vec4u) {
    let index = atomicAdd(&tally.used, 1u) + 1u;
    if index < frame.capacity {
        fragments[index] = Fragment(order, atomicExchange(&heads[pixel_index()], index), paint);
    }
}

@fragment
fn paint(placed: Placed, @builtin(sample_mask) touched: u32) {
    pixel = vec2i(placed.clip.xy);
    let covered = select((touched & 1u) * 15u, touched & 15u, frame.spread == 1u);
    let upper = vec4u(key_and_id(pixel, 0u), key_and_id(pixel, 1u));
    let lower = vec4u(key_and_id(pixel, 2u), key_and_id(pixel, 3u));
    let keys = vec4u(upper.xz, lower.xz);
    let ids = vec4u(upper.yw, lower.yw);
    let own = bits(ids == vec4u(placed.id));
    var jobs = opaque_jobs(keys, bits(ids != vec4u(EMPTY_ID)), own, covered);

    var order = vec3u(0u);
    if (placed.triangle.w & LAYER) != 0u {
        let own_keys = keys_of(placed);
        let shown = covered & bits(own_keys <= keys + (part.slack << TAG_BITS));
        if (shown & ~own) != 0u {
            order = vec3u(part.queue, ~own_keys[firstTrailingBit(shown)], placed.id);
            jobs = (jobs << JOB_BITS) | (shown & ~own) | IS_LAYER;
        }
    }

    for (; jobs != 0u; jobs >>= JOB_BITS) {
        let shaded = shade(point_of(placed, jobs & 15u));
        let is_layer = (jobs & IS_LAYER) != 0u;
        let color = vec4f(shaded.target0.xyz, select(1.0, shaded.target0.w, is_layer));
        let paint = vec4u(pack2x16unorm(color.xy), pack2x16unorm(color.zw), pack4x8unorm(shaded.target1), jobs & 15u);
        if (jobs & IS_FIRST) != 0u {
            textureStore(firsts, pixel, paint);
        } else if color.w > 0.0 {
            add_to_list(select(vec3u(0u), order, is_layer), paint);
        }
    }
}
