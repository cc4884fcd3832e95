// Tronie's eye on a canvas of its own. It needs no three.js.
import { loadBake } from './bake.js';
import { Life } from './life.js';
import { Runner } from './runner.js';

/**
 * @import { Bake, View } from './bake.js'
 * @typedef {import('./life.js').Moment} Moment
 */

/**
 * @typedef {object} EyeOptions
 * @property {string | number | null} [era] The year that it starts in.
 * @property {number} [eraSeconds] See {@link Eye.eraSeconds}.
 * @property {boolean} [follows] See {@link Eye.follows}.
 * @property {boolean} [isRunning] See {@link Eye.isRunning}.
 */

/** A longer step would skip a whole blink, as after a tab has been hidden. */
const LONGEST_STEP_S = 0.1;
/** It loses interest in a pointer that is still for this long. */
const ATTENTION_S = 4;
/** The pointer is taken to be this many times the window's longer side before the eye. */
const POINTER_DISTANCE = 0.9;
/** A picture may be stretched this much before a larger one is drawn. */
const MOST_STRETCH = 1.2;

/**
 * Shows an eye that `tronie export --to web` wrote, on a canvas that CSS gives a size.
 * @param {HTMLCanvasElement} canvas
 * @param {string | URL} url
 * @param {EyeOptions} [options]
 */
export async function loadEye(canvas, url, options) {
  return new Eye(canvas, await loadBake(url), options);
}

/** A living eye. For someone who prefers reduced motion it is a still picture, which changes era with a cut. */
export class Eye {
  /** The years of its eras, in order. */
  eras;
  /** It looks at the pointer. */
  follows;
  /** It goes on to the next era after this long. At 0 it stays. */
  eraSeconds;

