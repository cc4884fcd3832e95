// Times a painted frame beside plain MToon, in one Chromium:
//   node oracles/web-bench.mjs CHARACTER [--figures 1] [--size 480] [--frame body] [--rounds 3] [--driver swiftshader]
// A character that is a VRM is also timed as its author wrote it. The drawers take turns, and each gets its best round.
import { basename, dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { barePage, openBrowser } from './browser.mjs';
import { scratch, tronie } from './tronie.mjs';

/** Frames in a round. */
const FRAMES = 3;

const text = (/** @type {string} */ value) => ({ type: /** @type {const} */ ('string'), default: value });
const {
  values,
  positionals: [character],
} = parseArgs({
  allowPositionals: true,
  options: {
    figures: text('1'),
    size: text('480'),
    frame: text('body'),
    rounds: text('3'),
    driver: text('swiftshader'),
  },
});
const site = scratch();
const model = encodeURIComponent(
  basename(tronie('export', character, '--to', 'web', '--clips', 'idle', '-o', site).beside[0]),
);
const original = /\.vrm$/i.test(character) ? `/source/${encodeURIComponent(basename(character))}` : undefined;
const browser = await openBrowser({ site, source: dirname(resolve(character)) }, values.driver);
try {
  const { page } = await browser.open('/site/bare.html', barePage(site));
  const job = { model, original, frame: values.frame, figures: Number(values.figures), size: Number(values.size) };
  const path = '/oracles/web-page.mjs';
  const set = await page.evaluateHandle(async (given) => (await import(given.path)).drawers(given.job), { path, job });
  const [driver, ...names] = await set.evaluate((all) => [all.driver, ...Object.keys(all.frames)]);
  const best = Object.fromEntries(names.map((name) => [name, { wall_ms: Infinity, cpu_ms: Infinity }]));
  // The first round compiles the shaders, and is never the best.
  for (let round = 0; round <= Number(values.rounds); round++) {
    for (const name of names) {
      const [cpu, wall] = [await browser.cpuMs(), performance.now()];
      await set.evaluate((all, which) => Array.from({ length: which.count }, all.frames[which.name]), {
        name,
        count: FRAMES,
      });
      best[name].wall_ms = Math.min(best[name].wall_ms, Math.round((performance.now() - wall) / FRAMES));
      best[name].cpu_ms = Math.min(best[name].cpu_ms, Math.round(((await browser.cpuMs()) - cpu) / FRAMES));
    }
  }
  console.log(driver);
  console.table(best);
} finally {
  await browser.close();
}
