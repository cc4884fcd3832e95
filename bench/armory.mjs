// Times the armory in headless Chromium, and the MCP server under the official client.
// Usage: npm ci --prefix oracles && node --experimental-websocket bench/armory.mjs PATH/TO/tronie [--reloads 1000]
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { calm, launch, startArmory, startMcp } from '../oracles/armory.mjs';
import { scratch } from '../oracles/tronie.mjs';
import { connect, record, replay } from './armory-reloads.mjs';

const { values, positionals } = parseArgs({
  options: { reloads: { type: 'string', default: '1000' } },
  allowPositionals: true,
});
const [program, reloads, folder] = [
  resolve(positionals[0] ?? 'target/release/tronie'),
  Number(values.reloads),
  scratch(),
];
const WINDOW = { viewport: { width: 1440, height: 900 } };

/** @param {string} name @param {string} figure */
const row = (name, figure) => console.log(`${name.padEnd(52)}${figure}`);

/** @param {string} name @param {number[]} all @param {string} [more] */
function times(name, all, more = '') {
  const sorted = all.toSorted((a, b) => a - b);
  const [median, most] = [0.5, 0.9].map((share) => sorted[Math.floor(sorted.length * share)].toFixed(0));
  row(name, `${median.padStart(5)} ms, nine in ten within ${most}${more}`);
}

/** @param {number} count @param {(round: number) => Promise<unknown>} work */
async function timed(count, work) {
  const all = [];
  for (let round = 0; round < count; round++) {
    const began = performance.now();
    await work(round);
    all.push(performance.now() - began);
  }
  return all;
}

/** @param {string} name @param {string} text */
const write = (name, text) => writeFileSync(join(folder, `${name}.toml`), `${text}\n`);
/** @param {string} look */
const writeLook = (look) => write('look', `extends = "knight"\n${look}`);

/** A file of each kind, which differs from one round to the next. @type {Record<string, (share: number) => string>} */
const CAST = {
  hero: (share) => `extends = "look.toml"\noutfit.team = "blue*${(1 - share / 2).toFixed(3)}"`,
  plain: (share) => `base = "youth"\nface.jaw = ${share}`,
  puppet: (share) => `kind = "puppet"\nlayers = "puppet"\nidle.sway = ${1 + share}`,
  eye: (share) => `kind = "eye"\niris.melanin = ${0.85 - share / 2}`,
};
writeLook('');
for (const [name, text] of Object.entries(CAST)) write(name, text(0));

const browser = await launch();
const page = await browser.newPage(WINDOW);
page.setDefaultTimeout(300_000);

const firsts = [];
for (let round = 0; round < 5; round++) {
  const began = performance.now();
  const stock = await startArmory(program, folder);
  await page.goto(stock.url, { waitUntil: 'commit' });
  await page.waitForFunction(() => (document.querySelector('canvas')?.width ?? 0) > 300);
  firsts.push(performance.now() - began);
  await stock.stop();
}
times('start of the command to the first picture', firsts);

const armory = await startArmory(program, folder, ...Object.keys(CAST).map((name) => `${name}.toml`));
/** @param {number[]} widths */
const usualWidth = (widths) => `, ${widths.toSorted((a, b) => a - b)[widths.length >> 1]} px wide`;

/**
 * Opens a view, and waits for its portraits and checks, as a person who looks before touching would.
 * @param {string} query
 */
async function open(query) {
  await page.goto(`${armory.url}?${query}&tab=checks`);
  await page.locator('.checks:not([data-stale]) .verdict').waitFor();
}

/**
 * Times each move of a slider, until the frame that has it is on the canvas. Half way the hand rests, for long enough
 * that the whole picture is drawn and chores begin.
 * @param {string} title
 * @param {string} query
 * @param {string} tab
 * @param {string} name
 */
async function slider(title, query, tab, name, moves = 40) {
  await page.goto(`${armory.url}?${query}&tab=${tab}`);
  await calm(page);
  const [all, drawn] = await page
    .getByRole('slider', { name, exact: true })
    .first()
    .evaluate(async (/** @type {HTMLInputElement} */ range, count) => {
      /** @type {number[][]} */
      const [taken, widths] = [[], []];
      for (let move = 0; move < count; move++) {
        if (move === count / 2) await new Promise((done) => setTimeout(done, 700));
        const began = await new Promise(requestAnimationFrame).then(() => performance.now());
        range.valueAsNumber =
          Number(range.min) + (Number(range.max) - Number(range.min)) * (0.55 + (0.4 * move) / count);
        range.dispatchEvent(new Event('input'));
        await new Promise((done) => {
          // A frame that was asked for before the move does not count.
          const arrive = (/** @type {any} */ { detail }) => {
            if (detail.asked < began) return;
            document.removeEventListener('picture', arrive);
            widths.push(detail.sizes[0][0]);
            done(0);
          };
          document.addEventListener('picture', arrive);
        });
        taken.push(performance.now() - began);
      }
      return [taken, widths];
    }, moves);
  times(title, all, usualWidth(drawn));
}

await open('who=hero');
await slider('knight: a face control', 'who=hero&frame=face', 'face', 'Brow up');
await slider('knight: a colour', 'who=hero&frame=bust', 'color', 'Skin lightness');
await slider('knight: the team colour', 'who=hero', 'color', 'Team hue');
await slider('knight: a hold', 'who=hero', 'gear', 'Turn x');
await slider('knight: a hold, in a clip', 'who=hero&clip=attack&time=0.5', 'gear', 'Turn x');
await slider('knight: a shape', 'who=hero', 'shape', 'Muscle', 8);
await slider('puppet: a face control', 'who=puppet&frame=face', 'face', 'Brow up');
await slider('puppet: a bone', 'who=puppet&mark=chest', 'rig', 'Joint x');
await slider('eye: a face control', 'who=eye', 'face', 'Brow up');
await slider('eye: a colour', 'who=eye', 'person', 'Tone (Monk)');

