// A puppet's joints, split lines and cuts, as things to drag. Points are in the painting's pixels.
import { arrow, draggable, keyed, live, set, svg } from './dom.js';
import { edit, newDrag } from './frames.js';
import { about, detail, kind, setting, show, view, world } from './state.js';

/** A bone that is shorter than this on the screen has no handles until it is chosen, or the picture is closer. */
const SHORT_PX = 30;

/**
 * One point that the file can give.
 * @typedef {object} End
 * @property {string} name
 * @property {() => number[]} at
 * @property {(to: number[]) => import('./state.js').Change} move
 */

/** @param {string} name @param {string[]} key @param {() => number[][]} line @param {number} index @returns {End} */
const onLine = (name, key, line, index) => ({
  name,
  at: () => line()[index] ?? [0, 0],
  move: (to) => ({ key, value: line().with(index, to) }),
});

/** @param {string} name */
const row = (name) => about().bones.find((/** @type {any} */ bone) => bone.name === name);

/**
 * A bone's joint and its tip. A link of a chain is moved by the chain's points.
 * @param {string} name
 * @returns {End[]}
 */
export function endsOf(name) {
  const [, chain, link] = (!detail().keys.bones?.[name] && /^(.+)_(\d+)$/.exec(name)) || [];
  if (!chain || !row(`${chain}_1`)) {
    return ['at', 'tip'].map((end) => {
      const key = ['bones', name, end];
      return { name, at: () => setting(key) ?? row(name)?.[end] ?? [0, 0], move: (value) => ({ key, value }) };
    });
  }
  const key = ['chains', chain, 'points'];
  const links = [];
  while (row(`${chain}_${links.length + 1}`)) links.push(row(`${chain}_${links.length + 1}`));
  const proposed = [links[0].at, ...links.map((each) => each.tip)].map((point) => point.map(Math.round));
  return [Number(link) - 1, Number(link)].map((index) => onLine(name, key, () => setting(key) ?? proposed, index));
}

/** @returns {string[]} */
export const boneNames = () => about().bones.flatMap((/** @type {any} */ bone) => (bone.parent ? [bone.name] : []));

/** The lines that divide the layers. */
function lines() {
  const { seams = {}, cuts = [], patches = [] } = detail().keys.parts ?? {};
  const polygons = Object.entries({ cuts, patches }).flatMap(([list, all]) =>
    all.map((/** @type {any} */ each, /** @type {number} */ at) => ({
      name: each.name ?? each.part,
      key: ['parts', list, `${at}`, 'polygon'],
      least: 3,
    })),
  );
  return [...Object.keys(seams).map((name) => ({ name, key: ['parts', 'seams', name], least: 2 })), ...polygons];
}

const isShown = () =>
  kind() === 'puppet' &&
  view.tab === 'rig' &&
  view.mode === 'solo' &&
  !view.clip &&
  about()?.bones &&
  world.frame.painting;

/** What there are handles for. */
const shape = () => isShown() && [view.who, boneNames(), lines().map(({ key }) => [key, setting(key)?.length])];

/**
 * @param {(point: number[]) => number[]} fromFrame From the pixels of the last frame to those of the stage.
 * @param {HTMLElement} viewport
 */
