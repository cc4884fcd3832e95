// What surrounds the printed shaders in WebGL 2: placing vertices, and keeping and reading pictures. Nothing here
// decides a colour.
//
// A key is one sample of the nearest opaque surface: 22 bits of depth, 6 of piece and 4 of class. It is kept with its
// bits inverted, so that a cleared picture is the empty ground, and the nearest of two keys is the greater.
import { INK, STROKES } from './printed.js';

const VIEW = /* glsl */ `
// The depths that hold every figure, and the empty ground.
uniform vec2 depths;
// The size of a pixel at a depth is x + y * depth.
uniform vec2 pixel_size;
// The first and last pixels that the passes cover.
uniform ivec4 area;
const float FARTHEST = 4194303.0;
`;

const KEYS = /* glsl */ `${VIEW}
uniform highp usampler2D keys;
ivec2 here;
// Lengths in the scene, times this, are in the figure's own metres.
float per_unit = 1.0;

ivec2 pixel_at(vec2 offset) {
  return clamp(here + ivec2(offset.x, -offset.y), area.xy, area.zw);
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
varying vec3 seen_at;
varying vec2 mapped_at;
flat varying float tag;
#ifdef USE_COLOR_ALPHA
  varying vec4 vertex_color;
#else
  #define vertex_color vec4(1.0)
#endif
#ifdef SHADES
  varying vec3 seen_normal;
  varying vec3 rest;
  varying vec2 marks;
#endif
`;

export const SURFACE_VERTEX = /* glsl */ `${VIEW}${VARYINGS}
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
attribute vec2 uv1;
attribute vec2 uv2;
// The class, and what is added to every piece so that two figures differ.
uniform ivec2 class_and_shift;
// How far the surface is moved in view space, and how far behind another it still shows.
uniform vec4 shift_and_slack;

void main() {
  #include <skinbase_vertex>
  #ifdef SHADES
    #include <beginnormal_vertex>
    #include <morphnormal_vertex>
    #include <skinnormal_vertex>
    seen_normal = normalize(normalMatrix * objectNormal);
    rest = position;
    marks = uv1;
  #endif
  #include <begin_vertex>
  #include <morphtarget_vertex>
  #include <skinning_vertex>
  #ifdef USE_COLOR_ALPHA
    vertex_color = color;
  #endif
  mapped_at = uv;
  tag = float((~(int(uv2.x + 0.5) + class_and_shift.y) & 63) * 16 + class_and_shift.x);
  seen_at = (modelViewMatrix * vec4(transformed, 1.0)).xyz + shift_and_slack.xyz;
  gl_Position = projectionMatrix * vec4(seen_at, 1.0);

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
uniform sampler2D map0;
uniform sampler2D map1;
uniform mat3 placing0;
uniform mat3 placing1;
#define texel0(at, along_x, along_y) texture(map0, (placing0 * vec3(at, 1.0)).xy, -0.5)
#define texel1(at, along_x, along_y) texture(map1, (placing1 * vec3(at, 1.0)).xy, -0.5)

float own_alpha() {
  #ifdef HAS_BASE_MAP
    return factor.a * vertex_color.a * texel0(mapped_at, 0, 0).a;
  #else
    return factor.a * vertex_color.a;
  #endif
}
`;

export const KEY_FRAGMENT = /* glsl */ `${VIEW}${VARYINGS}${TEXTURES}
uniform float solid_from;
layout(location = 0) out highp uint key;

void main() {
  #ifdef CUT
    if (own_alpha() < solid_from) discard;
  #endif
  float depth = clamp((-seen_at.z - depths.x) / (depths.y - depths.x), 0.0, 1.0) * FARTHEST;
  key = ~(uint(depth) << 10 | uint(tag));
}
`;