// What follows starts from the files.
const director = await connect(`${armory.url.replace('http', 'ws')}socket`);
for (const who of Object.keys(CAST)) director.socket.send(JSON.stringify({ type: 'revert', who }));

for (const [title, query] of [
  ['knight', 'who=hero'],
  ['eye', 'who=eye'],
]) {
  await open(query);
  const widths = await page.locator('#viewport').evaluate(async (stage) => {
    const all = /** @type {number[]} */ ([]);
    let turns = 0;
    document.addEventListener('picture', (/** @type {any} */ { detail }) => all.push(detail.sizes[0][0]));
    for (const began = performance.now(); performance.now() - began < 3000; await new Promise(requestAnimationFrame)) {
      stage.dispatchEvent(
        new KeyboardEvent('keydown', { key: Math.floor(turns++ / 7) % 2 ? 'ArrowLeft' : 'ArrowRight' }),
      );
    }
    return all;
  });
  row(`${title}: orbit`, `${(widths.length / 3).toFixed(0).padStart(5)} frames a second${usualWidth(widths)}`);
}

/** Saves the file that the knight extends, and waits for its picture. @param {number} round */
async function saveFile(round) {
  const waiting = await page.evaluateHandle(() => ({
    drawn: new Promise((done) => document.addEventListener('picture', done, { once: true })),
  }));
  writeLook(`body.fat = ${(round % 100) / 100}`);
  await waiting.evaluate(({ drawn }) => drawn.then(() => 0));
  await waiting.dispose();
}
await open('who=hero');
times('knight: a saved file', await timed(8, saveFile));

/** @param {string} when */
function memory(when) {
  const megabytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', `${armory.pid}`])) / 1024;
  const [files, threads] = ['fd', 'task'].map((list) => readdirSync(`/proc/${armory.pid}/${list}`).length);
  row(`memory ${when}`, `${megabytes.toFixed(0).padStart(5)} MB, ${files} open files, ${threads} threads`);
}

/**
 * Does something as many times as there are to be reloads, and gives the memory at each quarter.
 * @param {string} what
 * @param {number} each How many one round makes.
 * @param {(round: number) => Promise<unknown>} work
 */
async function followed(what, each, work) {
  const rounds = Math.ceil(reloads / 4 / each);
  for (let quarter = 1; quarter <= 4; quarter++) {
    await timed(rounds, (round) => work((quarter - 1) * rounds + round + 1));
    memory(`after ${quarter * rounds * each} ${what}`);
  }
}

memory('with one tab');
const others = await browser.newContext(WINDOW);
for (let tab = 1; tab < 10; tab++) {
  const other = await others.newPage();
  await other.goto(`${armory.url}?yaw=${tab * 10}`);
  await calm(other);
}
memory('with ten tabs');
const recording = await record(page);
// Most are of one view, as reloads are. One in a hundred is a real one.
await followed('reloads of the page', 1, (round) =>
  round % 100 === 0 ? page.reload().then(() => calm(page)) : replay(recording, Math.floor(round / 10)),
);
await others.close();
await page.goto('about:blank');

/** @type {Record<string, number>} */
const versions = {};
async function drawEach() {
  for (const who of Object.keys(CAST)) {
    Object.assign(versions, (await director.draw({ who, cast: [who], size: [240, 200], hurry: true })).versions);
  }
}
await drawEach();
await followed('reloads of a changed file', Object.keys(CAST).length, async (round) => {
  const told = director.next((news) =>
    news.cast?.every((/** @type {any} */ { id, version }) => version > versions[id]),
  );
  // A change to the file that he extends has the knight built whole.
  if (round % 25 === 0) writeLook(`body.fat = ${(round % 100) / 100}`);
  for (const [name, text] of Object.entries(CAST)) write(name, text((round % 100) / 100 + 0.001));
  await told;
  await drawEach();
});
director.socket.close();
await Promise.all([browser.close(), armory.stop()]);

const client = await startMcp(program, folder);
const characters = ['hero.toml'];
/** @type {[string, string, (round: number) => Record<string, unknown>][]} */
const CALLS = [
  ['inspect', 'kept', () => ({ character: 'hero.toml' })],
  ['draw', 'kept, 768 px', (round) => ({ characters, yaw: round * 10 })],
  ['sheet', 'kept, 28 tiles', () => ({ characters })],
  ['check', 'kept', () => ({ characters })],
  ['export', 'kept, VRM', () => ({ character: 'hero.toml', output: 'hero.vrm' })],
  ['edit', 'a shape', (round) => ({ character: 'hero.toml', set: { 'face.jaw': round / 10 } })],
  ['rig', 'the stock puppet', (round) => ({ layers: 'puppet', output: `doll${round}` })],
  ['explain', 'a table', () => ({ key: 'face' })],
];
for (const [name, what, args] of CALLS) {
  const call = async (/** @type {number} */ round) => {
    const { isError, structuredContent } = await client.callTool({ name, arguments: args(round) });
    if (isError) throw new Error(JSON.stringify(structuredContent));
  };
  times(`mcp ${name}: ${what}`, (await timed(4, call)).slice(1));
}
await client.close();
