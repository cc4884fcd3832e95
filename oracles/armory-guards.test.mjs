// What the armory refuses, tried on one that this test starts.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launch, startArmory } from './armory.mjs';
import { program, scratch, tronie } from './tronie.mjs';

const [folder, temporary] = [scratch(), scratch()];
const TEXT = 'base = "youth"\n';
writeFileSync(join(folder, 'hero.toml'), TEXT);
writeFileSync(join(folder, 'other.toml'), 'base = "woman"\n');
writeFileSync(join(folder, 'other.clip'), 'not a clip');
process.env.TMPDIR = temporary;
const armory = await startArmory(program, folder, 'hero.toml');
process.env.TMPDIR = folder;
const browser = await launch();
const page = await browser.newPage();
await page.goto(`${armory.url}forms`);
after(() => Promise.all([browser.close(), armory.stop()]));

const { host } = new URL(armory.url);
const UPGRADE = {
  connection: 'upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': btoa('sixteen letters.'),
};

/**
 * @param {string} path
 * @param {Record<string, string>} headers
 * @returns {Promise<import('node:http').IncomingMessage>}
 */
async function ask(path, headers, method = 'GET') {
  const sent = request(armory.url, { path, method, headers }).end();
  const [response] = await Promise.race([once(sent, 'response'), once(sent, 'upgrade')]);
  response.socket.destroy();
  return response;
}

/**
 * Sends requests on one socket, and gives every refusal and the header of every frame, up to that of the last request.
 * @param {object[]} requests
 * @returns {Promise<any[]>}
 */
const talk = (...requests) =>
  page.evaluate((all) => {
    const [socket, heard] = [new WebSocket(`ws://${location.host}/socket`), /** @type {any[]} */ ([])];
    socket.binaryType = 'arraybuffer';
    socket.addEventListener('open', () => all.forEach((each) => socket.send(JSON.stringify(each))));
    socket.addEventListener('message', ({ data }) => {
      const json =
        typeof data === 'string'
          ? data
          : new TextDecoder().decode(new Uint8Array(data, 4, new DataView(data).getUint32(0, true)));
      const message = JSON.parse(json);
      if (message.type !== 'news') heard.push(message);
      if (message.serial === 999) socket.close();
    });
    return new Promise((resolve) => socket.addEventListener('close', () => resolve(heard)));
  }, requests);

const draw = (view = {}) => ({
  type: 'draw',
  view: { serial: 999, who: 'hero', cast: ['hero'], size: [32, 32], ...view },
});
/** @param {string} name @param {BodyInit} body */
const upload = async (name, body) =>
  (await fetch(`${armory.url}upload?${new URLSearchParams({ name })}`, { method: 'POST', body })).json();

