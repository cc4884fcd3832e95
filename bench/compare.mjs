// Times whole processes that each draw one model's 28 tiles at 480 px, and prints a table.
//
//   node compare.mjs TRONIE MODEL.vrm [--rounds 3]
//
// The programs take turns, so that a busy spell on the machine falls on all of them.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';

/** @typedef {{ wall_s: number, peak_mb: number, output: string }} Run */

/** Tronie's runs are short, so each round has several. */
const TRONIE_RUNS = 5;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { rounds: { type: 'string', default: '3' } } });
const rounds = Number(values.rounds);
if (positionals.length !== 2 || !(rounds >= 1)) {
  console.error('usage: bench/run MODEL.vrm [--rounds N]');
  process.exit(2);
}
const [tronie, model] = positionals;
const folder = mkdtempSync(join(tmpdir(), 'tronie-bench-'));

/**
 * Runs a command under GNU time, which gives the peak resident memory of its largest process.
 * @param {string[]} command
 * @returns {Run}
 */
function measure(command) {
  const report = join(folder, 'peak-kib');
  const began = performance.now();
  const output = execFileSync('time', ['--format=%M', `--output=${report}`, ...command], { encoding: 'utf8' });
  const wall_s = (performance.now() - began) / 1e3;
  return { wall_s, peak_mb: (Number(readFileSync(report, 'utf8')) * 1024) / 1e6, output };
}

/** @param {Run[]} runs */
function medianSeconds(runs) {
  const sorted = runs.map((run) => run.wall_s).toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * @param {string} name
 * @param {number} repeats
 * @param {string[]} command
 */
function contender(name, repeats, command) {
  return { name, repeats, command, runs: /** @type {Run[]} */ ([]) };
}

const peerScript = join(import.meta.dirname, 'three-vrm-sheet.mjs');
const peer = contender('three-vrm', 1, [process.execPath, peerScript, model, join(folder, 'three-vrm.png')]);
const contenders = [
  peer,
  contender('tronie sheet --fresh', TRONIE_RUNS, [tronie, 'sheet', model, '--fresh', '-o', join(folder, 'fresh.png')]),
  contender('tronie sheet', TRONIE_RUNS, [tronie, 'sheet', model, '-o', join(folder, 'tronie.png')]),
];
for (let round = 0; round < rounds; round++) {
  for (const { repeats, command, runs } of contenders) {
    for (let repeat = 0; repeat < repeats; repeat++) runs.push(measure(command));
  }
}

console.log(`${basename(model)}, 28 tiles of 480 px, on ${availableParallelism()} cores of ${cpus()[0].model}`);
console.log(`three-vrm drew with ${JSON.parse(peer.runs[0].output).renderer}\n`);
console.log('| program | runs | median, s | range, s | times as fast | peak of largest process, MB |');
console.log('| --- | ---: | ---: | ---: | ---: | ---: |');
for (const { name, runs } of contenders) {
  const seconds = runs.map((run) => run.wall_s);
  const range = `${Math.min(...seconds).toFixed(3)} to ${Math.max(...seconds).toFixed(3)}`;
  const ratio = (medianSeconds(peer.runs) / medianSeconds(runs)).toFixed(1);
  const peak = Math.max(...runs.map((run) => run.peak_mb)).toFixed(0);
  console.log(`| ${[name, runs.length, medianSeconds(runs).toFixed(3), range, ratio, peak].join(' | ')} |`);
}
console.log(`\nThe sheets are in ${folder}`);
