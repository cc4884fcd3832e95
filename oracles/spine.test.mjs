// Puppets in Spine's runtimes and in three.js, against Tronie's own player.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { AnimationMixer, LoopOnce, SkinnedMesh, Vector3 } from 'three';
import { load, validate } from './gltf.mjs';
import { loadSpine } from './spine.mjs';
import { scratch, shared, tronie } from './tronie.mjs';

/** @typedef {Record<string, { time: number, slots: import('./spine.mjs').Slots }[]>} Reference */

const WITHIN_PX = 0.1;
const folder = scratch();

/** Every kind of key, and every constraint that both versions have. */
const AUTHORED = `
[bones]
goal = { parent = "root", at = [700, 500] }
dial = { parent = "root", at = [40, 40], tip = [80, 40] }

[clips.act]
over_idle = true
face = [[0.4, "wink"], [0.9, "gaze_left; lid_up:-1; lip_A"], [1.5, "none"]]
turn = [[0.6, 25, -10], [1.5, -30, 15]]
show.mouth = [[0.51, false], [0.77, true]]
alpha.neck = [[0.6, 0.2], [1.2, 1]]
constraints = { reach = [[0.5, 1], [1.5, 0.4]], rail = [[1.5, 0.9]] }
bones.goal.translate = [[0.7, -60, 90], [1.5, 30, -120]]
bones.dial.rotate = [[0.8, 25], [1.5, -10]]
bones.head = { rotate = [[0.5, 9], [1, -9]], scale = [[0.7, 1.1, 0.95], [1.4, 1, 1]] }

[clips.crouch]
wind = [[1, 8]]
gravity = [[1, 0.5]]
bones.hip = { translate = [[0.6, 20, 70], [1.2, 0, 0]], rotate = [[0.6, 4], [1.2, 0]] }
bones.arm_r_goal.translate = [[0.6, 90, -150], [1.2, 0, 0]]

[clips.kick]
bones.leg_l_1.rotate = [[0.6, 45]]
bones.leg_l_2.rotate = [[0.6, -30]]

[clips.jerk]
ease = "step"
bones.chest.rotate = [[0.21, 4], [0.52, -4]]

[clips.lean]
ease = "linear"
bones.neck.rotate = [[1, 8]]
face = [[1, "brow_up"]]

[[constraints]]
type = "ik"
name = "reach"
bones = ["arm_l_1", "arm_l_2"]
target = "goal"
mix = 0

[[constraints]]
type = "ik"
name = "point"
bones = ["mouth"]
target = "goal"
mix = 0.1

[[constraints]]
type = "transform"
name = "share"
bones = ["arm_r_1", "brow_l"]
source = "dial"
local = true
rotate = 0.5

[[constraints]]
type = "transform"
name = "steady"
bones = ["head"]
source = "root"
rotate = 0.6
translate = 0.3

[[constraints]]
type = "path"
name = "rail"
bones = ["eye_r", "eye_l"]
parent = "hip"
points = [[300, 200], [380, 160], [470, 210]]
spacing = 0.3

[[constraints]]
type = "physics"
name = "swing"
bone = "arm_r_2"
`;

const SLIDER = `
[[constraints]]
type = "slider"
name = "scrub"
bone = "dial"
range = [0, 20]
clip = "lean"
`;

/**
 * Exports a puppet for Spine, with the player's own frames.
 * @param {string} character
 * @param {string} version
 * @param {string} file
 */
function exported(character, version, file = 'reference.json') {
  const output = join(scratch(), 'spine');
  tronie('export', character, '--to', 'spine', '--spine-version', version, '--reference', '15', '-o', output);
  /** @type {Reference} */
  const reference = JSON.parse(readFileSync(join(output, file), 'utf8'));
  return { output, reference };
}

/**
 * The furthest that any vertex in any frame is from where the player puts it.
 * @param {string} character
 * @param {string} version
 */
