// What the printed function of each shader reads. figure.gd sets the live numbers in every frame. Until it does, as in
// the editor, they are those of a figure seen from the front.
uniform mat4 live = mat4(
  vec4(-0.582, 0.588, 0.562, 0.002),
  vec4(-0.498, 0.342, 0.797, 1.5),
  vec4(1.0, 0.0, 0.018, 0.0),
  vec4(0.0, 0.0, 0.0, 1.0)
);
#define live_key live[0].xyz
#define live_pixel_m live[0].w
#define live_face_key live[1].xyz
#define live_ink_px live[1].w
#define live_dark_side live[2].x
#define live_turn live[2].y
#define live_jump_m live[2].z
// How the pose has turned the head, as a quaternion.
#define head_turn live[3]

uniform float solid_from;

varying vec3 seen_normal;
varying vec3 rest;

struct Point {
  vec4 own;
  vec4 normal;
  vec3 view;
  vec4 uv_marks;
  vec4 uv_steps;
  vec3 rest;
  vec4 color;
};

// The Compatibility renderer keeps textures and ALBEDO in sRGB. The others keep them linear.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
vec4 to_linear(vec4 texel) {
  vec3 curve = pow((texel.rgb + 0.055) / 1.055, vec3(2.4));
  return vec4(mix(curve, texel.rgb / 12.92, step(texel.rgb, vec3(0.04045))), texel.a);
}
vec3 to_albedo(vec3 color) {
  return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, color * 12.92, step(color, vec3(0.0031308)));
}
#else
vec4 to_linear(vec4 texel) {
  return texel;
}
vec3 to_albedo(vec3 color) {
  return color;
}
#endif

// Levels are chosen half a step sharp, as Tronie's own are.
const float SHARP = 0.7071;
