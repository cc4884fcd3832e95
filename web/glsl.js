// What surrounds the printed shaders in WebGL 2: placing vertices, and keeping and reading pictures. Nothing here
// decides a colour.
//
// A key is one sample of the nearest opaque surface: 22 bits of depth, 6 of piece and 4 of class. It is kept with its
// bits inverted, so that a cleared picture is the empty ground, and the nearest of two keys is the greater.
//
// The passes draw upside down, so that rows count from the top as Tronie's do, and the GPU's four samples lie where
// Tronie's lie. WebGL cannot read those samples one by one, so keys come from a picture of twice the size. That picture
// is sheared by half a sample in each row, which gives the four the same places across the pixel as Tronie's.
import { INK, STROKES } from './printed.js';

const VIEW = /* glsl */ `
// The depths that hold every figure, and the empty ground.
uniform vec2 depths;
// The size of a pixel at a depth is x + y * depth.
uniform vec2 pixel_size;
// The first and last pixels that the passes cover.
uniform ivec4 area;
uniform vec4 viewport;
const float FARTHEST = 4194303.0;
`;

const KEYS = /* glsl */ `${VIEW}
uniform highp usampler2D keys;
ivec2 here;
// Lengths in the scene, times this, are in the figure's own metres.
float per_unit = 1.0;

ivec2 pixel_at(vec2 offset) {
  return clamp(here + ivec2(offset), area.xy, area.zw);
}
uvec4 keys_at(vec2 offset) {
  return texelFetch(keys, pixel_at(offset), 0);
}
vec3 seen_in(uint key) {
  int depth = int(~key >> 10), tag = int(~key & 1023u);
  return vec3((depths.x + float(depth) * ((depths.y - depths.x) / FARTHEST)) * per_unit, tag & 15, tag);
}
uint nearest(uvec4 four) {
  return max(max(four.x, four.y), max(four.z, four.w));
}
uint farthest(uvec4 four) {
  return min(min(four.x, four.y), min(four.z, four.w));
}
`;

const VARYINGS = /* glsl */ `
// A pixel that a triangle only clips is shaded inside that triangle.
centroid varying vec3 seen_at;
varying vec2 mapped_at;
flat varying float tag;
#ifdef USE_COLOR_ALPHA
  varying vec4 vertex_color;
#else
  #define vertex_color vec4(1.0)
#endif
#ifdef SHADES
  centroid varying vec3 seen_normal;
  varying vec3 sloping_normal;
  varying vec3 rest;
  centroid varying vec2 marks;
#endif
`;

/** A mesh has no more morph targets than this in play at once. */
export const MOST_MORPHS = 64;

