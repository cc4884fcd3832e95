// A puppet's springs in Spine's runtimes, against Tronie's own checks and its own player.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { loadSpine } from './spine.mjs';
import { scratch, shared, tronie } from './tronie.mjs';

/** @typedef {import('./spine.mjs').Slots} Slots */

const SECONDS = 10;
const FPS = 60;
/** The bars of `mesh-folds` and `texture-stretch`. */
const FOLDED_PX2 = 0.25;
const MOST_STRETCH = 1.92;
/** How far a tip's swing may differ from the player's, and the least swing that is compared. */
const WITHIN = 0.2;
const LEAST_SWING_PX = 2;

/**
 * @param {number[]} vertices
 * @param {number} from
 * @param {number} to
 */
const edge = (vertices, from, to) => [vertices[2 * to] - vertices[2 * from], vertices[2 * to + 1] - vertices[2 * from + 1]];

/**
 * How many triangles have turned over, and the most that an edge has grown or shrunk.
 * @param {number[]} triangles
 * @param {number[]} rest
 * @param {number[]} now
 */
function strain(triangles, rest, now) {
  let [folds, stretch] = [0, 1];
  for (let first = 0; first < triangles.length; first += 3) {
    const [a, b, c] = triangles.slice(first, first + 3);
    const [[x1, y1], [x2, y2]] = [edge(now, a, b), edge(now, a, c)];
    if (!((x1 * y2 - x2 * y1) / 2 >= -FOLDED_PX2)) folds++;
    for (const [from, to] of [[a, b], [b, c], [c, a]]) {
      const factor = Math.hypot(...edge(now, from, to)) / Math.hypot(...edge(rest, from, to));
      stretch = Math.max(stretch, factor, 1 / factor);
    }
  }
  return { folds, stretch };
}

/**
 * How far physics alone takes each vertex of a slot, at most.
 * @param {[Slots, Slots][]} frames With physics on, and off.
 * @param {string} slot
 */
function swings(frames, slot) {
  const away = (/** @type {number} */ at) => (/** @type {[Slots, Slots]} */ [on, off]) =>
    Math.hypot(on[slot].vertices[at] - off[slot].vertices[at], on[slot].vertices[at + 1] - off[slot].vertices[at + 1]);
  return Array.from({ length: frames[0][0][slot].vertices.length / 2 }, (_, vertex) => Math.max(...frames.map(away(2 * vertex))));
}

const maid = shared('puppets/whale-maid/layers.psd');
for (const { name, layers, slots, skip } of [
  { name: 'the stock puppet', layers: 'puppet', slots: ['back hair', 'front hair'], skip: false },
  { name: 'whale-maid', layers: maid.path, slots: ['back hair', 'front hair', 'bottomwear', 'tail'], skip: maid.skip },
]) {
  for (const version of ['4.2', '4.3']) {
    test(`Spine ${version} swings ${name} soundly, and as far as the player does`, { skip }, (t) => {
      const [file, output] = [join(scratch(), 'windy.toml'), join(scratch(), 'spine')];
      const clips = `[clips.gale]\nover_idle = true\nwind = [[0, -12]]\ngravity = [[0, 0.3]]
        [clips.jolt]\nloops = true\nbones.root.translate = [[0.3, 150, -40], [0.8, -150, 0], [1.2, 0, 0], [2, 0, 0]]
        wind = [[0, 0]]`;
      writeFileSync(file, `kind = "puppet"\nlayers = ${JSON.stringify(layers)}\ncloth.wind = 10\n${clips}`);
      tronie('export', file, '--to', 'spine', '--spine-version', version, '--reference', '15', '-o', output);
      const read = (/** @type {string} */ stem) => JSON.parse(readFileSync(join(output, `${stem}.json`), 'utf8'));
      const [{ skins }, still, swung] = ['skeleton', 'reference', 'reference-physics'].map(read);
      const { pose, play } = loadSpine(output, version);
      const rest = pose('blink', 0);
      const worst = { stretch: 1, miss: 0, compared: 0 };
      for (const clip of ['idle', 'gale', 'jolt', 'wave']) {
        const frames = play(clip, SECONDS, FPS);
        /** @type {[Slots, Slots][]} */
        const ours = still[clip].map((/** @type {any} */ off, /** @type {number} */ at) => [swung[clip][at].slots, off.slots]);
        // The last whole round, when the start is forgotten, at the player's own moments.
        const round = Math.round((still[clip].length - 1) * (FPS / 15));
        const first = (Math.floor(frames.length / round) - 1) * round - 1;
        /** @type {[Slots, Slots][]} */
        const theirs = ours.map(([, off], at) => [frames[first + at * (FPS / 15)], off]);
        for (const slot of slots) {
          for (const frame of frames.filter((_, at) => at % 2 === 0)) {
            const { folds, stretch } = strain(skins[0].attachments[slot][slot].triangles, rest[slot].vertices, frame[slot].vertices);
            assert.ok(folds === 0 && stretch <= MOST_STRETCH, `${slot} in ${clip}: ${folds} folds, ${stretch} times`);
            worst.stretch = Math.max(worst.stretch, stretch);
          }
          // Tips are the vertices that swing at least half as far as any in their part.
          const [wanted, found] = [swings(ours, slot), swings(theirs, slot)];
          const least = Math.max(LEAST_SWING_PX, Math.max(...wanted) / 2);
          for (const [vertex, px] of [...wanted.entries()].filter(([, each]) => each >= least)) {
            const miss = Math.abs(found[vertex] / px - 1);
            assert.ok(miss <= WITHIN, `${slot} in ${clip}: ${found[vertex]} px against ${px}`);
            Object.assign(worst, { miss: Math.max(worst.miss, miss), compared: worst.compared + 1 });
          }
        }
      }
      assert.ok(worst.compared > 100);
      t.diagnostic(`stretch ${worst.stretch.toFixed(3)}; ${worst.compared} tips within ${(100 * worst.miss).toFixed(1)}%`);
    });
  }
}
