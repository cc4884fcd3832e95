// Mistakes in the file, and the checks.
import { bound, counted, h, keyed, prose, sentence } from './dom.js';
import { note, section } from './fields.js';
import { HOME, detail, events, show, world } from './state.js';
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

/** One expression is shown alone, and several as a sheet. @param {any} place */
function visit({ frame, expressions, moment, turn, spot }) {
  const [[clip, time], [yaw, pitch], isSheet] = [moment ?? ['', 0], turn ?? [null, null], expressions.length > 1];
  play(false);
  world.spot = spot;
  const faces = { expression: expressions[0] ?? 'neutral', face: '', tiles: isSheet ? expressions : [] };
  const seen = { ...HOME, mode: isSheet ? 'sheet' : 'solo', frame, yaw, pitch: pitch || null };
  if (frame === 'body') events.dispatchEvent(new Event('visit'));
  // Rounding up would take the end of a loop to its start.
  show({ ...seen, ...faces, clip, time: Math.floor(time * 1e3) / 1e3, mark: spot?.name ?? '' });
}

/** @param {any} check */
function checkRow({ code, status, object, found, required, fix, rule, place }) {
  return h(
    place ? 'button' : 'div',
    { class: `check ${status}`, title: rule, click: () => place && visit(place) },
    h('b', {}, code, h('small', {}, object)),
    h('p', {}, prose(sentence(found))),
    status === 'fail' && [h('p', 'needs', prose(`Needs ${required}`)), h('p', 'fix', prose(sentence(fix)))],
  );
}

function list() {
  const checks = detail().checks ?? [];
  const [failed, skipped, passed] = ['fail', 'skip', 'pass'].map((status) =>
    checks.filter((/** @type {any} */ check) => check.status === status),
  );
  const verdict =
    failed.length > 0 ? `${counted(failed.length, 'check')} failed` : `${counted(passed.length, 'check')} passed`;
  const more = failed.length > 0 ? 'Click one to see its place.' : 'They run again whenever you pause.';
  return [
    problems().length > 0 && section('Mistakes', problems().map(problemCard)),
    checks.length > 0
      ? h('div', `verdict ${failed.length > 0 ? 'fail' : 'pass'}`, verdict, note(more))
      : problems().length === 0 && note('Measuring…'),
    failed.length > 0 && section('Failed', failed.map(checkRow)),
    skipped.length > 0 && section('Skipped', skipped.map(checkRow), false),
    passed.length > 0 && section('Passed', passed.map(checkRow), false),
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
