// When an eye moves, blinks and changes era. How it does each comes with the bake, sampled from Tronie's own curves.

/** @import { Contents, Era } from './bake.js' */

/**
 * What an eye is doing at one time.
 * @typedef {object} Moment
 * @property {number[]} gaze Degrees to the viewer's right, and up.
 * @property {number} blink From open at 0 to shut at 1.
 * @property {number} pupilMm
 * @property {string | null} era A year, or null for the plain eye.
 * @property {number} presence From 0 to 1: how much of the era's picture has arrived.
 * @property {number} time In seconds. Cursors and stars blink by it.
 */

/** An aim this far from the gaze is reached in a jump, and a nearer one is pursued with this time constant. */
const JUMP_DEG = 1.5;
const PURSUIT_S = 0.1;
/** The least rest between two jumps. */
const DWELL_S = 0.12;
/** The reach of a glance: about something watched, and with nothing to watch the usual one and the rare one. */
const GLANCE_DEG = { watching: 0.5, near: 1.6, far: 7 };
/** The pupil widens three times as slowly as it narrows, and is never quite still. */
const NARROWING_S = 0.26;
const UNREST = { mm: 0.04, hz: [0.25, 0.62] };

const between = (/** @type {number} */ least, /** @type {number} */ most) => least + Math.random() * (most - least);

/**
 * A curve's value between its samples.
 * @param {number[]} curve
 * @param {number} step
 */
function sampled(curve, step) {
  const at = Math.min(Math.max(step, 0), curve.length - 1);
  const below = Math.floor(at);
  return curve[below] + (curve[Math.ceil(at)] - curve[below]) * (at - below);
}

/** The movements of one eye. */
export class Life {
  /** It glances about and blinks by itself. */
  isRestless = true;
  /**
   * The gaze of what it watches, if anything.
   * @type {number[] | undefined}
   */
  aim;

  #curves;
  #axes;
  #time = 0;
  #gaze;
  #pupilMm;
  /** @type {{ from: number[], to: number[], start: number, lasts: number }} */
  #saccade = { from: [0, 0], to: [0, 0], start: -Infinity, lasts: 0 };
  #glance = { offset: [0, 0], until: between(0.35, 1.5) };
  #blink = { start: -Infinity, depth: 1, next: between(0.7, 2.9) };
  /** @type {Era | undefined} */
  #era;
  #arrived = -Infinity;
  /**
   * The era that is to come, and when, once its blink is set.
   * @type {{ era: Era | undefined, at?: number } | undefined}
   */
  #change;

  /**
   * @param {Contents} contents
   * @param {Era | undefined} era
   */
  constructor({ life, axes }, era) {
    this.#curves = life;
    this.#axes = axes;
    this.#era = era;
    this.#gaze = era?.gaze_deg ?? [0, 0];
    this.#pupilMm = era?.pupil_mm ?? life.pupil_mm;
  }

