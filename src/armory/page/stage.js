// The stage: the renderer's pictures, and what is laid over them.
import { command, setMode } from './actions.js';
import { steer } from './camera.js';
import { mistake } from './checks.js';
import {
  arrow,
  bound,
  clamp,
  counted,
  draggable,
  h,
  icon,
  keyed,
  label,
  live,
  menu,
  round,
  saying,
  sentence,
  set,
} from './dom.js';
import { pump, repaint, startFrames, tiles } from './frames.js';
import { handles } from './handles.js';
import { on } from './link.js';
import { about, camera, detail, kind, onStage, show, view, world } from './state.js';
import { surfaceCard } from './surfaces.js';
import { lightBall } from './tools.js';

/** Round and between the tiles of a sheet, and the height of a label. */
const [MARGIN, GAP, LABEL] = [20, 10, 24];

/** A check's place is enlarged no more than this, so that one can still tell where it is. */
const CLOSEST = 3;

const pictures = h('div', 'pictures');
const viewport = h('div', {
  id: 'viewport',
  tabindex: 0,
  role: 'application',
  'aria-label': 'Picture: arrow keys orbit it',
});
let room = [1, 1];

/** The side of the largest tiles that all fit, or else that are large enough to read. */
function tileSide() {
  const [count, width, height] = [tiles().length, room[0] - 2 * MARGIN + GAP, room[1] - 2 * MARGIN + GAP];
  const sides = Array.from({ length: count }, (_, at) =>
    Math.min(width / (at + 1), height / Math.ceil(count / (at + 1)) - LABEL),
  );
  return Math.floor(Math.max(...sides, Math.min(width / 3, 140)) - GAP);
}

/** @param {string} expression */
function tile(expression) {
  const click = () => {
    setMode('solo');
    show({ expression, face: '', frame: 'face' });
  };
  const button = h('button', { class: 'tile', click, pointerdown: (event) => event.stopPropagation() });
  button.append(h('canvas'), label(expression));
  return bound(button, () => ({ 'aria-current': expression === view.expression }));
}

let layout = '';

/** Makes the canvases that the view needs. */
function lay() {
  const now = JSON.stringify([view.mode === 'compare', view.mode === 'sheet' && tiles()]);
  set(viewport, { 'data-mode': view.mode });
  viewport.style.setProperty('--tile', `${tileSide()}px`);
  viewport.style.setProperty('--wipe', `${view.wipe * 100}%`);
  if (now === layout) return;
  layout = now;
  if (view.mode === 'sheet') pictures.replaceChildren(...tiles().map(tile));
  else pictures.replaceChildren(h('canvas', 'after'), ...(view.mode === 'compare' ? [h('canvas', 'before')] : []));
  repaint();
}

/** A point of the last frame, as one of the stage. @param {number[]} point */
const onScreen = ([x, y]) => [(x * room[0]) / world.frame.sizes[0][0], (y * room[1]) / world.frame.sizes[0][1]];

/** The corners of what is pointed out. @returns {number[][] | undefined} */
function marked() {
  const { marked: corners, painting } = world.frame;
  if (!painting) return view.mark || world.spot ? corners?.map(onScreen) : undefined;
  const box = about()?.parts?.find((/** @type {any} */ part) => part.name === view.mark)?.box;
  const scale = detail()?.keys?.parts?.scale ?? 1;
  const ofPart = box && [box.slice(0, 2), box.slice(2)].map(([x, y]) => [x / scale, y / scale]);
  const bone = view.tab !== 'rig' && about()?.bones?.find((/** @type {any} */ own) => own.name.startsWith(view.mark));
  const point = world.spot?.point;
  const ends = point ? [point, point] : (ofPart ?? (view.mark && bone ? [bone.at, bone.at] : undefined));
  return ends?.map((/** @type {number[]} */ [x, y]) =>
    onScreen([painting[0] + x * painting[2], painting[1] + y * painting[2]]),
  );
}

const brackets = () =>
  live(h('div', 'brackets'), (element) => {
    const [from, to] = marked() ?? [];
    element.hidden = !from;
    if (!from) return;
    const pad = from.map((least, axis) => Math.max(7, 24 - (to[axis] - least) / 2));
    const [left, top] = from.map((least, axis) => Math.max(least - pad[axis], 3));
    const [right, bottom] = to.map((most, axis) => Math.max(room[axis] - most - pad[axis], 3));
    element.style.inset = `${top}px ${right}px ${bottom}px ${left}px`;
  });

/** Once a frame of the view as it is now has come, moves in on what that points out. */
function closeIn() {
  const [began, waiting] = [performance.now(), new AbortController()];
  const arrive = (/** @type {any} */ { detail: frame }) => {
    if (frame.asked < began) return;
    waiting.abort();
    const [from, to] = (frame.sizes.length > 0 && marked()) || [];
    if (!from) return;
    const [right, down] = room.map((side, axis) => (from[axis] + to[axis] - side) / 2 / room[1] / camera().zoom);
    const factor = clamp(Math.min(...room.map((side, axis) => side / 2 / (to[axis] - from[axis]))), 1, CLOSEST);
    const pan = [right, -down].map((each) => round(clamp(each, -1, 1), 4));
    if (factor > 1) show({ zoom: round(camera().zoom * factor, 3), pan });
  };
  document.addEventListener('picture', arrive, { signal: waiting.signal });
}

