// Controls for the keys of a character file, each made from what the schema says of its key.
import { bound, clamp, h, iconButton, label, live, menu, named, round, set } from './dom.js';
import { edit, newDrag } from './frames.js';
import { shapeAt } from './schema.js';
import { about, detail, isAt, setting, valueAt, world } from './state.js';

/**
 * A slider covers the useful part of a range that is vast or that the schema leaves open. A typed number may go past
 * it.
 * @type {Record<string, number[]>}
 */
const SPANS = {
  turn: [-180, 180],
  offset_mm: [-150, 150],
  size: [0.25, 2.5],
  breath: [0, 0.08],
  sway: [0, 3],
  seconds: [1, 12],
  edges: [8, 200],
  softness: [0.001, 0.3],
  at: [-4, 4],
  facing: [-180, 180],
  start: [-3, 3],
};

/**
 * Puts a range's thumb at a value, and fills its track from zero to there.
 * @param {HTMLInputElement} range
 * @param {number} value
 */
export function track(range, value) {
  const [least, most] = [Number(range.min), Number(range.max)];
  const share = (/** @type {number} */ at) => clamp((at - least) / (most - least || 1), 0, 1);
  if (range.valueAsNumber !== value) range.valueAsNumber = value;
  range.style.setProperty('--from', String(Math.min(share(0), share(value))));
  range.style.setProperty('--to', String(Math.max(share(0), share(value))));
}

/**
 * @typedef {object} Slider
 * @property {string} name
 * @property {number[]} span
 * @property {() => number | undefined} value Undefined if nothing sets it.
 * @property {() => number | undefined} [usual] What it then is, if that is known.
 * @property {(value: number, drag?: number) => void} move
 * @property {number} [step]
 */

/** A range, and a box to type in. @param {Slider} slider */
export function slider({ name, span: [min, max], value, usual, move, step }) {
  const places = step === 1 ? 0 : clamp(Math.ceil(2 - Math.log10(max - min)), 0, 4);
  let drag = newDrag();
  const range = h('input', { type: 'range', min, max, step: 10 ** -places, 'aria-label': name });
  const box = h('input', { type: 'number', step: 'any', 'aria-label': `${name}, as a number` });
  set(range, {
    input: () => move(range.valueAsNumber, drag),
    pointerdown: () => (drag = newDrag()),
    blur: () => (drag = newDrag()),
  });
  set(box, { change: () => Number.isFinite(box.valueAsNumber) && move(box.valueAsNumber), focus: () => box.select() });
  live(range, () => {
    const [now, otherwise] = [value(), usual?.()];
    track(range, now ?? otherwise ?? clamp(0, min, max));
    set(range, { 'data-unset': now === undefined });
    set(box, { placeholder: otherwise?.toFixed(places) ?? 'auto' });
    const text = now?.toFixed(places) ?? '';
    if (document.activeElement !== box && box.value !== text) box.value = text;
  });
  return [range, box];
}

/** What a key is when no file sets it, where that is known. @param {string[]} key */
function usualAt(key) {
  const { measurements, identity } = about() ?? {};
  const body = { height: measurements?.height_m, heads: measurements?.heads };
  const known = valueAt(identity ?? { look: world.forms.look, body }, key) ?? shapeAt(key).usual;
  const isBuilt = key[0] === 'body' && setting(['body', 'build']) !== undefined;
  if (key[1] === 'size') return 1;
  return known ?? ((key[0] === 'body' && !isBuilt) || key[0] === 'face' ? 0 : undefined);
}

/**
 * A line with a label, which is marked while its key has an unsaved change, and a button that takes the key out of the
 * file.
 * @param {string[]} key
 * @param {string} name
 * @param {import('./dom.js').Child[]} controls
 */
export function row(key, name, controls) {
  const reset = iconButton('close', `Reset ${name}`, { class: 'reset', click: () => edit([{ key, value: null }]) });
  const unit = /_(mm|px|deg)$/.exec(key.at(-1) ?? '')?.[1].replace('deg', '°');
  const text = h(
    'span',
    { class: 'label', title: `${key.join('.')}\n${shapeAt(key).about}` },
    name,
    unit && h('small', {}, unit),
  );
  return live(h('div', { class: 'row', 'data-key': key.join('.') }, text, controls, reset), (line) => {
    set(line, { 'data-unsaved': detail()?.unsaved.some(isAt(key)) });
    set(reset, { disabled: valueAt(detail()?.own, key) === undefined });
  });
}

/** @param {string[]} key @param {string} name @param {[string, string][]} options @param {string} [none] */
export function choiceField(key, name, options, none = 'Default') {
  const now = setting(key);
  const own = now === undefined || options.some(([value]) => value === now) ? [] : named([now]);
  const choose = (/** @type {string} */ value) => edit([{ key, value: value || null }]);
  const chosen = () => setting(key) ?? valueAt(about()?.identity, key) ?? '';
  return row(key, name, [menu(name, [['', none], ...options, ...own], chosen, choose)]);
}

