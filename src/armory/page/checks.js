// Mistakes in the file, and the checks.
import { bound, counted, h, keyed, prose, sentence } from './dom.js';
import { note, section } from './fields.js';
import { HOME, detail, show, world } from './state.js';
import { play } from './transport.js';

/** @param {import('./state.js').Problem & { line?: any }} problem */
const problemCard = ({ object, found, required, fix, line }) =>
  h(
    'div',
    'problem',
    h('b', {}, line ? `${line.file}, line ${line.number}` : object),
    line && h('pre', {}, h('span', {}, String(line.number)), line.text),
    h('p', {}, prose(`Found ${found}`)),
    h('p', 'needs', prose(`Needs ${required}`)),
    h('p', 'fix', prose(sentence(fix))),
  );

/** @returns {any[]} */
const problems = () => [...(detail()?.problems ?? []), ...(world.frame.problems ?? [])];

const trouble = () => {
  if (!world.isLinked)
    return [
      h(
        'div',
        'problem',
        h('b', {}, 'The armory has stopped'),
        h('p', {}, 'This page goes on when it is started again.'),
      ),
    ];
  const [first, ...rest] = problems();
  const more =
    rest.length > 0 && h('button', { class: 'quiet', click: () => show({ tab: 'checks' }) }, `and ${rest.length} more`);
  return first
    ? [problemCard(first), h('footer', {}, world.frame.sizes?.length > 0 && 'This is the last good picture.', more)]
    : [];
};

/** Lies over the last good picture for as long as there is something wrong. */
export function mistake() {
  return keyed(h('div', { class: 'mistake', role: 'alert' }), () => [world.isLinked, problems()], trouble);
}

/** @param {any} place */
function visit({ frame, expression, clip, time, mark, point }) {
  play(false);
  world.point = point;
  show({
    ...HOME,
    mode: 'solo',
    frame,
    expression: expression ?? 'neutral',
    face: '',
    clip: clip ?? '',
    time: time ?? 0,
    mark: mark ?? '',
  });
}

/** @param {any} check */
function checkRow({ code, status, object, found, required, fix, place }) {
  const subject = object.includes(': ') ? object.slice(object.indexOf(': ') + 2) : '';
  return h(
    'button',
    { class: `check ${status}`, title: 'Show the place', click: () => visit(place) },
    h('b', {}, code, h('small', {}, subject)),
    h('p', {}, prose(sentence(found))),
    status === 'fail' && [h('p', 'needs', prose(`Needs ${required}`)), h('p', 'fix', prose(sentence(fix)))],
  );
}

function list() {
  const { checks } = detail();
  const [failed, skipped, passed] = ['fail', 'skip', 'pass'].map((status) =>
    checks.filter((/** @type {any} */ check) => check.status === status),
  );
  const verdict =
    failed.length > 0 ? `${counted(failed.length, 'check')} failed` : `${counted(passed.length, 'check')} passed`;
  return [
    problems().length > 0 && section('Mistakes', problems().map(problemCard)),
    checks.length > 0
      ? h('p', `verdict ${failed.length > 0 ? 'fail' : 'pass'}`, verdict)
      : problems().length === 0 && note('Measuring…'),
    failed.length > 0 && section('Failed', failed.map(checkRow)),
    skipped.length > 0 && section('Skipped', skipped.map(checkRow)),
    passed.length > 0 && section('Passed', passed.map(checkRow)),
  ];
}

export const checksPanel = () => [
  bound(
    keyed(
      h('div', 'checks'),
      () => [detail()?.checks, problems()],
      () => (detail() ? list() : []),
    ),
    () => ({ 'data-stale': !detail()?.checked }),
  ),
];
