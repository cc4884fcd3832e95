// `export eye --to web`, in Chromium. With `EYE_TABLE=1` it also prints the table in docs/eye-gpu.md.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, test } from 'node:test';
import { openBrowser } from './browser.mjs';
import { flip } from './likeness.mjs';
import { scratch, tronie } from './tronie.mjs';

const MOST_FLIP = 0.02;
const PAGE = 'web-eye-page.mjs';

const [desk, site] = [scratch(), scratch()];
tronie('export', 'eye', '--to', 'web', '-o', site);
const map = JSON.stringify({ imports: { 'tronie-three/eye': './tronie/eye/index.js' } });
const bare = `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${map}</script>`;
const browser = await openBrowser({ site });
const { page, call, faults } = await browser.open('/site/bare.html', bare);
after(() => browser.close());
afterEach(() => assert.deepEqual(faults.splice(0), []));

test('a page draws the eye that the CPU draws', async (context) => {
  /** @type {string[]} */
  const eras = tronie('inspect', 'eye').eras;
  /** @type {{ era?: string, gaze?: number[] }[]} */
  const moments = [{}, { gaze: [12, 7] }, ...(process.env.EYE_TABLE ? eras : eras.slice(0, 1)).map((era) => ({ era }))];
  const pictures = await call(PAGE, 'draw', moments);
  const errors = moments.map((moment, index) => {
    const [cpu, web, gpu] = ['cpu', 'web', 'gpu'].map((which) => join(desk, `${index}-${which}.png`));
    const flags = ['--size=240x150', ...Object.entries(moment).map(([key, value]) => `--${key}=${value}`)];
    tronie('draw', 'eye', ...flags, '-o', cpu);
    writeFileSync(web, pictures[index], 'base64');
    if (process.env.EYE_TABLE) tronie('draw', 'eye', ...flags, '--gpu', '-o', gpu);
    const means = flip((process.env.EYE_TABLE ? [web, gpu] : [web]).map((other) => [cpu, other])).map(({ mean }) => mean);
    context.diagnostic(`${flags.join(' ')}: ${means.map((mean) => mean.toFixed(4)).join(', and by wgpu ')}`);
    return means[0];
  });
  assert.ok(Math.max(...errors.slice(0, 3)) <= MOST_FLIP);
});

test('it follows the pointer, blinks and changes era', async () => {
  const looking = async (/** @type {number} */ x) => {
    await page.mouse.move(x, 80);
    return (await call(PAGE, 'live', 4)).at(-1);
  };
  const [left, right] = [await looking(5), await looking(315)];
  assert.ok(right.column > left.column + 15, JSON.stringify({ left, right }));

  /** @type {{ pupil: number }[]} */
  const blink = await call(PAGE, 'live', 6, 'blink');
  const shown = blink.map(({ pupil }) => pupil / right.pupil);
  assert.ok(Math.min(...shown) < 0.3 && shown[5] > 0.7, String(shown));

  const { color } = (await call(PAGE, 'live', 4, 'era')).at(-1);
  assert.ok(Math.hypot(...[0, 1, 2].map((at) => color[at] - right.color[at])) > 15, `${color} after ${right.color}`);
});

test('a wrong file or era is refused', async () => {
  const [file, era] = await call(PAGE, 'refusals');
  assert.match(file, /is not a whole eye/);
  assert.match(era, /has no era 1066/);
});

test('the example page shows the eye and lists its eras', async () => {
  const { page: example, faults: own } = await browser.open('/site/index.html');
  await example.waitForFunction(() => document.querySelector('output')?.value === '', null, { timeout: 120_000 });
  assert.equal(await example.locator('option').count(), 12);
  await example.close();
  assert.deepEqual(own, []);
});
