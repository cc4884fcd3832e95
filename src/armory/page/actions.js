// What buttons and keys do.
import { h, prose } from './dom.js';
import { flush, flushed } from './frames.js';
import { on, send, unpack } from './link.js';
import { HOME, WORDS, about, canDuel, detail, kind, member, onStage, show, view, world } from './state.js';

/** @param {string} text @param {string} [more] @param {'' | 'bad'} [tone] */
export function toast(text, more = '', tone = '') {
  const note = h(
    'div',
    { class: `toast ${tone}`, click: (event) => event.currentTarget.remove() },
    h('b', {}, prose(text)),
    more && h('p', {}, prose(more)),
  );
  const all = document.getElementById('toasts');
  all?.replaceChildren(...[...all.children].slice(-2), note);
  setTimeout(() => note.remove(), more ? 9000 : 3000);
}

/** @param {import('./state.js').Problem[]} problems */
export function complain(problems) {
  for (const { object, found, required, fix } of problems.slice(0, 3)) {
    toast(`${object}: ${found}`, `Needs ${required.slice(0, 160)}; ${fix}`, 'bad');
  }
}

/** @param {string} who */
export function choose(who) {
  const isAlike = world.cast.find(({ id }) => id === who)?.kind === kind();
  const others = view.mode === 'lineup' || view.mode === 'duel' ? onStage() : view.with;
  flush();
  Object.assign(world, { pending: [], spot: null, isPlaying: world.isPlaying && isAlike });
  send({ type: 'watch', who });
  const swapped =
    view.with.length > 0 ? others.map((id) => (id === who ? view.who : id)).slice(view.mode === 'compare' ? 0 : 1) : [];
  const mode = view.mode === 'duel' && !canDuel(who) ? 'solo' : view.mode;
  const fresh = isAlike ? {} : { ...HOME, clip: '', time: 0, face: '', overlays: [] };
  show({ who, mode, mark: '', with: swapped, tiles: [], ...fresh });
}

/** @param {string} mode */
export function setMode(mode) {
  if (mode === 'duel' && !canDuel(view.who)) return;
  world.spot = null;
  const frame = mode === 'sheet' ? 'face' : view.mode === 'sheet' || mode === 'duel' ? 'body' : view.frame;
  // A duel opens at its blow.
  const moment = mode === 'duel' ? { clip: '', time: 0.56 } : {};
  const isKept = [mode, view.mode].every((each) => each === 'solo' || each === 'compare');
  show({ mode, frame, with: [], tiles: [], mark: '', ...moment, ...(isKept ? {} : HOME) });
}

/** @param {string} frame */
export const setFrame = (frame) => show({ frame, zoom: null, pan: HOME.pan });

/** @template T @param {T[]} all @param {T} now @param {number} step */
const after = (all, now, step) => all.at((all.indexOf(now) + step) % all.length) ?? now;

/** @param {'frame' | 'look' | 'pass'} key */
export const cycle = (key) =>
  (key === 'frame' ? setFrame : (/** @type {string} */ next) => show({ [key]: next }))(after(WORDS[key], view[key], 1));

/** @param {number} step */
export const stepMember = (step) =>
  choose(
    after(
      world.cast.map(({ id }) => id),
      view.who,
      step,
    ),
  );

/** @param {number} step */
export const stepExpression = (step) =>
  show({ expression: after(about()?.expressions ?? [], view.expression, step), face: '' });

/** @param {'undo' | 'redo' | 'revert' | 'save' | 'pin' | 'lend'} type @param {object} [more] */
export function command(type, more = {}) {
  flush();
  send({ type, who: view.who, ...more });
}

/** @param {string} name @param {Blob} blob */
function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Gives the server's answer, or shows why there is none.
 * @param {string} path
 * @param {RequestInit} request
 */
export async function post(path, request) {
  const response = await fetch(path, { method: 'POST', ...request }).catch(() => undefined);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => undefined);
  if (refusal) complain(refusal.problems);
  else toast('The armory did not answer', 'Look in the terminal where it was started.', 'bad');
  return undefined;
}

/** @param {string} format */
export async function exportAs(format) {
  const { who, look } = view;
  if (world.isLinked) await flushed();
  if (format === 'toml') return download(`${who}.toml`, new Blob([detail().text]));
  if (format === 'png') return document.querySelector('canvas')?.toBlob((png) => png && download(`${who}.png`, png));
  toast(`Exporting ${who}…`);
  const headers = { 'content-type': 'application/json' };
  const response = await post('export', { headers, body: JSON.stringify({ who, format, look }) });
  if (!response) return;
  const [{ name, warnings }, bytes] = unpack(await response.arrayBuffer());
  download(name, new Blob([bytes]));
  toast(`Exported ${name}`);
  for (const { found, fix } of warnings.slice(0, 2)) toast(found, fix);
}

export const hasUnsaved = () => Boolean(member()?.unsaved) || world.pending.length > 0;

export function save() {
  if (detail()?.dropped) void exportAs('toml');
  else if (hasUnsaved()) command('save');
}

on('refused', ({ problems }) => complain(problems));
on('saved', ({ path }) => toast(`Saved ${path}`));
