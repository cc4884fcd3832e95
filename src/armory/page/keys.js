// Keys that work anywhere on the page.
import { command, cycle, save, setMode, stepExpression, stepMember } from './actions.js';
import { h } from './dom.js';
import { HOME, WORDS, show, view, world } from './state.js';
import { togglePlay } from './transport.js';

/**
 * Those with no action belong to the stage, while it has the focus.
 * @type {[string, string, ((place: number) => void)?][]}
 */
const KEYS = [
  [', .', 'Previous and next character', (place) => stepMember(place * 2 - 1)],
  ['[ ]', 'Previous and next expression', (place) => stepExpression(place * 2 - 1)],
  ['1 2 3 4 5', 'Solo, lineup, duel, sheet, compare', (place) => setMode(WORDS.mode[place])],
  ['F', 'Face, bust, body', () => cycle('frame')],
  ['L', 'Painted, toon, clay', () => cycle('look')],
  ['P', 'Colour, class, normal', () => cycle('pass')],
  ['G', 'Eyes follow the pointer', () => show({ follow: !view.follow })],
  ['Space', 'Play and pause', togglePlay],
  ['0', 'Reset the camera', () => show(HOME)],
  ['← → ↑ ↓', 'On the stage: orbit, or with Shift pan'],
  ['+ −', 'On the stage: zoom'],
  ['Esc', 'Stop pointing something out'],
  ['Ctrl S', 'Save'],
  ['Ctrl Z', 'Undo, or with Shift redo'],
];

export const help = () =>
  h(
    'dl',
    { id: 'help', class: 'popover', popover: 'auto' },
    KEYS.flatMap(([keys, use]) => [
      h(
        'dt',
        {},
        keys.split(' ').map((key) => h('kbd', {}, key)),
      ),
      h('dd', {}, use),
    ]),
  );

/** A number that is still being typed is saved too. @param {Element} focused */
function saveFrom(focused) {
  if (focused instanceof HTMLInputElement && focused.type === 'number') {
    focused.blur();
    focused.focus();
  }
  save();
}

/** @param {KeyboardEvent} event */
function actionOf(event) {
  const [key, target] = [event.key === ' ' ? 'SPACE' : event.key.toUpperCase(), /** @type {Element} */ (event.target)];
  const isTyping = target.matches('input[type=text], input[type=number]');
  if (event.ctrlKey || event.metaKey) {
    if (key === 'S') return () => saveFrom(target);
    const isRedo = key === 'Y' || event.shiftKey;
    return !isTyping && (key === 'Z' || key === 'Y') && (() => command(isRedo ? 'redo' : 'undo'));
  }
  if (event.altKey || isTyping || target.matches('select')) return false;
  if (key === 'SPACE' && target.matches('button, summary, input[type=checkbox], input[type=color]')) return false;
  if (key === '?') return () => document.getElementById('help')?.togglePopover();
  if (key === 'ESCAPE') {
    world.spot = null;
    show({ mark: '' });
  }
  const place = (/** @type {string} */ keys) => keys.toUpperCase().split(' ').indexOf(key);
  const [keys, , action] = KEYS.find((row) => row[2] && place(row[0]) >= 0) ?? [''];
  return action && (() => action(place(keys)));
}

export function listenForKeys() {
  addEventListener('keydown', (event) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