  #canvas;
  #gl;
  #bake;
  #life;
  /** @type {Runner | undefined} */
  #runner;
  /** @type {View | undefined} */
  #view;
  /** @type {string | null} */
  #era;
  #eraAge = 0;
  /** @type {{ x: number, y: number, age: number } | undefined} */
  #watched;
  /** @type {Partial<Moment>} */
  #moment = {};
  #isRunning;
  #isSeen = true;
  #request = 0;
  #lastMs = Infinity;
  #reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  #listening = new AbortController();
  #observers;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Bake} bake
   * @param {EyeOptions} [options]
   */
  constructor(canvas, bake, { era = null, eraSeconds = 0, follows = true, isRunning = true } = {}) {
    const gl = canvas.getContext('webgl2', { antialias: false, depth: false, premultipliedAlpha: false });
    if (!gl) throw new Error('An eye needs WebGL 2, and a canvas that nothing else has drawn on.');
    this.#canvas = canvas;
    this.#gl = gl;
    this.#bake = bake;
    this.follows = follows;
    this.eraSeconds = eraSeconds;
    this.#isRunning = isRunning;
    this.eras = bake.contents.eras.map(({ year }) => year);
    this.#era = this.#eraOf(era)?.year ?? null;
    this.#life = new Life(bake.contents, this.#eraOf(era));
    this.#runner = gl.isContextLost() ? undefined : new Runner(gl, bake);
    // Its size on the page must not follow the size of its picture.
    const containIntrinsicSize = `${canvas.width}px ${canvas.height}px`;
    Object.assign(canvas.style, { objectFit: 'cover', contain: 'size', containIntrinsicSize });
    this.draw({ era });

    const options = { signal: this.#listening.signal, passive: true };
    for (const type of /** @type {const} */ (['pointermove', 'pointerdown'])) {
      addEventListener(type, ({ clientX, clientY }) => this.follows && this.lookAt(clientX, clientY), options);
    }
    this.#reducedMotion.addEventListener('change', () => this.#settle(), options);
    const lose = (/** @type {Event} */ event) => {
      // Without this the browser never gives the context back.
      event.preventDefault();
      this.#runner = undefined;
    };
    canvas.addEventListener('webglcontextlost', lose, { signal: options.signal });
    const restore = () => {
      this.#runner = new Runner(gl, bake);
      this.draw(this.#moment);
    };
    canvas.addEventListener('webglcontextrestored', restore, options);
    this.#observers = [
      new ResizeObserver(() => this.#bestView() !== this.#view && this.draw(this.#moment)),
      new IntersectionObserver((entries) => {
        this.#isSeen = entries[entries.length - 1].isIntersecting;
        this.#wake();
      }),
    ];
    for (const observer of this.#observers) observer.observe(canvas);
    this.#wake();
  }

  /** The year that it is in or on its way to, or null for the plain eye. A new one arrives in a blink. */
  get era() {
    return this.#era;
  }

  /** @param {string | number | null} year */
  set era(year) {
    const era = this.#eraOf(year);
    [this.#era, this.#eraAge] = [era?.year ?? null, 0];
    if (this.#reducedMotion.matches) {
      this.#settle();
      return;
    }
    this.#life.change(era);
    const coming = this.#view?.scenes.filter((scene) => scene.era === this.#era) ?? [];
    for (const scene of coming) this.#runner?.prepare(scene);
  }

  /** It moves and draws by itself while it is on the screen. If not, call `update` or `draw`. */
  get isRunning() {
    return this.#isRunning;
  }

  set isRunning(isRunning) {
    this.#isRunning = isRunning;
    this.#wake();
  }

  /** It glances about and blinks by itself. */
  get isRestless() {
    return this.#life.isRestless;
  }

  set isRestless(isRestless) {
    this.#life.isRestless = isRestless;
  }

  /** Blinks once. */
  blink() {
    this.#life.blink();
  }

  /**
   * Looks at a place in the window for a few seconds.
   * @param {number} x As an event's `clientX`.
   * @param {number} y
   */
  lookAt(x, y) {
    this.#watched = Number.isFinite(x + y) ? { x, y, age: 0 } : undefined;
  }

  /**
   * Moves it on in time, and draws it.
   * @param {number} seconds
   */
  update(seconds) {
    if (!(seconds >= 0 && seconds < Infinity)) throw new RangeError(`An eye cannot move on by ${seconds} seconds.`);
    if (this.#reducedMotion.matches) return this.draw({ era: this.#era });
    if (this.eraSeconds > 0 && (this.#eraAge += seconds) >= this.eraSeconds) {
      this.era = this.eras[(this.eras.indexOf(this.#era ?? '') + 1) % this.eras.length];
    }
    if (this.#watched && (this.#watched.age += seconds) > ATTENTION_S) this.#watched = undefined;
    this.#life.aim = this.#watched && this.#gazeAt(this.#watched);
    return this.draw(this.#life.step(seconds));
  }

  /**
   * Draws one moment. What is left out is at rest, as in `tronie draw`.
   * @param {Partial<Omit<Moment, 'era'> & { era: string | number | null }>} [moment]
   */
  draw({ era: year = null, gaze, blink = 0, pupilMm, presence = 1, time = 0 } = {}) {
    const [era, view] = [this.#eraOf(year), this.#bestView()];
    this.#moment = { era: era?.year, gaze, blink, pupilMm, presence, time };
    if (view !== this.#view) {
      this.#runner?.dropTargets();
      [this.#view, this.#canvas.width, this.#canvas.height] = [view, view.width, view.height];
    }
    const scenes = view.scenes.filter((scene) => scene.era === (era?.year ?? null));
    const scene = scenes.findLast(({ from_s }) => from_s <= time % 1) ?? scenes[0];
    const [yaw, pitch] = gaze ?? era?.gaze_deg ?? [0, 0];
    const pupil = pupilMm ?? (era ?? this.#bake.contents.life).pupil_mm;
    if (!this.#gl.isContextLost()) this.#runner?.draw(scene, { yaw, pitch, blink, pupil, presence });
  }

  /** Stops it, and frees what it has on the GPU. */
  dispose() {
    this.isRunning = false;
    this.#listening.abort();
    for (const observer of this.#observers) observer.disconnect();
    this.#runner?.dispose();
    this.#runner = undefined;
  }

  /** @param {string | number | null} year */
  #eraOf(year) {
    const era = this.#bake.contents.eras.find((each) => each.year === String(year));
    if (year !== null && !era) throw new RangeError(`An eye has no era ${year}. It has ${this.eras.join(', ')}.`);
    return era;
  }

  /** Puts it at rest in its era, with no movement on the way. */
  #settle() {
    const { isRestless } = this.#life;
    this.#life = Object.assign(new Life(this.#bake.contents, this.#eraOf(this.#era)), { isRestless });
    this.draw({ era: this.#era });
    this.#wake();
  }

  /** Asks for the next frame, if it has any use for one. */
  #wake() {
    cancelAnimationFrame(this.#request);
    if (this.#isRunning && this.#isSeen && !this.#reducedMotion.matches) {
      this.#request = requestAnimationFrame((nowMs) => this.#tick(nowMs));
    }
  }

  /** @param {number} nowMs */
  #tick(nowMs) {
    // A slow GPU gets fewer frames, and never a queue of them that would hold the page up.
    if (!this.#runner?.isBusy) {
      this.update(Math.min(Math.max((nowMs - this.#lastMs) / 1e3, 0), LONGEST_STEP_S));
      this.#lastMs = nowMs;
    }
    this.#wake();
  }

  /** Of the baked pictures whose shape is nearest the canvas's, the smallest that is sharp there. */
  #bestView() {
    const { clientWidth, clientHeight } = this.#canvas;
    const { views } = this.#bake.contents;
    if (clientWidth === 0 || clientHeight === 0) return this.#view ?? views[0];
    const misfit = (/** @type {View} */ view) => Math.abs(Math.log(view.width / view.height / (clientWidth / clientHeight)));
    const least = Math.min(...views.map(misfit));
    const fitting = views.filter((view) => misfit(view) < least + 1e-3).toSorted((a, b) => a.width - b.width);
    const stretch = (/** @type {View} */ view) => Math.max(clientWidth / view.width, clientHeight / view.height);
    return fitting.find((view) => stretch(view) * devicePixelRatio <= MOST_STRETCH) ?? fitting[fitting.length - 1];
  }

  /** @param {{ x: number, y: number }} place In the window. */
  #gazeAt({ x, y }) {
    const [box, { width, height, globe_px }] = [this.#canvas.getBoundingClientRect(), this.#bestView()];
    const scale = Math.max(box.width / width, box.height / height);
    const right = x - box.x - box.width / 2 - (globe_px[0] - width / 2) * scale;
    const down = y - box.y - box.height / 2 - (globe_px[1] - height / 2) * scale;
    const distance = POINTER_DISTANCE * Math.max(innerWidth, innerHeight);
    return [right, -down].map((offset) => (Math.atan2(offset, distance) * 180) / Math.PI);
  }
}
