// What each hand holds, and how.
import { command } from './actions.js';
import { bound, h, keyed, label, menu, named } from './dom.js';
import { choiceField, field, listField, note, row, section } from './fields.js';
import { edit } from './frames.js';
import { detail, setting, view, world } from './state.js';

const AXES = ['x', 'y', 'z'];

/** A switch that is the weapon's own until it is set. @param {string[]} key @param {string} name */
function overriding(key, name) {
  const choose = (/** @type {string} */ value) => edit([{ key, value: value ? value === 'true' : null }]);
  return row(key, name, [
    menu(
      name,
      [
        ['', 'As usual'],
        ['true', 'Yes'],
        ['false', 'No'],
      ],
      () => String(setting(key) ?? ''),
      choose,
    ),
  ]);
}

/** @param {string} hand */
function hold(hand) {
  const thing = setting(['gear', hand]);
  const key = view.clip ? ['gear', 'clips', view.clip, hand] : ['gear', 'hold', hand];
  if (!thing || thing === 'none') return [];
  const title = 'Saves this hold in the weapon’s own file, for everyone who carries that, and saves this character';
  const lend = h(
    'button',
    { class: 'plain wide', title, click: () => command('lend', { hand, clip: view.clip || null }) },
    'Save this hold to the weapon',
  );
  const isTuned = () => ['turn', 'offset_mm'].some((name) => setting([...key, name])?.some(Boolean));
  return [
    field(['gear', 'size', hand], 'Size'),
    h('h4', {}, view.clip ? `Hold in ${view.clip} alone` : 'Hold in every clip'),
    listField(
      [...key, 'turn'],
      AXES.map((axis) => `Turn ${axis}`),
    ),
    listField(
      [...key, 'offset_mm'],
      AXES.map((axis) => `Move ${axis}`),
    ),
    overriding([...key, 'sheathed'], 'Sheathed'),
    overriding([...key, 'two_handed'], 'Two hands'),
    bound(lend, () => ({ hidden: !isTuned() || detail()?.dropped })),
  ];
}

/** @param {string} hand */
const handSection = (hand) =>
  section(`${label(hand)} hand`, [
    keyed(
      h('div'),
      () => [setting(['gear', hand]), view.clip],
      () => [
        choiceField(['gear', hand], 'Holds', named([...world.forms.stock.gear, 'none']), 'Nothing'),
        ...hold(hand),
      ],
    ),
  ]);

export const gearPanel = () => [
  handSection('right'),
  handSection('left'),
  note(
    'Choose a clip under the stage to tune the hold in that clip alone. ' +
      'In the fist, y comes out by the thumb and x is toward the knuckles.',
  ),
];