test('a foreign Host or Origin is refused', async () => {
  assert.match(armory.url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  for (const own of [host, host.replace('127.0.0.1', 'localhost')]) {
    assert.equal((await ask('/socket', { ...UPGRADE, host: own, origin: `http://${own}` })).statusCode, 101);
  }
  for (const foreign of ['example.test', '127.0.0.1.example.test', `example.test@${host}`]) {
    assert.equal((await ask('/', { host: foreign })).statusCode, 403, foreign);
  }
  for (const origin of ['http://example.test', 'null', 'http://127.0.0.1:1']) {
    assert.equal((await ask('/socket', { ...UPGRADE, origin })).statusCode, 403, origin);
    assert.equal((await ask('/upload?name=a.vrm', { origin }, 'POST')).statusCode, 403, origin);
  }
});

test('only the page is served, under a policy', async () => {
  assert.match(
    String((await ask('/', {})).headers['content-security-policy']),
    /default-src 'none'.*frame-ancestors 'none'/,
  );
  for (const path of ['/hero.toml', '/../hero.toml']) assert.equal((await ask(path, {})).statusCode, 404);
  assert.equal((await ask('/portrait?who=other.toml', {})).statusCode, 422);
});

test('no edit or view can name a file', async () => {
  const changes = [
    [['extends'], 'other.toml'],
    [['Base'], 'other.vrm'],
    [['kind'], 'scene'],
    [['gear', 'right'], 'other.toml'],
    [['gear'], { left: './other.toml' }],
    [['outfit', 'wear'], ['other.toml']],
    [['outfit', 'emblem'], 'other.svg'],
    [['clips', 'other.clip', 'speed'], 1],
  ];
  const edits = changes.map(([key, value]) => ({ type: 'edit', who: 'hero', changes: [{ key, value }] }));
  const heard = await talk(...edits, { type: 'save', who: 'hero' }, draw({ clip: 'other.clip' }));
  assert.deepEqual(
    heard.slice(0, -2).map(({ problems }) => problems[0].code),
    changes.map(() => 'edit-refused'),
  );
  assert.deepEqual([heard.at(-1).problems, heard.at(-1).duration], [undefined, 0]);
  assert.equal(readFileSync(join(folder, 'hero.toml'), 'utf8'), TEXT);
  assert.equal((await talk(draw({ cast: ['other.toml'] })))[0].problems[0].code, 'character-unknown');
});

test('a file that would not build is not saved', async () => {
  const edit = { type: 'edit', who: 'hero', changes: [{ key: ['face', 'jaw'], value: 9 }] };
  const [refusal] = await talk(edit, { type: 'save', who: 'hero' }, { type: 'revert', who: 'hero' }, draw());
  assert.equal(refusal.problems[0].code, 'character-value');
  assert.equal(readFileSync(join(folder, 'hero.toml'), 'utf8'), TEXT);
});

test('no change is lost: to a name that is taken, an emptied file, a folder made anew or a stop', async (context) => {
  const home = scratch();
  const write = (/** @type {string} */ name, /** @type {string} */ text) => writeFileSync(join(home, name), text);
  const HERO = 'base = "youth"\ncolors.hair = "red"\n';
  mkdirSync(join(home, 'cast'));
  write('cast/hero.toml', HERO);
  const own = await startArmory(program, home, 'cast/hero.toml', 'eye');
  context.after(own.stop);
  const tab = await browser.newPage();
  await tab.goto(`${own.url}?who=eye&tab=person`);
  await tab.getByRole('slider', { name: 'Age', exact: true }).fill('60');
  write('eye.toml', '# Somebody else’s.\n');
  await tab.getByRole('button', { name: 'Save', exact: true }).click();
  await tab.getByText('Saved eye-2.toml').waitFor();
  assert.match(readFileSync(join(home, 'eye-2.toml'), 'utf8'), /age = 60/);
  assert.equal(readFileSync(join(home, 'eye.toml'), 'utf8'), '# Somebody else’s.\n');

  await tab.goto(`${own.url}?who=hero&tab=color`);
  await tab.getByRole('radiogroup', { name: 'Hair' }).getByRole('radio', { name: 'Pink' }).click();
  await tab.getByText('1 unsaved change').waitFor();
  write('cast/hero.toml', '');
  await tab.waitForTimeout(300);
  rmSync(join(home, 'cast'), { recursive: true });
  mkdirSync(join(home, 'cast'));
  for (const skin of ['ebony', 'goblin']) {
    write('cast/hero.toml', `${HERO}colors.skin = "${skin}"\n`);
    await tab.getByRole('radio', { name: skin, checked: true }).waitFor();
  }
  await tab.close();
  await own.stop();
  assert.equal(own.said(), 'Not saved to cast/hero.toml:\n  colors.hair = "pink"\n');
});

test('frames have a limit, and stale ones are dropped', async () => {
  assert.equal((await talk(draw({ size: [4000, 4000] })))[0].problems[0].code, 'too-large');
  const turning = Array.from({ length: 300 }, (_, yaw) => draw({ serial: yaw, yaw, size: [900, 900] }));
  assert.ok((await talk(...turning, draw())).length < 100);
});

test('uploads have limits, read no other file, and are removed at the end', async () => {
  assert.equal((await ask('/upload?name=a.vrm', { 'content-length': String(257 << 20) }, 'POST')).statusCode, 413);
  assert.equal((await upload('a.toml', TEXT)).problems[0].code, 'usage');
  const gltf = {
    asset: { version: '2.0' },
    buffers: [{ uri: join(folder, 'other.clip'), byteLength: 36 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    nodes: [{ mesh: 0 }],
    scenes: [{ nodes: [0] }],
  };
  assert.equal((await upload('a.glb', JSON.stringify(gltf))).problems[0].code, 'uri-outside');
  assert.deepEqual(readdirSync(temporary), []);

  tronie('export', 'youth', '-o', join(folder, 'youth.vrm'));
  assert.equal((await upload('../guest.vrm', readFileSync(join(folder, 'youth.vrm')))).who, '.._guest');
  assert.deepEqual(
    readdirSync(temporary).map((name) => readdirSync(join(temporary, name))),
    [['.._guest.vrm']],
  );
  assert.equal(await armory.stop(), 0);
  assert.deepEqual(readdirSync(temporary), []);
});