function disagreement(character, version) {
  const { output, reference } = exported(character, version);
  const { atlas, data, pose } = loadSpine(output, version);
  assert.ok(data.version.startsWith(version));
  for (const { page, x, y, width, height } of atlas.regions) {
    const png = readFileSync(join(output, page.name));
    assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [page.width, page.height]);
    assert.ok(page.pma && x + width <= page.width && y + height <= page.height);
  }
  assert.ok(reference.idle.length > 50 && reference.blink && reference.wink);
  let worst = { px: 0, at: '' };
  for (const [animation, frames] of Object.entries(reference)) {
    for (const { time, slots } of frames) {
      const posed = pose(animation, time);
      assert.deepEqual(Object.keys(posed).toSorted(), Object.keys(slots).toSorted(), `${animation} at ${time}`);
      for (const [name, { vertices, alpha }] of Object.entries(slots)) {
        const theirs = posed[name].vertices;
        assert.ok(theirs.length === vertices.length && Math.abs(posed[name].alpha - alpha) < 1e-3);
        for (let index = 0; index < theirs.length; index += 2) {
          const px = Math.hypot(theirs[index] - vertices[index], theirs[index + 1] - vertices[index + 1]);
          if (!(px <= worst.px)) worst = { px: Number.isNaN(px) ? Infinity : px, at: `${name} in ${animation} at ${time}` };
        }
      }
    }
  }
  return worst;
}

const maid = shared('puppets/whale-maid/layers.psd');
for (const { name, layers, skip } of [
  { name: 'the stock puppet', layers: 'puppet', skip: false },
  { name: 'whale-maid', layers: maid.path, skip: maid.skip },
]) {
  for (const version of ['4.2', '4.3']) {
    test(`Spine ${version} poses ${name} as the player does`, { skip }, (t) => {
      const file = join(folder, 'authored.toml');
      writeFileSync(file, `kind = "puppet"\nlayers = ${JSON.stringify(layers)}\n${AUTHORED}${version === '4.3' ? SLIDER : ''}`);
      const { px, at } = disagreement(file, version);
      t.diagnostic(`${px.toFixed(4)} px, at ${at}`);
      assert.ok(px <= WITHIN_PX, `${px} px at ${at}`);
    });
  }

  test(`the GLB of ${name} is valid, and three.js poses it as the player does`, { skip }, async (t) => {
    const path = join(folder, 'puppet.glb');
    tronie('export', layers, '-o', path);
    assert.deepEqual((await validate(path)).filter(({ severity }) => severity < 2), []);
    const { output, reference } = exported(layers, '4.3', 'reference-physics.json');
    const { slots: order, skins } = JSON.parse(readFileSync(join(output, 'skeleton.json'), 'utf8'));
    const { scene, animations, userData } = await load(path);
    const mesh = scene.getObjectByProperty('isSkinnedMesh', true);
    const idle = animations.find((clip) => clip.name === 'idle');
    assert.ok(mesh instanceof SkinnedMesh && idle);
    const mixer = new AnimationMixer(scene);
    mixer.clipAction(idle).setLoop(LoopOnce, 1).play();
    let worst = 0;
    for (const { time, slots } of reference.idle.slice(0, -1)) {
      mixer.setTime(time);
      scene.updateMatrixWorld(true);
      let first = 0;
      for (const { name: slot } of order) {
        const count = skins[0].attachments[slot][slot].uvs.length / 2;
        /** @type {number[] | undefined} */
        const ours = slots[slot]?.vertices;
        const place = (/** @type {number} */ vertex) =>
          mesh.getVertexPosition(first + vertex, new Vector3()).multiplyScalar(userData.pixelsPerMetre);
        for (let vertex = 0; vertex < count; vertex += 7) {
          // What is hidden has shrunk to a point.
          const [x, y] = ours ? ours.slice(2 * vertex) : place(0).toArray();
          const theirs = place(vertex);
          worst = Math.max(worst, Math.hypot(theirs.x - x, theirs.y - y));
        }
        first += count;
      }
    }
    t.diagnostic(`${worst.toFixed(4)} px`);
    assert.ok(worst <= WITHIN_PX, `${worst} px`);
  });
}