/** @param {string[]} key @param {string} name @param {boolean} [usual] */
export function switchField(key, name, usual = usualAt(key) ?? false) {
  const box = h('input', {
    type: 'checkbox',
    role: 'switch',
    'aria-label': name,
    change: (event) => edit([{ key, value: event.target.checked }]),
  });
  return row(key, name, [live(box, () => (box.checked = setting(key) ?? usual))]);
}

/** A well that opens the system's picker. @param {string[]} key @param {string} name @param {() => string} color */
export function well(key, name, color) {
  let drag = newDrag();
  const input = h('input', { type: 'color', 'aria-label': name, change: () => (drag = newDrag()) });
  set(input, { input: () => edit([{ key, value: input.value }], drag) });
  return live(input, () => input.value !== color() && (input.value = color()));
}

/** @param {string[]} key @param {import('./schema.js').Shape} shape */
function spanOf(key, { least, most, usual }) {
  const [own] = key.flatMap((step) => (SPANS[step] ? [SPANS[step]] : []));
  return own && key[0] !== 'look' ? own : [least ?? 0, most ?? Math.max(Math.ceil(usual * 2) || 0, 1)];
}

/** A slider for each number of a short list. @param {string[]} key @param {string[]} names */
export function listField(key, names) {
  const list = () => /** @type {number[]} */ (setting(key) ?? usualAt(key) ?? names.map(() => 0));
  return names.map((name, index) => {
    const move = (/** @type {number} */ value, /** @type {number=} */ drag) =>
      edit(
        [
          {
            key,
            value: list()
              .with(index, value)
              .map((each) => round(each, 4)),
          },
        ],
        drag,
      );
    const span = spanOf(key, shapeAt([...key, '0']));
    return row(key, name, slider({ name, span, value: () => setting(key)?.[index], usual: () => list()[index], move }));
  });
}

/** The control for a key, if it is of a kind that has one. @param {string[]} key @returns {HTMLElement[]} */
export function field(key, name = label(key.at(-1) ?? '')) {
  const shape = shapeAt(key);
  if (shape.names.includes('Color') && !shape.types.includes('array')) {
    const color = () => String(setting(key) ?? usualAt(key) ?? '#808080').replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
    return [row(key, name, [bound(well(key, name, color), () => ({ 'data-unset': !setting(key) && !usualAt(key) }))])];
  }
  if (shape.choices.length > 0) return [choiceField(key, name, named(shape.choices))];
  if (shape.types.includes('boolean')) return [switchField(key, name)];
  if (shape.length)
    return listField(
      key,
      Array.from({ length: shape.length }, (_, at) => `${name} ${at + 1}`),
    );
  if (!shape.types.some((type) => type === 'number' || type === 'integer')) return [];
  const move = (/** @type {number} */ value, /** @type {number=} */ drag) => edit([{ key, value }], drag);
  const step = shape.types.includes('integer') ? 1 : undefined;
  return [
    row(
      key,
      name,
      slider({ name, span: spanOf(key, shape), value: () => setting(key), usual: () => usualAt(key), move, step }),
    ),
  ];
}

/**
 * The controls of a table: those that are named first, and then all the rest.
 * @param {string[]} key
 * @param {string[]} first
 */
export function table(key, first = []) {
  const { keys } = shapeAt(key);
  return [...new Set([...first.filter((name) => keys.includes(name)), ...keys])].flatMap((name) =>
    field([...key, name]),
  );
}

/** The names of the tables in a table. @param {string[]} key */
export const tablesIn = (key) => shapeAt(key).keys.filter((name) => shapeAt([...key, name]).keys.length > 0);

/** Which sections have been opened or shut, by their titles. @type {Map<string, boolean>} */
const openness = new Map();

/** @param {string} title @param {(import('./dom.js').Child | import('./dom.js').Child[])[]} children */
export function section(title, children, isOpen = true) {
  const element = h(
    'details',
    { open: openness.get(title) ?? isOpen },
    h('summary', {}, title),
    h('div', {}, ...children),
  );
  set(element, { toggle: () => openness.set(title, element.open) });
  return element;
}

/** A section for each table of the file but some, so that a new one needs no work here. @param {string[]} but */
export function otherTables(but) {
  const tables = tablesIn([]).filter((name) => !but.includes(name));
  return tables.flatMap((name) => {
    const rows = table([name]);
    return rows.length > 0 ? [section(label(name), rows, false)] : [];
  });
}

/** @param {string} text */
export const note = (text) => h('p', 'note', text);