export const SURFACE_VERTEX = /* glsl */ `${VIEW}${VARYINGS}
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
attribute vec2 uv1;
attribute vec2 uv2;
// The class, and what is added to every piece so that two figures differ.
uniform ivec2 class_and_shift;
// How far the surface is moved in view space, and how far behind another it still shows.
uniform vec4 shift_and_slack;

// The morph targets that have any weight, each with that weight. three.js would go through them all.
uniform vec4 morphs[${MOST_MORPHS / 2}];
uniform int morph_count;

void main() {
  vec3 shaped = position, facing = normal;
  #ifdef USE_MORPHTARGETS
    for (int each = 0; each < morph_count; each++) {
      vec2 morph = (each & 1) == 0 ? morphs[each >> 1].xy : morphs[each >> 1].zw;
      shaped += getMorph(gl_VertexID, int(morph.x), 0).xyz * morph.y;
      #if defined(USE_MORPHNORMALS) && defined(SHADES)
        facing += getMorph(gl_VertexID, int(morph.x), 1).xyz * morph.y;
      #endif
    }
  #endif
  mat4 skin = getBoneMatrix(skinIndex.x) * skinWeight.x;
  if (skinWeight.y > 0.0) skin += getBoneMatrix(skinIndex.y) * skinWeight.y;
  if (skinWeight.z > 0.0) skin += getBoneMatrix(skinIndex.z) * skinWeight.z;
  if (skinWeight.w > 0.0) skin += getBoneMatrix(skinIndex.w) * skinWeight.w;
  #ifdef SHADES
    sloping_normal = seen_normal = normalize(mat3(viewMatrix) * (mat3(skin) * facing));
    rest = position;
    marks = uv1;
  #endif
  #ifdef USE_COLOR_ALPHA
    vertex_color = color;
  #endif
  mapped_at = uv;
  tag = float((~(int(uv2.x + 0.5) + class_and_shift.y) & 63) * 16 + class_and_shift.x);
  seen_at = (viewMatrix * vec4((skin * vec4(shaped, 1.0)).xyz, 1.0)).xyz + shift_and_slack.xyz;
  gl_Position = projectionMatrix * vec4(seen_at, 1.0);
  #ifndef SHADES
    gl_Position.x = mix(gl_Position.x, gl_Position.y, viewport.w / (2.0 * viewport.z + viewport.w));
  #endif
  gl_Position.y = -gl_Position.y;

  // Depth is fitted to the figures, so that lashes keep their order under a camera that sees for miles.
  float depth = -seen_at.z, pulled = max(depth - shift_and_slack.w, min(depth, depths.x));
  float part = pixel_size.y == 0.0
    ? (pulled - depths.x) / (depths.y - depths.x)
    : (depth / depths.x - (depth > depths.x ? depth / pulled : 1.0)) / (1.0 / depths.x - 1.0 / depths.y);
  #ifdef USE_REVERSED_DEPTH_BUFFER
    gl_Position.z = gl_Position.w - part;
  #else
    gl_Position.z = part * 2.0 - gl_Position.w;
  #endif
}
`;

// Levels are chosen half a step sharp, as Tronie's own are.
const TEXTURES = /* glsl */ `
uniform vec4 factor;
uniform sampler2D base, emission;
uniform mat3 base_placing, emission_placing;
// The looks read these two only at the surface's own coordinates, where the test of alpha needs the first too.
#define OWN_TEXEL(map, placing) texture(map, (placing * vec3(mapped_at, 1.0)).xy, -0.5)
vec4 base_texel = vec4(1.0);

// Gives the surface's own alpha.
float read_base() {
  #ifdef HAS_BASE_MAP
    base_texel = OWN_TEXEL(base, base_placing);
  #endif
  return factor.a * vertex_color.a * base_texel.a;
}
`;

/**
 * How a printed material reads one of its textures.
 * @param {import('./likeness.js').Slot} slot
 * @param {number} index
 */
function reader(slot, index) {
  const name = `#define texel${index}(at, along_x, along_y)`;
  if (slot === 'base') return `${name} base_texel`;
  if (slot === 'emission') return `${name} OWN_TEXEL(emission, emission_placing)`;
  return `uniform sampler2D map${index};\n${name} textureGrad(map${index}, at, along_x * 0.7071, along_y * 0.7071)`;
}

export const KEY_FRAGMENT = /* glsl */ `${VIEW}${VARYINGS}${TEXTURES}
uniform float solid_from;
layout(location = 0) out highp uint key;

void main() {
  #ifdef CUT
    if (read_base() < solid_from) discard;
  #endif
  float depth = clamp((-seen_at.z - depths.x) / (depths.y - depths.x), 0.0, 1.0) * FARTHEST;
  key = ~(uint(depth) << 10 | uint(tag));
}
`;

/**
 * @param {string} printed A material.
 * @param {import('./likeness.js').Slot[]} maps Its textures.
 */