/** Shade on the backdrop, under the feet. */
const floor = () =>
  live(h('div', 'floor'), (element) => {
    element.hidden = !world.frame.ground || view.frame !== 'body' || view.pass !== 'color';
    if (element.hidden) return;
    const [x, y] = onScreen(world.frame.ground);
    const width = Math.min(room[1], room[0] * 1.6) * camera().zoom * 0.8;
    const squash = 0.11 + Math.abs(Math.sin(((view.pitch ?? 0) * Math.PI) / 180)) * (kind() === 'figure' ? 0.85 : 0);
    Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${width * squash}px` });
  });

const moveWipe = (/** @type {number} */ share) => show({ wipe: round(clamp(share, 0, 1), 3) });

function wipe() {
  const line = h('div', { class: 'wipe', tabindex: 0, role: 'slider', 'aria-label': 'Wipe' }, h('i', {}, icon('wipe')));
  line.append(saying(h('span', 'left'), () => onStage()[1] ?? 'Before'));
  line.append(saying(h('span', 'right'), () => (onStage()[1] ? view.who : 'After')));
  draggable(line, (event) => moveWipe((event.clientX - viewport.getBoundingClientRect().left) / room[0]));
  set(line, { keydown: (event) => moveWipe(view.wipe + (arrow(event)?.[0] ?? 0) * 0.02) });
  return bound(line, () => ({ hidden: view.mode !== 'compare', 'aria-valuenow': Math.round(view.wipe * 100) }));
}

const compareWith = (/** @type {string} */ id) => show({ with: id ? [id] : [] });

function against() {
  const others = world.cast
    .filter(({ id }) => id !== view.who)
    .map(({ id }) => /** @type {[string, string]} */ ([id, id]));
  const pin = h(
    'button',
    { class: 'plain', title: 'Later changes are compared with this', click: () => command('pin') },
    'Keep as before',
  );
  return [
    menu('Compare with', [['', 'Before my changes'], ...others], () => onStage()[1] ?? '', compareWith),
    bound(pin, () => ({ hidden: onStage().length > 1 })),
  ];
}

function facts() {
  const own = about();
  if (view.mode === 'lineup') return 'Click the cast to add or remove';
  if (view.mode === 'duel') return 'Click the cast to choose a rival';
  if (!own) return '';
  const size = {
    figure: () => [`${(own.measurements?.height_m ?? own.height_m).toFixed(2)} m`, counted(own.triangles, 'triangle')],
    puppet: () => [counted(own.parts.length, 'part'), counted(own.bones.length, 'bone')],
    eye: () => [`${Math.round(own.identity.age)} years`, `${own.identity.lid} lid`],
    scene: () => [counted(own.cast.length, 'character')],
  }[/** @type {'figure'} */ (own.kind)];
  return [label(own.kind), ...size()].join('  ·  ');
}

const heading = () =>
  view.mode === 'duel' ? onStage().map(sentence).join(' v. ') : view.mode === 'lineup' ? 'Lineup' : sentence(view.who);

function legend() {
  /** @type {Set<string>} */
  const used = new Set(about()?.surfaces?.map((/** @type {any} */ surface) => surface.class));
  const classes = Object.entries(view.pass === 'class' ? (about()?.classes ?? {}) : {});
  return classes
    .filter(([name]) => used.size === 0 || used.has(name))
    .map(([name, color]) => {
      const dot = h('i');
      dot.style.background = color;
      return h('li', {}, dot, name);
    });
}

export function stage() {
  bound(pictures, () => ({ 'data-waiting': !Object.hasOwn(world.frame.versions ?? {}, view.who) }));
  viewport.append(floor(), pictures, handles(onScreen, viewport), brackets(), wipe());
  steer(viewport);
  on('view', lay);
  on('news', lay);
  on('visit', closeIn);
  startFrames({
    size: () => (view.mode === 'sheet' ? [tileSide(), tileSide()] : room),
    canvases: () => [...pictures.querySelectorAll('canvas')],
  });
  new ResizeObserver(() => {
    room = [Math.max(viewport.clientWidth, 1), Math.max(viewport.clientHeight, 1)];
    lay();
    pump();
  }).observe(viewport);
  const comparing = keyed(
    h('div', 'against'),
    () => [view.mode, view.who, world.cast.length],
    () => (view.mode === 'compare' ? against() : []),
  );
  return [
    viewport,
    bound(h('div', 'title', h('hgroup', {}, saying(h('h2'), heading), saying(h('p'), facts)), comparing), () => ({
      hidden: view.mode === 'sheet',
      'data-over-picture': view.frame !== 'body' || kind() === 'eye' || camera().zoom > 1.3,
    })),
    lightBall(),
    keyed(h('ul', 'legend'), () => [view.pass, view.who, about()?.surfaces?.length], legend),
    surfaceCard(),
    mistake(),
  ];
}
