// A puppet: its GLB, with expressions, speech and blinks laid over its clips.
//
// In the GLB each state of the face is a morph target, in which a hidden drawing has shrunk to a point. Such targets
// cannot be summed or faded, so they are mixed here, slot by slot, as Spine's tracks are: a slot that shows the same
// drawings in two states blends between them, and any other switches half way.
import { AnimationUtils, MathUtils, SkinnedMesh } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Actor, VOWELS } from './actor.js';

const BLINK = 'blink';
/** The clips that sweep the head from one limit, through rest at one second, to the other. */
const TURNS = ['turn_yaw', 'turn_pitch'];
/** A triangle that is smaller than this across, in metres, has shrunk to a point. */
const POINT_M = 1e-6;

/**
 * The vertices of one layer of the painting, which are a run, and its triangles.
 * @typedef {{ first: number, end: number, corners: number[] }} Slot
 * @typedef {Map<Slot, Float32Array>} Shape The x and y of the vertices of each slot that is not at rest.
 */

/**
 * Loads a puppet that `tronie export --to web` wrote.
 * @param {string | URL} url
 * @param {GLTFLoader} [loader]
 */
export async function loadPuppet(url, loader = new GLTFLoader()) {
  const gltf = await loader.loadAsync(String(url));
  if (!gltf.userData.pixelsPerMetre)
    throw new TypeError(`${url} is not a puppet of Tronie's. A figure takes loadFigure.`);
  return new Puppet(gltf);
}

/** A painting that moves, in metres, standing on its origin and facing +Z. It needs no light and no `Painter`. */
export class Puppet extends Actor {
  /** The pixels of its painting in a metre. */
  pixelsPerMetre;

  #positions;
  /** @type {Shape} */
  #rest = new Map();
  /**
   * For each morph target, the offsets of the slots that it moves.
   * @type {Map<string, Shape>}
   */
  #offsets = new Map();
  /**
   * The slots that are not at rest on the GPU.
   * @type {Slot[]}
   */
  #moved = [];
  /** @type {(import('three').AnimationAction | undefined)[]} */
  #turns;
  /**
   * The clips of the face, which never go through the mixer.
   * @type {Map<string, import('three').AnimationClip>}
   */
  #faces = new Map();
  /** @type {Set<Slot>} */
  #lids;
  /** @type {Set<Slot>} */
  #lips;

  /** @param {import('three/addons/loaders/GLTFLoader.js').GLTF} gltf */
  constructor(gltf) {
    super(gltf);
    this.pixelsPerMetre = /** @type {number} */ (gltf.userData.pixelsPerMetre);
    /** @type {SkinnedMesh[]} */
    const meshes = [];
    gltf.scene.traverse((object) => object instanceof SkinnedMesh && meshes.push(object));
    const { geometry, morphTargetDictionary = {} } = meshes[0];
    this.#positions = geometry.attributes.position;
    for (const slot of slots(meshes)) this.#rest.set(slot, run(this.#positions, slot));
    for (const [name, target] of Object.entries(morphTargetDictionary)) {
      const offsets = /** @type {import('three').BufferAttribute[]} */ (geometry.morphAttributes.position)[target];
      const all = [...this.#rest.keys()].map((slot) => /** @type {const} */ ([slot, run(offsets, slot)]));
      this.#offsets.set(name, new Map(all.filter(([, moves]) => moves.some((offset) => offset !== 0))));
    }
    meshes.forEach((mesh, page) => {
      mesh.geometry.morphAttributes = {};
      mesh.geometry.setAttribute('position', this.#positions);
      Object.assign(mesh, { morphTargetInfluences: undefined, renderOrder: page, frustumCulled: false });
      // Its triangles are in the order of its layers, whichever way each one faces.
      Object.assign(mesh.material, { forceSinglePass: true, toneMapped: false });
    });

    this.#turns = TURNS.map((name) => {
      const sweep = this.clips.get(name);
      this.clips.delete(name);
      const action = sweep && this.mixer.clipAction(AnimationUtils.makeClipAdditive(sweep, 1, sweep.clone(), 1));
      return action && Object.assign(action.play(), { paused: true, time: 1 });
    });
    for (const [name, clip] of this.clips) {
      if (clip.duration > 0 && name !== BLINK) continue;
      this.#faces.set(name, clip);
      this.clips.delete(name);
      if (name !== BLINK) this.expressions.push(name);
    }
    this.#lids = this.#slotsOf([BLINK]);
    this.#lips = this.#slotsOf(Object.values(VOWELS));
  }

