// What every oracle needs: the program, the shared files and a folder to write in.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
export const program = resolve(root, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/tronie');

/**
 * Runs a command that must succeed, and gives its report.
 * @param {string[]} args
 * @returns {any}
 */
export function tronie(...args) {
  return JSON.parse(execFileSync(program, [...args, '--json'], { encoding: 'utf8', stdio: 'pipe' }));
}

/**
 * A file under `shared/data` beside the workspace, and the `skip` option of a test that needs it.
 * @param {string} name
 */
export function shared(name) {
  const path = join(root, '../shared/data', name);
  return { path, skip: !existsSync(path) && `${path} is absent` };
}

/** A new folder, which is removed when the tests end. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'tronie-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Each material as the tests of `tronie-look` last printed it, and the `skip` option of a test that needs them.
 * @param {string} ending
 */
export function printedShaders(ending) {
  const folder = resolve(program, '../../tmp/shaders');
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(ending)) : [];
  const sources = names.map((name) => readFileSync(join(folder, name), 'utf8'));
  return { sources, skip: names.length === 0 && 'cargo test has not printed the shaders' };
}
