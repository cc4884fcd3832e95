// `export --to web`, in Chromium.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, test } from 'node:test';
import { barePage, openBrowser } from './browser.mjs';
import { validate } from './gltf.mjs';
import { compare } from './likeness.mjs';
import { printedShaders, scratch, tronie } from './tronie.mjs';

const MOST_FLIP = 0.02;
const SCENES = 'web-scenes.mjs';

const [desk, site] = [scratch(), scratch()];
// Dark hair has its own brows, and the look has other numbers than the stock ones.
const rogue = join(desk, 'rogue.toml');
writeFileSync(
  rogue,
  'kind = "figure"\nbase = "youth"\n[colors]\nhair = "#15131c"\nskin = "bronze"\n[look.light]\nyaw = 35\n[look.hair]\noutline_mm = 6\n',
);
const odd = join(desk, "<i>&'#旗.toml");
writeFileSync(odd, 'kind = "puppet"\nlayers = "puppet"\n');
// A thing with no skeleton, which is no VRM.
const kite = join(desk, 'kite.gltf');
const corners = Buffer.from(new Float32Array([-0.5, 0, 0, 0.5, 0.2, 0, 0, 1, 0.3]).buffer).toString('base64');
writeFileSync(
  kite,
  JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [
      { name: '__proto__', pbrMetallicRoughness: { baseColorFactor: [0.1, 0.3, 0.8, 1], metallicFactor: 0 } },
    ],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [-0.5, 0, 0], max: [0.5, 1, 0.3] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: `data:application/octet-stream;base64,${corners}`, byteLength: 36 }],
  }),
);
tronie('export', kite, '--to', 'web', '-o', site);
for (const character of ['woman', rogue]) tronie('export', character, '--to', 'web', '--clips', 'idle', '-o', site);
const puppet = encodeURIComponent(tronie('export', odd, '--to', 'web', '-o', site).beside[0].slice(site.length + 1));

execFileSync('espeak-ng', ['-w', join(site, 'line.wav'), 'ah']);
tronie('play', 'woman', '--say', join(site, 'line.wav'), '--size', '16', '-o', join(site, 'line.gif'));
/** @type {{ time_s: number, weights: Record<string, number> }[]} */
const frames = JSON.parse(readFileSync(join(site, 'line.speech.json'), 'utf8')).frames;
const opening = (/** @type {(typeof frames)[0]} */ frame) => Math.max(...Object.values(frame.weights));
const speech = {
  sound: 'line.wav',
  timings: 'line.speech.json',
  loudestS: frames.toSorted((a, b) => opening(b) - opening(a))[0].time_s,
};

const browser = await openBrowser({ site });
const { call, faults } = await browser.open('/site/bare.html', barePage(site));
after(() => browser.close());
afterEach(() =>
  assert.deepEqual(
    faults.splice(0).filter((fault) => !fault.includes('404')),
    [],
  ),
);

test('three.js draws what the CPU draws', async (context) => {
  const [woman, other] = [
    { character: 'woman', model: 'woman.vrm' },
    { character: rogue, model: 'rogue.vrm' },
  ];
  /** @type {import('./likeness.mjs').Shot[]} */
  const shots = [
    { ...woman, frame: 'face', width: 320, height: 320, yaw: 30, expression: 'joy' },
    { ...woman, frame: 'body', width: 200, height: 320, yaw: 140, light: [70, 10] },
    { ...other, frame: 'face', width: 320, height: 320, expression: 'angry' },
    { ...other, frame: 'bust', width: 320, height: 320, yaw: -40, fov: 35 },
    { character: kite, model: 'kite.glb', frame: 'body', width: 128, height: 128, pitch: 0 },
  ];
  const errors = compare(shots, await call('web-page.mjs', 'draw', shots), desk).map(({ mean }) => mean);
  context.diagnostic(`mean FLIP: ${errors.map((mean) => mean.toFixed(4)).join(', ')}`);
  assert.ok(Math.max(...errors) <= MOST_FLIP);
});

