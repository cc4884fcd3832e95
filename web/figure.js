// A figure: three-vrm moves it, and a Painter draws it.
import { VRMLoaderPlugin, VRMUtils } from '@pixiv/three-vrm';
import {
  ClampToEdgeWrapping,
  MathUtils,
  MirroredRepeatWrapping,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  SkinnedMesh,
  Texture,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Actor } from './actor.js';
import { Likeness } from './likeness.js';
import { VERSION } from './printed.js';

/** The clip of one moment in which a figure stands as Tronie draws it. */
const STANCE = 'stance';
/** A longer step would fling the springs, as after a tab has been hidden. */
const LONGEST_STEP_S = 0.05;
const WRAPS = { repeat: RepeatWrapping, clamp: ClampToEdgeWrapping, mirror: MirroredRepeatWrapping };

/**
 * Loads a figure that `tronie export --to web` wrote.
 * @param {string | URL} url
 * @param {GLTFLoader} [loader] One of your own, with any decoders that its textures need.
 */
export async function loadFigure(url, loader = new GLTFLoader()) {
  const gltf = await loader.register(vrmPlugin).loadAsync(String(url));
  const version = gltf.userData.tronie?.look?.figure.version;
  if (version !== VERSION) {
    const found = version ? `is from Tronie ${version}, and this module from ${VERSION}` : 'has no printed look';
    throw new TypeError(`${url} ${found}. Write it with \`tronie export --to web\`.`);
  }
  return new Figure(gltf, await Promise.all(gltf.userData.tronie.look.maps.map(textureOf)));
}

/** @param {import('./likeness.js').OwnMap} map */
async function textureOf({ file, is_color, wrap: [u, v] }) {
  const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  const colorSpace = is_color ? SRGBColorSpace : NoColorSpace;
  return Object.assign(new Texture(image), { colorSpace, wrapS: WRAPS[u], wrapT: WRAPS[v], flipY: false, needsUpdate: true });
}

/**
 * Clips key the figure's own bones, and not three-vrm's normalised ones.
 * @param {import('three/addons/loaders/GLTFLoader.js').GLTFParser} parser
 */
function vrmPlugin(parser) {
  return new VRMLoaderPlugin(parser, { autoUpdateHumanBones: false });
}

/** A 3D character, in metres, standing on its origin and facing +Z. It shows in a scene that has a `Painter`. */
export class Figure extends Actor {
  /**
   * Its skeleton, springs, expressions and gaze. A figure that is not humanoid has none.
   * @type {import('@pixiv/three-vrm').VRM | undefined}
   */
  vrm;
  /**
   * The middle, width and height of Tronie's own frames as it stands, and how far each comes toward the camera.
   * @type {Record<'face' | 'bust' | 'body', { pivot: number[], size: number[], front_m: number }>}
   */
  frames;
  /** What a painter draws for it. */
  likeness;

  /** @type {SkinnedMesh[]} */
  #meshes = [];
  /**
   * What the last update gave weight to.
   * @type {Map<string, number>}
   */
  #weights = new Map();
  #isSettled = false;

  /**
   * @param {import('three/addons/loaders/GLTFLoader.js').GLTF} gltf
   * @param {Texture[]} [maps] Its look's own textures.
   */
  constructor(gltf, maps = []) {
    super(gltf);
    const { look } = gltf.userData.tronie;
    gltf.scene.traverse((object) => object instanceof SkinnedMesh && this.#meshes.push(object));
    this.vrm = gltf.userData.vrm;
    this.frames = look.figure.frames;
    this.likeness = new Likeness(this, this.#meshes, look, maps);
    const targets = this.#meshes.flatMap((mesh) => Object.keys(mesh.morphTargetDictionary ?? {}));
    const played = this.vrm?.expressionManager?.expressions.map((expression) => expression.expressionName);
    this.expressions = [...new Set(['neutral', ...(played ?? targets)])];
    if (this.clips.has(STANCE)) this.play(STANCE);
    this.update(0);
  }

  /**
   * Moves its clips, face and springs on in time.
   * @param {number} seconds
   */
  update(seconds) {
    super.update(seconds);
    if (!this.#isSettled && seconds > 0) {
      this.updateWorldMatrix(true, true);
      this.vrm?.springBoneManager?.reset();
      this.#isSettled = true;
    }
    const weights = this.#face();
    const manager = this.vrm?.expressionManager;
    const isPlayed = (/** @type {string} */ name) => Boolean(manager?.getExpression(name));
    // Only what this has set is cleared, so that the game can set other expressions through three-vrm.
    for (const name of this.#weights.keys()) {
      if (isPlayed(name)) manager?.setValue(name, 0);
      else this.#morph(name, () => 0);
    }
    for (const [name, weight] of weights) if (isPlayed(name)) manager?.setValue(name, weight);
    this.vrm?.update(Math.min(seconds, LONGEST_STEP_S));
    for (const [name, weight] of weights) if (!isPlayed(name)) this.#morph(name, (now) => now + weight);
    this.#weights = weights;
  }

  /** The weights of expressions and morph targets from clips, feelings, speech and blinks. */
  #face() {
    const weights = new Map();
    const add = (/** @type {string} */ name, /** @type {number} */ weight) =>
      weight !== 0 && weights.set(name, (weights.get(name) ?? 0) + weight);
    // A clip's own face shows only as far as no expression does.
    const felt = Math.min(
      [...this.feelings.values()].reduce((sum, weight) => sum + weight, 0),
      1,
    );
    this.keyedNames.forEach((name, index) => add(name, this.keyedWeights[index] * (1 - felt)));
    for (const [name, weight] of this.feelings) add(name, weight);
    // An open mouth would mute the vowels of three-vrm, so the expression gives way to them instead.
    const spoken = this.spoken;
    for (const name of spoken.length > 0 ? weights.keys() : []) {
      const opens = this.vrm?.expressionManager?.getExpression(name)?.overrideMouth === 'blend';
      if (opens) weights.set(name, weights.get(name) * 0.4);
    }
    for (const [name, weight] of spoken) add(name, weight);
    // Lids fall faster than they rise.
    const phase = this.blinkPhase;
    add('blink', MathUtils.smoothstep(phase, 0, 0.28) - MathUtils.smoothstep(phase, 0.38, 1));
    return weights;
  }

  /**
   * @param {string} name
   * @param {(now: number) => number} change
   */
  #morph(name, change) {
    for (const { morphTargetDictionary: targets, morphTargetInfluences: weights } of this.#meshes) {
      const target = targets?.[name];
      if (weights && target !== undefined) weights[target] = change(weights[target]);
    }
  }

  /** Frees what it has on the GPU. */
  dispose() {
    this.hush();
    this.removeFromParent();
    this.likeness.dispose();
    VRMUtils.deepDispose(this);
  }
}
