// What `cargo package` would put in each crate. `.ci/install` goes on to build from those.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { root, sources } from './pages.mjs';

/** What crates.io takes once it is compressed. */
const MOST_BYTES = 10e6;
/** Its path is one literal, or starts with one inside `concat!`. */
const INCLUDE = /\binclude_(?:str|bytes)!\(\s*(concat!\(\s*)?(?:"([^"]*)")?/g;

/** @param {string[]} args */
const cargo = (...args) => execFileSync('cargo', args, { cwd: root, encoding: 'utf8', stdio: 'pipe' });

const tracked = sources('.');
for (const crate of JSON.parse(cargo('metadata', '--no-deps', '--format-version=1')).packages) {
  if (crate.publish?.length === 0) continue;
  test(`${crate.name} holds all that it is built from`, () => {
    const folder = relative(root, dirname(crate.manifest_path));
    const listed = cargo('package', '--list', '--allow-dirty', '--package', crate.name).trim().split('\n');
    const packed = new Set(listed.map((name) => join(folder, name)));
    const files = tracked.filter((file) => packed.has(file));

    const needed = [join(folder, 'LICENSE-MIT'), join(folder, 'LICENSE-APACHE'), ...sources(join(folder, 'src'))];
    for (const file of files.filter((name) => name.endsWith('.rs'))) {
      for (const [call, isStart, path] of readFileSync(join(root, file), 'utf8').matchAll(INCLUDE)) {
        assert.ok(path, `${file}: ${call} must go on with a path in quotes`);
        const start = join(dirname(file), path);
        const included = isStart ? tracked.filter((name) => name.startsWith(start)) : [start];
        assert.ok(included.length > 0, `${file}: nothing is at ${path}`);
        needed.push(...included);
      }
    }
    const missing = needed.filter((file) => !packed.has(file));
    assert.deepEqual(missing, []);

    const weight = files.filter((file) => /^(bench|oracles|docs\/pictures)\/|\.py$/.test(file));
    assert.deepEqual(weight, []);
    assert.ok(files.reduce((sum, file) => sum + statSync(join(root, file)).size, 0) < MOST_BYTES);
    assert.ok(crate.description && crate.license && crate.keywords.length > 0);
  });
}

/** @param {string[]} flags */
const hasWgpu = (...flags) => /\bwgpu v/.test(cargo('tree', '--package=tronie', ...flags));

test('only the feature `gpu` brings wgpu', () => {
  assert.deepEqual([hasWgpu(), hasWgpu('--features=gpu')], [false, true]);
});
