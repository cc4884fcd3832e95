// What each hand holds, and how.
import { command } from './actions.js';
import { bound, choices, h, keyed, label, menu, named, refresh } from './dom.js';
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

/** What is on the stage, if it can have a hold of its own. A stance can, where the file gives one. */
const playing = () => view.clip || (setting(['stance']) ? 'stance' : '');

/** Whether the sliders are for that alone, and the clip for which that was chosen. */
let scope = { clip: '', isAlone: false };

/** The clip whose hold the sliders change, or nothing for every clip. */
const tuned = () => ((scope.clip === view.clip ? scope.isAlone : view.clip) ? playing() : '');

/** @param {string} clip */
function setScope(clip) {
  scope = { clip: view.clip, isAlone: clip !== '' };
  refresh();
}

function scopes() {
  /** @type {[string, string][]} */
  const options = [
    ['', 'In every clip'],
    [playing(), `In ${playing()} alone`],
  ];
  return choices({ class: 'segments scope', 'aria-label': 'Hold' }, options, tuned, setScope);
}

/** @param {string} hand */
function hold(hand) {
  const thing = setting(['gear', hand]);
  const key = tuned() ? ['gear', 'clips', tuned(), hand] : ['gear', 'hold', hand];
  if (!thing || thing === 'none') return [];
  const title = 'Saves this hold in the weapon’s own file, for everyone who carries that, and saves this character';
  const lend = h(
    'button',
    { class: 'plain wide', title, click: () => command('lend', { hand, clip: tuned() || null }) },
    'Save this hold to the weapon',
  );
  const isTuned = () => ['turn', 'offset_mm'].some((name) => setting([...key, name])?.some(Boolean));
  return [
    field(['gear', 'size', hand], 'Size'),
    playing() ? scopes() : h('h4', {}, 'Hold in every clip'),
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
      () => [setting(['gear', hand]), playing(), tuned()],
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
