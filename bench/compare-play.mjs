// Times whole processes that each play one clip on a whole body at 1280x720, with springs, to numbered PNG files.
//
//   node compare-play.mjs TRONIE MODEL.vrm CLIP.vrma [--rounds 3] [--frames 150]
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { contender, machine, median, medianSeconds, printTable, race } from './race.mjs';

const [WIDTH, HEIGHT, FPS] = [1280, 720, 30];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '3' }, frames: { type: 'string', default: '150' } },
});
const [rounds, frames] = [values.rounds, values.frames].map(Number);
if (positionals.length !== 3 || !(rounds >= 1) || !(frames >= 1)) {
  console.error('usage: bench/run MODEL.vrm CLIP.vrma [--rounds N] [--frames N]');
  process.exit(2);
}
const [tronie, model, clip] = positionals;
const folder = mkdtempSync(join(tmpdir(), 'tronie-bench-'));

const peerScript = join(import.meta.dirname, 'three-vrm-play.mjs');
const job = [WIDTH, HEIGHT, frames, FPS].map(String);
const peer = contender('three-vrm', 1, [process.execPath, peerScript, model, clip, join(folder, 'three-vrm'), ...job]);
const flags = ['--clip', clip, '--size', `${WIDTH}x${HEIGHT}`, '--fps', String(FPS), '--duration', String(frames / FPS)];
const own = contender('tronie play', 2, [tronie, 'play', model, ...flags, '-o', join(folder, 'tronie')]);
race([peer, own], rounds, folder);

console.log(`${basename(model)} plays ${basename(clip)}, ${frames} frames of ${WIDTH}x${HEIGHT}, on ${machine()}`);
printTable([peer, own]);
const peerFps = (/** @type {string} */ stage) => frames / median(peer.runs.map((run) => JSON.parse(run.output)[stage]));
console.log('\n| what is timed | frames a second |\n| --- | ---: |');
for (const [what, fps] of /** @type {const} */ ([
  ['tronie play, the whole process', frames / medianSeconds(own)],
  ['three-vrm, the whole process', frames / medianSeconds(peer)],
  ['three-vrm, once loaded', peerFps('play_s')],
  ['three-vrm, posing and drawing alone', peerFps('draw_s')],
])) {
  console.log(`| ${what} | ${fps.toFixed(1)} |`);
}
console.log(`\nThe frames are in ${folder}`);
