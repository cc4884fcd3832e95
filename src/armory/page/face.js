// Expressions, and the face controls that are added to one.
import { toast } from './actions.js';
import { bound, choices, h, label, live, named, refresh, round } from './dom.js';
import { note, section, slider } from './fields.js';
import { edit, stir } from './frames.js';
import { about, setting, show, view } from './state.js';

/** Controls are grouped by how their names start. Any other is a mark. */
const GROUPS = {
  Brows: /^brow/,
  Eyes: /^(blink|lid|lower_lid|iris|gaze)/,
  Mouth: /^(mouth|lip|teeth|tongue|jaw|cheek)/,
  Marks: /^/,
};

/** The ending of the terms that the sliders write. */
let side = '';

/** @returns {Record<string, number>} */
const terms = () =>
  Object.fromEntries(
    view.face
      .split(';')
      .map((term) => term.split(':'))
      .flatMap(([name, weight]) => (weight ? [[name.trim(), Number(weight)]] : [])),
  );

/** @param {{ name: string, range: number[], about: string }} control */
function controlRow({ name, range, about: meaning }) {
  // With both sides chosen, the slider shows their mean.
  const under = () => {
    const [left, right] = about()?.weights[view.expression]?.[name] ?? [0, 0];
    return side ? (side === '_L' ? left : right) + (terms()[name] ?? 0) : (left + right) / 2;
  };
  const move = (/** @type {number} */ value) => {
    const all = Object.entries({ ...terms(), [name + side]: round(value - under(), 2) }).filter(
      ([, weight]) => weight !== 0,
    );
    stir('face');
    show({ face: all.map((term) => term.join(':')).join(';') });
  };
  const value = () => (name + side in terms() ? under() + terms()[name + side] : undefined);
  const controls = slider({ name: label(name), span: range, value, usual: under, move });
  return h(
    'div',
    { class: 'row', 'data-key': name },
    h('span', { class: 'label', title: `${name}\n${meaning}` }, label(name)),
    controls,
  );
}

const usualName = () => (view.expression === 'neutral' ? 'mine' : view.expression);

/** Writes the face as it is posed into the file, under a name. */
function keeper() {
  const name = h('input', {
    type: 'text',
    'aria-label': 'Name of the expression',
    spellcheck: 'false',
    pattern: '[^:;]*',
  });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = name.value.trim() || usualName();
    // Within a recipe, its own name means the stock one.
    const under = typed === view.expression ? (setting(['expressions', typed]) ?? typed) : view.expression;
    const value = [...(under === 'neutral' || under === 'none' ? [] : [under]), ...view.face.split(';')].join('; ');
    edit([{ key: ['expressions', typed], value }]);
    show({ expression: typed, face: '' });
    toast(`Kept as ${typed}`);
    name.value = '';
  };
  const clear = h('button', { type: 'button', class: 'quiet', click: () => show({ face: '' }) }, 'Clear');
  const form = h(
    'form',
    { class: 'keeper', submit },
    bound(name, () => ({ placeholder: usualName() })),
    h('button', 'plain', 'Keep in file'),
    clear,
  );
  return live(form, () => (form.hidden = !view.face));
}

const setSide = (/** @type {string} */ ending) => {
  side = ending;
  refresh();
};

const pick = (/** @type {string} */ expression) => show({ expression, face: '' });

export function facePanel() {
  const { expressions, controls } = about();
  const vowelsLast = expressions.toSorted(
    (/** @type {string} */ a, /** @type {string} */ b) => Number(a.startsWith('lip_')) - Number(b.startsWith('lip_')),
  );
  const available = controls.filter((/** @type {any} */ control) => control.available);
  const groupOf = (/** @type {any} */ { name }) => Object.entries(GROUPS).find(([, start]) => start.test(name))?.[0];
  const groups = Object.keys(GROUPS).flatMap((group) => {
    const rows = available.filter((/** @type {any} */ control) => groupOf(control) === group).map(controlRow);
    return rows.length > 0 ? [section(group, rows)] : [];
  });
  const sides = choices(
    { class: 'segments wide', 'aria-label': 'Side' },
    [
      ['_R', 'Its right'],
      ['', 'Both sides'],
      ['_L', 'Its left'],
    ],
    () => side,
    setSide,
  );
  return [
    section('Expression', [
      choices({ class: 'chips', 'aria-label': 'Expression' }, named(vowelsLast), () => view.expression, pick),
      groups.length > 0 ? about().kind !== 'eye' && sides : note('No face controls were found on it.'),
    ]),
    groups,
    keeper(),
  ];
}