export function handles(fromFrame, viewport) {
  const toScreen = (/** @type {number[]} */ [x, y]) => {
    const [left, top, scale] = world.frame.painting;
    return fromFrame([left + x * scale, top + y * scale]);
  };
  const toPainting = (/** @type {MouseEvent} */ event) => {
    const [{ left, top }, [x, y], [right]] = [viewport.getBoundingClientRect(), toScreen([0, 0]), toScreen([1, 0])];
    return [event.clientX - left - x, event.clientY - top - y].map((each) => Math.round(each / (right - x)));
  };

  /**
   * Ends that lie together move together, so that a limb stays joined.
   * @param {End[]} ends
   * @param {() => boolean} isCrowded
   */
  function handle(ends, isCrowded) {
    const dot = svg('g', { class: 'handle', tabindex: -1, 'data-name': ends[0].name }, svg('title', {}, ends[0].name));
    dot.append(svg('circle', { r: 11, class: 'reach' }), svg('circle', { r: 4 }));
    let drag = newDrag();
    const move = (/** @type {number[]} */ to) =>
      edit(
        ends.map((end) => end.move(to)),
        drag,
      );
    draggable(
      dot,
      (event) => move(toPainting(event)),
      () => (drag = newDrag()),
    );
    set(dot, {
      pointerdown: () => show({ mark: ends[0].name }),
      keydown: (event) => {
        const way = arrow(event);
        if (way) move(ends[0].at().map((value, axis) => Math.round(value) + way[axis]));
      },
    });
    return live(dot, () => {
      if (!isShown()) return;
      const [transform, isChosen] = [`translate(${toScreen(ends[0].at())})`, ends[0].name === view.mark];
      set(dot, { transform, 'data-chosen': isChosen, display: isCrowded() ? 'none' : null });
    });
  }

  /** @param {string} name @param {string} look @param {() => number[][]} points */
  const stroke = (name, look, points) =>
    live(
      svg('polyline', { class: look }),
      (line) => isShown() && set(line, { points: points().map(toScreen).join(' '), 'data-chosen': name === view.mark }),
    );

  function bones() {
    const pairs = boneNames().map(endsOf);
    const [joints, tips] = [0, 1].map((which) => pairs.map((pair) => pair[which]));
    /** @type {Map<string, End[]>} */
    const groups = new Map();
    for (const end of [...joints, ...tips]) {
      const place = String(end.at().map(Math.round));
      groups.set(place, [...(groups.get(place) ?? []), end]);
    }
    const isShort = (/** @type {End} */ end) => {
      const [from, to] = (pairs.find((pair) => pair.includes(end)) ?? []).map((each) => toScreen(each.at()));
      return end.name !== view.mark && Math.hypot(to[0] - from[0], to[1] - from[1]) < SHORT_PX;
    };
    // One dark line lies under them all, since a filter for that is slow to draw.
    const path = () => pairs.map((pair) => `M${pair.map((end) => toScreen(end.at())).join('L')}`).join('');
    return [
      live(svg('path', { class: 'casing' }), (casing) => isShown() && set(casing, { d: path() })),
      ...pairs.map((pair) => stroke(pair[0].name, 'bone', () => pair.map((end) => end.at()))),
      ...[...groups.values()].toReversed().map((ends) => handle(ends, () => ends.every(isShort))),
    ];
  }

  /** A double click on the line, or Enter on a point, adds one; Delete takes one away. @param {ReturnType<typeof lines>[0]} line */
  function split({ name, key, least }) {
    const points = () => /** @type {number[][]} */ (setting(key) ?? []);
    const line = stroke(name, 'split', () => (least > 2 ? [...points(), ...points().slice(0, 1)] : points()));
    const add = (/** @type {MouseEvent} */ event) => {
      const [all, [x, y]] = [points(), toPainting(event)];
      const detours = all.slice(0, least > 2 ? undefined : -1).map(([fromX, fromY], at) => {
        const [toX, toY] = all[(at + 1) % all.length];
        return Math.hypot(x - fromX, y - fromY) + Math.hypot(x - toX, y - toY) - Math.hypot(toX - fromX, toY - fromY);
      });
      edit([{ key, value: all.toSpliced(detours.indexOf(Math.min(...detours)) + 1, 0, [x, y]) }]);
    };
    set(line, { pointerdown: (event) => event.stopPropagation(), dblclick: add });
    const dots = points().map((_, index) => {
      const dot = handle([onLine(name, key, points, index)], () => false);
      const remove = () => points().length > least && edit([{ key, value: points().toSpliced(index, 1) }]);
      const divide = () => {
        const [all, next] = [points(), index + 1 < points().length ? index + 1 : index - 1];
        const middle = all[index].map((own, axis) => Math.round((own + all[next][axis]) / 2));
        edit([{ key, value: all.toSpliced(Math.max(index, next), 0, middle) }]);
      };
      set(dot, {
        class: 'handle of-split',
        tabindex: 0,
        'aria-label': `Point ${index + 1} of the line on ${name}`,
        keydown: (event) =>
          event.key === 'Enter' ? divide() : ['Delete', 'Backspace'].includes(event.key) && remove(),
      });
      return dot;
    });
    return [line, ...dots];
  }

  const layer = svg('svg', { class: 'handles', dblclick: (event) => event.stopPropagation() });
  return keyed(layer, shape, () => (isShown() ? [bones(), lines().flatMap(split)] : []));
}
