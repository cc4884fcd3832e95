// Orbit, zoom and pan by pointer, touch and keys, and eyes that follow the pointer.
import { arrow, clamp, round, set } from './dom.js';
import { pickAt, pump, stir } from './frames.js';
import { HOME, camera, kind, show, view, world } from './state.js';

const DEGREES_A_PX = 0.4;
/** A pointer that goes less far than this has clicked. */
const CLICK_PX = 4;

/** @param {number} right @param {number} down In degrees. */
function orbit(right, down) {
  const most = { puppet: 30, eye: 50, figure: Infinity, scene: Infinity }[kind() ?? 'figure'];
  const yaw = ((((clamp(camera().yaw - right, -most, most) + 180) % 360) + 360) % 360) - 180;
  const hasGround = view.mode === 'duel' || kind() === 'scene';
  const pitch = clamp(
    (view.pitch ?? (hasGround ? 16 : 0)) + down,
    hasGround ? 0 : -Math.min(most, 80),
    Math.min(most, 80),
  );
  stir();
  show({ yaw: round(yaw, 1), pitch: round(pitch, 1) });
}

/**
 * Moves the picture, and then scales it about a point. Both are right and down, in heights of the picture.
 * @param {number[]} by
 * @param {number} factor
 * @param {number[]} point From the middle.
 */
function shift(by, factor = 1, point = [0, 0]) {
  const [before, limits] = [camera().zoom, world.forms.limits];
  const zoom = round(clamp(before * factor, limits.zoom[0], limits.zoom[1]), 3);
  const moved = (/** @type {number} */ axis) => (point[axis] - by[axis]) / before - point[axis] / zoom;
  const pan = [view.pan[0] + moved(0), view.pan[1] - moved(1)].map((each) =>
    round(clamp(each, -limits.pan, limits.pan), 4),
  );
  stir();
  show({ zoom, pan });
}

/** @param {number[]} point From the middle of the picture, in its heights. */
function follow([x, y]) {
  const { yaw, zoom } = camera();
  const eyesUp = kind() === 'eye' ? 0 : ({ body: 0.4, bust: 0.14 }[view.frame] ?? 0);
  const [right, up] = [x + view.pan[0] * zoom, -y - (eyesUp - view.pan[1]) * zoom];
  world.gaze = [clamp(yaw + right * 70, -35, 35), clamp((view.pitch ?? 0) + up * 55, -25, 25)].map(Math.round);
  stir('face');
  pump();
}

/** @param {HTMLElement} stage */
export function steer(stage) {
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  let travelled = 0;
  const placeOf = (/** @type {MouseEvent} */ event) => {
    const { left, top, width, height } = stage.getBoundingClientRect();
    return [(event.clientX - left - width / 2) / height, (event.clientY - top - height / 2) / height];
  };

  /** @param {PointerEvent} event */
  function drag(event) {
    const [from, to] = [pointers.get(event.pointerId), placeOf(event)];
    if (!from) return;
    const by = [to[0] - from[0], to[1] - from[1]];
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, to);
    travelled += Math.hypot(...by) * stage.clientHeight;
    if (travelled < CLICK_PX) return;
    const degrees = stage.clientHeight * DEGREES_A_PX;
    if (other) {
      const apart = (/** @type {number[]} */ [x, y]) => Math.max(Math.hypot(x - other[0], y - other[1]), 1e-3);
      shift([by[0] / 2, by[1] / 2], apart(to) / apart(from), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
    } else if (event.shiftKey || event.buttons > 1 || (kind() === 'puppet' && view.tab === 'rig')) shift(by);
    else orbit(by[0] * degrees, by[1] * degrees);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    const isClick = pointers.delete(event.pointerId) && travelled < CLICK_PX && event.button === 0;
    if (!isClick || view.mode !== 'solo') return;
    world.spot = null;
    const [x, y] = placeOf(event);
    if (kind() === 'figure') pickAt([(x * stage.clientHeight) / stage.clientWidth + 0.5, y + 0.5]);
    else show({ mark: '' });
  }

  set(stage, {
    pointerdown: (event) => {
      stage.setPointerCapture(event.pointerId);
      travelled = pointers.size > 0 ? Infinity : 0;
      pointers.set(event.pointerId, placeOf(event));
    },
    pointermove: (event) => (pointers.size > 0 ? drag(event) : view.follow && follow(placeOf(event))),
    pointerup: release,
    pointercancel: (event) => pointers.delete(event.pointerId),
    contextmenu: (event) => event.preventDefault(),
    dblclick: () => show({ ...HOME, mark: '' }),
    wheel: (event) => {
      if (view.mode === 'sheet') return;
      event.preventDefault();
      // A pinch on a trackpad comes as small turns of the wheel with Ctrl.
      const turn = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 6 : 1);
      shift([0, 0], Math.exp(-clamp(turn, -200, 200) * 0.0016), placeOf(event));
    },
    keydown: (event) => {
      const [way, factor] = [arrow(event), { '+': 1.2, '=': 1.2, '-': 1 / 1.2 }[/** @type {string} */ (event.key)]];
      if (way && event.shiftKey) shift(way.map((step) => step * 0.004));
      else if (way) orbit(way[0] * 6, way[1] * 6);
      else if (factor && !event.ctrlKey && !event.metaKey) shift([0, 0], factor);
    },
  });
}
