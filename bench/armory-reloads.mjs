// What a tab does as it loads, recorded in Chromium and played again from Node, which is a hundred times as quick.
import { once } from 'node:events';
import { Agent, get } from 'node:http';
import { calm } from '../oracles/armory.mjs';

/** @typedef {{ urls: string[], socket: string, sent: string[] }} Recording */

/**
 * Reloads a page, and gives every address that it fetched and all that it sent on its socket.
 * @param {import('playwright-core').Page} page
 * @returns {Promise<Recording>}
 */
export async function record(page) {
  /** @type {Recording} */
  const recording = { urls: [], socket: '', sent: [] };
  page.on('request', (request) => recording.urls.push(request.url()));
  page.once('websocket', (socket) => {
    recording.socket = socket.url();
    socket.on('framesent', ({ payload }) => recording.sent.push(String(payload)));
  });
  await page.reload();
  await calm(page);
  await page.removeAllListeners('request');
  return structuredClone(recording);
}

/** A tab with no page. @param {string} url */
export async function connect(url) {
  const socket = new WebSocket(url);
  socket.binaryType = 'arraybuffer';
  await once(socket, 'open');
  /** Waits for a message that passes a test: news, or a frame's header. @param {(message: any) => unknown} test */
  const next = (test) =>
    new Promise((done) => {
      const hear = (/** @type {MessageEvent} */ { data }) => {
        const isText = typeof data === 'string';
        const message = JSON.parse(isText ? data : `${Buffer.from(data, 4, new DataView(data).getUint32(0, true))}`);
        if (!test(message)) return;
        socket.removeEventListener('message', hear);
        done(message);
      };
      socket.addEventListener('message', hear);
    });
  /** @param {any} view @returns {Promise<any>} */
  async function draw(view) {
    socket.send(JSON.stringify({ type: 'draw', view }));
    const frame = await next(({ sizes }) => sizes);
    if (frame.sizes.length === 0) throw new Error(JSON.stringify(frame));
    return frame;
  }
  return { socket, next, draw };
}

/** One reload, with connections of its own. @param {Recording} recording @param {number} yaw */
export async function replay({ urls, socket, sent }, yaw) {
  const agent = new Agent({ keepAlive: true, maxSockets: 6 });
  const fetched = async (/** @type {string} */ url) => {
    const [response] = await once(get(url, { agent }), 'response');
    if (response.statusCode !== 200) throw new Error(`${url}: ${response.statusCode}`);
    await once(response.resume(), 'end');
  };
  const [tab] = await Promise.all([connect(socket), ...urls.map(fetched)]);
  for (const request of sent.map((text) => JSON.parse(text))) {
    if (request.type === 'draw') await tab.draw({ ...request.view, yaw });
    else tab.socket.send(JSON.stringify(request));
  }
  tab.socket.close();
  agent.destroy();
}
