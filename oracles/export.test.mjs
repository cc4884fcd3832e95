// Exports of every stock figure and real model, as Khronos's validator and three-vrm find them.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { AnimationMixer, Mesh, Vector3 } from 'three';
import { load, validate } from './gltf.mjs';
import { scratch, shared, tronie } from './tronie.mjs';

/** @typedef {import('@pixiv/three-vrm').VRM} VRM */

const folder = scratch();
/** @type {{ stock: { name: string, kind: string }[], expressions: string[] }} */
const catalogue = tronie('inspect');
const stock = catalogue.stock.filter(({ kind }) => kind === 'figure').map(({ name }) => ({ path: name, skip: false }));
const [woman, youth, ...others] = [
  'woman.vrm', 'youth.vrm', 'vroid-57-meshopt.glb', 'godette.vrm', 'mannequin.glb', 'spec-overridden.vrm',
  'spec-uv-animation.vrm',
].map((name) => shared(`avatars/${name}`));

const PRESETS = 'happy angry sad relaxed surprised aa ih ou ee oh blink blinkLeft blinkRight lookUp lookDown lookLeft lookRight';
const sided = 'eyeBlink eyeLookDown eyeLookIn eyeLookOut eyeLookUp eyeSquint eyeWide jaw mouth mouthSmile mouthFrown '
  + 'mouthDimple mouthStretch mouthPress mouthLowerDown mouthUpperUp browDown browOuterUp cheekSquint noseSneer';
const single = 'jawForward jawOpen mouthClose mouthFunnel mouthPucker mouthRollLower mouthRollUpper mouthShrugLower '
  + 'mouthShrugUpper browInnerUp cheekPuff tongueOut';
const ARKIT = [...sided.split(' ').flatMap((name) => [`${name}Left`, `${name}Right`]), ...single.split(' ')];

const written = new Set();

/**
 * The file of a character's export, which is made once.
 * @param {string} character
 * @param {string} ending
 */
function exported(character, ending) {
  const path = join(folder, `${basename(character)}.${ending}`);
  if (!written.has(path)) tronie('export', character, '-o', path);
  written.add(path);
  return path;
}

/**
 * @param {string} path
 * @returns {Promise<VRM>}
 */
async function loadVrm(path) {
  const { vrm } = (await load(path)).userData;
  vrm.scene.updateMatrixWorld(true);
  return vrm;
}

/**
 * The mesh of a material.
 * @param {import('three').Object3D} scene
 * @param {string} name
 * @returns {Mesh<import('three').BufferGeometry, any>}
 */
function meshOf(scene, name) {
  const meshes = scene.getObjectsByProperty('isMesh', true).filter((mesh) => mesh instanceof Mesh);
  return meshes.find(({ material }) => [material].flat()[0].name === name) ?? assert.fail(`no material ${name}`);
}

for (const { path, skip } of [...stock, woman, youth, ...others]) {
  test(`both exports of ${basename(path)} are valid, and load`, { skip }, async () => {
    const [vrm, glb] = [exported(path, 'vrm'), exported(path, 'glb')];
    assert.deepEqual((await validate(vrm)).filter(({ severity }) => severity === 0), []);
    // The validator cannot see what VRM's extensions use, so only a GLB is held to having nothing unused.
    assert.deepEqual((await validate(glb)).filter(({ severity, code }) => severity === 0 || code.includes('UNUSED')), []);
    assert.equal((await load(glb)).userData.vrm, undefined);

    const { humanoid, meta } = await loadVrm(vrm);
    const place = (/** @type {import('@pixiv/three-vrm').VRMHumanBoneName} */ bone) =>
      humanoid.getRawBoneNode(bone)?.getWorldPosition(new Vector3()) ?? assert.fail(bone);
    const arm = place('leftHand').sub(place('leftUpperArm')).normalize();
    assert.ok(meta.metaVersion === '1' && arm.x > 0.98, `the left arm points along ${arm.toArray()}`);
  });
}

