// The example page: an eye as a loader, with a choice of its eras.
import { loadEye } from './index.js';

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const eras = /** @type {HTMLSelectElement} */ (document.querySelector('select'));
const notice = /** @type {HTMLOutputElement} */ (document.querySelector('output'));
const ERA_S = 3;

try {
  const eye = await loadEye(canvas, encodeURIComponent(document.body.dataset.model ?? ''), { eraSeconds: ERA_S });
  eras.append(...eye.eras.map((year) => new Option(year, year)));
  eras.addEventListener('change', () => {
    eye.eraSeconds = eras.value === 'all' ? ERA_S : 0;
    if (eras.value !== 'all') eye.era = eras.value || null;
  });
  canvas.addEventListener('click', () => eye.blink());
  notice.value = '';
} catch (error) {
  notice.value = /** @type {Error} */ (error).message;
}
