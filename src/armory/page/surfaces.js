// A figure's surfaces, and their classes.
import { counted, h, iconButton, keyed, menu, named } from './dom.js';
import { row, switchField } from './fields.js';
import { edit } from './frames.js';
import { shapeAt } from './schema.js';
import { about, setting, show, view, world } from './state.js';

/** @returns {any[]} */
const all = () => about()?.surfaces ?? [];
const chosen = () => (view.mode === 'solo' && world.forms ? all().find(({ name }) => name === view.mark) : undefined);

/** @param {any} surface */
function card({ name, evidence, triangles, hidden, painted_shading: isShaded }) {
  const key = ['surfaces', name, 'class'];
  const now = () => setting(key) ?? chosen()?.class;
  return [
    h('header', {}, h('h3', {}, name), iconButton('close', 'Close', { click: () => show({ mark: '' }) })),
    h('p', 'note', [counted(triangles, 'triangle'), ...evidence.slice(-2)].join('; ')),
    row(key, 'Class', [menu('Class', named(shapeAt(key).choices), now, (value) => edit([{ key, value }]))]),
    switchField(['surfaces', name, 'hidden'], 'Hidden', hidden),
    switchField(['surfaces', name, 'painted_shading'], 'Has shading', isShaded),
  ];
}

/** What is known of the surface that was clicked on. */
export const surfaceCard = () =>
  keyed(
    h('div', { class: 'surface', role: 'group', 'aria-label': 'Surface' }),
    () => [view.who, chosen()?.name],
    () => (chosen() ? card(chosen()) : []),
  );

/** @param {any} surface */
function item(surface) {
  const dot = h('i');
  dot.style.background = about().classes[surface.class];
  const click = () => show({ mark: surface.name, mode: 'solo' });
  return h(
    'button',
    { class: 'item', click },
    dot,
    h('span', {}, surface.name),
    h('small', {}, surface.hidden ? 'hidden' : surface.class),
  );
}

export const surfaceList = () =>
  keyed(
    h('div'),
    () => all().map((each) => [each.name, each.class, each.hidden]),
    () => all().map(item),
  );
