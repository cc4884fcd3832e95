// The inputs of `bench/everything`, each in three sizes. One is made when it is first asked for, and then kept.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** @typedef {'small' | 'usual' | 'large'} Size */

const CAST = ['soldier', 'recruit', 'veteran', 'knight', 'archer', 'mage', 'cleric', 'thief', 'berserker', 'orc'];
const CONTROLS = ['brow_up', 'blink', 'mouth_open', 'mouth_corner', 'lid_up', 'cheek', 'brow_knit', 'mouth_wide'];
const LINE = 'Hold the gate until the bells ring, and then fall back to the old mill by the water.';

/**
 * @template T
 * @param {Size} size
 * @param {[T, T, T]} values
 */
export const bySize = (size, [small, usual, large]) => ({ small, usual, large })[size];

/** @param {number} count */
const numbers = (count) => Array.from({ length: count }, (_, index) => index);

/** @param {number} index @param {number} step */
const term = (index, step) => `${CONTROLS[(index * step) % CONTROLS.length]}:${((index * 37) % 211) / 211}`;

export class Inputs {
  /**
   * @param {string} folder
   * @param {{ tronie: string, timings: string }} programs
   * @param {{ model?: string, layers?: string }} given In place of the stock knight's VRM and PSD.
   */
  constructor(folder, programs, given) {
    this.folder = folder;
    this.programs = programs;
    this.given = given;
    mkdirSync(folder, { recursive: true });
  }

  /** @param {string} name @param {(path: string) => unknown} make */
  #made(name, make) {
    const path = join(this.folder, name);
    if (!existsSync(path)) make(path);
    return path;
  }

  /** @param {string} ending @param {string | undefined} given @param {string} task @param {Size} size */
  #scaled(ending, given, task, size) {
    const { tronie, timings } = this.programs;
    const usual = given ?? this.#made(`knight.${ending}`, (to) => execFileSync(tronie, ['export', 'knight', '-o', to]));
    return size === 'usual' ? usual : this.#made(`large.${ending}`, (to) => execFileSync(timings, [task, usual, to]));
  }

  /** @param {Size} size */
  figure(size) {
    return size === 'small' ? 'youth' : this.#scaled('vrm', this.given.model, 'model', size);
  }

  /** @param {Size} size */
  layers(size) {
    return size === 'small' ? 'puppet' : this.#scaled('psd', this.given.layers, 'painting', size);
  }

  /** @param {Size} size */
  eye(size) {
    return this.#made(`eye-${size}.toml`, (to) => writeFileSync(to, `kind = "eye"\nseed = ${bySize(size, [1, 2, 3])}\n`));
  }

  /** Dressed and armed, and no two alike. @param {Size} size */
  cast(size) {
    return numbers(bySize(size, [1, 10, 100])).map((index) => {
      const keys = `extends = "${CAST[index % CAST.length]}"\nbody.height = ${1.6 + index * 0.003}\n`;
      return this.#made(`unit-${index}.toml`, (to) => writeFileSync(to, keys));
    });
  }

  /** @param {Size} size */
  recipes(size) {
    return numbers(bySize(size, [2, 20, 200])).map((index) => `${term(index, 1)}; ${term(index + 1, 3)}`);
  }

  /** @param {Size} size */
  speech(size) {
    const seconds = String(bySize(size, [6, 60, 600]));
    const line = this.#made('line.wav', (to) => execFileSync('espeak-ng', ['-w', to, LINE]));
    return this.#made(`${size}.wav`, (to) => execFileSync('sox', [line, to, 'repeat', '-', 'trim', '0', seconds]));
  }
}
