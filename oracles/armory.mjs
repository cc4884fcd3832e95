// Starts an armory on a free port of this machine, and opens it in headless Chromium.
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { chromium } from 'playwright-core';

/** @typedef {import('playwright-core').Page} Page */

/**
 * @param {string} program
 * @param {string} cwd
 * @param {string[]} args
 */
export async function startArmory(program, cwd, ...args) {
  const server = spawn(program, ['armory', ...args, '--port', '0', '--json'], {
    cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let said = '';
  server.stderr.on('data', (text) => (said += text)).pipe(process.stderr);
  const [line] = await once(createInterface(server.stdout), 'line');
  /** @type {{ url: string, characters: string[] }} */
  const { url, characters } = JSON.parse(line);
  if (!url) throw new Error(line);
  const ended = once(server, 'close');
  const stop = async () => {
    server.kill();
    return (await ended)[0];
  };
  return { url, characters, pid: server.pid, stop, said: () => said };
}

/** The official client, talking to `tronie mcp`. @param {string} program @param {string} cwd */
export async function startMcp(program, cwd) {
  const client = new Client({ name: 'tronie-tests', version: '1' });
  await client.connect(new StdioClientTransport({ command: program, args: ['mcp'], cwd }));
  return client;
}

export const launch = () =>
  chromium.launch({
    executablePath: execSync('command -v chromium').toString().trim(),
    args: ['--disable-gpu', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
  });

/** Waits until the stage has the whole picture of the view as it is. @param {Page} page */
export async function calm(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.waitForFunction(() => document.body.ariaBusy === 'false');
}
