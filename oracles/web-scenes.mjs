// Runs in the browser: small games, each of which tells what it saw.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { loadFigure, loadPuppet } from 'tronie-three';
import { cameraOn, differing, loaded, pixels, stage, usual } from './web-page.mjs';

const SIDE = 96;
const SHOT = { width: SIDE, height: SIDE, fov: 30 };

/**
 * @param {{ renderer: THREE.WebGLRenderer, scene: THREE.Scene }} on
 * @param {THREE.Camera} camera
 */
function picture({ renderer, scene }, camera) {
  renderer.render(scene, camera);
  return pixels(renderer);
}

/**
 * A figure before, behind and through a wall, as the pixels of it that show above and below its middle.
 * @param {string} model
 * @param {THREE.WebGLRendererParameters} [parameters]
 */
export async function terrain(model, parameters) {
  const [on, figure] = [parameters ? stage(SIDE, SIDE, parameters) : usual(SIDE, SIDE), await loaded(model)];
  const { body } = figure.frames;
  const wall = new THREE.Mesh(new THREE.BoxGeometry(40, 40, 1), new THREE.MeshBasicMaterial({ color: 0x00ff00 }));
  const camera = cameraOn(body, SHOT);
  const shown = (/** @type {number} */ y, /** @type {number} */ z) => {
    wall.position.set(0, y, z);
    on.scene.add(wall, figure);
    const both = picture(on, camera);
    on.scene.remove(figure);
    const [bare, half] = [picture(on, camera), both.length / 2];
    return {
      above: differing(both.slice(half), bare.slice(half)),
      below: differing(both.slice(0, half), bare.slice(0, half)),
    };
  };
  return { absent: shown(99, 0), behind: shown(0, -2), before: shown(0, 2), sunk: shown(body.pivot[1] - 20 + 0.05, 0) };
}

/**
 * The pixels that change as a figure is moved far off, enlarged, or drawn in a corner of a larger picture, with a camera
 * that goes with it, and as it is joined by another. The passes are the renderer's calls to `render`.
 * @param {string} model
 * @param {string} other
 */
export async function placing(model, other) {
  const [on, figure, second] = [usual(SIDE, SIDE), await loaded(model), await loaded(other)];
  const camera = cameraOn(figure.frames.bust, SHOT);
  const carrier = new THREE.Group().add(figure);
  on.scene.add(carrier);
  const passes = () => {
    const first = on.renderer.info.render.frame;
    on.renderer.render(on.scene, camera);
    return on.renderer.info.render.frame - first;
  };
  const [alone, plain] = [passes(), pixels(on.renderer)];

  on.scene.add(second);
  second.position.set(0.25, 0, -0.5);
  const [together, joined] = [passes(), differing(plain, pixels(on.renderer))];
  second.removeFromParent().position.set(0, 0, 0);

  on.renderer.setSize(SIDE * 2, SIDE + 30, false);
  on.renderer.setViewport(SIDE, 30, SIDE, SIDE);
  const wide = picture(on, camera);
  const corner = plain.map(
    (_, at) => wide[(30 + Math.floor(at / (SIDE * 4))) * SIDE * 8 + SIDE * 4 + (at % (SIDE * 4))],
  );
  on.renderer.setSize(SIDE, SIDE, false);

  carrier.position.set(30, 5, -20);
  carrier.rotation.set(0.2, 2, 0);
  carrier.scale.setScalar(3);
  carrier.updateMatrixWorld();
  camera.applyMatrix4(carrier.matrixWorld);
  camera.scale.setScalar(1);
  const carried = differing(plain, picture(on, camera));
  camera.rotateY(Math.PI);
  const unseen = passes();
  carrier.remove(figure);
  return { passes: [alone, together, unseen], joined, cornered: differing(plain, corner), carried };
}

/**
 * The pixels of the ground that a figure's shadow darkens, and whether a ray finds the figure.
 * @param {string} model
 */
export async function shadow(model) {
  const [on, figure] = [usual(SIDE, SIDE), await loaded(model)];
  const ground = new THREE.Mesh(new THREE.PlaneGeometry(9, 9).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial());
  const sun = new THREE.DirectionalLight(0xffffff, 3);
  sun.position.set(3, 3, 0);
  sun.shadow.mapSize.setScalar(128);
  on.renderer.shadowMap.enabled = sun.castShadow = ground.receiveShadow = true;
  on.scene.add(ground, sun, figure);
  const camera = new THREE.PerspectiveCamera(40);
  camera.position.set(0, 4, 4);
  camera.lookAt(0, 0, 0);
  const unshadowed = picture(on, camera);
  figure.traverse((object) => (object.castShadow = true));
  const darkened = differing(unshadowed, picture(on, camera));
  figure.traverse((object) => (object.castShadow = false));
  on.renderer.shadowMap.enabled = false;
  const ray = new THREE.Raycaster(new THREE.Vector3(0, figure.frames.bust.pivot[1], 5), new THREE.Vector3(0, 0, -1));
  return { darkened, isHit: ray.intersectObject(figure).length > 0 };
}

/**
 * The pixels that change from a still face as a character does each thing, and once it has stopped.
 * @param {import('tronie-three').Actor} actor
 * @param {THREE.Camera} camera
 * @param {{ sound: string, timings: string, loudestS: number }} speech
 */