export const shadeFragment = (printed, maps) => /* glsl */ `${KEYS}${VARYINGS}${TEXTURES}
uniform vec3 live_key, live_face_key;
uniform float live_pixel_m, live_ink_px, live_dark_side, live_turn, live_facing;
uniform float unit, solid_from;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 pen;
// Once the samples are averaged: the part of a pixel that its nearest piece has, which alone writes its pen, and the
// part that is opaque, since a cut-out uses alpha to choose its samples.
layout(location = 2) out vec4 shares;
struct Point { vec4 own; vec4 normal; vec3 view; vec4 uv_marks; vec4 uv_steps; vec3 rest; vec4 color; };

${maps.map(reader).join('\n')}
${printed}
void main() {
  here = ivec2(gl_FragCoord.xy);
  per_unit = 1.0 / unit;
  vec3 normal = normalize(seen_normal);
  #ifdef TURNS_ON_THE_BACK
    normal *= gl_FrontFacing ? -1.0 : 1.0;
  #endif
  Point point = Point(
    vec4(-seen_at.z * per_unit, mod(tag, 16.0), tag, (pixel_size.x - pixel_size.y * seen_at.z) * per_unit),
    vec4(normal, max(length(dFdx(sloping_normal)), length(dFdy(sloping_normal)))),
    pixel_size.y == 0.0 ? vec3(0.0, 0.0, 1.0) : -normalize(seen_at),
    vec4(mapped_at, marks),
    vec4(dFdx(mapped_at), dFdy(mapped_at)),
    rest,
    clamp(vertex_color, 0.0, 1.0) * factor
  );
  float alpha = read_base();
  shade(point, color, pen);
  color = clamp(color, 0.0, 1.0);

  #ifdef LAYER
    #ifdef CUT
      if (alpha >= solid_from) discard;
    #endif
    color.rgb *= color.a;
    pen = shares = vec4(0.0);
  #else
    color.a = 1.0;
    #ifdef COVERS
      color.a = clamp((alpha - solid_from) / max(fwidth(alpha), 1e-5) + 0.5, 0.0, 1.0);
    #elif defined(CUT)
      if (alpha < solid_from) discard;
    #endif
    shares = vec4(seen_in(nearest(keys_at(vec2(0.0)))).z == tag, 1.0, 0.0, 1.0);
    pen *= shares.x;
  #endif
}
`;

/** A rectangle over `area`. Its positions are all 0, so it is nothing to a ray, a shadow or another material. */
export const AREA_VERTEX = /* glsl */ `${VIEW}
#include <fog_pars_vertex>

void main() {
  gl_Position = vec4(mix(vec2(area.xy), vec2(area.zw + 1), uv) / viewport.zw * 2.0 - 1.0, 0.5, 1.0);
  #ifdef REACH
    gl_Position.y = -gl_Position.y;
  #endif
  #ifdef USE_FOG
    vFogDepth = 0.0;
  #endif
}
`;

/** Gathers four keys from a picture of twice the size into one pixel, so that each later read is one and not four. */
export const GATHER_FRAGMENT = /* glsl */ `${VIEW}
uniform highp usampler2D samples;
layout(location = 0) out highp uvec4 keys;
#define SAMPLE(x, y) texelFetch(samples, first + ivec2(x, y), 0).r

void main() {
  ivec2 here = ivec2(gl_FragCoord.xy), first = here * 2 + ivec2(int(viewport.w) - here.y, 0);
  keys = uvec4(SAMPLE(0, 0), SAMPLE(1, 0), SAMPLE(-1, 1), SAMPLE(0, 1));
}
`;

export const INK_FRAGMENT = /* glsl */ `${KEYS}
uniform sampler2D pens;
uniform sampler2D shares;
// The nearest figure's jump, and the farthest one's: at any depth, and for each unit of depth.
uniform vec2 jumps;
float live_jump_m;
const vec4 live_sample_x = vec4(0.375, 0.875, 0.125, 0.625), live_sample_y = vec4(0.125, 0.375, 0.625, 0.875);
layout(location = 0) out vec4 line;
layout(location = 1) out vec4 line_color;

// The GPU's samples may all have missed the piece in that pixel, so the others round the corner that show it count too.
vec4 writtenPen(vec2 offset) {
  uint piece = nearest(keys_at(offset));
  vec4 pen = vec4(0.0);
  float total = 1e-4;
  for (int pixel = 0; pixel < 4; pixel++) {
    vec2 other = vec2(pixel & 1, pixel >> 1);
    float weight = ((nearest(keys_at(other)) ^ piece) & 1023u) != 0u ? 0.0 : other == offset ? 1.0 : 0.1;
    pen += texelFetch(pens, pixel_at(other), 0) * weight;
    total += texelFetch(shares, pixel_at(other), 0).r * weight;
  }
  return min(pen / total, 1.0);
}

${INK.source}
void main() {
  here = ivec2(gl_FragCoord.xy);
  uvec4 a = keys_at(vec2(0, 0)), b = keys_at(vec2(1, 0)), c = keys_at(vec2(0, 1)), d = keys_at(vec2(1, 1));
  float front = seen_in(nearest(max(max(a, b), max(c, d)))).x, back = seen_in(farthest(min(min(a, b), min(c, d)))).x;
  bool one_piece = (nearest((a ^ a.x | b ^ a.x | c ^ a.x | d ^ a.x) & 1023u)) == 0u;
  live_jump_m = max(jumps.x, jumps.y * front);
  line = line_color = vec4(0.0);
  if (!one_piece || back - front > live_jump_m * ${INK.least_fold}) shade(line, line_color);
}
`;

