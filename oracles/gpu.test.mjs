// `--gpu` against the CPU, by FLIP. With `GPU_TABLE=1` it draws every row of the table in docs/gpu.md.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { flip } from './likeness.mjs';
import { program, scratch, shared, tronie } from './tronie.mjs';

const MOST_FLIP = 0.02;

const desk = scratch();
const probe = ['draw', 'puppet', '--size=1', '--gpu', '--json', '-o', join(desk, 'probe.png')];
const [problem] = JSON.parse(spawnSync(program, probe, { encoding: 'utf8' }).stdout).problems ?? [];
const skip = problem?.code === 'gpu-unavailable' && !process.env.TRONIE_REQUIRE_GPU && problem.found;

const avatar = (/** @type {string} */ name) => shared(`avatars/${name}`).path;
const quick = [
  ['woman', '--frame=face', '--yaw=30', '--expression=joy'],
  ['woman', '--clip=run', '--time=0.2', '--camera=40', '--look=toon'],
  ['puppet', '--clip=idle', '--time=1', '--expression=smile'],
];
const more = [
  ['youth', '--frame=face', '--yaw=60', '--look=clay'],
  ['knight', '--clip=attack', '--time=0.4'],
  ['knight', '--clip=attack', '--time=0.4', '--pass=class'],
  ['knight', '--clip=attack', '--time=0.4', '--pass=normal'],
  ['knight', '--clip=attack', '--time=0.4', '--pass=depth'],
  [join(import.meta.dirname, '../docs/pictures/company.toml'), '--size=1280x512'],
];
const real = [
  [avatar('woman.vrm'), '--frame=face', '--yaw=30', '--expression=joy'],
  [avatar('woman.vrm'), '--size=128', '--yaw=200'],
  [avatar('youth.vrm'), '--frame=face', '--expression=angry'],
  [avatar('youth.vrm'), '--clip=walk', '--time=0.3', '--camera=40', '--look=toon'],
  [avatar('godette.vrm'), '--frame=bust'],
  [avatar('vroid-57-meshopt.glb'), '--frame=bust', '--yaw=90'],
];
const shots = process.env.GPU_TABLE ? [...quick, ...more, ...(shared('avatars').skip ? [] : real)] : quick;

test('the GPU draws what the CPU draws', { skip }, (context) => {
  const pairs = shots.map((shot, index) => {
    const [cpu, gpu] = ['cpu', 'gpu'].map((which) => join(desk, `${index}-${which}.png`));
    tronie('draw', '--size=480', ...shot, '-o', cpu);
    assert.ok(tronie('draw', '--size=480', ...shot, '--gpu', '-o', gpu).gpu);
    return [cpu, gpu];
  });
  const errors = flip(pairs);
  errors.forEach(({ mean, covered }, index) =>
    context.diagnostic(`${shots[index].join(' ')}: ${mean.toFixed(4)}, and ${covered.toFixed(4)} where it is covered`),
  );
  assert.ok(errors.every(({ mean, covered }) => Math.max(mean, covered) <= MOST_FLIP));
});
