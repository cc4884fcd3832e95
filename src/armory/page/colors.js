// The colours of skin, hair and eyes, and of a side, an outfit and gear.
import { bound, choices, h, keyed, label, live, named, refresh, saying, sentence } from './dom.js';
import { choiceField, row, section, slider, switchField, well } from './fields.js';
import { edit } from './frames.js';
import { detail, setting, valueAt, world } from './state.js';

/** The named skin tones start with this many of people. */
const HUMAN_TONES = 12;

/** Hue in degrees, then saturation and lightness in hundredths. @param {string} hex */
function toHsl(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const [range, lightness] = [most - least, (most + least) / 2];
  const sixths =
    most === red ? (green - blue) / range + 6 : most === green ? (blue - red) / range + 2 : (red - green) / range + 4;
  return [range && (sixths % 6) * 60, range && (range / (1 - Math.abs(2 * lightness - 1))) * 100, lightness * 100];
}

/** @param {number[]} hsl */
function toHex([hue, saturation, lightness]) {
  const reach = (saturation * Math.min(lightness, 100 - lightness)) / 100;
  const level = (/** @type {number} */ offset) => {
    const place = (offset + hue / 30) % 12;
    return Math.round((lightness - reach * Math.max(-1, Math.min(place - 3, 9 - place, 1))) * 2.55);
  };
  return `#${[0, 8, 4].map((offset) => level(offset).toString(16).padStart(2, '0')).join('')}`;
}

/** @param {string[]} key @param {string} name @param {string[][]} swatches */
function swatchRow(key, name, swatches) {
  const options = swatches.map(([value, hex]) => {
    const dot = h('i');
    dot.style.background = hex;
    return /** @type {[string, Node, {}]} */ ([value, dot, { title: label(value), 'aria-label': label(value) }]);
  });
  return choices(
    { class: 'swatches', 'aria-label': name },
    options,
    () => setting(key),
    (value) => edit([{ key, value }]),
  );
}

/** The colour that a key gives, or else the one that the figure has. @param {string[]} key @param {string[][]} swatches */
function hexAt(key, swatches) {
  const typed = String(setting(key)).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  if (/^#[\da-f]{6}$/i.test(typed)) return typed.toLowerCase();
  return swatches.find(([name]) => name === typed)?.[1] ?? valueAt(detail()?.colors, key) ?? '#808080';
}

/** @param {string[]} key @param {string} name @param {string[][]} swatches */
function mixer(key, name, swatches) {
  // Grey has no hue, so what the sliders last gave is kept for as long as it is the colour.
  let held = [0, 0, 0];
  const hsl = () => (toHex(held) === hexAt(key, swatches) ? held : toHsl(hexAt(key, swatches)));
  return ['Hue', 'Saturation', 'Lightness'].map((channel, index) => {
    const most = index === 0 ? 360 : 100;
    const move = (/** @type {number} */ value, /** @type {number=} */ drag) => {
      held = hsl().with(index, Math.min(Math.max(value, 0), most));
      edit([{ key, value: toHex(held) }], drag);
    };
    const value = () => (setting(key) === undefined ? undefined : hsl()[index]);
    const [range, box] = slider({
      name: `${name} ${channel.toLowerCase()}`,
      span: [0, most],
      value,
      usual: () => hsl()[index],
      move,
    });
    return live(h('div', 'row tinted', h('span', 'label', channel), range, box), () => {
      const stops = Array.from({ length: 7 }, (_, at) => toHex(hsl().with(index, (at / 6) * most)));
      range.style.setProperty('--track', `linear-gradient(90deg, ${stops})`);
    });
  });
}

/** The line that names a key's colour. @param {string[]} key @param {string} name @param {string[][]} swatches */
const chosen = (key, name, swatches) =>
  row(key, 'Colour', [
    h(
      'span',
      'chosen',
      well(key, `${name} colour`, () => hexAt(key, swatches)),
      saying(h('span'), () => sentence(setting(key) ?? 'as it comes')),
    ),
  ]);

/**
 * Swatches, a well and sliders for one key.
 * @param {string[]} key
 * @param {string[][]} swatches
 * @param {Record<string, string[][]>} [groups]
 */
function picker(key, swatches, groups = { '': swatches }) {
  const title = label(key.at(-1) ?? '');
  const rows = Object.entries(groups).flatMap(([group, own]) => [
    group && h('h4', {}, group),
    swatchRow(key, `${title} ${group}`.trim(), own),
  ]);
  return [...rows, chosen(key, title, swatches), ...mixer(key, title, swatches)];
}

/** The names of the colours that an outfit or gear is painted in. @param {string} table */
const paintsOf = (table) => Object.keys(detail()?.colors?.[table].colors ?? {});

/** One picker, for whichever of a table's colours is chosen. @param {'outfit' | 'gear'} table */
function paints(table) {
  const { Team } = world.forms.swatches;
  // A hue's name is only a value, and the rest have sections of their own.
  const plain = new Set(['team', 'skin', ...Team.map((/** @type {string[]} */ [name]) => name)]);
  const names = () => paintsOf(table).filter((name) => !plain.has(name));
  let picked = '';
  const current = () => (names().includes(picked) ? picked : names()[0]);
  const chip = (/** @type {string} */ name) => {
    const dot = live(h('i'), ({ style }) => (style.background = hexAt([table, 'colors', name], Team)));
    return /** @type {[string, Node]} */ ([name, h('span', {}, dot, label(name))]);
  };
  const pick = (/** @type {string} */ name) => {
    picked = name;
    refresh();
  };
  const attributes = { class: 'chips paints', 'aria-label': `${label(table)} colours` };
  const element = section(label(table), [
    keyed(h('div'), names, () => [choices(attributes, names().map(chip), current, pick)]),
    keyed(h('div'), current, () => (current() ? picker([table, 'colors', current()], Team) : [])),
  ]);
  return bound(element, () => ({ hidden: names().length === 0 }));
}

export function colorPanel() {
  const { SkinTone, HairColor, EyeColor, Team } = world.forms.swatches;
  const tones = { People: SkinTone.slice(0, HUMAN_TONES), Fantasy: SkinTone.slice(HUMAN_TONES) };
  const side = section('Team', [
    picker(['outfit', 'team'], Team),
    choiceField(['outfit', 'emblem'], 'Emblem', named([...world.forms.stock.designs, 'none'])),
    switchField(['outfit', 'headgear'], 'Headgear', true),
  ]);
  return [
    section('Skin', picker(['colors', 'skin'], SkinTone, tones)),
    section('Hair', picker(['colors', 'hair'], HairColor)),
    section('Eyes', picker(['colors', 'eyes'], EyeColor)),
    bound(side, () => ({ hidden: [...paintsOf('outfit'), ...paintsOf('gear')].length === 0 && !setting(['outfit']) })),
    paints('outfit'),
    paints('gear'),
  ];
}
