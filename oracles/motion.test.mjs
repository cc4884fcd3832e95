// Joints, constraints, gaze and springs under a VRMA clip, held against three-vrm at the same step.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { VRMLoaderPlugin, VRMUtils } from '@pixiv/three-vrm';
import { VRMAnimationLoaderPlugin, VRMLookAtQuaternionProxy, createVRMAnimationClip } from '@pixiv/three-vrm-animation';
import { AnimationMixer, Euler, Quaternion, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { scratch, shared, tronie } from './tronie.mjs';

const JOINT_MM = 1;
const SPRING_MM = 5;
/** Tronie runs springs for this long before a clip starts. */
const LEAD_IN_S = 2;
const folder = scratch();

/** @param {string} path */
function load(path) {
  const loader = new GLTFLoader();
  loader.register(() => ({ name: 'no pictures', loadTexture: () => Promise.resolve(new Texture()) }));
  loader.register((parser) => new VRMLoaderPlugin(parser));
  loader.register((parser) => new VRMAnimationLoaderPlugin(parser));
  return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
}

/**
 * @param {string} path
 * @returns {[any, Buffer]} The JSON, and the binary chunk's data.
 */
function readGlb(path) {
  const bytes = readFileSync(path);
  const end = 20 + bytes.readUInt32LE(12);
  return [JSON.parse(bytes.toString('utf8', 20, end)), bytes.subarray(end + 8)];
}

/**
 * @param {string} name
 * @param {unknown} json
 * @param {Buffer} data
 */
function writeGlb(name, json, data) {
  const text = Buffer.from(JSON.stringify(json));
  const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  const head = Uint32Array.of(0x46546c67, 2, 28 + padded.length + data.length, padded.length, 0x4e4f534a);
  const chunk = Uint32Array.of(data.length, 0x004e4942);
  writeFileSync(join(folder, name), Buffer.concat([Buffer.from(head.buffer), padded, Buffer.from(chunk.buffer), data]));
  return join(folder, name);
}

/** @param {number[]} angles */
const turn = ([x, y, z]) => new Quaternion().setFromEuler(new Euler(x, y, z)).toArray();

/** The stock woman, with a pointer under each eye and under a tilted node with each kind of constraint. */
function constrainedWoman() {
  tronie('export', 'woman', '-o', join(folder, 'woman.vrm'));
  const [json, data] = readGlb(join(folder, 'woman.vrm'));
  const bone = (/** @type {string} */ name) => json.extensions.VRMC_vrm.humanoid.humanBones[name].node;
  const add = (/** @type {number} */ parent, /** @type {object} */ node) => {
    (json.nodes[parent].children ??= []).push(json.nodes.length);
    return json.nodes.push({ name: `added${json.nodes.length}`, translation: [0.1, 0.2, 0.3], ...node }) - 1;
  };
  const constraints = {
    leftUpperArm: { roll: { source: bone('leftLowerArm'), rollAxis: 'X', weight: 0.6 } },
    chest: { aim: { source: bone('rightHand'), aimAxis: 'NegativeY', weight: 0.8 } },
    hips: { rotation: { source: bone('rightUpperArm'), weight: 0.5 } },
  };
  for (const [parent, constraint] of Object.entries(constraints)) {
    const extensions = { VRMC_node_constraint: { specVersion: '1.0', constraint } };
    add(add(bone(parent), { rotation: turn([0.3, -0.5, 0.8]), extensions }), {});
  }
  for (const eye of ['leftEye', 'rightEye']) add(bone(eye), {});
  // three-vrm reads the upward range for a downward look, so the two are made equal.
  const { lookAt } = json.extensions.VRMC_vrm;
  lookAt.rangeMapVerticalUp = lookAt.rangeMapVerticalDown;
  json.extensionsUsed.push('VRMC_node_constraint');
  return writeGlb('constrained.vrm', json, data);
}

/**
 * A loop in which every bone of a model sways, on a rig half as large again, while the eyes look about.
 * @param {string} model
 */
function swaying(model) {
  const [{ nodes, scenes, extensions }] = readGlb(model);
  const { leftEye: _, rightEye: __, ...humanBones } = extensions.VRMC_vrm.humanoid.humanBones;
  /** @type {any} */
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [...scenes[0].nodes, nodes.length] }],
    nodes: nodes.map((/** @type {any} */ { name, children, translation = [0, 0, 0] }) => ({
      name,
      children,
      translation: translation.map((/** @type {number} */ length) => length * 1.5),
    })),
    extensionsUsed: ['VRMC_vrm_animation'],
    extensions: { VRMC_vrm_animation: { specVersion: '1.0', humanoid: { humanBones }, lookAt: { node: nodes.length } } },
    accessors: [],
    animations: [{ channels: [], samplers: [] }],
  };
  json.nodes.push({ name: 'gaze' });
  /** @type {number[]} */
  const numbers = [];
  const accessor = (/** @type {number[][]} */ values, /** @type {string} */ type) => {
    json.accessors.push({ bufferView: 0, byteOffset: numbers.length * 4, componentType: 5126, count: values.length, type });
    numbers.push(...values.flat());
    return json.accessors.length - 1;
  };
  const times = Array.from({ length: 41 }, (_unused, frame) => frame / 10);
  const input = accessor(times.map((time) => [time]), 'SCALAR');
  const key = (/** @type {number} */ node, /** @type {string} */ path, /** @type {number} */ size, /** @type {(wave: number[]) => number[]} */ value) => {
    const values = times.map((time) => value([1, 2, 3].map((axis) => size * Math.sin((time * Math.PI) / 2 + node * axis))));
    const sampler = json.animations[0].samplers.push({ input, output: accessor(values, `VEC${values[0].length}`) }) - 1;
    json.animations[0].channels.push({ sampler, target: { node, path } });
  };
  for (const [name, { node }] of Object.entries(humanBones)) key(node, 'rotation', /left|right/.test(name) ? 0.5 : 0.08, turn);
  const hips = json.nodes[humanBones.hips.node].translation;
  key(humanBones.hips.node, 'translation', 0.05, (wave) => wave.map((shift, axis) => hips[axis] + shift));
  key(nodes.length, 'rotation', 0.6, ([x, y]) => turn([x, y, 0]));
  json.bufferViews = [{ buffer: 0, byteLength: numbers.length * 4 }];
  json.buffers = [{ byteLength: numbers.length * 4 }];
  return writeGlb('swaying.vrma', json, Buffer.from(Float32Array.from(numbers).buffer));
}

