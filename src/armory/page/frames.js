// Asks for frames one at a time, so that the next is always of the view as it is by then.
import { refresh, set } from './dom.js';
import { on, send, unpack } from './link.js';
import { Pace } from './pace.js';
import { about, camera, events, isAt, kind, onStage, show, view, world } from './state.js';

/** How long after the last movement the picture is drawn in full. */
const SETTLE_MS = 180;

/**
 * @typedef {object} Easel
 * @property {() => number[]} size Of one picture, in CSS pixels.
 * @property {() => HTMLCanvasElement[]} canvases One for each picture.
 */

/** @type {Easel} */
let easel;
/** A frame that is on its way. Only a draft has a pace. @type {{ began: number, pace?: Pace } | null} */
let flight = null;
/** @type {number[] | null} */
let pick = null;
/** @type {number | undefined} */
let gesture;
/** Of each member, as it was last drawn or asked for. @type {Record<string, number>} */
let versions = {};
/** What is being dragged, if anything is. */
let moving = '';
let [serial, asked, settleTimer] = [0, '', 0];
/** @type {Map<string, Pace>} */
const paces = new Map();

/** The expressions of a contact sheet: the view's, or else the stock ones and the file's own. @returns {string[]} */
export function tiles() {
  const own = Object.keys(world.detail?.keys?.expressions ?? {}).filter((name) => about()?.expressions.includes(name));
  const all = view.tiles.length > 0 ? view.tiles : [...(world.forms?.stock.expressions ?? []), ...own];
  return [...new Set(all)].slice(0, 42);
}

/** Notes that something is being dragged. @param {string} what Frames of one word take about as long as each other. */
export function stir(what = 'view') {
  moving = what;
  clearTimeout(settleTimer);
  settleTimer = window.setTimeout(() => {
    // The wait starts again when that frame comes, or a slow one would always be followed by a slower.
    if (flight?.pace && !world.isPlaying) return;
    moving = '';
    pump();
  }, SETTLE_MS);
}

/** Asks which surface is at a place, given as shares of the picture's sides. @param {number[]} place */
export function pickAt(place) {
  pick = place;
  pump();
}

/** Sends the changes that are waiting for a frame to end. */
export function flush() {
  const waiting = world.pending.filter(({ request }) => request === Infinity);
  if (waiting.length === 0) return;
  const changes = waiting.map(({ key, value }) => ({ key, value }));
  const request = send({ type: 'edit', who: view.who, changes, gesture });
  for (const change of waiting) change.request = request;
  asked = '';
}

/**
 * Changes the member's file. The changes of one drag are undone together.
 * @param {import('./state.js').Change[]} changes
 * @param {number} [drag]
 */
export function edit(changes, drag) {
  if (drag === undefined || drag !== gesture) flush();
  gesture = drag;
  if (drag !== undefined) stir(changes[0].key.slice(0, 2).join('.'));
  for (const change of changes) {
    world.pending = [...world.pending.filter((old) => !isAt(change.key)(old)), { ...change, request: Infinity }];
  }
  pump();
  refresh();
}

/** Waits until the server has every change. */
export async function flushed() {
  flush();
  while (world.pending.length > 0) await new Promise((done) => events.addEventListener('news', done, { once: true }));
}

/** A number for a drag that no other tab will have. */
export const newDrag = () => Math.floor(Math.random() * 2 ** 48);

/** That of frames like those that are wanted now, if anything moves. */
function paceNow() {
  if (!moving && !world.isPlaying) return undefined;
  const sort = JSON.stringify([world.isPlaying ? 'time' : moving, onStage(), view.mode, view.frame]);
  if (!paces.has(sort)) paces.set(sort, new Pace());
  return paces.get(sort);
}