async function acts(actor, camera, { sound, timings, loudestS }) {
  const on = usual(SIDE, SIDE);
  on.scene.add(actor);
  actor.blinks = false;
  actor.express('neutral', { fade: 0 });
  actor.update(0);
  const still = picture(on, camera);
  const after = (/** @type {number} */ seconds) => {
    actor.update(seconds);
    return differing(still, picture(on, camera));
  };
  // Springs would move the hair as time passes.
  /** @type {any} */ (actor).vrm?.springBoneManager?.joints.forEach(
    (/** @type {any} */ joint) => (joint.update = () => {}),
  );

  actor.express('surprised', { fade: 1 });
  const feeling = [after(0), after(1)];
  actor.express('neutral', { fade: 1 });
  feeling.push(after(1));
  actor.blink();
  const blinking = [after(0.1), after(0.3)];

  const audio = new Audio(URL.createObjectURL(await (await fetch(sound)).blob()));
  const said = actor.say(audio, timings);
  await new Promise((resolve) => audio.addEventListener('playing', resolve, { once: true }));
  audio.pause();
  audio.currentTime = loudestS;
  const speaking = [after(0)];
  await audio.play();
  await said;
  speaking.push(after(0));

  actor.play('idle', { fade: 0 });
  const refusals = await Promise.all(
    [
      () => actor.play('jig'),
      () => actor.express('glee'),
      () => actor.say(sound, 'absent.json'),
      () => actor.say('absent.wav', timings),
    ].map((call) =>
      Promise.resolve()
        .then(/** @type {() => unknown} */ (call))
        .then(
          () => '',
          (error) => error.name,
        ),
    ),
  );
  return { feeling, blinking, speaking, playing: after(0.9), refusals, vowels: actor.expressions.includes('lip_A') };
}

/**
 * @param {string} model
 * @param {Parameters<typeof acts>[2]} speech
 */
export async function figureActs(model, speech) {
  const figure = await loaded(model);
  return acts(figure, cameraOn(figure.frames.face, SHOT), speech);
}

/** A camera on the head of a puppet, which is 1.6 m tall. */
const onPuppet = () => cameraOn({ pivot: [0, 1.42, 0], size: [0.3, 0.3], front_m: 0 }, { width: SIDE, height: SIDE });

/**
 * @param {string} model
 * @param {Parameters<typeof acts>[2]} speech
 */
export async function puppetActs(model, speech) {
  return acts(await loadPuppet(model), onPuppet(), speech);
}

/**
 * For each expression of a puppet and a moment of its idle, the pixels that differ from three.js's own playing of it.
 * @param {string} model
 */
export async function puppetBesidePlain(model) {
  const [on, puppet, plain] = [usual(SIDE, SIDE), await loadPuppet(model), await new GLTFLoader().loadAsync(model)];
  const [mixer, camera] = [new THREE.AnimationMixer(plain.scene), onPuppet()];
  const alone = (/** @type {THREE.Object3D} */ object) =>
    picture({ ...on, scene: new THREE.Scene().add(object) }, camera);
  plain.scene.traverse((mesh) => mesh instanceof THREE.Mesh && (mesh.material.forceSinglePass = true));
  puppet.blinks = false;
  return [...puppet.expressions.slice(1), 'idle'].map((name) => {
    puppet.express(name === 'idle' ? 'neutral' : name, { fade: 0 });
    if (name === 'idle') puppet.play(name);
    puppet.update(1.3);
    const clip = /** @type {THREE.AnimationClip} */ (plain.animations.find((each) => each.name === name));
    const action = mixer.stopAllAction().clipAction(clip).setLoop(THREE.LoopOnce, 1).play();
    action.clampWhenFinished = true;
    mixer.update(1.3);
    return [name, differing(alone(puppet), alone(plain.scene))];
  });
}

/**
 * What loading each file as the other kind is answered with.
 * @param {string} figure
 * @param {string} puppet
 */
export function mixedUp(figure, puppet) {
  return Promise.all(
    [loadFigure(puppet), loadPuppet(figure)].map((loading) =>
      loading.then(
        () => '',
        (error) => error.message,
      ),
    ),
  );
}

/**
 * The compiler's complaints about some printed materials, each given what a host must bring.
 * @param {string[]} sources
 */
export function complaints(sources) {
  const gl = usual(1, 1).renderer.getContext();
  const host = `#version 300 es
precision highp float;
uniform vec3 live_key, live_face_key;
uniform float live_pixel_m, live_ink_px, live_dark_side, live_turn, live_facing;
struct Point { vec4 own; vec4 normal; vec3 view; vec4 uv_marks; vec4 uv_steps; vec3 rest; vec4 color; };
uvec4 keys_at(vec2 offset) { return uvec4(offset, offset); }
vec3 seen_in(uint key) { return vec3(key); }
${Array.from({ length: 10 }, (_, map) => `vec4 texel${map}(vec2 at, vec2 x, vec2 y) { return vec4(at, x + y); }`).join('\n')}
`;
  return sources.flatMap((source) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(gl.FRAGMENT_SHADER));
    gl.shaderSource(shader, `${host}${source}void main() {}`);
    gl.compileShader(shader);
    return gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? [] : [gl.getShaderInfoLog(shader)];
  });
}