/**
 * Plays a clip in both programs, and asserts that every node is in the same place at a few moments.
 * @param {import('node:test').TestContext} context
 * @param {string} model
 * @param {string} clip
 */
async function compare(context, model, clip) {
  const draw = (/** @type {number} */ time) =>
    tronie('draw', model, '--clip', clip, '--root-motion', '--joints', '--time', `${time}`, '--size', '16', '--pass', 'class', '-o', join(folder, 'a.png'));
  const { duration_s: duration, loops } = draw(0).clip;
  const steps = Math.round(duration * 60);
  const step = loops ? duration / steps : 1 / 60;
  const moments = new Set([0.15, 0.4, 0.65, 0.85].map((part) => Math.round(steps * part)));

  const [gltf, animation] = await Promise.all([load(model), load(clip)]);
  const { vrm } = gltf.userData;
  VRMUtils.rotateVRM0(vrm);
  vrm.scene.add(Object.assign(new VRMLookAtQuaternionProxy(vrm.lookAt), { name: 'gazeProxy' }));
  const mixer = new AnimationMixer(vrm.scene);
  mixer.clipAction(createVRMAnimationClip(animation.userData.vrmAnimations[0], vrm)).play();
  /** @type {import('three').Object3D[]} */
  const nodes = await gltf.parser.getDependencies('node');
  const swinging = new Set();
  for (const joint of vrm.springBoneManager.joints) joint.bone.traverse((/** @type {unknown} */ node) => node !== joint.bone && swinging.add(node));

  const worst = { joints: 0, springs: 0 };
  const first = -Math.round(LEAD_IN_S / step);
  for (let at = first; at <= Math.max(...moments); at++) {
    mixer.setTime(loops ? ((at + 9 * steps) % steps) * step : Math.max(at, 0) * step);
    vrm.humanoid.update();
    vrm.scene.updateMatrixWorld(true);
    if (at === first) vrm.springBoneManager.reset();
    vrm.update(step);
    if (!moments.has(at)) continue;
    const [joints] = draw(at * step).joints;
    nodes.forEach((node, index) => {
      const apart = node.getWorldPosition(new Vector3()).distanceTo(new Vector3(...joints[index].position)) * 1000;
      const kind = swinging.has(node) ? 'springs' : 'joints';
      worst[kind] = Math.max(worst[kind], apart);
    });
  }
  context.diagnostic(`joints within ${worst.joints.toFixed(3)} mm, springs within ${worst.springs.toFixed(2)} mm`);
  assert.ok(swinging.size > 0 && worst.joints <= JOINT_MM && worst.springs <= SPRING_MM, JSON.stringify(worst));
}

test('a stock figure with constraints sways as in three-vrm', async (context) => {
  const model = constrainedWoman();
  await compare(context, model, swaying(model));
});

for (const name of ['woman.vrm', 'youth.vrm']) {
  for (const clipName of ['idle_loop.vrma', 'test.vrma']) {
    const [model, clip] = [shared(`avatars/${name}`), shared(`avatars/${clipName}`)];
    test(`${name} plays ${clipName} as in three-vrm`, { skip: model.skip || clip.skip }, (context) => compare(context, model.path, clip.path));
  }
}