  get #isBlinking() {
    return this.#time - this.#blink.start < this.#curves.blink.length * this.#curves.step_s;
  }

  /**
   * Starts a blink, unless one is under way or an era is to bring its own.
   * @param {number} [depth]
   */
  blink(depth = 1) {
    if (!this.#isBlinking && !this.#change) this.#startBlink(this.#time, depth);
  }

  /**
   * @param {number} start
   * @param {number} depth
   */
  #startBlink(start, depth) {
    this.#blink = { start, depth, next: start + between(2, 6) };
  }

  /**
   * Brings an era in a blink.
   * @param {Era | undefined} era
   */
  change(era) {
    if (this.#change || era !== this.#era) this.#change = { ...this.#change, era };
  }

  /**
   * Moves on in time.
   * @param {number} seconds
   * @returns {Moment}
   */
  step(seconds) {
    const { blink: closure, step_s, roll_deg, pupil_mm } = this.#curves;
    this.#schedule();
    const time = (this.#time += seconds);
    const presence = this.#presence();
    this.#look(seconds);
    const settledMm = this.#era?.pupil_mm ?? pupil_mm;
    const slowness = NARROWING_S * (settledMm > this.#pupilMm ? 3 : 1);
    this.#pupilMm += (settledMm - this.#pupilMm) * -Math.expm1(-seconds / slowness);
    const unrest = UNREST.hz.reduce((sum, hz) => sum + UNREST.mm * Math.sin(2 * Math.PI * hz * time), 0);
    const blink = this.#isBlinking ? this.#blink.depth * sampled(closure, (time - this.#blink.start) / step_s) : 0;
    return {
      gaze: [this.#gaze[0], this.#gaze[1] + roll_deg * blink * blink],
      blink,
      pupilMm: this.#pupilMm + (this.isRestless ? unrest : 0),
      era: this.#era?.year ?? null,
      presence,
      time,
    };
  }

  #schedule() {
    const [change, { change_s }] = [this.#change, this.#curves];
    if (change && change.at === undefined && !this.#isBlinking) {
      // The old picture may need longer to leave than the lid does to fall.
      change.at = this.#time + Math.max(change_s, this.#era?.leave_s ?? 0);
      this.#startBlink(change.at - change_s, 1);
    }
    // About half of all blinks are partial.
    if (this.isRestless && this.#time >= this.#blink.next) this.blink(Math.random() < 0.5 ? 1 : between(0.55, 0.85));
  }

  /** Swaps the eras if it is time, and tells how much of the present one is there. */
  #presence() {
    if (this.#change?.at !== undefined && this.#time >= this.#change.at) {
      [this.#era, this.#arrived, this.#change] = [this.#change.era, this.#change.at, undefined];
    }
    if (!this.#era) return 1;
    const left = ((this.#change?.at ?? Infinity) - this.#time) / this.#era.leave_s;
    return Math.min((this.#time - this.#arrived) / this.#era.arrive_s, left, 1);
  }

  /** @param {number} seconds */
  #look(seconds) {
    const [time, { saccade, saccade_s }] = [this.#time, this.#curves];
    const glances = this.isRestless && time >= this.#glance.until;
    if (glances) {
      const reach = GLANCE_DEG[this.aim ? 'watching' : Math.random() < 0.3 ? 'far' : 'near'];
      this.#glance = { offset: [between(-reach, reach), between(-reach, reach) * 0.4], until: time + between(0.35, 1.5) };
    }
    const home = this.aim ?? this.#era?.gaze_deg ?? [0, 0];
    const to = [this.#axes.yaw, this.#axes.pitch].map((knots, axis) => {
      const wanted = home[axis] + (this.isRestless ? this.#glance.offset[axis] : 0);
      return Math.min(Math.max(wanted, knots[0]), knots[knots.length - 1]);
    });
    const before = time - seconds;
    const rested = before - this.#saccade.start - this.#saccade.lasts;
    const apart = Math.hypot(to[0] - this.#gaze[0], to[1] - this.#gaze[1]);
    if (rested + seconds >= DWELL_S && rested >= 0 && (glances || apart > JUMP_DEG)) {
      this.#saccade = { from: this.#gaze, to, start: before, lasts: saccade_s[0] + saccade_s[1] * apart };
    }
    const { from, to: end, start, lasts } = this.#saccade;
    if (before < start + lasts) {
      const done = sampled(saccade, ((time - start) / lasts) * (saccade.length - 1));
      this.#gaze = from.map((first, axis) => first + (end[axis] - first) * done);
    } else if (apart <= JUMP_DEG) {
      // It comes to a full stop, so that a still eye needs no new pose.
      const done = apart < 0.02 ? 1 : -Math.expm1(-seconds / PURSUIT_S);
      this.#gaze = done === 1 ? to : this.#gaze.map((now, axis) => now + (to[axis] - now) * done);
    }
  }
}
