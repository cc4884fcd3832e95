// Runs in the browser: what the tests do with an eye, as a page would.
import { loadEye } from 'tronie-three/eye';

const STEP_S = 0.1;

/** @type {{ canvas: HTMLCanvasElement, eye: Awaited<ReturnType<typeof loadEye>> } | undefined} */
let kept;

/** One eye for all tests, since a software driver takes seconds to compile its passes. */
async function usual() {
  if (kept) return kept;
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'width: 240px; height: 150px';
  kept = { canvas, eye: await loadEye(canvas, 'eye.bin', { isRunning: false }) };
  kept.eye.isRestless = false;
  return kept;
}

/**
 * Draws moments, and gives their PNGs in base 64.
 * @param {{ era?: string, gaze?: number[] }[]} moments
 */
export async function draw(moments) {
  const { canvas, eye } = await usual();
  return moments.map((moment) => {
    eye.draw(moment);
    return canvas.toDataURL().split(',')[1];
  });
}

/**
 * The count of the pupil's black pixels in what was last drawn, their mean column, and the picture's mean colour.
 * @param {HTMLCanvasElement} canvas
 */
function seen(canvas) {
  const { width, height } = canvas;
  const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext('2d'));
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, width, height);
  const [pupil, color] = [/** @type {number[]} */ ([]), [0, 0, 0]];
  for (let at = 0; at < width * height; at++) {
    const pixel = data.subarray(4 * at, 4 * at + 3);
    pixel.forEach((level, channel) => (color[channel] += level / (width * height)));
    if (Math.max(...pixel) < 20) pupil.push(at % width);
  }
  return { pupil: pupil.length, column: pupil.reduce((sum, column) => sum + column, 0) / pupil.length, color };
}

/**
 * What is seen at each step of some time.
 * @param {number} steps
 * @param {'blink' | 'era'} [deed] Done first.
 */
export async function live(steps, deed) {
  const { canvas, eye } = await usual();
  if (deed === 'blink') eye.blink();
  if (deed === 'era') eye.era = eye.eras[0];
  return Array.from({ length: steps }, () => {
    eye.update(deed === 'era' ? 5 * STEP_S : STEP_S);
    return seen(canvas);
  });
}

/** What is thrown for a file that is no eye, and for an era that it lacks. */
export async function refusals() {
  const { eye } = await usual();
  const tries = [() => loadEye(document.createElement('canvas'), 'index.html'), async () => (eye.era = 1066)];
  return Promise.all(tries.map((attempt) => attempt().then(() => '', String)));
}
