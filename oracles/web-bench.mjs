// Times a painted frame beside plain MToon, in one Chromium:
//   node oracles/web-bench.mjs CHARACTER [--figures 1] [--size 480] [--frame body] [--rounds 7] [--driver swiftshader]
// A character that is a VRM is also timed as its author wrote it. The drawers take turns, and each gets its best round.
import { basename, dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { barePage, openBrowser } from './browser.mjs';
import { scratch, tronie } from './tronie.mjs';

const text = (/** @type {string} */ value) => ({ type: /** @type {const} */ ('string'), default: value });
const { values, positionals: [character] } = parseArgs({
  allowPositionals: true,
  options: { figures: text('1'), size: text('480'), frame: text('body'), rounds: text('7'), driver: text('swiftshader') },
});
const site = scratch();
const model = encodeURIComponent(basename(tronie('export', character, '--to', 'web', '--clips', 'idle', '-o', site).beside[0]));
const original = /\.vrm$/i.test(character) ? `/source/${encodeURIComponent(basename(character))}` : undefined;
const browser = await openBrowser({ site, source: dirname(resolve(character)) }, values.driver);
try {
  const { page } = await browser.open('/site/bare.html', barePage(site));
  const job = { model, original, frame: values.frame, figures: Number(values.figures), size: Number(values.size), rounds: Number(values.rounds) };
  const path = '/oracles/web-page.mjs';
  console.log(await page.evaluate(async (given) => (await import(given.path)).race(given.job), { path, job }));
} finally {
  await browser.close();
}
