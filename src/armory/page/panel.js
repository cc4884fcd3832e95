// The panel beside the stage: its tabs for each kind of character, and the unsaved changes.
import { command } from './actions.js';
import { checksPanel } from './checks.js';
import { colorPanel } from './colors.js';
import { bound, choices, counted, h, keyed, label, live, roving, saying } from './dom.js';
import { facePanel } from './face.js';
import { field, note, otherTables, row, section, table, tablesIn } from './fields.js';
import { edit } from './frames.js';
import { gearPanel } from './gear.js';
import { rigPanel } from './rig.js';
import { about, detail, kind, member, setting, show, view, world } from './state.js';
import { surfaceList } from './surfaces.js';

const shapePanel = () => [
  section('Body', table(['body'], ['build', 'height', 'heads', 'age', 'muscle', 'fat', 'shoulders', 'waist', 'hips'])),
  section('Face shape', table(['face'], ['width', 'jaw', 'chin', 'cheeks', 'nose'])),
  world.forms.stock.stock.some((/** @type {any} */ { name }) => name === setting(['base'])) &&
    section('Haircut', table(['hair'], ['style'])),
  otherTables(['body', 'face', 'hair', 'colors', 'outfit', 'gear', 'look']),
];

function lookPanel() {
  const shared = ['light', 'grade', 'ink', 'brows'];
  const classes = tablesIn(['look']).filter((name) => !shared.includes(name));
  return [
    shared.map((name) =>
      section(name === 'brows' ? 'Brows under bangs' : label(name), table(['look', name], ['yaw', 'pitch', 'weight'])),
    ),
    classes.map((name) => section(`Shading of ${name}`, table(['look', name]), false)),
    section('Surfaces', [note('Click the figure, or a row, to change a surface’s class.'), surfaceList()], false),
  ];
}

function personPanel() {
  const key = ['seed'];
  const seed = h('input', {
    type: 'number',
    class: 'seed',
    min: 0,
    step: 1,
    placeholder: 'None',
    'aria-label': 'Seed',
  });
  seed.addEventListener('change', () => edit([{ key, value: seed.value ? seed.valueAsNumber : null }]));
  const roll = h(
    'button',
    { class: 'plain', click: () => edit([{ key, value: Math.floor(Math.random() * 1e4) }]) },
    'Another',
  );
  live(seed, () => document.activeElement !== seed && (seed.value = setting(key) ?? ''));
  const tables = [...new Set(['skin', 'iris', 'opening', 'fold', ...tablesIn([])])];
  return [
    section('Person', [
      row(key, 'Seed', [h('span', 'chosen', seed, roll)]),
      ...['age', 'lid', 'side'].map((name) => field([name])),
    ]),
    tables.map((name) => section(label(name), table([name], ['monk', 'inner', 'outer', 'color']))),
  ];
}

function eraPanel() {
  const years = about().eras.map((/** @type {string} */ year) => [Number(year), year]);
  const eras = choices(
    { class: 'chips', 'aria-label': 'Era' },
    [[null, 'None'], ...years],
    () => view.era,
    (era) => show({ era }),
  );
  return [
    section('Era', [eras, note('An era changes the light, the medium and the resting gaze, and never the person.')]),
  ];
}

const scenePanel = () => [
  section(
    'Scene',
    ['ground', 'yaw', 'pitch'].map((name) => field([name])),
  ),
  about().cast.map((/** @type {any} */ { name }, /** @type {number} */ at) =>
    section(`${at + 1}. ${name}`, table(['cast', `${at}`])),
  ),
];

/** @type {Record<string, Record<string, () => any[]>>} */
const TABS = {
  figure: {
    face: facePanel,
    shape: shapePanel,
    color: colorPanel,
    gear: gearPanel,
    look: lookPanel,
    checks: checksPanel,
  },
  puppet: { face: facePanel, rig: rigPanel, checks: checksPanel },
  eye: { face: facePanel, person: personPanel, era: eraPanel, checks: checksPanel },
  scene: { scene: scenePanel, checks: checksPanel },
};

const tabs = () => TABS[kind() ?? 'figure'];
const current = () => (Object.hasOwn(tabs(), view.tab) ? view.tab : Object.keys(tabs())[0]);

/** @param {string} tab */
function tabButton(tab) {
  const count =
    tab === 'checks' &&
    saying(h('i', 'count'), () => String((member()?.failing ?? 0) + (detail()?.problems.length ?? 0) || ''));
  const button = h('button', { role: 'tab', 'aria-controls': 'pane', click: () => show({ tab }) }, label(tab), count);
  return bound(button, () => ({ 'aria-selected': current() === tab }));
}

const isReady = () => Boolean(world.forms && about()?.kind === kind() && detail());

/** What a pane is made from, besides the schema. */
const lists = () => [
  about()?.expressions,
  about()?.bones?.length,
  about()?.cast?.length,
  about()?.features,
  setting(['base']),
];

const content = () => (isReady() ? tabs()[current()]() : detail() ? checksPanel() : []);

function pane() {
  const element = h('div', { id: 'pane', role: 'tabpanel' });
  keyed(element, () => [view.who, current(), isReady(), Boolean(detail()), lists()], content);
  let last = '';
  return live(element, () => {
    if (last !== current()) element.scrollTop = 0;
    last = current();
  });
}

/** @param {import('./state.js').Change} change */
const changeLine = ({ key, value }) =>
  h('li', {}, h('span', {}, key.join('.')), h('code', {}, value === null ? 'removed' : JSON.stringify(value)));

const unsaved = () => detail()?.unsaved ?? [];

const overruled = () => (detail()?.overruled ?? []).map((/** @type {any} */ { key }) => key.join('.')).join(', ');

const state = () => {
  if (unsaved().length > 0) return counted(unsaved().length, 'unsaved change');
  return !detail() ? '' : detail().onDisk ? 'Saved' : detail().dropped ? 'Dropped here' : 'No file yet';
};

const list = () => [
  unsaved().length > 0 ? h('ul', {}, unsaved().map(changeLine)) : h('pre', {}, detail()?.text),
  unsaved().length > 0 && h('button', { class: 'plain wide', click: () => command('revert') }, 'Discard them'),
];

/** Its last folder and its name, which tell it from the rest. */
const shortPath = () => (detail()?.path ?? '').split(/[/\\]/).slice(-2).join('/');

function changes() {
  const summary = h(
    'summary',
    {},
    bound(saying(h('span', 'path'), shortPath), () => ({ title: detail()?.path })),
    saying(h('span', 'state'), state),
  );
  return h(
    'footer',
    {},
    saying(
      h('p', { class: 'overruled', role: 'alert' }),
      () => overruled() && `The file changed on disk, and its ${overruled()} was kept over yours.`,
    ),
    bound(
      h(
        'details',
        'changes',
        summary,
        keyed(h('div'), () => detail()?.text + unsaved().length, list),
      ),
      () => ({ 'data-unsaved': unsaved().length > 0 }),
    ),
  );
}

export const panel = () => [
  roving(keyed(h('div', { class: 'tabs', role: 'tablist' }), kind, () => Object.keys(tabs()).map(tabButton))),
  pane(),
  changes(),
];
