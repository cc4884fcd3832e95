// `tronie mcp`, called by the official client.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { startMcp } from './armory.mjs';
import { program, scratch, tronie } from './tronie.mjs';

const folder = scratch();
const client = await startMcp(program, folder);
after(() => client.close());

/** @param {string} name */
const read = (name) => readFileSync(join(folder, name));

/**
 * @param {string} name
 * @param {Record<string, unknown>} args
 * @returns {Promise<{ report: any, png: Buffer, isError: unknown }>}
 */
async function call(name, args) {
  const { content, structuredContent, isError } = /** @type {any} */ (await client.callTool({ name, arguments: args }));
  const [text, image] = content;
  assert.deepEqual(JSON.parse(text.text), structuredContent);
  return { report: structuredContent, png: Buffer.from(image?.data ?? '', 'base64'), isError };
}

/** The problems of a call that must be refused. @param {string} name @param {Record<string, unknown>} args */
async function refused(name, args) {
  const { report, isError } = await call(name, args);
  assert.ok(isError && report.ok === false, JSON.stringify(report));
  return report.problems;
}

/** @param {Buffer} png */
const sizeOf = (png) => [png.readUInt32BE(16), png.readUInt32BE(20)];

test('every tool and every argument is described', async () => {
  const { tools } = await client.listTools();
  assert.deepEqual(
    tools.map(({ name }) => name),
    ['inspect', 'draw', 'sheet', 'check', 'edit', 'rig', 'export', 'explain'],
  );
  for (const { name, description, inputSchema } of tools) {
    assert.ok(description, name);
    for (const [key, schema] of Object.entries(inputSchema.properties ?? {}))
      assert.ok('description' in schema, `${name} ${key}`);
  }
});

test('inspect gives what the command does, and the keys', async () => {
  const { keys, ...report } = (await call('inspect', { character: 'youth' })).report;
  assert.deepEqual(report, tronie('inspect', 'youth'));
  assert.deepEqual(keys, { version: 1, base: 'youth' });
  assert.ok((await call('inspect', {})).report.gear.includes('sword'));
});

test('draw sends the bytes that the command writes, and leaves no file', async () => {
  const args = { characters: ['youth'], expression: 'joy', frame: 'Face', yaw: 20, zoom: 0.8, size: [96, 80] };
  const { png } = await call('draw', args);
  assert.deepEqual(readdirSync(folder), []);
  tronie(
    'draw',
    'youth',
    ...'--expression joy --frame face --yaw 20 --zoom 0.8 --size 96x80 -o'.split(' '),
    join(folder, 'own.png'),
  );
  assert.ok(png.equals(read('own.png')));
});

test('a round of improving a face', async () => {
  writeFileSync(join(folder, 'hero.toml'), 'base = "youth" # mine\n\n[expressions]\nwink = "blink:0.3"\n');
  const failing = async () => {
    const { checks } = (await call('check', { characters: ['hero.toml'] })).report;
    return checks
      .filter((/** @type {any} */ check) => check.status === 'fail')
      .map((/** @type {any} */ check) => check.code);
  };
  assert.ok((await failing()).includes('wink-one-eye'));
  assert.match((await call('explain', { code: 'wink-one-eye' })).report.rule, /eye/);
  const { keys } = (await call('explain', { key: 'face' })).report;
  assert.equal(keys.find((/** @type {any} */ row) => row.key === 'face.jaw').takes, 'a number from -1 to 1');

  const sheet = { characters: ['hero.toml'], expressions: ['neutral', 'wink'], yaws: [0], tile: 64 };
  await call('sheet', { ...sheet, tiles: 'round1' });
  const { changes } = (await call('edit', { character: 'hero.toml', set: { 'expressions.wink': null } })).report;
  assert.deepEqual(changes, [{ key: 'expressions.wink', was: 'blink:0.3', now: null }]);
  assert.equal(read('hero.toml').toString(), 'base = "youth" # mine\n');

  const { report, png } = await call('sheet', { ...sheet, against: 'round1' });
  assert.deepEqual(
    report.tiles.map((/** @type {any} */ tile) => tile.changed > 0),
    [false, true],
  );
  assert.deepEqual(sizeOf(png), [report.width, report.height]);
  assert.deepEqual(await failing(), []);
});

test('a kept character follows a file that it extends', async () => {
  writeFileSync(join(folder, 'look.toml'), 'colors.hair = "red"\n');
  writeFileSync(join(folder, 'heir.toml'), 'extends = "look.toml"\nbase = "youth"\n');
  const args = { characters: ['heir.toml'], frame: 'face', size: [48, 48] };
  const red = (await call('draw', args)).png;
  assert.ok(red.equals((await call('draw', args)).png));
  writeFileSync(join(folder, 'look.toml'), 'colors.hair = "green"\n');
  assert.ok(!red.equals((await call('draw', args)).png));
});

test('edit gives a stock name a file, and writes nothing that would not build', async () => {
  const { output } = (await call('edit', { character: 'woman', set: { colors: { hair: 'teal' } } })).report;
  const text = 'version = 1\nbase = "woman"\n\n[colors]\nhair = "teal"\n';
  assert.deepEqual([output, read(output).toString()], ['woman.toml', text]);
  assert.match((await refused('edit', { character: output, set: { 'face.jaw': 7 } }))[0].required, /from -1 to 1/);
  assert.match((await refused('edit', { character: output, set: { 'face.cheek': 1 } }))[0].fix, /cheeks/);
  assert.equal((await refused('edit', { character: 'youth', set: {}, output }))[0].code, 'overwrites-input');
  assert.equal(read(output).toString(), text);
});

test('rig makes a puppet, and export writes it and a figure', async () => {
  const { report, png } = await call('rig', { layers: 'puppet', output: 'doll' });
  assert.ok(report.ok && report.bones.length > 5 && png.equals(read('doll/bones.png')));
  await call('export', { character: 'doll', output: 'spine', to: 'spine', spine_version: '4.2' });
  assert.match(JSON.parse(read('spine/skeleton.json').toString()).skeleton.spine, /^4\.2/);
  await call('export', { character: 'doll', output: 'site', to: 'web' });
  assert.match(read('site/index.html').toString(), /data-kind="puppet"/);
  const exported = (await call('export', { character: 'youth', output: 'youth.vrm' })).report;
  assert.equal(exported.bytes, read('youth.vrm').length);
  assert.equal((await refused('export', { character: 'youth.vrm', output: 'youth.vrm' }))[0].code, 'overwrites-input');
});

test('a wrong call says what to do, and the server goes on', async () => {
  assert.match((await refused('draw', { characters: ['womn'] }))[0].fix, /woman/);
  assert.match((await refused('draw', { characters: ['woman'], expresion: 'joy' }))[0].fix, /expression/);
  assert.match((await refused('draw', { characters: ['woman'], look: 'oil' }))[0].found, /painted, toon, clay/);
  assert.equal((await refused('draw', { characters: ['woman'], size: [4000, 4000] }))[0].code, 'too-large');
  await assert.rejects(client.callTool({ name: 'paint', arguments: {} }), /no tool/);
  assert.ok(!existsSync(join(folder, 'picture.png')) && (await call('explain', {})).report.codes.length > 50);
});
