// Morphs and skinning.

struct Job { count: u32, weight: f32 }
// `normal.w` is 1 where morphs change the normal, and otherwise 0.
struct Rest { position: vec4f, normal: vec4f, joints: vec4u, weights: vec4f }
struct Offset { position: vec3f, index: u32, normal: vec4f }
// The sum of a vertex's offsets, and then the vertex itself.
struct Posed { position: vec4f, normal: vec4f }

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> posed: array<Posed>;
@group(0) @binding(2) var<storage> offsets: array<Offset>;

@group(1) @binding(0) var<storage> rests: array<Rest>;
@group(1) @binding(1) var<storage> matrices: array<mat4x4f>;

@compute @workgroup_size(RUN)
fn morph(@builtin(global_invocation_id) place: vec3u) {
    if place.x < job.count {
        let offset = offsets[place.x];
        posed[offset.index].position += vec4f(offset.position * job.weight, 0.0);
        posed[offset.index].normal += offset.normal * job.weight;
    }
}

@compute @workgroup_size(RUN)
fn skin(@builtin(global_invocation_id) place: vec3u) {
    if place.x < job.count {
        let rest = rests[place.x];
        let moved = posed[place.x];
        var blend = mat4x4f();
        for (var joint = 0; joint < 4; joint++) {
            if rest.weights[joint] > 0.0 {
                blend += matrices[rest.joints[joint]] * rest.weights[joint];
            }
        }
        let normal = blend * vec4f(rest.normal.xyz + moved.normal.xyz * rest.normal.w, 0.0);
        let size = length(normal.xyz);
        let position = blend * vec4f(rest.position.xyz + moved.position.xyz, 1.0);
        posed[place.x] = Posed(position, select(vec4f(0.0, 0.0, 1.0, 0.0), normal / size, size > 0.0));
    }
}
