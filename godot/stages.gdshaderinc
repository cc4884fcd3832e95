// Runs the printed function on a surface, or with HULL on its outline: an inside-out copy, swollen by the pen's width.
void vertex() {
  seen_normal = normalize(MODELVIEW_NORMAL_MATRIX * NORMAL);
  rest = vec3(CUSTOM0.zw, CUSTOM0.y);
#ifdef HULL
  vec3 outward = seen_normal;
#ifdef HAIR
  // Hair is shaded as one ball, which would outline no lock. Its own normals are not skinned, so they go with the head.
  vec3 own = CUSTOM1.xyz + 2.0 * cross(head_turn.xyz, cross(head_turn.xyz, CUSTOM1.xyz) + head_turn.w * CUSTOM1.xyz);
  outward = normalize(MODELVIEW_NORMAL_MATRIX * own);
#endif
  vec3 seen = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
  bool is_flat = PROJECTION_MATRIX[3][3] == 1.0;
  float pixel = 2.0 / (abs(PROJECTION_MATRIX[1][1]) * VIEWPORT_SIZE.y) * (is_flat ? 1.0 : -seen.z);
  vec3 away = is_flat ? vec3(0.0, 0.0, -1.0) : normalize(seen);
  // At the edge of a thin lock or plate the normals point mostly along the view, and the line must be as wide there.
  seen += vec3(outward.xy / max(length(outward.xy), 0.15), 0.0) * pen_width() * MAX_INK_PX * pixel;
  // It lies behind its surface, so that an inner line shows only where depth jumps.
  seen += away * live_jump_m * 0.25 * length(MODEL_MATRIX[0].xyz);
  POSITION = PROJECTION_MATRIX * vec4(seen, 1.0);
#endif
}

void fragment() {
  bool is_flat = PROJECTION_MATRIX[3][3] == 1.0;
  float pixel = 2.0 / (abs(PROJECTION_MATRIX[1][1]) * VIEWPORT_SIZE.y) * (is_flat ? 1.0 : -VERTEX.z);
  vec3 normal = normalize(seen_normal);
#ifdef TURNS_ON_THE_BACK
  normal *= FRONT_FACING ? 1.0 : -1.0;
#endif
  Point point = Point(
    vec4(0.0, 0.0, 0.0, pixel / length(MODEL_MATRIX[0].xyz)),
    vec4(normal, max(length(dFdx(seen_normal)), length(dFdy(seen_normal)))),
    is_flat ? vec3(0.0, 0.0, 1.0) : -normalize(VERTEX),
    vec4(UV, UV2),
    vec4(dFdx(UV), dFdy(UV)),
    rest,
    COLOR
  );
  vec4 color;
  vec4 pen;
  shade(point, color, pen);
#ifdef HULL
  color.rgb = pen.rgb * pen.rgb;
#endif
  ALBEDO = to_albedo(clamp(color.rgb, 0.0, 1.0));
#if defined(CUT) || defined(BLENDS)
  ALPHA = clamp(color.a, 0.0, 1.0);
#endif
#ifdef CUT
  ALPHA_SCISSOR_THRESHOLD = solid_from;
#endif
}
