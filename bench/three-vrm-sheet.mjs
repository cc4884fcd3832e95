// The speed peer: three-vrm draws 14 expressions at 0 and 30 degrees in headless Chromium.
// One browser, one page and one load of the model, which is the fastest way to use it.
//
//   node three-vrm-sheet.mjs MODEL.vrm OUT.png [--tile 480] [--gl gl-egl|swiftshader] [--show a,b,c] [--tiles DIR]
//
// --gl chooses the software driver; the default, Mesa's llvmpipe, is the faster.
// --show draws the model's own expressions of those names instead of the 14 stock ones.
// --tiles also writes each tile as DIR/<expression>_<yaw>.png; leave it out when timing.
// Prints one line of JSON: seconds to start, load, draw and encode, and the renderer's name.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { inBrowser } from './browser.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    tile: { type: 'string', default: '480' },
    gl: { type: 'string', default: 'gl-egl' },
    show: { type: 'string' },
    tiles: { type: 'string' },
  },
});
if (positionals.length !== 2) {
  console.error('usage: node three-vrm-sheet.mjs MODEL.vrm OUT.png [--tile PX] [--gl DRIVER] [--show A,B] [--tiles DIR]');
  process.exit(2);
}
const [model, out] = positionals;

/** VRoid's shapes, used as they come. */
const STOCK = {
  neutral: {},
  joy: { ALL_Joy: 1 },
  smile: { ALL_Fun: 1 },
  angry: { ALL_Angry: 1 },
  sad: { ALL_Sorrow: 1 },
  surprised: { ALL_Surprised: 1 },
  shout: { BRW_Angry: 1, EYE_Angry: 1, MTH_A: 1 },
  wink: { EYE_Close_R: 1, MTH_Fun: 1 },
  smug: { EYE_Close: 0.3, MTH_Up: 0.7 },
  lip_A: { MTH_A: 1 },
  lip_I: { MTH_I: 1 },
  lip_U: { MTH_U: 1 },
  lip_E: { MTH_E: 1 },
  lip_O: { MTH_O: 1 },
};

/** @type {import('./three-vrm-page.mjs').Job} */
const job = {
  tile: Number(options.tile),
  recipes: options.show ? {} : STOCK,
  faces: options.show?.split(',') ?? Object.keys(STOCK),
  keepTiles: Boolean(options.tiles),
};
await inBrowser({ gl: options.gl, files: { '/model': model }, take: (_, bytes) => writeFileSync(out, bytes) }, async (page, start_s) => {
  const { tiles, ...timings } = await page.evaluate(
    async (given) => (await import('./three-vrm-page.mjs')).drawSheet(given),
    job,
  );
  if (options.tiles) {
    mkdirSync(options.tiles, { recursive: true });
    for (const { name, base64 } of tiles) writeFileSync(join(options.tiles, basename(name)), base64, 'base64');
  }
  console.log(JSON.stringify({ start_s, ...timings }));
});
