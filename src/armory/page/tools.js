// How the stage is seen: its frame, look, pass, gaze and light.
import { setFrame } from './actions.js';
import { arrow, bound, choices, clamp, draggable, h, iconButton, live, menu, named, set } from './dom.js';
import { stir } from './frames.js';
import { HOME, WORDS, kind, setting, show, view, world } from './state.js';

const RADIANS = Math.PI / 180;

const ownLight = (/** @type {string} */ key) => setting(['look', 'light', key]) ?? world.forms?.look.light[key] ?? 0;

/** Where the key light is, as a yaw and a pitch. @returns {number[]} */
function light() {
  return view.light ?? (kind() === 'eye' ? [24, 26] : [ownLight('yaw'), ownLight('pitch')]);
}

/** @param {number} yaw @param {number} pitch */
function setLight(yaw, pitch) {
  stir();
  show({ light: [Math.round(clamp(yaw, -180, 180)), Math.round(clamp(pitch, -90, 90))] });
}

/** A ball that is lit as the character is. Its rim is 90° from the front, and the light can be dragged on past that. */
export function lightBall() {
  const title = 'Light: drag it, or use the arrow keys. A double click resets it';
  const ball = h('div', { class: 'ball', tabindex: 0, role: 'slider', 'aria-label': 'Light direction', title }, h('i'));
  const aim = (/** @type {PointerEvent} */ event) => {
    const { left, top, width } = ball.getBoundingClientRect();
    setLight(((event.clientX - left) / width - 0.5) * 180, (0.5 - (event.clientY - top) / width) * 180);
  };
  draggable(ball, aim);
  set(ball, {
    pointerdown: aim,
    dblclick: () => show({ light: null }),
    keydown: (event) => {
      const [[yaw, pitch], way] = [light(), arrow(event)];
      if (way) setLight(yaw + way[0] * 5, pitch - way[1] * 5);
      else if (event.key === 'Delete') show({ light: null });
    },
  });
  live(ball, () => {
    const [yaw, pitch] = light();
    ball.style.setProperty('--x', `${50 + 46 * Math.sin(yaw * RADIANS) * Math.cos(pitch * RADIANS)}%`);
    ball.style.setProperty('--y', `${50 - 46 * Math.sin(pitch * RADIANS)}%`);
    set(ball, {
      'aria-valuenow': yaw,
      'aria-valuemin': -180,
      'aria-valuetext': `${yaw}° right, ${pitch}° up`,
      'data-behind': Math.abs(yaw) > 90,
    });
  });
  return bound(h('div', 'light', ball, h('span', {}, 'Light')), () => ({
    hidden: kind() === 'puppet' || view.mode === 'sheet',
  }));
}

/**
 * @param {'frame' | 'look' | 'pass'} key
 * @param {string} name
 * @param {string[]} idleFor The kinds that it does nothing to.
 */
function segments(key, name, idleFor) {
  const pick = key === 'frame' ? setFrame : (/** @type {string} */ value) => show({ [key]: value });
  const [options, chosen] = [named(WORDS[key]), () => view[key]];
  // A narrow screen shows the menu.
  const both = [
    choices({ class: 'segments', 'aria-label': name }, options, chosen, pick),
    menu(name, options, chosen, pick),
  ];
  return both.map((control) => bound(control, () => ({ inert: idleFor.includes(kind() ?? '') })));
}

export const tools = () =>
  h(
    'div',
    'tools',
    segments('frame', 'Frame', ['eye']),
    segments('look', 'Look', ['eye', 'puppet']),
    segments('pass', 'Pass', []),
    h('span', 'gap'),
    bound(iconButton('gaze', 'Eyes follow the pointer', { click: () => show({ follow: !view.follow }) }), () => ({
      'aria-pressed': view.follow,
    })),
    iconButton('fit', 'Reset the camera', { click: () => show(HOME) }),
  );