  /**
   * Turns the head, if it has been rigged to. Each part is from -1 to 1 of its limit.
   * @param {number} yaw Toward its own left.
   * @param {number} [pitch] Up.
   */
  turn(yaw, pitch = 0) {
    [yaw, pitch].forEach((part, axis) => {
      const action = this.#turns[axis];
      if (action) action.time = 1 + MathUtils.clamp(part, -1, 1);
    });
  }

  /**
   * Moves its clips and its face on in time.
   * @param {number} seconds
   */
  update(seconds) {
    super.update(seconds);
    const shape = this.#shape(this.keyedWeights.entries());
    const feelings = [...this.feelings];
    const felt = this.#slotsOf(feelings.map(([name]) => name));
    if ([...this.#lids].some((slot) => shape.has(slot) && !felt.has(slot))) this.putOffBlink();
    this.#layOver(shape, felt, feelings);

    const spoken = this.spoken;
    if (spoken.length > 0) for (const slot of this.#lips) shape.delete(slot);
    this.#layOver(shape, this.#lips, spoken);

    const phase = this.blinkPhase;
    // The blink takes over from whatever the lids are doing, and gives them back.
    if (phase > 0) this.#mix(shape, this.#lids, this.#face(BLINK, phase), Math.min(3 * Math.sin(Math.PI * phase), 1));
    this.#show(shape);
  }

  /**
   * The slots that some clips of the face move.
   * @param {string[]} names
   */
  #slotsOf(names) {
    const tracks = names.flatMap((name) => this.#faces.get(name)?.tracks ?? []);
    return new Set(
      tracks.flatMap((track) => [...(this.#offsets.get(this.keyedNames[keyedIndex(track)])?.keys() ?? [])]),
    );
  }

  /**
   * A clip of the face, at a part of its length.
   * @param {string} name
   */
  #face(name, part = 0) {
    const { tracks = [], duration = 0 } = this.#faces.get(name) ?? {};
    const weight = (/** @type {import('three').KeyframeTrack} */ track) =>
      track.InterpolantFactoryMethodLinear(new Float32Array(1)).evaluate(part * duration)[0];
    return this.#shape(tracks.map((track) => [keyedIndex(track), weight(track)]));
  }

  /**
   * The state that some weights of keyed targets stand for.
   * @param {Iterable<number[]>} weights
   */
  #shape(weights) {
    const states = [...weights].filter(([index, weight]) => weight > 0 && index >= 0);
    /** @type {Shape} */
    const shape = new Map();
    let total = Math.max(1 - states.reduce((sum, [, weight]) => sum + weight, 0), 0);
    for (const [index, weight] of states) {
      const offsets = this.#offsets.get(this.keyedNames[index]) ?? new Map();
      /** @type {Shape} */
      const state = new Map();
      for (const [slot, moves] of offsets)
        state.set(
          slot,
          this.#now(state, slot).map((at, axis) => at + moves[axis]),
        );
      total += weight;
      this.#mix(shape, new Set([...shape.keys(), ...state.keys()]), state, weight / total);
    }
    return shape;
  }

  /**
   * Gives each of some faces its share of some slots, and leaves the shape what they do not take.
   * @param {Shape} shape
   * @param {Set<Slot>} which
   * @param {[string, number][]} faces
   */
  #layOver(shape, which, faces) {
    let total = Math.max(1 - faces.reduce((sum, [, weight]) => sum + weight, 0), 0);
    for (const [name, weight] of faces.filter((face) => face[1] > 0)) {
      total += weight;
      this.#mix(shape, which, this.#face(name), weight / total);
    }
  }

  /**
   * @param {Shape} shape
   * @param {Slot} slot
   */
  #now(shape, slot) {
    return shape.get(slot) ?? /** @type {Float32Array} */ (this.#rest.get(slot));
  }

  /**
   * Moves some slots of a shape a part of the way to another.
   * @param {Shape} shape
   * @param {Set<Slot>} which
   * @param {Shape} other
   * @param {number} part
   */
  #mix(shape, which, other, part) {
    for (const slot of which) {
      const [from, to] = [this.#now(shape, slot), this.#now(other, slot)];
      if (from === to) continue;
      if (part < 1 && showsAlike(slot, from, to))
        shape.set(
          slot,
          from.map((at, axis) => at + (to[axis] - at) * part),
        );
      else if (part >= 0.5) shape.set(slot, to);
    }
  }

  /** @param {Shape} shape */
  #show(shape) {
    for (const slot of new Set([...this.#moved, ...shape.keys()])) {
      const now = this.#now(shape, slot);
      for (let at = 0; at < now.length; at += 2) this.#positions.setXY(slot.first + at / 2, now[at], now[at + 1]);
      this.#positions.needsUpdate = true;
    }
    this.#moved = [...shape.keys()];
  }

  /** Frees what it has on the GPU. */
  dispose() {
    this.hush();
    this.removeFromParent();
    this.traverse((mesh) => {
      if (!(mesh instanceof SkinnedMesh)) return;
      for (const each of [mesh.geometry, mesh.skeleton, mesh.material.map, mesh.material]) each.dispose();
    });
  }
}

/**
 * The target that a track keys, or -1 if it moves a bone.
 * @param {import('three').KeyframeTrack} track
 */
function keyedIndex(track) {
  return Number(/^\.keyedWeights\[(\d+)\]$/.exec(track.name)?.[1] ?? -1);
}

/**
 * Each slot lies at a depth of its own.
 * @param {SkinnedMesh[]} meshes
 */
function slots(meshes) {
  const { position } = meshes[0].geometry.attributes;
  /** @type {Map<number, Slot>} */
  const byDepth = new Map();
  for (let vertex = 0; vertex < position.count; vertex++) {
    const slot = byDepth.get(position.getZ(vertex)) ?? { first: vertex, end: 0, corners: [] };
    byDepth.set(position.getZ(vertex), Object.assign(slot, { end: vertex + 1 }));
  }
  for (const vertex of meshes.flatMap((mesh) => [...(mesh.geometry.index?.array ?? [])])) {
    const slot = byDepth.get(position.getZ(vertex));
    slot?.corners.push(2 * (vertex - slot.first));
  }
  return byDepth.values();
}

/**
 * @param {import('three').BufferAttribute | import('three').InterleavedBufferAttribute} attribute
 * @param {Slot} slot
 */
function run(attribute, { first, end }) {
  return Float32Array.from({ length: 2 * (end - first) }, (_, at) => attribute.getComponent(first + (at >> 1), at & 1));
}

/**
 * Whether two states of a slot hide the same triangles.
 * @param {Slot} slot
 * @param {Float32Array} one
 * @param {Float32Array} other
 */
function showsAlike({ corners }, one, other) {
  const isHidden = (/** @type {Float32Array} */ at, /** @type {number} */ first) => {
    const [a, b, c] = [corners[first], corners[first + 1], corners[first + 2]];
    return Math.hypot(at[a] - at[b], at[a + 1] - at[b + 1], at[a] - at[c], at[a + 1] - at[c + 1]) < POINT_M;
  };
  for (let first = 0; first < corners.length; first += 3) {
    if (isHidden(one, first) !== isHidden(other, first)) return false;
  }
  return true;
}
