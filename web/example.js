// The example page: one character, with a choice of its clips and expressions, and speech from two files.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Painter, loadFigure, loadPuppet } from './tronie.js';

const { model = '', kind } = document.body.dataset;
const [clips, expressions] = document.querySelectorAll('select');
const speech = /** @type {HTMLInputElement} */ (document.querySelector('input'));
const notice = /** @type {HTMLOutputElement} */ (document.querySelector('output'));
addEventListener('unhandledrejection', ({ reason }) => (notice.value = reason.message));

async function show() {
  const renderer = new THREE.WebGLRenderer({ antialias: true, canvas: document.querySelector('canvas') ?? undefined });
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0xe9e4da);
  const character = await (kind === 'figure' ? loadFigure : loadPuppet)(encodeURIComponent(model));
  scene.add(character, new Painter());

  character.updateMatrixWorld();
  const box = new THREE.Box3().setFromObject(character);
  const size = box.getSize(new THREE.Vector3());
  const reach = Math.max(size.y, size.x * 0.8, size.z);
  const camera = new THREE.PerspectiveCamera(22, 1, reach / 50, reach * 50);
  const controls = new OrbitControls(camera, renderer.domElement);
  camera.position.copy(box.getCenter(controls.target)).z += reach * 3.1;
  Object.assign(controls, { enableRotate: kind === 'figure', zoomToCursor: true });

  clips.append(...[...character.clips.keys()].map((name) => new Option(name, name, false, name === 'idle')));
  expressions.append(...character.expressions.map((name) => new Option(name, name)));
  clips.addEventListener('change', () => character.play(clips.value));
  expressions.addEventListener('change', () => character.express(expressions.value));
  if (clips.value) character.play(clips.value, { fade: 0 });
  speech.addEventListener('change', async () => {
    const files = [...(speech.files ?? [])];
    const timings = files.find((file) => /\.json$/i.test(file.name));
    const sound = files.find((file) => file !== timings);
    notice.value =
      timings && sound ? '' : 'Choose two files at once: a sound, and the JSON that tronie play --say wrote for it.';
    if (timings && sound) await character.say(URL.createObjectURL(sound), JSON.parse(await timings.text()));
  });

  const timer = new THREE.Timer();
  renderer.setAnimationLoop((time) => {
    const [width, height] = [innerWidth, innerHeight].map((side) => Math.round(side * devicePixelRatio));
    if (renderer.domElement.width !== width || renderer.domElement.height !== height) {
      renderer.setSize(width, height, false);
      camera.aspect = width / height;
      camera.updateProjectionMatrix();
    }
    controls.update();
    character.update(Math.max(timer.update(time).getDelta(), 0));
    renderer.render(scene, camera);
  });
  notice.value = '';
}

void show();
