// Elements, and keeping them in step with the state. All text goes in as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Sets attributes, and listens with those that are functions.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const isAbsent = value === null || value === undefined || (value === false && !name.startsWith('aria-'));
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (isAbsent) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/** @param {(Child | Child[])[]} children */
const nodes = (children) => children.flat().flatMap((child) => (child ? [child] : []));

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes | string} attributes Text alone is the class.
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  set(element, typeof attributes === 'string' ? { class: attributes } : attributes);
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  set(element, attributes);
  element.append(...nodes(children));
  return element;
}

const ICONS = {
  undo: 'M7 4 3.5 7.5 7 11M4 7.5h8a4.25 4.25 0 0 1 0 8.5H8',
  redo: 'm13 4 3.5 3.5L13 11m3-3.5H8A4.25 4.25 0 0 0 8 16h4',
  play: 'M6.5 4.5v11l9-5.5z',
  pause: 'M7 4.5v11m6-11v11',
  gaze: 'M2 10s3-5.5 8-5.5S18 10 18 10s-3 5.5-8 5.5S2 10 2 10zm8-2.2a2.2 2.2 0 1 0 0 4.4 2.2 2.2 0 0 0 0-4.4z',
  fit: 'M3.5 7.5v-4h4m5 0h4v4m0 5v4h-4m-5 0h-4v-4',
  close: 'm6 6 8 8m0-8-8 8',
  plus: 'M10 4.5v11M4.5 10h11',
  download: 'M10 3.5V13m-3.5-3.5L10 13l3.5-3.5M4 16.5h12',
  help: 'M7.5 7.5a2.5 2.5 0 1 1 3.7 2.2c-.8.4-1.2 1-1.2 1.8m0 3v.1',
  wipe: 'm7.5 7-3 3 3 3m5-6 3 3-3 3',
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  svg('svg', { class: 'icon', viewBox: '0 0 20 20', 'aria-hidden': true }, svg('path', { d: ICONS[name] }));

/**
 * @param {keyof typeof ICONS} name
 * @param {string} title
 * @param {Attributes} attributes
 */
export const iconButton = (name, title, attributes) =>
  h('button', { class: 'quiet square', title, 'aria-label': title, ...attributes }, icon(name));

/** @type {Map<() => void, Element>} */
const updates = new Map();
/** What holds all that is waiting to be brought up to date. @type {Element | null} */
let due = null;

/** Brings the page up to date, once for any number of calls. A move of the camera touches only the stage. */
export function refresh(isStageAlone = false) {
  const isWaiting = due !== null;
  due = isStageAlone ? (due ?? document.querySelector('main')) : document.body;
  if (isWaiting) return;
  requestAnimationFrame(() => {
    const holder = due;
    due = null;
    for (const [update, element] of updates) {
      if (!element.isConnected) updates.delete(update);
      else if (holder?.contains(element)) update();
    }
  });
}

/**
 * Calls `update` now, and at each refresh for as long as the element is on the page.
 * @template {Element} T
 * @param {T} element
 * @param {(element: T) => void} update
 */
export function live(element, update) {
  updates.set(() => update(element), element);
  update(element);
  return element;
}

/**
 * An element whose attributes follow the state.
 * @template {Element} T
 * @param {T} element
 * @param {() => Attributes} attributes
 */
export const bound = (element, attributes) => live(element, () => set(element, attributes()));

/**
 * An element whose children are made afresh when what they depend on changes. The focus comes back to its place.
 * @template {Element} T
 * @param {T} element
 * @param {() => unknown} depends
 * @param {() => (Child | Child[])[]} children
 */
export function keyed(element, depends, children) {
  /** @type {string | undefined} */
  let last;
  const stops = () => [...element.querySelectorAll('button, input, select, summary, [tabindex]')];
  return live(element, () => {
    const now = JSON.stringify([depends()]);
    if (now === last) return;
    const focused = stops().findIndex((stop) => stop === document.activeElement);
    last = now;
    element.replaceChildren(...nodes(children()));
    /** @type {HTMLElement | undefined} */ (stops()[focused])?.focus({ preventScroll: true });
  });
}

/**
 * An element whose text follows the state.
 * @template {Element} T
 * @param {T} element
 * @param {() => string} text
 */
export const saying = (element, text) => keyed(element, text, () => [text()]);

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A message, whose `quoted` words are code. @param {string} text */
export const prose = (text) => text.split('`').map((run, at) => (at % 2 ? h('code', {}, run) : run));

/** A key or a name, as a label. @param {string} name */
export const label = (name) =>
  sentence(
    name
      .replace(/_(mm|px|deg)$/, '')
      .replaceAll('_', ' ')
      .replace('color', 'colour')
      .replace(/^monk$/, 'tone (Monk)'),
  );

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {number} value @param {number} places */
export const round = (value, places) => Number(value.toFixed(places));

/**
 * Has arrow keys move among a group's buttons and press them, so that the group is one stop for Tab.
 * @template {HTMLElement} T
 * @param {T} group
 */
export function roving(group) {
  const buttons = () => [...group.querySelectorAll('button')].filter((button) => !button.disabled);
  group.addEventListener('keydown', (event) => {
    const [all, step] = [buttons(), { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key]];
    if (!step) return;
    const next = all.at((all.findIndex((button) => button === event.target) + step) % all.length);
    event.preventDefault();
    next?.focus();
    if (next?.role !== null) next?.click();
  });
  return live(group, () => {
    const all = buttons();
    const chosen = all.find((button) => [button.ariaChecked, button.ariaSelected, button.ariaCurrent].includes('true'));
    for (const button of all) set(button, { tabindex: button === (chosen ?? all[0]) ? 0 : -1 });
  });
}

/**
 * Buttons of which one is chosen.
 * @template T
 * @param {Attributes} attributes
 * @param {[value: T, content: Child, attributes?: Attributes][]} options
 * @param {() => T} chosen
 * @param {(value: T) => void} choose
 */
export function choices(attributes, options, chosen, choose) {
  const buttons = options.map(([value, content, own]) =>
    bound(h('button', { role: 'radio', click: () => choose(value), ...own }, content), () => ({
      'aria-checked': chosen() === value,
    })),
  );
  return roving(h('div', { role: 'radiogroup', ...attributes }, buttons));
}

/** Options that are labelled with their own names. @param {string[]} names @returns {[string, string][]} */
export const named = (names) => names.map((name) => [name, label(name)]);

/**
 * @param {string} name
 * @param {[value: string, text: string][]} options
 * @param {() => string} chosen
 * @param {(value: string) => void} choose
 */
export function menu(name, options, chosen, choose) {
  const select = h('select', { 'aria-label': name, change: (event) => choose(event.target.value) });
  select.append(...options.map(([value, text]) => h('option', { value }, text)));
  return live(select, () => {
    if (select.value !== chosen()) select.value = chosen();
  });
}

/**
 * Follows a pointer from where it goes down on an element until it is let go.
 * @param {Element} element
 * @param {(event: PointerEvent) => void} move
 * @param {() => void} [end]
 */
export function draggable(element, move, end) {
  set(element, {
    pointerdown: (event) => {
      event.stopPropagation();
      element.setPointerCapture(event.pointerId);
    },
    pointermove: (event) => element.hasPointerCapture(event.pointerId) && move(event),
    lostpointercapture: () => end?.(),
  });
}

/** How far an arrow key goes right and down: one step, or with Shift ten. @param {KeyboardEvent} event */
export function arrow(event) {
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!way || event.altKey || event.metaKey) return undefined;
  event.preventDefault();
  event.stopPropagation();
  return way.map((step) => step * (event.shiftKey ? 10 : 1));
}
