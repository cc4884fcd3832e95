// The cast, with portraits.
import { choose } from './actions.js';
import { bound, counted, h, icon, keyed, live, roving, set } from './dom.js';
import { browse } from './drop.js';
import { canDuel, onStage, show, view, world } from './state.js';

/** In a lineup a click adds one or takes it away, and in a duel it picks the rival. @param {string} id */
function press(id) {
  const others = onStage().slice(1);
  if (id === view.who || (view.mode !== 'lineup' && view.mode !== 'duel')) return choose(id);
  if (view.mode === 'duel') return others.includes(id) || !canDuel(id) ? choose(id) : show({ with: [id] });
  const next = others.includes(id) ? others.filter((other) => other !== id) : [...others, id];
  // A list that is empty stands for the usual company.
  if (next.length < world.forms.limits.lineup) show({ with: next.length > 0 ? next : [view.who] });
}

/** @param {string} id */
function card(id) {
  const own = () => world.cast.find((each) => each.id === id);
  const portrait = bound(h('img', { alt: '', draggable: 'false' }), () => ({
    src: own()?.portrait ? `portrait?${new URLSearchParams({ who: id, version: String(own()?.portrait) })}` : null,
  }));
  const flag = live(h('i', 'flag'), (element) => {
    const { broken, failing = 0, unsaved } = own() ?? {};
    const trouble = broken ? 'It has a mistake' : failing > 0 && `${counted(failing, 'check')} failed`;
    set(element, {
      class: `flag ${trouble ? 'bad' : ''}`,
      hidden: !trouble && !unsaved,
      title: trouble || 'Unsaved changes',
    });
  });
  const button = h('button', { class: 'card', title: id, click: () => press(id), dblclick: () => choose(id) });
  button.append(h('span', 'portrait', portrait, flag), h('span', 'name', id));
  let wasCurrent = false;
  return live(button, () => {
    const isCurrent = id === view.who;
    set(button, { 'aria-current': isCurrent, 'data-on-stage': onStage().includes(id) });
    if (isCurrent && !wasCurrent && button.isConnected) button.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    wasCurrent = isCurrent && button.isConnected;
  });
}

const ids = () => world.cast.map(({ id }) => id);

const add = () =>
  h(
    'button',
    { class: 'card add', title: 'Try a VRM, GLB, PSD or sound file', click: browse },
    h('span', 'portrait', icon('plus')),
    h('span', 'name', 'try a file'),
  );

export function cast() {
  return roving(keyed(h('div', 'cards'), ids, () => [ids().map(card), add()]));
}
