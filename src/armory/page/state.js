// The view, which the address holds, and what the server has told.
import { refresh } from './dom.js';

/** @typedef {{ key: string[], value: any }} Change */
/** @typedef {{ code: string, object: string, found: string, required: string, fix: string }} Problem */
/**
 * @typedef {object} Member
 * @property {string} id
 * @property {'figure' | 'puppet' | 'eye' | 'scene'} kind
 * @property {number} version Goes up whenever its picture may have changed.
 * @property {number | null} portrait
 * @property {boolean} unsaved
 * @property {boolean} broken
 * @property {number} failing
 */

/** Null is whatever suits the character. */
const USUAL = {
  who: '',
  mode: 'solo',
  /** The others in a lineup or a duel, or the one that is compared with. */
  with: /** @type {string[]} */ ([]),
  frame: 'body',
  look: 'painted',
  pass: 'color',
  yaw: /** @type {number | null} */ (null),
  pitch: /** @type {number | null} */ (null),
  zoom: /** @type {number | null} */ (null),
  pan: [0, 0],
  light: /** @type {number[] | null} */ (null),
  follow: false,
  clip: '',
  time: 0,
  expression: 'neutral',
  /** Face controls that are added to the expression, as a recipe. */
  face: '',
  /** Those of a sheet, if not the usual ones. */
  tiles: /** @type {string[]} */ ([]),
  era: /** @type {number | null} */ (null),
  overlays: /** @type {string[]} */ ([]),
  wipe: 0.5,
  tab: '',
  /** The name of what is pointed out in the picture. */
  mark: '',
};
/** @typedef {typeof USUAL} View */

/** The words that a key of the view may have. @type {Record<string, string[]>} */
export const WORDS = {
  mode: ['solo', 'lineup', 'duel', 'sheet', 'compare'],
  frame: ['face', 'bust', 'body'],
  look: ['painted', 'toon', 'clay'],
  pass: ['color', 'class', 'normal'],
  overlays: ['bones', 'meshes', 'weights', 'error'],
};

/** An address repeats such a key for each of its words. @param {string} key */
const isList = (key) => key === 'with' || key === 'overlays' || key === 'tiles';

/**
 * One key of an address, or undefined if it makes no sense.
 * @param {string} key
 * @param {string[]} typed
 */
function fromAddress(key, typed) {
  const [usual, numbers] = [USUAL[/** @type {keyof View} */ (key)], typed[0].split(',').map(Number)];
  const known = typed.filter((word) => WORDS[key]?.includes(word) ?? true);
  if (isList(key)) return known;
  if (typeof usual === 'string') return known[0];
  if (typeof usual === 'boolean') return typed[0] === 'true';
  const count = key === 'pan' || key === 'light' ? 2 : 1;
  if (numbers.length !== count || !numbers.every(Number.isFinite)) return undefined;
  return count === 1 ? numbers[0] : numbers;
}

const address = new URLSearchParams(location.search);
const given = Object.keys(USUAL).flatMap((key) => {
  const value = address.has(key) ? fromAddress(key, address.getAll(key)) : undefined;
  return value === undefined ? [] : [[key, value]];
});

/** @type {View} */
export const view = { ...USUAL, ...Object.fromEntries(given) };

export const world = {
  /** @type {Member[]} */
  cast: [],
  /** The file, keys, problems and checks of one member. @type {any} */
  detail: null,
  /** The schema, and the stock colours and things. @type {any} */
  forms: null,
  /** What came with the last frame. @type {any} */
  frame: {},
  /** Changes that the server has not told of yet, each with the number of its request. */
  pending: /** @type {(Change & { request: number })[]} */ ([]),
  /** A dropped sound. @type {{ number: number, name: string, audio: HTMLAudioElement, duration: number } | null} */
  sound: null,
  /** @type {number[] | null} */
  gaze: null,
  /** What a check is about: a figure's vertex, or a point of a painting. @type {{ vertex?: number, point?: number[] } | null} */
  spot: null,
  isPlaying: false,
  isLinked: true,
};

/** Has the events `view`, when that changes, and `news`. */
export const events = new EventTarget();

function writeAddress() {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(view)) {
    if (String(value) === String(USUAL[/** @type {keyof View} */ (key)])) continue;
    for (const each of isList(key) ? view[key] : [value]) query.append(key, String(each));
  }
  history.replaceState(null, '', `?${query.toString().replaceAll('%2C', ',')}`);
}

/** No panel shows these. */
const OF_THE_STAGE = new Set(['yaw', 'pitch', 'zoom', 'pan', 'light', 'time', 'wipe']);
let addressTimer = 0;

/** @param {Partial<View>} changes */
export function show(changes) {
  Object.assign(view, changes);
  events.dispatchEvent(new Event('view'));
  refresh(Object.keys(changes).every((key) => OF_THE_STAGE.has(key)));
  if (world.isPlaying && Object.keys(changes).join() === 'time') return;
  // A change of address costs the browser as much as a frame, so it waits until things are still.
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(writeAddress, 250);
}

export const member = () => world.cast.find(({ id }) => id === view.who);
export const kind = () => member()?.kind;
export const detail = () => (world.detail?.id === view.who ? world.detail : null);
export const about = () => detail()?.about;

/** The camera, with what the view leaves open filled in. */
export function camera() {
  const isRound = kind() === 'figure' && view.mode !== 'duel' && view.mode !== 'sheet';
  const isRoomy = view.frame === 'body' && kind() !== 'eye' && view.mode !== 'sheet';
  return {
    yaw: view.yaw ?? (isRound ? -18 : 0),
    zoom: view.zoom ?? (view.mode === 'duel' ? 1.12 : isRoomy ? 0.92 : 1),
  };
}

/** Only those who can stand on the ground can. @param {string} id */
export const canDuel = (id) => ['figure', 'puppet'].includes(world.cast.find((each) => each.id === id)?.kind ?? '');

export const HOME = { yaw: null, pitch: null, zoom: null, pan: USUAL.pan };

/** The ids of those who are on the stage, from left to right. */
export function onStage() {
  const others = view.with.filter((id) => id !== view.who && world.cast.some((each) => each.id === id));
  if (view.mode === 'solo' || view.mode === 'sheet') return [view.who];
  if (view.mode === 'compare') return [view.who, ...others.slice(0, 1)];
  const place = world.cast.findIndex(({ id }) => id === view.who);
  const alike = [...world.cast.slice(place + 1), ...world.cast.slice(0, place)].filter((each) => each.kind === kind());
  const company = view.with.length > 0 ? others : alike.slice(0, 3).map(({ id }) => id);
  return view.mode === 'duel' ? [view.who, company[0] ?? view.who] : [view.who, ...company];
}

/** @param {any} table @param {string[]} key */
export const valueAt = (table, key) => key.reduce((holder, step) => holder?.[step], table);

/** @param {string[]} key */
export const isAt = (key) => (/** @type {Change} */ change) => change.key.join('\n') === key.join('\n');

/** What a key is set to, in the member's file or one that it extends. @param {string[]} key */
export function setting(key) {
  const { unsaved = [], keys } = detail() ?? {};
  return world.pending.findLast(isAt(key))?.value ?? unsaved.find(isAt(key))?.value ?? valueAt(keys, key);
}
