// Runs in the browser: what the tests and the benchmark do with the module, as a game would.
import { VRMLoaderPlugin, VRMUtils } from '@pixiv/three-vrm';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Painter, loadFigure } from 'tronie-three';

/**
 * A renderer with a scene that has a painter.
 * @param {number} width
 * @param {number} height
 * @param {THREE.WebGLRendererParameters} [parameters]
 */
export function stage(width, height, parameters) {
  const renderer = new THREE.WebGLRenderer({ alpha: true, antialias: true, ...parameters });
  renderer.setSize(width, height, false);
  const painter = new Painter();
  return { renderer, painter, scene: new THREE.Scene().add(painter) };
}

/** @type {ReturnType<typeof stage> | undefined} */
let kept;
/** @type {Map<string, ReturnType<typeof loadFigure>>} */
const cast = new Map();

/**
 * The same with an emptied scene. A software driver takes seconds to compile the shaders, so the tests share them.
 * @param {number} width
 * @param {number} height
 */
export function usual(width, height) {
  kept ??= stage(width, height);
  kept.renderer.setSize(width, height, false);
  kept.scene.clear().add(kept.painter);
  kept.painter.light = undefined;
  return kept;
}

/** @param {string} model */
export function loaded(model) {
  if (!cast.has(model)) cast.set(model, loadFigure(model));
  return /** @type {ReturnType<typeof loadFigure>} */ (cast.get(model));
}

/**
 * The camera of `tronie draw`.
 * @param {{ pivot: number[], size: number[], front_m: number }} frame
 * @param {{ width: number, height: number, yaw?: number, pitch?: number, fov?: number }} shot
 */
export function cameraOn({ pivot, size, front_m }, { width, height, yaw = 0, pitch = 2, fov }) {
  const pixel = Math.max(size[0] / width, size[1] / height);
  const [right, top] = [(pixel * width) / 2, (pixel * height) / 2];
  const camera = fov
    ? new THREE.PerspectiveCamera(fov, width / height, 0.05, 1000)
    : new THREE.OrthographicCamera(-right, right, top, -top, 0, 100);
  const distance = fov ? top / Math.tan(THREE.MathUtils.degToRad(fov / 2)) + front_m : 10;
  camera.rotation.set(THREE.MathUtils.degToRad(-pitch), THREE.MathUtils.degToRad(yaw), 0, 'YXZ');
  camera.position.fromArray(pivot);
  return camera.translateZ(distance);
}

/**
 * What the renderer has just drawn, as RGBA from the bottom row up.
 * @param {THREE.WebGLRenderer} renderer
 */
export function pixels(renderer) {
  const [gl, { width, height }] = [renderer.getContext(), renderer.domElement];
  const bytes = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return bytes;
}

/**
 * The number of pixels in which two pictures plainly differ.
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
export function differing(one, other) {
  let count = 0;
  for (let at = 0; at < one.length; at += 4) {
    count += Number([0, 1, 2, 3].some((channel) => Math.abs(one[at + channel] - other[at + channel]) > 16));
  }
  return count;
}

/**
 * @typedef {{ model: string, frame: 'face' | 'bust' | 'body', width: number, height: number, yaw?: number,
 *   pitch?: number, fov?: number, expression?: string, light?: number[] }} Shot
 */

/**
 * Draws shots as `tronie draw` would, and gives their PNGs in base 64.
 * @param {Shot[]} shots
 */
export async function draw(shots) {
  const { renderer, painter, scene } = usual(1, 1);
  const figures = await Promise.all(shots.map((shot) => loaded(shot.model)));
  return shots.map((shot, index) => {
    const figure = figures[index];
    figure.express(shot.expression ?? 'neutral', { fade: 0 });
    figure.update(0);
    const camera = cameraOn(figure.frames[shot.frame], shot);
    const [yaw, pitch] = (shot.light ?? []).map(THREE.MathUtils.degToRad);
    painter.light =
      shot.light &&
      new THREE.Vector3().setFromSphericalCoords(1, Math.PI / 2 - pitch, yaw).applyQuaternion(camera.quaternion);
    renderer.setSize(shot.width, shot.height, false);
    renderer.render(scene.add(figure), camera);
    scene.remove(figure);
    return renderer.domElement.toDataURL().split(',')[1];
  });
}

/**
 * Sets one scene in the painted look and in three-vrm's own MToon, and gives a function for each that draws it.
 * @param {{ model: string, original?: string, frame: Shot['frame'], figures: number, size: number }} job
 */
export async function drawers({ model, original, frame, figures, size }) {
  const { renderer } = stage(size, size);
  const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
  const pattern = await loadFigure(model);
  const plain = (/** @type {string} */ url) => async () => {
    const { vrm } = (await loader.loadAsync(url)).userData;
    VRMUtils.rotateVRM0(vrm);
    // It gets three-vrm's usual tuning, and the same arms.
    VRMUtils.removeUnnecessaryVertices(vrm.scene);
    VRMUtils.combineSkeletons(vrm.scene);
    const turn = vrm.meta.metaVersion === '0' ? 1.3 : -1.3;
    vrm.humanoid.getNormalizedBoneNode('leftUpperArm').rotation.z = turn;
    vrm.humanoid.getNormalizedBoneNode('rightUpperArm').rotation.z = -turn;
    vrm.update(0);
    return vrm.scene;
  };
  const loaders = {
    painted: () => loadFigure(model),
    mtoon: plain(model),
    ...(original && { mtoon_original: plain(original) }),
  };
  const {
    pivot,
    size: [width, height],
    front_m,
  } = pattern.frames[frame];
  const [columns, gap] = [Math.ceil(Math.sqrt(figures * 2)), height * 0.4];
  const rows = Math.ceil(figures / columns);
  const all = figures > 1 ? [columns * gap, rows * height] : [width, height];
  const camera = cameraOn({ pivot, size: all, front_m }, { width: size, height: size, fov: 25 });

  const gl = renderer.getContext();
  /** @type {Record<string, () => void>} */
  const frames = {};
  for (const [name, load] of Object.entries(loaders)) {
    const scene = new THREE.Scene().add(
      name === 'painted' ? new Painter() : new THREE.DirectionalLight(0xffffff, Math.PI),
    );
    for (let index = 0; index < figures; index++) {
      const figure = await load();
      if (figures > 1)
        figure.position.set(
          ((index % columns) - (columns - 1) / 2) * gap,
          (Math.floor(index / columns) - (rows - 1) / 2) * height,
          0,
        );
      scene.add(figure);
    }
    frames[name] = () => {
      renderer.render(scene, camera);
      // This waits for the frame.
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    };
  }
  const driver = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return { driver, frames };
}
