// One page of headless Chromium that can import three-vrm, with a server of its own on this machine.
import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join, normalize } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { chromium } from 'playwright-core';

const IMPORTS = {
  three: '/node_modules/three/build/three.module.js',
  'three/addons/': '/node_modules/three/examples/jsm/',
  '@pixiv/three-vrm': '/node_modules/@pixiv/three-vrm/lib/three-vrm.module.js',
  '@pixiv/three-vrm-animation': '/node_modules/@pixiv/three-vrm-animation/lib/three-vrm-animation.module.js',
};
const PAGE = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;

/**
 * @typedef {object} Setting
 * @property {string} gl The software driver.
 * @property {Record<string, string>} files The files that the page may fetch, by their addresses.
 * @property {(name: string, bytes: Buffer) => void} take Is given what the page posts.
 */

/**
 * @param {Setting} setting
 * @param {(page: import('playwright-core').Page, start_s: number) => Promise<void>} work
 */
export async function inBrowser({ gl, files, take }, work) {
  const server = createServer(async (request, response) => {
    const path = normalize(request.url ?? '/');
    if (request.method === 'POST') {
      take(basename(path), await buffer(request));
      return response.end();
    }
    if (path === '/') return response.setHeader('content-type', 'text/html').end(PAGE);
    if (path in files) return response.end(readFileSync(files[path]));
    if (!/\.m?js$/.test(path)) return response.writeHead(404).end();
    return response.setHeader('content-type', 'text/javascript').end(readFileSync(join(import.meta.dirname, path)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());

  const began = performance.now();
  const browser = await chromium.launch({
    executablePath: execSync('command -v chromium').toString().trim(),
    args: [
      `--use-angle=${gl}`,
      '--enable-unsafe-swiftshader',
      '--ignore-gpu-blocklist',
      '--enable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${port}/`);
    await work(page, (performance.now() - began) / 1e3);
  } finally {
    await browser.close();
    server.close();
  }
}
