// Times the armory in headless Chromium, and the MCP server under the official client.
// Usage: npm ci --prefix oracles && node bench/armory.mjs PATH/TO/tronie [--reloads 1000]
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { calm, launch, startArmory, startMcp } from '../oracles/armory.mjs';
import { scratch } from '../oracles/tronie.mjs';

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

/** @param {string} look */
const writeLook = (look) => writeFileSync(join(folder, 'look.toml'), `extends = "knight"\n${look}\n`);
writeLook('');
writeFileSync(join(folder, 'hero.toml'), 'extends = "look.toml"\n');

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

const armory = await startArmory(program, folder, 'hero.toml', 'puppet', 'eye');
const canvasSize = () =>
  page.locator('canvas').evaluate((/** @type {HTMLCanvasElement} */ { width, height }) => `, at ${width}x${height}`);

/**
 * Opens a view, and waits for its portraits and checks, as a person who looks before touching would.
 * @param {string} query
 */
async function open(query) {
  await page.goto(`${armory.url}?${query}&tab=checks`);
  await page.locator('.checks:not([data-stale]) .verdict').waitFor();
}

/**
 * Times each move of a slider, until the frame that has it is on the canvas.
 * @param {string} title
 * @param {string} query
 * @param {string} tab
 * @param {string} name
 */
async function slider(title, query, tab, name, moves = 40) {
  await open(query);
  await page.getByRole('tab', { name: tab }).click();
  const all = await page
    .getByRole('slider', { name, exact: true })
    .first()
    .evaluate(async (/** @type {HTMLInputElement} */ range, count) => {
      const taken = [];
      for (let move = 0; move < count; move++) {
        const began = await new Promise(requestAnimationFrame).then(() => performance.now());
        range.valueAsNumber =
          Number(range.min) + (Number(range.max) - Number(range.min)) * (0.55 + (0.4 * move) / count);
        range.dispatchEvent(new Event('input'));
        await new Promise((done) => {
          // A frame that was asked for before the move does not count.
          document.addEventListener(
            'picture',
            (event) => /** @type {CustomEvent} */ (event).detail.asked >= began && done(0),
          );
        });
        taken.push(performance.now() - began);
      }
      return taken;
    }, moves);
  times(title, all, await canvasSize());
}

await slider('knight: a face control', 'who=hero&frame=face', 'Face', 'Brow up');
await slider('knight: a colour', 'who=hero&frame=bust', 'Colour', 'Skin lightness');
await slider('knight: a hold', 'who=hero', 'Gear', 'Turn x');
await slider('knight: a hold, in a clip', 'who=hero&clip=attack&time=0.5', 'Gear', 'Turn x');
await slider('knight: a shape', 'who=hero', 'Shape', 'Muscle', 8);
await slider('puppet: a face control', 'who=puppet&frame=face', 'Face', 'Brow up');
await slider('puppet: a bone', 'who=puppet&mark=chest', 'Rig', 'Joint x', 8);
await slider('eye: a face control', 'who=eye', 'Face', 'Brow up');
await slider('eye: a colour', 'who=eye', 'Person', 'Monk');

for (const [title, query] of [
  ['knight', 'who=hero'],
  ['eye', 'who=eye'],
]) {
  await open(query);
  const rate = await page.locator('#viewport').evaluate(async (stage) => {
    let [pictures, turns] = [0, 0];
    document.addEventListener('picture', () => pictures++);
    for (const began = performance.now(); performance.now() - began < 4000; await new Promise(requestAnimationFrame)) {
      stage.dispatchEvent(
        new KeyboardEvent('keydown', { key: Math.floor(turns++ / 7) % 2 ? 'ArrowLeft' : 'ArrowRight' }),
      );
    }
    return pictures / 4;
  });
  row(`${title}: orbit`, `${rate.toFixed(0).padStart(5)} frames a second${await canvasSize()}`);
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
const memory = (when) =>
  row(
    `memory ${when}`,
    `${(Number(execFileSync('ps', ['-o', 'rss=', '-p', `${armory.pid}`])) / 1024).toFixed(0).padStart(5)} MB`,
  );
memory('with one tab');
const tabs = [];
while (tabs.length < 9) {
  tabs.push(await browser.newPage(WINDOW));
  await tabs[tabs.length - 1].goto(`${armory.url}?yaw=${tabs.length * 10}`);
  await calm(tabs[tabs.length - 1]);
}
memory('with ten tabs');
const quarter = Math.ceil(reloads / 4);
for (let part = 1; part <= 4; part++) {
  await timed(quarter, () => page.reload().then(() => calm(page)));
  memory(`after ${part * quarter} reloads of the page`);
}
await Promise.all(tabs.map((tab) => tab.close()));
for (let part = 1; part <= 4; part++) {
  await timed(quarter, (round) => saveFile(part * quarter + round + 9));
  memory(`after ${part * quarter} saves of the file`);
}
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
