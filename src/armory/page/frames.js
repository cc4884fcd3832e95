// Asks for frames one at a time, so that the next is always of the view as it is by then.
import { refresh } from './dom.js';
import { on, send, unpack } from './link.js';
import { about, camera, isAt, kind, onStage, show, view, world } from './state.js';

/** While something moves, frames are drawn at whichever of these scales keeps each within the time. */
const SCALES = [1, 0.85, 0.72, 0.6, 0.5, 0.42, 0.35];
const FRAME_MS = 28;
/** How long after the last movement the picture is drawn in full. */
const SETTLE_MS = 180;

/**
 * @typedef {object} Easel
 * @property {() => number[]} size Of one picture, in CSS pixels.
 * @property {() => HTMLCanvasElement[]} canvases One for each picture.
 */

/** @type {Easel} */
let easel;
/** @type {{ began: number, isDraft: boolean } | null} */
let flight = null;
/** @type {number[] | null} */
let pick = null;
/** @type {number | undefined} */
let gesture;
/** Of each member, as it was last drawn or asked for. @type {Record<string, number>} */
let versions = {};
let [serial, asked, level, strain, isMoving, settleTimer] = [0, '', 1, 0, false, 0];

/** The expressions of a contact sheet: the stock ones, and then the file's own. @returns {string[]} */
export function tiles() {
  const own = Object.keys(world.detail?.keys?.expressions ?? {}).filter((name) => about()?.expressions.includes(name));
  return [...new Set([...(world.forms?.stock.expressions ?? []), ...own])].slice(0, 42);
}

/** Notes that something is being dragged. */
export function stir() {
  isMoving = true;
  clearTimeout(settleTimer);
  settleTimer = window.setTimeout(() => {
    // The wait starts again when that frame comes, or a slow one would always be followed by a slower.
    if (flight?.isDraft && !world.isPlaying) return;
    isMoving = false;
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
  if (drag !== undefined) stir();
  for (const change of changes) {
    world.pending = [...world.pending.filter((old) => !isAt(change.key)(old)), { ...change, request: Infinity }];
  }
  pump();
  refresh();
}

/** A number for a drag that no other tab will have. */
export const newDrag = () => Math.floor(Math.random() * 2 ** 48);

/** @param {boolean} isDraft */
function wanted(isDraft) {
  const [width, height] = easel.size();
  const count = view.mode === 'sheet' ? tiles().length : 1;
  const sharpest = Math.min(
    devicePixelRatio,
    Math.sqrt((world.forms?.limits.pixels ?? 2e6) / (width * height * count)),
  );
  const scale = isDraft ? Math.min(SCALES[level], sharpest) : sharpest;
  const size = [width, height].map((side) => Math.max(Math.floor(side * scale), 1));
  const { mode, who, frame, look, pass, pitch, pan, light, clip, time, overlays, mark } = view;
  const asIs = { mode, who, frame, look, pass, pitch, pan, light, overlays, size };
  return {
    ...asIs,
    ...camera(),
    cast: onStage(),
    clip: clip || null,
    time: clip || mode === 'duel' || kind() === 'scene' ? time : 0,
    era: kind() === 'eye' ? view.era : null,
    gaze: view.follow ? world.gaze : null,
    expression: [view.expression, view.face].filter(Boolean).join('; '),
    tiles: mode === 'sheet' ? tiles() : [],
    say: world.sound && [world.sound.number, world.sound.audio.currentTime],
    mark: mark || null,
    pick: pick?.map((share, axis) => Math.floor(share * size[axis])),
  };
}

/** Asks for a frame, unless one is on its way or the last is still right. */
export function pump() {
  if (flight) return;
  flush();
  if (!kind() || (view.mode === 'sheet' && !world.forms)) return;
  const isDraft = isMoving || world.isPlaying;
  const next = wanted(isDraft);
  const isOld = world.cast.some(({ id, version }) => next.cast.includes(id) && version > versions[id]);
  if (JSON.stringify(next) === asked && !isOld) return void (document.body.ariaBusy = String(isMoving));
  if (!send({ type: 'draw', view: { ...next, serial: ++serial, hurry: isMoving } })) return;
  [asked, pick, flight] = [JSON.stringify(next), null, { began: performance.now(), isDraft }];
  versions = Object.fromEntries(world.cast.map(({ id, version }) => [id, version]));
  document.body.ariaBusy = 'true';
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

/**
 * One slow frame is chance, so it takes two to make them smaller, and several quick ones to make them larger.
 * @param {number} ms
 */
function adapt(ms) {
  const roomier = (SCALES[Math.max(level - 1, 0)] / SCALES[level]) ** 2;
  if (ms > FRAME_MS) strain = Math.max(strain, 0) + ms / FRAME_MS;
  else strain = ms * roomier < FRAME_MS ? Math.min(strain, 0) - 0.25 : 0;
  if (Math.abs(strain) < 2) return;
  [level, strain] = [Math.min(Math.max(level + Math.sign(strain), 0), SCALES.length - 1), 0];
}

/** @param {{ packet: ArrayBuffer }} message */
function receive({ packet }) {
  let [frame, bytes] = unpack(packet);
  const [canvases, began] = [easel.canvases(), flight?.began];
  if (flight?.isDraft && frame.sizes.length > 0) adapt(performance.now() - flight.began - frame.buildMs);
  if (isMoving && !world.isPlaying) stir();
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
    [flight, world.frame, isMoving] = [null, {}, false];
    repaint();
  });
}
