// The file that `tronie export eye --to web` writes, and the blending of its poses and numbers.

/**
 * @typedef {[first: number, count: number]} Span
 * @typedef {'yaw' | 'pitch' | 'blink' | 'pupil' | 'presence'} Axis
 * @typedef {Record<Axis, number>} Place A value on each axis.
 * @typedef {{ width: number, height: number, repeat: boolean[], jpeg: boolean, bytes: Span }} BakedMap
 * @typedef {{ width: number, height: number, steps: number[], strides: number[], keys: Span[] }} Table
 * @typedef {{ name: string, width: number, height: number, map?: number, pose?: number, numbers?: number,
 *   format?: 'rgba8' | 'rgba16f' | 'rgba32f' | 'rg32f', levels?: number }} Image
 * @typedef {{ name: string, program: number, target: number, level: number, clear: number[] | null, depth: boolean,
 *   blend: boolean, vertices: number, numbers: [first: number, count: number],
 *   inputs: { image: number, level: number | null }[] }} Pass
 * @typedef {{ era: string | null, from_s: number, images: Image[], passes: Pass[], changes: boolean, numbers: Span,
 *   tracks: { axes: Axis[], slots: number[], deltas: Span }[] }} Scene
 * @typedef {{ width: number, height: number, pixels_per_mm: number, globe_px: number[], scenes: Scene[] }} View
 * @typedef {{ year: string, pupil_mm: number, gaze_deg: number[], leave_s: number, arrive_s: number }} Era
 * @typedef {{ pupil_mm: number, step_s: number, blink: number[], change_s: number, roll_deg: number,
 *   saccade_s: number[], saccade: number[] }} Curves
 * @typedef {{ version: number, programs: { vertex: string, fragment: string }[], maps: BakedMap[],
 *   axes: Record<Axis, number[]>, poses: { nodes: number[], tables: Table[] }, views: View[], eras: Era[],
 *   life: Curves }} Contents
 */

const VERSION = 1;
/** @type {Axis[]} */
const POSE_AXES = ['yaw', 'pitch', 'blink'];

/** @param {string | URL} url */
export async function loadBake(url) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url} cannot be loaded: status ${response.status}.`);
  const fix = 'Write it with `tronie export eye --to web`.';
  const bake = await new Response(response.body.pipeThrough(new DecompressionStream('deflate')))
    .arrayBuffer()
    .then((bytes) => new Bake(bytes))
    .catch((cause) => Promise.reject(new TypeError(`${url} is not a whole eye. ${fix}`, { cause })));
  if (bake.contents.version !== VERSION) throw new TypeError(`${url} is from another version of Tronie. ${fix}`);
  bake.maps = await Promise.all(bake.contents.maps.map((map) => pixelsOf(map, bake.bytes(map.bytes))));
  return bake;
}

/**
 * @param {BakedMap} map
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function pixelsOf({ jpeg }, bytes) {
  if (!jpeg) return bytes;
  return createImageBitmap(new Blob([bytes]), { colorSpaceConversion: 'none', premultiplyAlpha: 'none' });
}

/** An eye's passes, with its poses and numbers at the nodes of some grids. */
export class Bake {
  /** @type {Contents} */
  contents;
  /**
   * The pixels of each map.
   * @type {(Uint8Array | ImageBitmap)[]}
   */
  maps = [];

  #buffer;
  #start;
  /** @type {Map<Span, (Int16Array | null)[]>} */
  #keys = new Map();

  /** @param {ArrayBuffer} buffer The inflated file. */
  constructor(buffer) {
    const length = new DataView(buffer).getUint32(0, true);
    this.contents = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
    this.#buffer = buffer;
    this.#start = 4 + Math.ceil(length / 4) * 4;
  }

  /** @param {Span} span */
  bytes([first, count]) {
    return new Uint8Array(this.#buffer, this.#start + first, count);
  }

  /** @param {Span} span */
  #floats([first, count]) {
    return new Float32Array(this.#buffer, this.#start + first, count / 4);
  }

  /**
   * The nodes of a grid that are round a place, each with its weight.
   * @param {Axis[]} axes
   * @param {Place} place
   */
  #weights(axes, place) {
    let nodes = [[0, 1]];
    for (const axis of axes) {
      const knots = this.contents.axes[axis];
      const below = Math.max(
        knots.findLastIndex((knot) => knot <= place[axis]),
        0,
      );
      const part = Math.max((place[axis] - knots[below]) / ((knots[below + 1] ?? Infinity) - knots[below]), 0);
      nodes = nodes.flatMap(([node, weight]) => [
        [node * knots.length + below, weight * (1 - part)],
        [node * knots.length + below + 1, weight * part],
      ]);
    }
    return nodes.filter(([, weight]) => weight > 0);
  }

  /**
   * All of a scene's numbers at a place.
   * @param {Scene} scene
   * @param {Place} place
   */
  numbers(scene, place) {
    const numbers = this.#floats(scene.numbers).slice();
    for (const { axes, slots, deltas } of scene.tracks) {
      const all = this.#floats(deltas);
      for (const [node, weight] of this.#weights(axes, place)) {
        for (let at = 0; at < slots.length; at++) numbers[slots[at]] += weight * all[node * slots.length + at];
      }
    }
    return numbers;
  }

  /**
   * Fills a table of the pose at a place.
   * @param {Table} table
   * @param {Place} place
   * @param {Float32Array} floats
   */
  pose(table, place, floats) {
    const moved = this.#weights(POSE_AXES, place).map(([node, weight]) => [this.contents.poses.nodes[node], weight]);
    const count = table.steps.length;
    floats.fill(0);
    for (const [key, weight] of [[0, 1], ...moved.filter(([other]) => other !== 0)]) {
      this.#key(table, table.keys[key]).forEach((values, channel) => {
        if (!values) return;
        const scale = weight * table.steps[channel];
        for (let record = 0; record < values.length; record++) floats[record * count + channel] += scale * values[record];
      });
    }
  }

  /**
   * The channels of one key, which is unpacked when first used. One that is all 0 is null.
   * @param {Table} table
   * @param {Span} span
   */
  #key({ width, height, steps, strides }, span) {
    const known = this.#keys.get(span);
    if (known) return known;
    const [bytes, records] = [this.bytes(span), (width * height * 4) / steps.length];
    let at = 0;
    const channels = steps.map(() => {
      if (bytes[at++] === 0) return null;
      const values = new Int16Array(records);
      for (let record = 0; record < records; record++) {
        let word = bytes[at++];
        if (word === 255) word = bytes[at++] | (bytes[at++] << 8);
        values[record] = (word >> 1) ^ -(word & 1);
      }
      // Each is a difference from its neighbours, and the sums wrap as the differences did.
      for (const stride of strides) {
        for (let record = stride; record < records; record++) values[record] += values[record - stride];
      }
      return values;
    });
    this.#keys.set(span, channels);
    return channels;
  }
}
