// The half of the playing peer that runs in the browser.
import { createVRMAnimationClip, VRMAnimationLoaderPlugin } from '@pixiv/three-vrm-animation';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { driverName, loadModel, required, stage } from './three-vrm-page.mjs';

/** @typedef {{ width: number, height: number, frames: number, fps: number }} Job */

/** Frames that may be on their way to a file while the next is drawn. */
const IN_FLIGHT = 4;

/**
 * Plays the clip on the whole body, with springs, and posts each frame to the server as a PNG file.
 * @param {Job} job
 */
export async function playClip({ width, height, frames, fps }) {
  const began = performance.now();
  const { vrm } = await loadModel({});
  const clipFile = await new GLTFLoader().register((parser) => new VRMAnimationLoaderPlugin(parser)).loadAsync('/clip');
  const mixer = new THREE.AnimationMixer(vrm.scene);
  mixer.clipAction(createVRMAnimationClip(required(clipFile.userData.vrmAnimations?.[0], 'a VRMA clip'), vrm)).play();
  const scene = stage(vrm);
  // The body fills the height, as it does in Tronie's picture.
  const { min, max } = new THREE.Box3().setFromObject(vrm.scene, true);
  const half = ((max.y - min.y) / 2) * 1.05;
  const camera = new THREE.OrthographicCamera((-half * width) / height, (half * width) / height, half, -half, 0.1, 10);
  camera.position.set(0, (min.y + max.y) / 2, 3);
  const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
  renderer.setSize(width, height);
  const gl = renderer.getContext();
  const drawFrame = (/** @type {number} */ step_s) => {
    mixer.update(step_s);
    vrm.update(step_s);
    renderer.render(scene, camera);
    // Reading a pixel waits for the frame, so that its time counts as drawing and not as encoding.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  };
  // Springs start from the clip's first pose, or the jump to it would fling them about.
  mixer.update(0);
  vrm.humanoid.update();
  scene.updateMatrixWorld(true);
  vrm.springBoneManager?.reset();
  // The first frame compiles the shaders, which counts as loading.
  drawFrame(0);
  const loaded = performance.now();

  let draw_ms = 0;
  const posts = [];
  for (let frame = 0; frame < frames; frame++) {
    const before = performance.now();
    drawFrame(1 / fps);
    draw_ms += performance.now() - before;
    const file = new Promise((resolve) => renderer.domElement.toBlob(resolve, 'image/png'));
    posts.push(file.then((body) => fetch(`/frame_${String(frame).padStart(4, '0')}.png`, { method: 'POST', body })));
    await posts.at(-IN_FLIGHT);
  }
  await Promise.all(posts);
  const play_s = (performance.now() - loaded) / 1e3;
  return { load_s: (loaded - began) / 1e3, play_s, draw_s: draw_ms / 1e3, renderer: driverName(renderer) };
}