for (const { path, skip } of [...stock.slice(0, 2), woman, youth]) {
  test(`${basename(path)} makes every face in three-vrm`, { skip }, async () => {
    const { expressionManager: faces, scene } = await loadVrm(exported(path, 'vrm'));
    assert.ok(faces);
    const [lips, blush] = [meshOf(scene, 'Tronie lip line'), meshOf(scene, 'Tronie blush')];
    /** @param {Record<string, number>} weights */
    const shown = (weights) => {
      faces.resetValues();
      for (const [name, weight] of Object.entries(weights)) faces.setValue(name, weight);
      faces.update();
      const targets = Object.entries(lips.morphTargetDictionary ?? {});
      return targets.filter(([, index]) => lips.morphTargetInfluences?.[index]).map(([name]) => name).toSorted();
    };
    for (const name of [...catalogue.expressions.slice(1), ...ARKIT]) assert.deepEqual(shown({ [name]: 1 }), [name]);
    for (const name of PRESETS.split(' ')) assert.equal(shown({ [name]: 1 }).length, 1, name);

    assert.deepEqual(shown({ happy: 1, blink: 1, aa: 1 }), ['joy'], 'shut eyes and an open mouth are not added to');
    assert.ok(blush.material.opacity > 0.5);
    assert.deepEqual(shown({ happy: 0.5, blink: 1 }), ['blink', 'joy'], 'a blink fades, and is not cut off');
    assert.deepEqual(shown({ angry: 1, aa: 1 }), ['angry', 'lip_A'], 'an angry face still speaks');
    assert.equal(blush.material.opacity, 0);
  });
}

/**
 * Where each spring joint is after the same turn of the head, in a model that faces either way.
 * @param {string} path
 */
async function swung(path) {
  const vrm = await loadVrm(path);
  const turn = vrm.meta.metaVersion === '0' ? -1 : 1;
  for (let step = 1; step <= 30; step++) {
    vrm.humanoid.getNormalizedBoneNode('head')?.rotation.set(turn * step * 0.015, step * 0.02, turn * step * 0.01);
    vrm.update(1 / 60);
  }
  const [joints, facing] = [[...vrm.springBoneManager?.joints ?? []], new Vector3(turn, 1, turn)];
  return new Map(joints.map(({ bone }) => [bone.name, bone.getWorldPosition(new Vector3()).multiply(facing)]));
}

const [packed] = others;
test('a VRM of a packed model is at most 2 MB larger than it', { skip: packed.skip }, () => {
  assert.ok(statSync(exported(packed.path, 'vrm')).size <= statSync(packed.path).size + 2e6);
});

for (const { path, skip } of [woman, youth]) {
  test(`an export of ${basename(path)} is at most 2 MB larger than it`, { skip }, () => {
    for (const ending of ['vrm', 'glb']) assert.ok(statSync(exported(path, ending)).size <= statSync(path).size + 2e6);
  });

  test(`the springs of ${basename(path)} swing in its export as they do in it`, { skip }, async () => {
    const [wanted, found] = [await swung(path), await swung(exported(path, 'vrm'))];
    assert.ok(wanted.size > 10 && found.size === wanted.size);
    for (const [name, place] of wanted) assert.ok(place.distanceTo(found.get(name) ?? new Vector3()) < 0.001, name);
  });
}

/**
 * Where each bone of a GLB is, some way through one of its clips.
 * @param {string} path
 * @param {string} name
 * @param {number} part
 */
async function played(path, name, part) {
  const { scene, animations } = await load(path);
  const clip = animations.find((each) => each.name === name) ?? assert.fail(`no clip ${name}`);
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(clip).play();
  mixer.update(clip.duration * part);
  const bones = scene.getObjectsByProperty('isBone', true);
  return { scene, places: new Map(bones.map((bone) => [bone.name, bone.getWorldPosition(new Vector3())])) };
}

test('in a GLB a stock walk swings the feet and closes, and a cheer smiles', async () => {
  const path = exported('woman', 'glb');
  const [start, half, end] = await Promise.all([0, 0.5, 0.99999].map((part) => played(path, 'walk', part)));
  const moved = (/** @type {typeof start} */ { places }, /** @type {string} */ bone) =>
    places.get(bone)?.distanceTo(start.places.get(bone) ?? new Vector3()) ?? assert.fail(bone);
  assert.ok(moved(half, 'leftFoot') > 0.3 && moved(half, 'hips') < 0.15);
  for (const bone of start.places.keys()) assert.ok(moved(end, bone) < 0.003, bone);

  const lips = meshOf((await played(path, 'cheer', 0.5)).scene, 'Tronie lip line');
  assert.ok((lips.morphTargetInfluences?.[lips.morphTargetDictionary?.joy ?? -1] ?? 0) > 0.5);
});

const mannequin = shared('avatars/mannequin.glb');
test("a model's own clips move its export as they move it", { skip: mannequin.skip }, async () => {
  for (const name of ['Walk_Loop', 'Roll_RM']) {
    const [wanted, found] = await Promise.all([mannequin.path, exported(mannequin.path, 'glb')].map((path) => played(path, name, 0.4)));
    assert.ok(wanted.places.size > 50);
    for (const [bone, place] of wanted.places) assert.ok(place.distanceTo(found.places.get(bone) ?? new Vector3()) < 1e-4, bone);
  }
});
