// The third pass: each pixel's fragments in order, sample by sample.

@group(1) @binding(0) var firsts: texture_2d<u32>;
@group(1) @binding(1) var colors: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(2) var pens: texture_storage_2d<rgba8unorm, write>;

// Lists are shorter than two to this power.
const RANKS = 24u;

var<private> samples: array<vec4f, 4>;

fn is_before(one: u32, other: u32) -> bool {
    let a = fragments[one].order;
    let b = fragments[other].order;
    return select(a.x < b.x, select(a.y < b.y, a.z < b.z, a.y == b.y), a.x == b.x);
}

// Two lists in order as one.
fn merged(one: u32, other: u32) -> u32 {
    var lists = vec2u(one, other);
    var head = 0u;
    var tail = 0u;
    while lists.x != 0u || lists.y != 0u {
        if lists.x == 0u || (lists.y != 0u && is_before(lists.y, lists.x)) {
            lists = lists.yx;
        }
        if tail == 0u {
            head = lists.x;
        } else {
            fragments[tail].next = lists.x;
        }
        if lists.y == 0u {
            break;
        }
        tail = lists.x;
        lists.x = fragments[tail].next;
    }
    return head;
}

// A merge sort, so that a deep pile of layers costs little more than its depth.
fn sorted(list: u32) -> u32 {
    var runs: array<u32, RANKS>;
    var count = 0u;
    for (var next = list; next != 0u; count++) {
        var run = next;
        next = fragments[run].next;
        fragments[run].next = 0u;
        let rank = countTrailingZeros(~count);
        for (var lesser = 0u; lesser < rank; lesser++) {
            run = merged(runs[lesser], run);
        }
        runs[rank] = run;
    }
    var whole = 0u;
    for (; count != 0u; count &= count - 1u) {
        whole = merged(runs[countTrailingZeros(count)], whole);
    }
    return whole;
}

fn lay(paint: vec4u) {
    let color = vec4f(unpack2x16unorm(paint.x), unpack2x16unorm(paint.y));
    let covers = vec4f(among(paint.w)) * color.w;
    samples[0] = mix(samples[0], vec4f(color.xyz, 1.0), covers.x);
    samples[1] = mix(samples[1], vec4f(color.xyz, 1.0), covers.y);
    samples[2] = mix(samples[2], vec4f(color.xyz, 1.0), covers.z);
    samples[3] = mix(samples[3], vec4f(color.xyz, 1.0), covers.w);
}

@compute @workgroup_size(TILE, TILE)
fn compose(@builtin(global_invocation_id) place: vec3u) {
    pixel = vec2i(place.xy + vec2u(0u, frame.rows.x));
    if place.x >= u32(frame.size.x) || u32(pixel.y) >= frame.rows.y {
        return;
    }
    if place.x + place.y == 0u {
        atomicMax(&tally.most, atomicLoad(&tally.used));
    }
    let keys = keys_at(vec2f(0.0));
    let least = min(min(keys.x, keys.y), min(keys.z, keys.w));
    let front = 1u << firstTrailingBit(bits(keys == vec4u(least)));
    var pen = 0u;
    if least != EMPTY_KEY {
        let first = textureLoad(firsts, pixel, 0);
        lay(first);
        pen = first.z;
    }
    for (var next = sorted(atomicLoad(&heads[pixel_index()])); next != 0u; next = fragments[next].next) {
        let paint = fragments[next].paint;
        lay(paint);
        pen = select(pen, paint.z, fragments[next].order.y == 0u && (paint.w & front) != 0u);
    }
    let mean = (rooted(samples[0]) + rooted(samples[1]) + rooted(samples[2]) + rooted(samples[3])) * 0.25;
    textureStore(colors, pixel, developed(mean));
    textureStore(pens, pixel, unpack4x8unorm(pen));
}
