// A puppet's face and the turn of its head, steered as a game steers them, against Tronie's own player.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as v42 from 'spine-4.2';
import * as v43 from 'spine-4.3';
import { AnimationMixer, LoopOnce, SkinnedMesh, Vector3 } from 'three';
import { load } from './gltf.mjs';
import { loadSpine } from './spine.mjs';
import { scratch, tronie } from './tronie.mjs';

/** @typedef {Record<string, { time: number, slots: import('./spine.mjs').Slots }[]>} Reference */

const WITHIN_PX = 0.1;
const folder = scratch();
const file = join(folder, 'actor.toml');
writeFileSync(
  file,
  `kind = "puppet"
layers = "puppet"
cloth.physics = false
clips.held = { face = [[0, "blink; lip_O"]], turn = [[0, 18, -9]] }
clips.act = { face = [[0.3, "joy"], [0.6, "crying"], [1, "lip_I"]], turn = [[0.5, -20, 10], [1, 25, -5]] }
`,
);

/** @param {string} version */
function exported(version) {
  const output = join(folder, version);
  tronie('export', file, '--to', 'spine', '--spine-version', version, '--reference', '30', '-o', output);
  /** @type {Reference} */
  const reference = JSON.parse(readFileSync(join(output, 'reference.json'), 'utf8'));
  return { output, reference };
}

/** @param {number} degrees */
const narrowed = (degrees) => 1 - 25 * (1 - Math.cos((degrees * Math.PI) / 180));

for (const version of ['4.2', '4.3']) {
  test(`in Spine ${version} a blink, a vowel and the turn bone combine as they do in the player`, (t) => {
    const { output, reference } = exported(version);
    /** @type {any} The two versions' classes have the same names, and differ in their types. */
    const spine = version === '4.2' ? v42 : v43;
    const { data } = loadSpine(output, version);
    const skeleton = new spine.Skeleton(data);
    const state = new spine.AnimationState(new spine.AnimationStateData(data));
    state.setAnimation(0, 'blink', false).trackTime = 0.1;
    state.setAnimation(1, 'lip_O', false);
    state.apply(skeleton);
    const bone = skeleton.findBone('turn');
    Object.assign(bone.pose ?? bone, { x: 18, y: -9, scaleX: narrowed(18), scaleY: narrowed(-9) });
    skeleton.updateWorldTransform(spine.Physics.none);
    let worst = 0;
    for (const [name, { vertices }] of Object.entries(reference.held[0].slots)) {
      const slot = skeleton.findSlot(name);
      const { attachment } = slot.appliedPose ?? slot;
      /** @type {number[]} */
      const theirs = [];
      attachment.computeWorldVertices(...(version === '4.2' ? [slot] : [skeleton, slot]), 0, vertices.length, theirs, 0, 2);
      worst = Math.max(worst, ...vertices.map((value, index) => Math.abs(value - theirs[index])));
    }
    t.diagnostic(`${worst.toFixed(4)} px`);
    assert.ok(worst <= WITHIN_PX, `${worst} px`);
  });
}

test('three.js plays the face and the turn of a GLB as the player does', async (t) => {
  const { output, reference } = exported('4.3');
  const { slots: order, skins } = JSON.parse(readFileSync(join(output, 'skeleton.json'), 'utf8'));
  tronie('export', file, '-o', join(folder, 'actor.glb'));
  const { scene, animations, userData } = await load(join(folder, 'actor.glb'));
  const mesh = scene.getObjectByProperty('isSkinnedMesh', true);
  const act = animations.find((clip) => clip.name === 'act');
  assert.ok(mesh instanceof SkinnedMesh && act);
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(act).setLoop(LoopOnce, 1).play();
  let worst = 0;
  for (const { time, slots } of reference.act.slice(0, -1)) {
    mixer.setTime(time);
    scene.updateMatrixWorld(true);
    let first = 0;
    for (const { name } of order) {
      const ours = slots[name]?.vertices ?? [];
      for (let vertex = 0; 2 * vertex < ours.length; vertex += 7) {
        const { x, y } = mesh.getVertexPosition(first + vertex, new Vector3()).multiplyScalar(userData.pixelsPerMetre);
        worst = Math.max(worst, Math.hypot(x - ours[2 * vertex], y - ours[2 * vertex + 1]));
      }
      first += skins[0].attachments[name][name].uvs.length / 2;
    }
  }
  t.diagnostic(`${worst.toFixed(4)} px`);
  assert.ok(worst <= WITHIN_PX, `${worst} px`);
});
