// What figures and puppets share: clips, expressions, blinks and speech.
import {
  AnimationClip,
  AnimationMixer,
  Group,
  LoopOnce,
  LoopRepeat,
  MathUtils,
  Mesh,
  NumberKeyframeTrack,
} from 'three';

/** The expressions that speech plays, by the vowels of its timings. */
export const VOWELS = { A: 'lip_A', I: 'lip_I', U: 'lip_U', E: 'lip_E', O: 'lip_O' };
const BLINK_S = 0.3;
/** The least and the most time between blinks. */
const BLINK_GAP_S = [2, 5];

/**
 * What `tronie play --say` writes beside its film.
 * @typedef {{ fps: number, frames: { weights: Record<string, number> }[] }} Timings
 */

/** A character that acts. Call `update` once in every frame. */
export class Actor extends Group {
  /** It blinks by itself. */
  blinks = true;
  /** Plays its clips. */
  mixer = new AnimationMixer(this);
  /**
   * Its clips by name.
   * @type {Map<string, AnimationClip>}
   */
  clips = new Map();
  /**
   * The names that `express` takes.
   * @type {string[]}
   */
  expressions = ['neutral'];
  /**
   * The morph targets that clips move.
   * @protected
   * @type {string[]}
   */
  keyedNames = [];
  /**
   * Their weights. Clips move these and not the meshes, so that the rest of the face can be laid over them.
   * @protected
   * @type {number[]}
   */
  keyedWeights = [];
  /**
   * The weight of each expression that shows.
   * @protected
   * @type {Map<string, number>}
   */
  feelings = new Map();

  #wanted = { name: 'neutral', weight: 1, fade: 0 };
  #untilBlinkS = MathUtils.randFloat(BLINK_GAP_S[0], BLINK_GAP_S[1]);
  /** @type {import('three').AnimationAction | undefined} */
  #action;
  /** @type {{ sound: HTMLMediaElement, timings: Timings, end: () => void } | undefined} */
  #speech;
  /** @type {Record<string, { loops: boolean }>} */
  #notes;

  /** @param {import('three/addons/loaders/GLTFLoader.js').GLTF} gltf */
  constructor(gltf) {
    super();
    this.add(gltf.scene);
    this.#notes = gltf.userData.tronie?.clips ?? {};
    for (const clip of gltf.animations) this.clips.set(clip.name, this.#rerouted(clip));
  }

  /**
   * The same clip, with a track into `keyedWeights` for each morph target that it moves.
   * @param {AnimationClip} clip
   */
  #rerouted(clip) {
    const tracks = new Map();
    for (const track of clip.tracks) {
      const [node, property] = track.name.split('.');
      const mesh = this.getObjectByName(node);
      if (property !== 'morphTargetInfluences' || !(mesh instanceof Mesh)) {
        tracks.set(track.name, track);
        continue;
      }
      // A cubic track has its tangents on either side of each value.
      const [stride, targets] = [track.getValueSize(), Object.entries(mesh.morphTargetDictionary ?? {})];
      const skip = (stride - (mesh.morphTargetInfluences?.length ?? 0)) / 2;
      for (const [name, target] of targets) {
        const values = track.times.map((_, key) => track.values[key * stride + skip + target]);
        if (values.every((value) => value === 0)) continue;
        if (!this.keyedNames.includes(name)) this.keyedWeights[this.keyedNames.push(name) - 1] = 0;
        const path = `.keyedWeights[${this.keyedNames.indexOf(name)}]`;
        tracks.set(path, new NumberKeyframeTrack(path, track.times, values));
      }
    }
    return new AnimationClip(clip.name, clip.duration, [...tracks.values()]);
  }

