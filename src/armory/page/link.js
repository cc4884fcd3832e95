// The connection to the server.
import { refresh } from './dom.js';
import { events, view, world } from './state.js';

/** @type {WebSocket} */
let socket;
let sent = 0;
/** The long parts of a member's detail, which the server sends only when they change. */
const long = {};

/** Sends a request, and gives its number. @param {Record<string, unknown>} request */
export function send(request) {
  if (socket.readyState !== WebSocket.OPEN) return 0;
  socket.send(JSON.stringify(request));
  return ++sent;
}

/**
 * A packet's JSON, and the bytes that follow it.
 * @param {ArrayBuffer} packet
 * @returns {[any, Uint8Array<ArrayBuffer>]}
 */
export function unpack(packet) {
  const length = new DataView(packet).getUint32(0, true);
  return [JSON.parse(new TextDecoder().decode(new Uint8Array(packet, 4, length))), new Uint8Array(packet, 4 + length)];
}

/** @param {MessageEvent} event */
function hear({ data }) {
  const message = typeof data === 'string' ? JSON.parse(data) : { type: 'frame', packet: data };
  if (message.type === 'news') {
    Object.assign(long, message.long);
    Object.assign(world, { cast: message.cast, detail: message.detail && { ...message.detail, ...long } });
    world.pending = world.pending.filter(({ request }) => request > message.heard);
  }
  events.dispatchEvent(new CustomEvent(message.type, { detail: message }));
  refresh(message.type === 'frame');
}

/** Connects, and does so again whenever the server goes away. */
export function connect() {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.binaryType = 'arraybuffer';
  socket.addEventListener('message', hear);
  socket.addEventListener('open', () => {
    sent = 0;
    Object.assign(world, { isLinked: true, pending: [] });
    send({ type: 'watch', who: view.who });
    events.dispatchEvent(new Event('linked'));
  });
  socket.addEventListener('close', () => {
    world.isLinked = false;
    refresh();
    setTimeout(connect, 1000);
  });
}

const stir = () => send({ type: 'stir' });

/** Keeps the server's chores waiting for as long as a pointer is down, since a drag has its pauses. */
export function listenForHolds() {
  let timer = 0;
  const release = () => clearInterval(timer);
  const hold = () => {
    release();
    stir();
    timer = window.setInterval(stir, 250);
  };
  addEventListener('pointerdown', hold, true);
  for (const type of ['pointerup', 'pointercancel']) addEventListener(type, release, true);
  // A menu of the system's keeps the release to itself.
  addEventListener('pointermove', (event) => event.buttons === 0 && release(), true);
  addEventListener('change', release, true);
}

/** Listens for one type of message. @param {string} type @param {(message: any) => void} listener */
export function on(type, listener) {
  events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}
