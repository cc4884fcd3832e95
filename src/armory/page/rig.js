// A puppet's bones, split lines and idle.
import { bound, h, iconButton, keyed, label, menu } from './dom.js';
import { note, otherTables, section, slider, table } from './fields.js';
import { edit } from './frames.js';
import { boneNames, endsOf } from './handles.js';
import { WORDS, about, detail, show, view } from './state.js';

/** @param {string} overlay */
function overlayChip(overlay) {
  const isOn = () => view.overlays.includes(overlay);
  const click = () =>
    show({ overlays: isOn() ? view.overlays.filter((other) => other !== overlay) : [...view.overlays, overlay] });
  return bound(h('button', { click }, label(overlay)), () => ({ 'aria-pressed': isOn() }));
}

/** Sliders for the chosen bone, which do by keys what dragging does. */
function chosenBone() {
  if (!boneNames().includes(view.mark)) return [];
  const scale = detail().keys.parts?.scale ?? 1;
  return endsOf(view.mark).flatMap((end, which) =>
    ['x', 'y'].map((axis, index) => {
      const name = `${which ? 'Tip' : 'Joint'} ${axis}`;
      const move = (/** @type {number} */ value, /** @type {number=} */ drag) =>
        edit([end.move(end.at().with(index, value))], drag);
      const span = [0, Math.round(about().size[index] / scale)];
      return h(
        'div',
        'row',
        h('span', 'label', name),
        slider({ name, span, value: () => about() && end.at()[index], move, step: 1 }),
      );
    }),
  );
}

/** The layer that a part came from, if it was one of a pair. @param {any} part */
const stemOf = (part) => part.name.replace(/-[lr]$/, '');

/** Lays a line down the middle of a layer. @param {string} layer */
function addSplit(layer) {
  const boxes = about()
    .parts.filter((/** @type {any} */ part) => stemOf(part) === layer)
    .map((/** @type {any} */ part) => part.box);
  const scale = detail().keys.parts?.scale ?? 1;
  const [left, top, right, bottom] = [Math.min, Math.min, Math.max, Math.max].map(
    (end, at) => end(...boxes.map((/** @type {number[]} */ box) => box[at])) / scale,
  );
  const value = [top, (top + bottom) / 2, bottom].map((y) => [Math.round((left + right) / 2), Math.round(y)]);
  edit([{ key: ['parts', 'seams', layer], value }]);
  show({ clip: '' });
}

const seams = () => Object.keys(detail()?.keys.parts?.seams ?? {});

const splitItem = (/** @type {string} */ layer) =>
  h(
    'div',
    'item',
    h('span', {}, layer),
    iconButton('close', `Remove the line on ${layer}`, {
      click: () => edit([{ key: ['parts', 'seams', layer], value: null }]),
    }),
  );

function splits() {
  const layers = [...new Set(/** @type {string[]} */ (about().parts.map(stemOf)))].filter(
    (layer) => !seams().includes(layer),
  );
  return [
    seams().map(splitItem),
    menu(
      'Add a split line',
      [['', 'Add a line to a layer…'], ...layers.map((layer) => /** @type {[string, string]} */ ([layer, layer]))],
      () => '',
      addSplit,
    ),
  ];
}

const chosen = () => (about() && boneNames().includes(view.mark) ? view.mark : '');

export function rigPanel() {
  const bones = boneNames().map((name) => /** @type {[string, string]} */ ([name, name]));
  const rest = h('button', { class: 'plain wide', click: () => show({ clip: '' }) }, 'Stop the clip to move bones');
  return [
    section('Bones', [
      note('Drag a joint on the stage. Scroll there to zoom.'),
      bound(rest, () => ({ hidden: !view.clip })),
      h(
        'div',
        'row',
        h('span', 'label', 'Bone'),
        menu('Bone', [['', 'None chosen'], ...bones], chosen, (mark) => show({ mark })),
      ),
      keyed(h('div'), chosen, chosenBone),
    ]),
    section('Split lines', [
      note(
        'A line divides a layer that holds both limbs. ' +
          'Move its points by dragging or with the arrow keys. A double click or Enter adds one, and Delete removes it.',
      ),
      keyed(h('div', 'stack'), seams, splits),
    ]),
    section('Show', [h('div', 'chips', WORDS.overlays.map(overlayChip))]),
    section('Idle', table(['idle'])),
    otherTables(['idle', 'parts', 'checks']),
  ];
}
