// The playing peer: three-vrm plays a clip with springs in headless Chromium, and writes numbered PNG files.
//
//   node three-vrm-play.mjs MODEL.vrm CLIP.vrma DIR WIDTH HEIGHT FRAMES FPS
//
// Prints one line of JSON: seconds to start, to load and to play, those of playing that went to posing and drawing,
// and the renderer's name.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inBrowser } from './browser.mjs';

const [model, clip, folder, ...numbers] = process.argv.slice(2);
const [width, height, frames, fps] = numbers.map(Number);
if (!(fps > 0)) {
  console.error('usage: node three-vrm-play.mjs MODEL.vrm CLIP.vrma DIR WIDTH HEIGHT FRAMES FPS');
  process.exit(2);
}
mkdirSync(folder, { recursive: true });
const files = { '/model': model, '/clip': clip };
await inBrowser({ gl: 'gl-egl', files, take: (name, bytes) => writeFileSync(join(folder, name), bytes) }, async (page, start_s) => {
  const job = { width, height, frames, fps };
  const timings = await page.evaluate(async (given) => (await import('./three-vrm-play-page.mjs')).playClip(given), job);
  console.log(JSON.stringify({ start_s, ...timings }));
});
