// How large a frame can be while something moves, going by what the last few of its sort took.

/** Against CSS pixels. */
const SCALES = [2, 1.7, 1.4, 1.2, 1, 0.85, 0.72, 0.6, 0.5, 0.42, 0.35];
/** What a frame costs at any size, in pixels. Fitted to the knight and the eye, which agree. */
const FIXED_PX = 290_000;
/** One frame in a run of them. */
const FRAME_MS = 29;
/** From a slider to its picture, with the build. */
const ANSWER_MS = 42;
/** A picture that is this much slower than the quickest feels the same. */
const UNNOTICED = 1.15;

/** @typedef {{ msPerPixel: number, buildMs: number, otherMs: number }} Sample */

/** The lower of two that are in the middle, since the first of a run does work that the rest keep. @param {number[]} all */
const median = (all) => all.toSorted((a, b) => a - b)[(all.length - 1) >> 1];

export class Pace {
  /** @type {Sample[]} */
  #samples = [];
  #scale = 0.72;

  /**
   * @param {number} pixels
   * @param {number} ms From asking for the frame to having it.
   * @param {{ buildMs: number, drawMs: number }} frame What the server took.
   */
  note(pixels, ms, { buildMs, drawMs }) {
    const sample = { msPerPixel: drawMs / (pixels + FIXED_PX), buildMs, otherMs: ms - buildMs - drawMs };
    this.#samples = [...this.#samples.slice(-4), sample];
  }

  /**
   * The largest that is in time. If none is, the picture is not blurred for the sake of a gain that nobody would feel.
   * @param {number} pixels At a scale of 1.
   * @param {number} sharpest
   */
  scale(pixels, sharpest) {
    if (this.#samples.length === 0) return Math.min(this.#scale, sharpest);
    const usual = (/** @type {keyof Sample} */ key) => median(this.#samples.map((sample) => sample[key]));
    const [msPerPixel, buildMs, otherMs] = [usual('msPerPixel'), usual('buildMs'), usual('otherMs')];
    const takes = (/** @type {number} */ scale) => buildMs + otherMs + msPerPixel * (pixels * scale ** 2 + FIXED_PX);
    const scales = [sharpest, ...SCALES.filter((scale) => scale < sharpest)];
    const [goal, least] = [Math.min(FRAME_MS + buildMs, ANSWER_MS), takes(scales[scales.length - 1])];
    const allowed = least <= goal ? goal : least * UNNOTICED;
    // Each change of size shimmers, and costs the renderer its last picture, so it grows only with time to spare.
    const fits = (/** @type {number} */ scale) => takes(scale) <= allowed - (scale > this.#scale ? 2 : 0);
    return (this.#scale = scales.find(fits) ?? scales[scales.length - 1]);
  }
}