/** Strokes the lines over the shaded figures, and lays the result in the game's own picture at its own depth. */
export const STROKE_FRAGMENT = /* glsl */ `${KEYS}
uniform sampler2D colors;
uniform sampler2D shares;
uniform sampler2D lines;
uniform sampler2D line_colors;
uniform mat4 projectionMatrix;
uniform float logDepthBufFC;
#include <fog_pars_fragment>
vec4 under;

#define writtenLine(offset) texelFetch(lines, pixel_at(offset), 0)
#define writtenLineColor(offset) texelFetch(line_colors, pixel_at(offset), 0)
#define writtenColor(offset) under

${STROKES.map(({ reach_px, source }) => `#if REACH == ${reach_px}\n${source}#endif`).join('\n')}

// Each read between four corners tells whether any of them has a line.
bool is_near_a_line() {
  float widths = 0.0;
  for (int y = 1 - REACH; y < REACH; y += 2) {
    for (int x = 1 - REACH; x < REACH; x += 2) {
      vec2 between = clamp(vec2(here + ivec2(x, y)), vec2(area.xy) + 0.5, vec2(area.zw) + 0.5);
      widths += textureLod(lines, between / vec2(textureSize(lines, 0)), 0.0).a;
    }
  }
  return widths > 0.0;
}

void main() {
  here = ivec2(gl_FragCoord.x - viewport.x, viewport.w - (gl_FragCoord.y - viewport.y));
  vec4 color = texelFetch(colors, here, 0);
  uint key = nearest(keys_at(vec2(0.0)));
  if (color.a > 0.0 && color.a < 1.0) color.a = max(color.a, texelFetch(shares, here, 0).g);
  color.rgb = min(color.rgb / max(color.a, 1e-4), 1.0);
  bool is_inked = false;
  if (is_near_a_line()) {
    vec4 inked;
    under = sRGBTransferOETF(color);
    shade(inked);
    is_inked = distance(inked, under) > 0.02;
    color = sRGBTransferEOTF(inked);
  }
  if (color.a < 0.5 / 255.0) discard;

  // A line lies outside the surface that it belongs to, and a little before it, so that the ground does not eat it.
  float lift_px = 0.0;
  if (is_inked || key == 0u) {
    for (int way = 0; way < 9; way++) key = max(key, nearest(keys_at(vec2(way % 3 - 1, way / 3 - 1) * float(REACH))));
    lift_px = float(2 * REACH);
  }
  float depth = seen_in(key).x;
  depth = max(depth - lift_px * (pixel_size.x + pixel_size.y * depth), depths.x);
  vec4 clip = projectionMatrix * vec4(0.0, 0.0, -depth, 1.0);
  #ifdef USE_REVERSED_DEPTH_BUFFER
    gl_FragDepth = clip.z / clip.w;
  #else
    gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;
  #endif
  #ifdef USE_LOGARITHMIC_DEPTH_BUFFER
    if (pixel_size.y != 0.0) gl_FragDepth = log2(1.0 + depth) * logDepthBufFC * 0.5;
  #endif

  gl_FragColor = color;
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  #define vFogDepth depth
  #include <fog_fragment>
}
`;
