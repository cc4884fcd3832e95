// `export --to godot`, in the runtime of Godot 4.6.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { inGodot } from './godot.mjs';
import { compare, flip } from './likeness.mjs';
import { printedShaders, scratch, tronie } from './tronie.mjs';

/** Godot lacks the screen effects, which is worth about 0.16 in these small pictures. */
const MOST_FLIP = 0.2;

const [desk, cast] = [scratch(), scratch()];
const { primitives } = tronie('export', 'woman', '--to', 'godot', '--clips', 'walk,hit', '-o', cast);
tronie('export', 'puppet', '--to', 'godot', '-o', cast);

const woman = { character: 'woman', model: 'woman.glb', width: 160, height: 160 };
/** @type {(import('./likeness.mjs').Shot & { others?: number })[]} */
const shots = [
  { ...woman, frame: 'face', yaw: 30, expression: 'angry', others: 19 },
  { ...woman, frame: 'bust', yaw: -100, fov: 30 },
];
const walking = [0, 0.3].map((time) => ({ ...woman, frame: 'body', yaw: 90, clip: 'walk', time }));
const box = { pivot: [0, 0.8, 0], size: [1.8, 1.8] };
const { sources, skip } = printedShaders('.gdshaderinc');
const maps =
  'uniform sampler2D map;\nvec4 texel0(vec2 at, vec2 x, vec2 y) { return textureGrad(map, at, x, y); }\n' +
  Array.from({ length: 9 }, (_, map) => `#define texel${map + 1} texel0\n`).join('');
const whole = (/** @type {string} */ source) =>
  `shader_type spatial;\n#include "res://cast/tronie/inputs.gdshaderinc"\n${maps}${source}\n#include "res://cast/tronie/stages.gdshaderinc"\n`;
const { answer, errors } = await inGodot(cast, {
  shots: [...shots, ...walking, { ...woman, model: 'puppet.glb', box }],
  shaders: sources.map(whole),
});

test('the import script paints every surface, and Godot finds no fault', () => {
  assert.deepEqual(errors, []);
  const { surfaces, painted, outlined, loops } = answer.scenes['woman.glb'];
  assert.deepEqual([surfaces, painted], [primitives, primitives]);
  assert.ok(outlined >= 3 && outlined < surfaces);
  assert.deepEqual([loops.walk, loops.hit], [true, false]);
});

test('Godot draws nearly what the CPU draws', (context) => {
  const means = compare(shots, answer.pictures, desk).map(({ covered }) => covered);
  context.diagnostic(`mean FLIP over the figure: ${means.map((mean) => mean.toFixed(3)).join(', ')}`);
  assert.ok(Math.max(...means) <= MOST_FLIP);
});

test('clips move a painted figure, and a puppet comes with its clips', () => {
  const paths = walking.map((_, index) => join(desk, `walk-${index}.png`));
  paths.forEach((path, index) => writeFileSync(path, answer.pictures[shots.length + index], 'base64'));
  assert.ok(flip([paths])[0].covered > 0.1);
  assert.ok('idle' in answer.scenes['puppet.glb'].loops);
});

test('every material of every look compiles', { skip }, () => {
  // A shader that does not compile has no uniforms.
  assert.deepEqual(
    answer.uniforms.map((/** @type {number} */ count) => count > 0),
    sources.map(() => true),
  );
});
