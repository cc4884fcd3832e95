// Prints a table of every verb, on every kind and size, through every interface. `bench/everything` runs it.
import { mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { scratch } from '../oracles/tronie.mjs';
import { Inputs, bySize } from './inputs.mjs';
import { INTERFACES } from './interfaces.mjs';
import { machine } from './race.mjs';

/** @typedef {import('./inputs.mjs').Size} Size @typedef {import('./interfaces.mjs').Job} Job */

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: 'string' },
    layers: { type: 'string' },
    inputs: { type: 'string' },
    only: { type: 'string', default: '' },
    sizes: { type: 'string', default: 'small,usual,large' },
    through: { type: 'string', default: Object.keys(INTERFACES).join() },
  },
});
const [built, root] = [resolve(positionals[0]), scratch()];
const programs = { tronie: join(built, 'tronie'), timings: join(built, 'examples/timings') };
const [model, layers, kept] = [values.model, values.layers, values.inputs].map((path) => path && resolve(path));
const inputs = new Inputs(kept ?? join(root, 'inputs'), programs, { model, layers });

/** @type {[string, (size: Size) => Job][]} */
const JOBS = [];

/**
 * Adds the verbs that every kind has.
 * @param {string} kind
 * @param {(size: Size) => string} character
 * @param {string} clip
 * @param {string[]} exports Endings of files, and values of `--to`.
 * @param {(size: Size) => number} scale A factor on the side of each picture.
 */
function addKind(kind, character, clip, exports, scale = () => 1) {
  /** @param {string} name @param {(side: (usual: number) => number) => Omit<Job, 'characters'>} job */
  const add = (name, job) =>
    JOBS.push([
      `${kind}: ${name}`,
      (size) => ({ characters: [character(size)], ...job((usual) => Math.round(usual * scale(size))) }),
    ]);
  add('inspect', () => ({ verb: 'inspect' }));
  add('draw', (side) => ({ verb: 'draw', size: side(640), output: 'out.png' }));
  add('sheet', (side) => ({ verb: 'sheet', tile: side(480), output: 'out.png' }));
  add('check', () => ({ verb: 'check' }));
  add('play, 30 frames', (side) => ({ verb: 'play', clip, duration: 1, size: side(480), output: 'out.apng' }));
  add('sprites, 4 frames', (side) => ({ verb: 'sprites', clips: clip, frames: 4, size: side(128), output: 'out' }));
  for (const to of exports) {
    add(`export ${to}`, () => ({ verb: 'export', ...(to.startsWith('.') ? { output: `out${to}` } : { to, output: 'out' }) }));
  }
}

addKind('figure', (size) => inputs.figure(size), 'walk', ['.vrm', '.glb', '.psd', 'web', 'godot']);
addKind('puppet', (size) => inputs.layers(size), 'wave', ['.glb', 'spine', 'web']);
JOBS.push(
  ['puppet: rig', (size) => ({ verb: 'rig', characters: [inputs.layers(size)], output: 'out' })],
  ['puppet: compare', (size) => ({ verb: 'compare', characters: [inputs.layers(size), inputs.layers(size)] })],
);
// An eye's file has one size, so its pictures have a tenth of the pixels, or ten times as many.
addKind('eye', (size) => inputs.eye(size), 'look', ['web'], (size) => Math.sqrt(bySize(size, [0.1, 1, 10])));
JOBS.push(
  ['eye: dataset of 2, 20, 200', (size) => ({ verb: 'dataset', characters: [], count: bySize(size, [2, 20, 200]), output: 'out' })],
  [
    'sheet of 2, 20, 200 expressions',
    (size) => ({ verb: 'sheet', characters: [inputs.figure('usual')], expressions: inputs.recipes(size).join(), tile: 480, output: 'out.png' }),
  ],
  ['sheet of a cast of 1, 10, 100', (size) => ({ verb: 'sheet', characters: inputs.cast(size), tile: 128, output: 'out.png' })],
  ['check of a cast of 1, 10, 100', (size) => ({ verb: 'check', characters: inputs.cast(size) })],
  [
    'play with 6, 60, 600 s of speech',
    (size) => ({ verb: 'play', characters: ['youth'], say: inputs.speech(size), fps: 5, size: 64, output: 'out.apng' }),
  ],
  ['new', () => ({ verb: 'new', characters: [], output: 'out.toml' })],
  ['explain', () => ({ verb: 'explain', characters: ['brows-visible'] })],
);

/** @param {string} through @param {Job} job */
async function costOf(through, job) {
  const folder = mkdtempSync(join(root, 'job-'));
  const placed = job.output ? { ...job, output: join(folder, job.output) } : job;
  try {
    return await INTERFACES[through](placed, { ...programs, folder });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const [sizes, interfaces] = [/** @type {Size[]} */ (values.sizes.split(',')), values.through.split(',')];
console.log(`Seconds (peak MB) of one run each, on ${machine()}\n`);
console.log(`| job | size | ${interfaces.join(' | ')} |\n| --- | --- |${' ---: |'.repeat(interfaces.length)}`);
for (const [name, jobOf] of JOBS.filter(([each]) => new RegExp(values.only).test(each))) {
  const jobs = sizes.map(jobOf);
  const isAllOne = jobs.length > 1 && new Set(jobs.map((job) => JSON.stringify(job))).size === 1;
  for (const [index, job] of (isAllOne ? jobs.slice(0, 1) : jobs).entries()) {
    const [cells, seconds] = [/** @type {string[]} */ ([]), new Map()];
    for (const through of interfaces) {
      const cost = await costOf(through, job);
      seconds.set(through, cost?.seconds);
      const ratio = cost && through === 'peer' ? cost.seconds / seconds.get('command') : NaN;
      const versus = Number.isNaN(ratio) ? '' : `, ${ratio.toFixed(1)} times the command's`;
      cells.push(cost ? `${cost.seconds.toFixed(cost.seconds < 0.1 ? 3 : 2)} (${cost.peak_mb.toFixed(0)})${versus}` : '');
    }
    console.log(`| ${[index ? '' : name, isAllOne ? '' : sizes[index], ...cells].join(' | ')} |`);
  }
}
