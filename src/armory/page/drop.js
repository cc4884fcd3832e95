// Files that are dropped on the page, or picked.
import { choose, post, setFrame, toast } from './actions.js';
import { h, set } from './dom.js';
import { kind, view, world } from './state.js';
import { setSound } from './transport.js';

/** @param {File} file */
async function take(file) {
  const most = world.forms.limits.upload;
  if (file.size > most) return toast(`${file.name} is over ${most >> 20} MiB`, 'Name it on the command line.', 'bad');
  toast(`Reading ${file.name}…`);
  const response = await post(`upload?${new URLSearchParams({ name: file.name })}`, { body: file });
  if (!response) return;
  const { who, sound, duration, silent } = await response.json();
  if (who) return choose(who);
  if (silent) toast(`No voice was heard in ${file.name}`);
  if (view.frame === 'body' && view.mode === 'solo' && kind() !== 'eye') setFrame('bust');
  setSound({ number: sound, name: file.name, duration, audio: new Audio(URL.createObjectURL(file)) });
}

/** @param {FileList | null | undefined} files */
const takeAll = (files) => [...(files ?? [])].forEach((file) => void take(file));

export function browse() {
  const accept = '.vrm,.glb,.psd,.psb,.wav,.flac,.ogg,.mp3';
  h('input', { type: 'file', accept, multiple: true, change: (event) => takeAll(event.target.files) }).click();
}

export function listenForDrops() {
  const veil = h('div', { id: 'veil', hidden: true }, h('b', {}, 'Drop it to try it'), 'A VRM, GLB, PSD or sound file');
  document.body.append(veil);
  set(document.documentElement, {
    dragover: (event) => {
      event.preventDefault();
      veil.hidden = !event.dataTransfer?.types.includes('Files');
    },
    dragleave: (event) => event.relatedTarget || (veil.hidden = true),
    drop: (event) => {
      event.preventDefault();
      veil.hidden = true;
      takeAll(event.dataTransfer?.files);
    },
  });
}
