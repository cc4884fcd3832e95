// Times whole processes that each draw one model's 28 tiles at 480 px, and prints a table.
//
//   node compare.mjs TRONIE MODEL.vrm [--rounds 3]
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { contender, machine, printTable, race } from './race.mjs';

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

const peerScript = join(import.meta.dirname, 'three-vrm-sheet.mjs');
const peer = contender('three-vrm', 1, [process.execPath, peerScript, model, join(folder, 'three-vrm.png')]);
const contenders = [
  peer,
  contender('tronie sheet --fresh', TRONIE_RUNS, [tronie, 'sheet', model, '--fresh', '-o', join(folder, 'fresh.png')]),
  contender('tronie sheet', TRONIE_RUNS, [tronie, 'sheet', model, '-o', join(folder, 'tronie.png')]),
];
race(contenders, rounds, folder);

console.log(`${basename(model)}, 28 tiles of 480 px, on ${machine()}`);
printTable(contenders);
console.log(`\nThe sheets are in ${folder}`);
