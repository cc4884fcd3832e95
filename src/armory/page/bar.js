// The bar along the top: the views, undo, export and save.
import { command, exportAs, hasUnsaved, save, setMode } from './actions.js';
import { bound, choices, h, icon, iconButton, keyed, live, named, saying } from './dom.js';
import { help } from './keys.js';
import { WORDS, canDuel, detail, kind, view } from './state.js';

/** Each export, what it is for, and the kinds that have it. @type {[string, string, string, string[]?][]} */
const EXPORTS = [
  ['vrm', 'VRM 1.0', 'An avatar, with its expressions', ['figure']],
  ['glb', 'GLB', 'For any engine, with its clips', ['figure', 'puppet']],
  ['web', 'Web', 'For three.js, with this look', ['figure', 'puppet']],
  ['godot', 'Godot', 'A scene, with this look', ['figure', 'puppet']],
  ['spine', 'Spine', 'A skeleton and its atlas', ['puppet']],
  ['psd', 'PSD', 'In layers, from the front', ['figure']],
  ['sheet', 'Contact sheet', 'Every expression, labelled'],
  ['png', 'This picture', 'On a transparent ground'],
  ['toml', 'Character file', 'With the unsaved changes'],
];

function exportMenu() {
  const list = h('div', { id: 'exports', class: 'popover', popover: 'auto' });
  return keyed(list, kind, () =>
    EXPORTS.filter(([, , , kinds]) => kinds?.includes(kind() ?? '') ?? true).map(([format, name, use]) => {
      const click = () => {
        list.hidePopover();
        void exportAs(format);
      };
      const button = h('button', { click }, h('b', {}, name), h('span', {}, use));
      return bound(button, () => ({ hidden: format === 'png' && view.mode === 'sheet' }));
    }),
  );
}

function modes() {
  const group = choices({ class: 'segments modes', 'aria-label': 'View' }, named(WORDS.mode), () => view.mode, setMode);
  const duel = group.querySelectorAll('button')[WORDS.mode.indexOf('duel')];
  return live(group, () => (duel.disabled = !canDuel(view.who)));
}

export const bar = () => [
  h('h1', {}, h('img', { src: 'icon.svg', alt: '' }), 'Tronie', h('span', {}, 'armory')),
  modes(),
  h(
    'div',
    'actions',
    iconButton('help', 'Keys', { popovertarget: 'help', id: 'ask' }),
    help(),
    bound(iconButton('undo', 'Undo', { click: () => command('undo') }), () => ({ disabled: !detail()?.canUndo })),
    bound(iconButton('redo', 'Redo', { click: () => command('redo') }), () => ({ disabled: !detail()?.canRedo })),
    h(
      'button',
      { class: 'plain', popovertarget: 'exports', 'aria-label': 'Export' },
      icon('download'),
      h('span', {}, 'Export'),
    ),
    exportMenu(),
    bound(
      saying(h('button', { class: 'primary', click: save }), () => (detail()?.dropped ? 'Download' : 'Save')),
      () => ({ disabled: !hasUnsaved() }),
    ),
  ),
];
