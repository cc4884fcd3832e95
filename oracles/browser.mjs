// Headless Chromium on pages that this process serves from folders. It can reach nothing else.
import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';
import { chromium } from 'playwright-core';

/** @type {Record<string, string>} */
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
};
/** An address on the example page's CDN, with its package, version and file. */
const ON_CDN = /^https:\/\/cdn\.jsdelivr\.net\/npm\/(.+?)@([\d.]+)\/(.+)$/;

/**
 * @param {Record<string, string>} folders Those to serve, by the first part of their paths. `oracles` is this one.
 * @param {string} [driver] Chromium's name for what draws WebGL.
 */
export async function openBrowser(folders, driver = 'swiftshader') {
  /** @type {Record<string, string>} */
  const roots = { oracles: import.meta.dirname, ...folders };
  const server = createServer((request, response) => {
    const [, root, ...rest] = normalize(decodeURIComponent(request.url ?? '/')).split('/');
    const file = root in roots ? join(roots[root], ...rest) : '';
    if (!existsSync(file) || !statSync(file).isFile()) return response.writeHead(404).end();
    return response
      .setHeader('content-type', TYPES[extname(file)] ?? 'application/octet-stream')
      .end(readFileSync(file));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
  const browser = await chromium.launch({
    executablePath: execSync('command -v chromium').toString().trim(),
    args: [
      `--use-angle=${driver}`,
      '--enable-unsafe-swiftshader',
      '--ignore-gpu-blocklist',
      '--enable-gpu',
      '--autoplay-policy=no-user-gesture-required',
    ],
  });
  const session = await browser.newBrowserCDPSession();

  return {
    /**
     * Opens a page. `faults` gathers its errors and warnings.
     * @param {string} path
     * @param {string} [html] The page, if it is not a file.
     */
    async open(path, html) {
      const page = await browser.newPage({ viewport: { width: 320, height: 240 } });
      /** @type {string[]} */
      const faults = [];
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => {
        // Reading pixels back is slow, and Chromium says so.
        const isFault = ['error', 'warning'].includes(message.type()) && !message.text().includes('GPU stall');
        if (isFault) faults.push(message.text());
      });
      await page.route((url) => url.origin !== origin, fromPackages);
      if (html) await page.route(origin + path, (route) => route.fulfill({ contentType: 'text/html', body: html }));
      await page.goto(origin + path);
      /**
       * Calls a function of a module of this folder in the page.
       * @param {string} module
       * @param {string} name
       * @param {unknown[]} args
       * @returns {Promise<any>}
       */
      const call = (module, name, ...args) =>
        page.evaluate(async (job) => (await import(`/oracles/${job.module}`))[job.name](...job.args), {
          module,
          name,
          args,
        });
      return { page, faults, call };
    },
    /** The processor time that all of Chromium has used. */
    async cpuMs() {
      const { processInfo } = await session.send('SystemInfo.getProcessInfo');
      return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1e3, 0);
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/**
 * Answers for the CDN from `node_modules`, if that has the very version.
 * @param {import('playwright-core').Route} route
 */
function fromPackages(route) {
  const [, name = '', version, file] = ON_CDN.exec(route.request().url()) ?? [];
  const folder = join(import.meta.dirname, 'node_modules', name);
  if (!name || JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).version !== version) return route.abort();
  return route.fulfill({
    path: join(folder, file),
    contentType: 'text/javascript',
    headers: { 'access-control-allow-origin': '*' },
  });
}

/**
 * A page with the example's import map, and nothing else.
 * @param {string} folder An export for the web.
 */
export function barePage(folder) {
  const [map] = /<script type="importmap">.*?<\/script>/s.exec(readFileSync(join(folder, 'index.html'), 'utf8')) ?? [];
  return `<!doctype html><link rel="icon" href="data:,">${map?.replace('"three":', '"tronie-three": "./tronie/tronie.js", "three":')}`;
}
