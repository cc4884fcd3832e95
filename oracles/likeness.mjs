// How alike two renderers' pictures are.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tronie } from './tronie.mjs';

/** @typedef {import('./web-page.mjs').Shot & { character: string, look?: string }} Shot */

/**
 * The mean FLIP error of each pair of PNG files: over the whole picture, and over what either covers.
 * @param {string[][]} pairs
 * @returns {{ mean: number, covered: number }[]}
 */
export function flip(pairs) {
  const env = { ...process.env, PYTHONPATH: join(import.meta.dirname, 'python_modules') };
  return JSON.parse(
    execFileSync('python3', [join(import.meta.dirname, 'flip.py'), ...pairs.flat()], { env, encoding: 'utf8' }),
  );
}

/**
 * Writes each shot as the CPU draws it, beside an engine's picture of it, and gives their errors.
 * @param {Shot[]} shots
 * @param {string[]} pictures The engine's PNGs, in base 64.
 * @param {string} folder
 */
export function compare(shots, pictures, folder) {
  return flip(
    shots.map(({ character, frame, width, height, yaw = 0, fov, expression = 'neutral', light, look }, index) => {
      const [own, other] = ['cpu', 'engine'].map((which) => join(folder, `${index}-${which}.png`));
      const flags = { frame, size: `${width}x${height}`, yaw, camera: fov ?? 'ortho', expression, light, look, output: own };
      const given = Object.entries(flags).filter(([, value]) => value !== undefined);
      tronie('draw', character, ...given.map(([flag, value]) => `--${flag}=${value}`));
      writeFileSync(other, pictures[index], 'base64');
      return [own, other];
    }),
  );
}