test('terrain hides a figure and is hidden by it', async () => {
  const { absent, behind, before, sunk } = await call(SCENES, 'terrain', 'woman.vrm');
  assert.ok(absent.above > 200 && absent.below > 200, JSON.stringify(absent));
  assert.ok(behind.above > absent.above * 0.9 && behind.below > absent.below * 0.9, JSON.stringify(behind));
  assert.deepEqual(before, { above: 0, below: 0 });
  assert.ok(sunk.above > absent.above * 0.8 && sunk.below === 0, JSON.stringify(sunk));
});

test('figures share their passes, and look the same anywhere and at any size', async () => {
  const { passes, joined, cornered, carried } = await call(SCENES, 'placing', 'woman.vrm', 'rogue.vrm');
  assert.deepEqual(passes, [5, 5, 1]);
  assert.ok(joined > 300 && cornered === 0 && carried < 90, JSON.stringify({ joined, cornered, carried }));
});

test("a figure casts the scene's shadows, and rays find it", async () => {
  const { darkened, isHit } = await call(SCENES, 'shadow', 'woman.vrm');
  assert.ok(darkened > 20 && isHit, JSON.stringify({ darkened, isHit }));
});

const shows = (/** @type {number[]} */ counts) => counts.map((count) => count > 8);
for (const [scene, model] of [
  ['figureActs', 'woman.vrm'],
  ['puppetActs', puppet],
]) {
  test(`${scene}: it feels, blinks, speaks and plays, and comes back to rest`, async (context) => {
    const seen = await call(SCENES, scene, model, speech);
    assert.deepEqual(
      [seen.feeling, seen.blinking].map(shows),
      [
        [false, true, false],
        [true, false],
      ],
      JSON.stringify(seen),
    );
    if (!seen.vowels) context.diagnostic('it has no mouth that moves');
    assert.deepEqual(shows([...seen.speaking, seen.playing]), [seen.vowels, false, true], JSON.stringify(seen));
    assert.deepEqual(seen.refusals.slice(0, 3), ['RangeError', 'RangeError', 'Error']);
    assert.notEqual(seen.refusals[3], '');
  });
}

test('each face of a puppet is the one in its GLB', async () => {
  /** @type {[string, number][]} */
  const counts = await call(SCENES, 'puppetBesidePlain', puppet);
  assert.ok(counts.length > 5);
  assert.deepEqual(
    counts.filter(([, count]) => count > 2),
    [],
  );
});

test('a file of the wrong kind is refused', async () => {
  const [asFigure, asPuppet] = await call(SCENES, 'mixedUp', 'rogue.vrm', puppet);
  assert.match(asFigure, /has no printed look/);
  assert.match(asPuppet, /is not a puppet/);
});

test('the example page shows its character, whose name stays text', async () => {
  const { page, faults: own } = await browser.open('/site/index.html');
  await page.waitForFunction(() => document.querySelector('output')?.value === '');
  assert.equal(await page.textContent('h1'), "<i>&'#旗");
  await page.selectOption('select >> nth=1', 'angry');
  await page.close();
  assert.deepEqual(own, []);
});

const { sources, skip } = printedShaders('.glsl');
test('every material of every look compiles', { skip }, async () => {
  assert.deepEqual(await call(SCENES, 'complaints', sources), []);
  assert.equal((await call(SCENES, 'complaints', [`${sources[0]} wrong`])).length, 1);
});

test("a figure passes Khronos's validator, and the module packs for npm", async () => {
  const messages = await validate(join(site, 'rogue.vrm'));
  assert.deepEqual(
    messages.filter((message) => message.severity === 0),
    [],
  );
  const packed = execFileSync('npm', ['pack', '--dry-run', '--json'], { cwd: join(site, 'tronie'), encoding: 'utf8' });
  const paths = JSON.parse(packed)[0].files.map((/** @type {{ path: string }} */ file) => file.path);
  for (const path of ['tronie.js', 'printed.js', 'types/tronie.d.ts']) assert.ok(paths.includes(path), path);
});
