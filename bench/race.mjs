// Times whole processes. They take turns, so that a busy spell on the machine falls on all of them.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';

/**
 * @typedef {{ wall_s: number, peak_mb: number, output: string }} Run
 * @typedef {{ name: string, repeats: number, command: string[], runs: Run[] }} Contender
 */

/**
 * Runs a command under GNU time, which gives the peak resident memory of its largest process.
 * @param {string[]} command
 * @param {string} folder
 * @returns {Run}
 */
export function measure(command, folder) {
  const report = join(folder, 'peak-kib');
  const began = performance.now();
  const timed = ['--quiet', '--format=%M', `--output=${report}`, ...command];
  const { status, stdout: output, stderr } = spawnSync('time', timed, { encoding: 'utf8', maxBuffer: Infinity });
  const wall_s = (performance.now() - began) / 1e3;
  // A check that fails has still done its work.
  if (status !== 0 && !(status === 1 && output.includes('"checks"'))) throw new Error(`${command[1]}: ${output}${stderr}`);
  return { wall_s, peak_mb: (Number(readFileSync(report, 'utf8')) * 1024) / 1e6, output };
}

/** @param {number[]} numbers */
export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {Contender} contender */
export function medianSeconds({ runs }) {
  return median(runs.map((run) => run.wall_s));
}

/**
 * @param {string} name
 * @param {number} repeats Runs in each round.
 * @param {string[]} command
 * @returns {Contender}
 */
export function contender(name, repeats, command) {
  return { name, repeats, command, runs: [] };
}

/**
 * @param {Contender[]} contenders
 * @param {number} rounds
 * @param {string} folder For scratch files.
 */
export function race(contenders, rounds, folder) {
  for (let round = 0; round < rounds; round++) {
    for (const { repeats, command, runs } of contenders) {
      for (let repeat = 0; repeat < repeats; repeat++) runs.push(measure(command, folder));
    }
  }
}

export function machine() {
  return `${availableParallelism()} cores of ${cpus()[0].model}`;
}

/** @param {Contender[]} contenders The first is three-vrm. */
export function printTable(contenders) {
  const [peer] = contenders;
  console.log(`three-vrm drew with ${JSON.parse(peer.runs[0].output).renderer}\n`);
  console.log('| program | runs | median, s | range, s | times as fast | peak of largest process, MB |');
  console.log('| --- | ---: | ---: | ---: | ---: | ---: |');
  for (const each of contenders) {
    const seconds = each.runs.map((run) => run.wall_s);
    const range = `${Math.min(...seconds).toFixed(3)} to ${Math.max(...seconds).toFixed(3)}`;
    const ratio = (medianSeconds(peer) / medianSeconds(each)).toFixed(1);
    const peak = Math.max(...each.runs.map((run) => run.peak_mb)).toFixed(0);
    console.log(`| ${[each.name, seconds.length, medianSeconds(each).toFixed(3), range, ratio, peak].join(' | ')} |`);
  }
}