  /**
   * Fades from the clip that plays to another. One that does not loop stays at its end.
   * @param {string} name
   * @param {{ fade?: number, loop?: boolean }} [options] The fade is in seconds.
   */
  play(name, { fade = 0.25, loop = this.#notes[name]?.loops ?? true } = {}) {
    const clip = this.clips.get(name);
    if (!clip) throw new RangeError(`There is no clip "${name}". Use one of: ${[...this.clips.keys()].join(', ')}`);
    const [last, action] = [this.#action, this.mixer.clipAction(clip)];
    // A clip of one moment has no round to repeat.
    action.reset().setLoop(loop && clip.duration > 0 ? LoopRepeat : LoopOnce, Infinity);
    action.clampWhenFinished = true;
    if (last && last !== action && fade > 0) last.crossFadeTo(action, fade, false);
    else last?.stop();
    this.#action = action;
    return action.play();
  }

  /**
   * Fades to an expression, which holds until the next.
   * @param {string} name
   * @param {{ fade?: number, weight?: number }} [options] The fade is in seconds.
   */
  express(name, { fade = 0.25, weight = 1 } = {}) {
    if (!this.expressions.includes(name)) {
      throw new RangeError(`There is no expression "${name}". Use one of: ${this.expressions.join(', ')}`);
    }
    this.#wanted = { name, weight, fade };
    if (name !== 'neutral') this.feelings.set(name, this.feelings.get(name) ?? 0);
  }

  /** Blinks now. */
  blink() {
    this.#untilBlinkS = Math.min(this.#untilBlinkS, 0);
  }

  /**
   * Plays a sound and moves the mouth to it. The promise holds until it ends, or is cut off by `hush` or other speech.
   * @param {string | URL | HTMLMediaElement} sound
   * @param {string | URL | Timings} timings
   * @returns {Promise<void>}
   */
  async say(sound, timings) {
    const read = typeof timings === 'string' || timings instanceof URL ? await fetchJson(timings) : timings;
    if (!(read?.fps > 0 && read.frames?.[0]?.weights)) {
      throw new TypeError('These are not timings of speech. Use the JSON that `tronie play --say` writes.');
    }
    this.hush();
    const media = sound instanceof HTMLMediaElement ? sound : new Audio(String(sound));
    const listening = new AbortController();
    try {
      await new Promise((resolve, reject) => {
        this.#speech = { sound: media, timings: read, end: () => resolve(undefined) };
        media.addEventListener('ended', resolve, { signal: listening.signal });
        media.addEventListener('error', () => reject(new Error(`Cannot play ${media.src}`)), {
          signal: listening.signal,
        });
        media.play().catch(reject);
      });
    } finally {
      listening.abort();
      if (this.#speech?.sound === media && (media.ended || media.paused || media.error)) this.#speech = undefined;
    }
  }

  /** Stops speaking. */
  hush() {
    this.#speech?.sound.pause();
    this.#speech?.end();
    this.#speech = undefined;
  }

  /**
   * Moves on in time.
   * @param {number} seconds
   */
  update(seconds) {
    this.mixer.update(seconds);
    const { name: wanted, weight: full, fade } = this.#wanted;
    for (const [name, weight] of this.feelings) {
      const step = fade > 0 ? seconds / fade : Infinity;
      const next = weight + MathUtils.clamp((name === wanted ? full : 0) - weight, -step, step);
      if (next > 0 || name === wanted) this.feelings.set(name, next);
      else this.feelings.delete(name);
    }
    if (this.blinks || this.#untilBlinkS <= 0) this.#untilBlinkS -= seconds;
    if (this.#untilBlinkS < -BLINK_S) this.#untilBlinkS = MathUtils.randFloat(BLINK_GAP_S[0], BLINK_GAP_S[1]);
  }

  /**
   * From 0 to 1 through a blink, and 0 between them.
   * @protected
   */
  get blinkPhase() {
    return Math.max(-this.#untilBlinkS / BLINK_S, 0);
  }

  /**
   * Keeps a blink of its own from following close on one that a clip has made.
   * @protected
   */
  putOffBlink() {
    if (this.#untilBlinkS > 0) this.#untilBlinkS = Math.max(this.#untilBlinkS, BLINK_GAP_S[1]);
  }

  /**
   * The expressions of the vowels with their weights at this moment of the sound, or none while it is silent.
   * @protected
   * @returns {[string, number][]}
   */
  get spoken() {
    if (!this.#speech) return [];
    const { fps, frames } = this.#speech.timings;
    const place = Math.min(this.#speech.sound.currentTime * fps, frames.length - 1);
    const [from, to] = [frames[Math.floor(place)].weights, frames[Math.ceil(place)].weights];
    return Object.entries(VOWELS).map(([vowel, name]) => [name, MathUtils.lerp(from[vowel], to[vowel], place % 1)]);
  }
}

/** @param {string | URL} url */
async function fetchJson(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Cannot fetch ${url}: ${response.status} ${response.statusText}`);
  return response.json();
}