/** @param {string} printed A material. */
export const shadeFragment = (printed) => /* glsl */ `${KEYS}${VARYINGS}${TEXTURES}
uniform vec3 live_key, live_face_key;
uniform float live_pixel_m, live_ink_px, live_dark_side, live_turn, live_facing;
uniform float unit, solid_from;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 pen;
struct Point { vec4 own; vec4 normal; vec3 view; vec4 uv_marks; vec4 uv_steps; vec3 rest; vec4 color; };

${printed}
void main() {
  here = ivec2(gl_FragCoord.xy);
  per_unit = 1.0 / unit;
  vec3 normal = normalize(seen_normal);
  #ifdef TURNS_ON_THE_BACK
    normal *= gl_FrontFacing ? 1.0 : -1.0;
  #endif
  shade(Point(
    vec4(-seen_at.z * per_unit, mod(tag, 16.0), tag, (pixel_size.x - pixel_size.y * seen_at.z) * per_unit),
    vec4(normal, max(length(dFdx(seen_normal)), length(dFdy(seen_normal)))),
    pixel_size.y == 0.0 ? vec3(0.0, 0.0, 1.0) : -normalize(seen_at),
    vec4(mapped_at, marks),
    vec4(dFdx(mapped_at), -dFdy(mapped_at)),
    rest,
    clamp(vertex_color, 0.0, 1.0) * factor
  ), color, pen);
  color = clamp(color, 0.0, 1.0);

  #if defined(LAYER)
    #ifdef CUT
      if (own_alpha() >= solid_from) discard;
    #endif
    color.rgb *= color.a;
    pen = vec4(0.0);
  #elif defined(COVERS)
    float alpha = own_alpha();
    color.a = clamp((alpha - solid_from) / max(fwidth(alpha), 1e-5) + 0.5, 0.0, 1.0);
  #else
    #ifdef CUT
      if (own_alpha() < solid_from) discard;
    #endif
    color.a = 1.0;
  #endif
}
`;

/** A rectangle over `area`. Its positions are all 0, so it is nothing to a ray, a shadow or another material. */
export const AREA_VERTEX = /* glsl */ `${VIEW}
uniform vec4 viewport;
#include <fog_pars_vertex>

void main() {
  gl_Position = vec4(mix(vec2(area.xy), vec2(area.zw + 1), uv) / viewport.zw * 2.0 - 1.0, 0.5, 1.0);
  #ifdef USE_FOG
    vFogDepth = 0.0;
  #endif
}
`;

/** Gathers four keys from a picture of twice the size into one pixel, so that each later read is one and not four. */
export const GATHER_FRAGMENT = /* glsl */ `
uniform highp usampler2D samples;
layout(location = 0) out highp uvec4 keys;
#define SAMPLE(x, y) texelFetch(samples, ivec2(gl_FragCoord.xy) * 2 + ivec2(x, y), 0).r

void main() {
  keys = uvec4(SAMPLE(0, 1), SAMPLE(1, 1), SAMPLE(0, 0), SAMPLE(1, 0));
}
`;

const SHADED = /* glsl */ `
uniform sampler2D colors;
uniform sampler2D pens;

// The picture has been averaged over its samples, so the ground has thinned its edge.
vec4 averaged(vec2 offset) {
  vec4 color = texelFetch(colors, pixel_at(offset), 0);
  // Inside a figure, alpha below 1 is only what a cut-out wrote to choose its samples.
  if (color.a > 0.0 && color.a < 1.0 && farthest(keys_at(offset)) != 0u) color.a = 1.0;
  return color;
}
`;

export const INK_FRAGMENT = /* glsl */ `${KEYS}${SHADED}
// The nearest figure's jump, and the farthest one's: at any depth, and for each unit of depth.
uniform vec2 jumps;
float live_jump_m;
const vec4 live_sample_x = vec4(0.25, 0.75, 0.25, 0.75), live_sample_y = vec4(0.25, 0.25, 0.75, 0.75);
layout(location = 0) out vec4 line;
layout(location = 1) out vec4 line_color;

vec4 writtenPen(vec2 offset) {
  return min(texelFetch(pens, pixel_at(offset), 0) / max(averaged(offset).a, 0.25), 1.0);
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
export const STROKE_FRAGMENT = /* glsl */ `${KEYS}${SHADED}
uniform sampler2D lines;
uniform sampler2D line_colors;
uniform vec4 viewport;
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
      vec2 between = clamp(vec2(here + ivec2(x, y + 1)), vec2(area.xy) + 0.5, vec2(area.zw) + 0.5);
      widths += textureLod(lines, between / vec2(textureSize(lines, 0)), 0.0).a;
    }
  }
  return widths > 0.0;
}

void main() {
  here = ivec2(gl_FragCoord.xy - viewport.xy);
  vec4 color = averaged(vec2(0.0));
  color.rgb = min(color.rgb / max(color.a, 1e-4), 1.0);
  uint key = nearest(keys_at(vec2(0.0)));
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
