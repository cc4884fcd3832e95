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
   * The meshes that are shown at a time in an animation, with physics off.
   * @param {string} animation
   * @param {number} time
   * @returns {Slots}
   */
  function pose(animation, time) {
    const skeleton = new spine.Skeleton(data);
    const state = new spine.AnimationState(new spine.AnimationStateData(data));
    state.setAnimation(0, animation, false);
    state.update(Math.fround(time));
    state.apply(skeleton);
    skeleton.updateWorldTransform(spine.Physics.none);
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
  return { atlas, data, pose };
}
