// Clips and speech: play, pause and the scrubber.
import { bound, h, icon, iconButton, keyed, label, live, menu, named, round, saying, set } from './dom.js';
import { track } from './fields.js';
import { stir } from './frames.js';
import { about, kind, show, view, world } from './state.js';

const duration = () => world.sound?.duration ?? world.frame.duration ?? 0;
const moment = () => Math.min(world.sound?.audio.currentTime ?? view.time, duration());
const hasOwnClips = () => view.mode === 'duel' || kind() === 'scene';

let ticker = 0;

/** @param {number} last */
function tick(last) {
  ticker = requestAnimationFrame((now) => {
    if (world.sound?.audio.ended) world.isPlaying = false;
    const time = view.time + Math.max(now - last, 0) / 1e3;
    show({ time: world.frame.duration > 0 ? round(time % world.frame.duration, 3) : 0 });
    if (world.isPlaying) tick(now);
  });
}

/** @param {boolean} isPlaying */
export function play(isPlaying) {
  world.isPlaying = isPlaying;
  cancelAnimationFrame(ticker);
  if (isPlaying) tick(performance.now());
  // A browser may refuse to play a sound until it has been clicked on.
  if (isPlaying) world.sound?.audio.play().catch(() => play(false));
  else world.sound?.audio.pause();
  show({});
}

export function togglePlay() {
  const isIdle = !view.clip && !world.sound && !hasOwnClips();
  if (isIdle) show({ clip: about()?.clips[0] ?? '', time: 0 });
  play(!world.isPlaying);
}

/** @param {typeof world.sound} sound */
export function setSound(sound) {
  play(false);
  if (world.sound) URL.revokeObjectURL(world.sound.audio.src);
  world.sound = sound;
  play(sound !== null);
}

/** @param {number} time */
function scrub(time) {
  stir();
  if (world.isPlaying) play(false);
  if (world.sound) world.sound.audio.currentTime = time;
  show({ time: world.frame.duration > 0 && time > world.frame.duration ? time % world.frame.duration : time });
}

/** @param {string} clip */
function setClip(clip) {
  show({ clip, time: 0 });
  play(clip !== '' || hasOwnClips());
}

function clips() {
  const none = hasOwnClips() ? 'Their own' : kind() === 'figure' ? 'Stance' : 'At rest';
  return menu(
    'Clip',
    [['', none], ...named(about()?.clips ?? []).filter(([, text]) => text !== none)],
    () => (about()?.clips.includes(view.clip) ? view.clip : ''),
    setClip,
  );
}

function soundChip() {
  const remove = iconButton('close', 'Remove the sound', { click: () => setSound(null) });
  return world.sound && h('span', 'sound', h('span', {}, world.sound.name), remove);
}

const state = () => (world.isPlaying ? 'pause' : 'play');

export function transport() {
  const scrubber = h('input', {
    type: 'range',
    min: 0,
    step: 0.01,
    'aria-label': 'Time',
    input: (event) => scrub(event.target.valueAsNumber),
  });
  const button = keyed(h('button', { class: 'play', click: togglePlay }), state, () => [icon(state())]);
  return h(
    'div',
    'transport',
    bound(button, () => ({ 'aria-label': label(state()) })),
    keyed(
      h('span', 'sources'),
      () => [about()?.clips, hasOwnClips(), kind(), world.sound?.number],
      () => [clips(), soundChip()],
    ),
    live(scrubber, () => {
      set(scrubber, { max: duration(), disabled: duration() === 0 });
      track(scrubber, moment());
    }),
    saying(h('span', 'clock'), () => (duration() > 0 ? `${moment().toFixed(2)} / ${duration().toFixed(2)} s` : '')),
  );
}
