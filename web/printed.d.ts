// `tronie export` prints printed.js from the Rust that draws. These are its types.

interface Direction {
  x: number;
  y: number;
  z: number;
}

/** The numbers of a figure's style that meet the view. */
export interface Style {
  scale: number;
  face_limit_deg: number;
  ink_max_px: number;
  ink_share: number;
  ink_weight: number;
  jump_mm: number;
}

/** A view of one figure. Directions are in view space: toward the light, and along the axes of the head. */
export interface View extends Style {
  key: Direction;
  left: Direction;
  up: Direction;
  ahead: Direction;
  pixel_m: number;
  height_px: number;
}

/** What the shaders and the module need of that view. */
export interface Live {
  key: number[];
  face_key: number[];
  pixel_m: number;
  ink_px: number;
  dark_side: number;
  turn: number;
  facing: number;
  jump_m: number;
  brow_edge_m: number;
  brow_weight: number;
  lip_opacity: number;
  lip_widening: number;
  lip_is_small: number;
}

export function frame(view: View): Live;

/** The version of Tronie that printed it, which a figure's shaders must have too. */
export const VERSION: string;

/** The pass that fits lines. It finds none in one piece whose depths differ by less than this part of the jump. */
export const INK: { source: string; least_fold: number };

/** The pass that draws them, for lines up to each width. It reads corners this far on each side. */
export const STROKES: { source: string; widest_px: number; reach_px: number }[];