/** @param {Pace} [pace] */
function wanted(pace) {
  const [width, height] = easel.size();
  const count = view.mode === 'sheet' ? tiles().length : 1;
  const sharpest = Math.min(
    devicePixelRatio,
    Math.sqrt((world.forms?.limits.pixels ?? 2e6) / (width * height * count)),
  );
  const scale = pace?.scale(width * height * count, sharpest) ?? sharpest;
  const size = [width, height].map((side) => Math.max(Math.floor(side * scale), 1));
  const { mode, who, frame, look, pass, pitch, pan, light, clip, time, overlays, mark } = view;
  const asIs = { mode, who, frame, look, pass, pitch, pan, light, overlays, size };
  const posed = [view.expression, view.face].filter(Boolean).join('; ');
  return {
    ...asIs,
    ...camera(),
    cast: onStage(),
    clip: clip || null,
    time: clip || mode === 'duel' || kind() === 'scene' ? time : 0,
    era: kind() === 'eye' ? view.era : null,
    gaze: view.follow ? world.gaze : null,
    expression: posed,
    tiles: mode === 'sheet' ? tiles().map((name) => (name === view.expression ? posed : name)) : [],
    say: world.sound && [world.sound.number, world.sound.audio.currentTime],
    mark: mark || null,
    vertex: world.spot?.vertex,
    pick: pick?.map((share, axis) => Math.floor(share * size[axis])),
  };
}

/** Asks for a frame, unless one is on its way or the last is still right. */
export function pump() {
  if (flight) return;
  flush();
  if (!kind() || (view.mode === 'sheet' && !world.forms)) return;
  const pace = paceNow();
  const next = wanted(pace);
  const isOld = world.cast.some(({ id, version }) => next.cast.includes(id) && version > versions[id]);
  const isBusy = moving !== '' || world.pending.length > 0;
  if (JSON.stringify(next) === asked && !isOld) return void set(document.body, { 'aria-busy': isBusy });
  if (!send({ type: 'draw', view: { ...next, serial: ++serial, hurry: moving !== '' } })) return;
  [asked, pick, flight] = [JSON.stringify(next), null, { began: performance.now(), pace }];
  versions = Object.fromEntries(world.cast.map(({ id, version }) => [id, version]));
  set(document.body, { 'aria-busy': true });
}

/** @type {WeakMap<HTMLCanvasElement, ImageData>} */
const images = new WeakMap();

/**
 * Paints one picture, whose rows are each a first column, a count and that many pixels. Gives the bytes after it.
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} size
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function paint(canvas, [width, height], bytes) {
  let image = images.get(canvas);
  if (image?.width === width && image.height === height) image.data.fill(0);
  else {
    images.set(canvas, (image = new ImageData(width, height)));
    Object.assign(canvas, { width, height });
  }
  let at = 0;
  for (let row = 0; row < height; row++) {
    const [start, count] = [bytes[at] | (bytes[at + 1] << 8), bytes[at + 2] | (bytes[at + 3] << 8)];
    image.data.set(bytes.subarray(at + 4, (at += 4 + count * 4)), (row * width + start) * 4);
  }
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return bytes.subarray(at);
}

/** @param {{ packet: ArrayBuffer }} message */
function receive({ packet }) {
  let [frame, bytes] = unpack(packet);
  const [canvases, began] = [easel.canvases(), flight?.began];
  const [[width, height] = [], count] = [frame.sizes[0], frame.sizes.length];
  if (count > 0) flight?.pace?.note(width * height * count, performance.now() - flight.began, frame);
  if (moving && !world.isPlaying) stir(moving);
  Object.assign(versions, frame.versions);
  [world.frame, flight] = [frame, null];
  if (typeof frame.picked === 'string') show({ mark: frame.picked });
  // The server draws the next while this one is painted.
  pump();
  if (frame.versions && frame.sizes.length === 0) {
    // Somebody else's picture must not pass for that of a member who has none.
    for (const canvas of canvases) canvas.getContext('2d')?.clearRect(0, 0, canvas.width, canvas.height);
  } else if (canvases.length === frame.sizes.length) {
    for (const [index, canvas] of canvases.entries()) bytes = paint(canvas, frame.sizes[index], bytes);
  }
  document.dispatchEvent(new CustomEvent('picture', { detail: { ...frame, asked: began } }));
}

/** Draws the view again, as when its canvases are new. */
export function repaint() {
  asked = '';
  pump();
}

/** @param {Easel} given */
export function startFrames(given) {
  easel = given;
  on('frame', receive);
  on('news', pump);
  on('view', pump);
  on('linked', () => {
    [flight, world.frame, moving] = [null, {}, ''];
    repaint();
  });
}
