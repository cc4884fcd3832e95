// Spine's own runtimes on an exported folder. They are a test oracle only: shipping one needs a Spine licence.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v42 from 'spine-4.2';
import * as v43 from 'spine-4.3';

/** @typedef {Record<string, { attachment: string, alpha: number, vertices: number[] }>} Slots */

/**
 * Loads a folder with the runtime of a version. A region that the atlas lacks is an error.
 * @param {string} folder
 * @param {string} version
 */
export function loadSpine(folder, version) {
  /** @type {any} The two versions' classes have the same names, and differ in their types. */
  const spine = version === '4.2' ? v42 : v43;
  const atlas = new spine.TextureAtlas(readFileSync(join(folder, 'skeleton.atlas'), 'utf8'));
  const reader = new spine.SkeletonJson(new spine.AtlasAttachmentLoader(atlas));
  const data = reader.readSkeletonData(readFileSync(join(folder, 'skeleton.json'), 'utf8'));

  /**
   * The meshes that a skeleton shows.
   * @param {any} skeleton
   * @returns {Slots}
   */
  function shown(skeleton) {
    /** @type {Slots} */
    const slots = {};
    for (const slot of skeleton.slots) {
      const { attachment, color } = version === '4.2' ? slot : slot.appliedPose;
      if (!(attachment instanceof spine.MeshAttachment)) continue;
      /** @type {number[]} */
      const vertices = [];
      const owners = version === '4.2' ? [slot] : [skeleton, slot];
      attachment.computeWorldVertices(...owners, 0, attachment.worldVerticesLength, vertices, 0, 2);
      slots[slot.data.name] = { attachment: attachment.name, alpha: color.a, vertices };
    }
    return slots;
  }

  /**
   * @param {string} animation
   * @param {boolean} loop
   */
  function start(animation, loop) {
    const state = new spine.AnimationState(new spine.AnimationStateData(data));
    state.setAnimation(0, animation, loop);
    return { skeleton: new spine.Skeleton(data), state };
  }

  /**
   * The meshes at a time in an animation, with physics off.
   * @param {string} animation
   * @param {number} time
   */
  function pose(animation, time) {
    const { skeleton, state } = start(animation, false);
    state.update(Math.fround(time));
    state.apply(skeleton);
    skeleton.updateWorldTransform(spine.Physics.none);
    return shown(skeleton);
  }

  /**
   * The meshes in each frame of an animation that loops, played as a game would, with physics on.
   * @param {string} animation
   * @param {number} seconds
   * @param {number} fps
   */
  function play(animation, seconds, fps) {
    const { skeleton, state } = start(animation, true);
    return Array.from({ length: seconds * fps }, () => {
      state.update(1 / fps);
      state.apply(skeleton);
      skeleton.update(1 / fps);
      skeleton.updateWorldTransform(spine.Physics.update);
      return shown(skeleton);
    });
  }
  return { atlas, data, pose, play };
}
