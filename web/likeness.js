// The meshes that a painter draws for one figure. They share the figure's buffers, bones and weights, but are in no
// scene of the game's.
import {
  BackSide,
  Box3,
  BufferAttribute,
  CustomBlending,
  DoubleSide,
  GLSL3,
  LessDepth,
  Matrix3,
  Matrix4,
  MeshBasicMaterial,
  NoBlending,
  Object3D,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  SkinnedMesh,
  Sphere,
  Vector3,
  Vector4,
} from 'three';
import { KEY_FRAGMENT, MOST_MORPHS, SURFACE_VERTEX, shadeFragment } from './glsl.js';
import { frame } from './printed.js';

/**
 * @typedef {'base' | 'emission' | number} Slot One of the material's textures, or the index of one of the look's.
 * @typedef {{ shader: number, numbers: number[], maps: Slot[] }} Coat
 * @typedef {{ class: number, coats: Coat[], ink: number, faces: string, solid_from: number | null,
 *   solid_runs: number[], queue: number | null, slack_m: number, lips_border: number | null }} Surface
 * @typedef {{ key: number[], style: Record<string, number>, head: number | null,
 *   frames: Record<string, { pivot: number[] }>, brow_weights: Record<string, number> }} Constants
 * @typedef {{ file: string, is_color: boolean, wrap: ('repeat' | 'clamp' | 'mirror')[] }} OwnMap
 * @typedef {{ shaders: string[], maps: OwnMap[], surfaces: Record<string, Surface>, figure: Constants }} Look
 * @typedef {Record<string, { value: any }>} Uniforms
 * @typedef {{ mesh: SkinnedMesh, own: import('three').MeshStandardMaterial, surface: Surface | undefined,
 *   solid: { count: number, placing: Matrix3 } | undefined, uniforms: Uniforms,
 *   copies: { copy: SkinnedMesh, isLayer: boolean, way: number, shift: Vector4 }[] }} Part
 */

/** The answers of the printed `frame` that shaders read. */
const LIVE = /** @type {const} */ (['key', 'face_key', 'pixel_m', 'ink_px', 'dark_side', 'turn', 'facing']);
/** The painter's uniforms that they read. */
const STAGED = ['depths', 'pixel_size', 'area', 'viewport', 'keys'];
/** A layer this little behind an opaque surface lies on it. */
const COPLANAR_M = 0.00005;
/** No morph takes a vertex farther than this from where its bones hold it, on an adult. */
const MORPH_REACH_M = 0.03;
const BROW_WEIGHT = 'brow_weight';

const LAYER = {
  transparent: true,
  depthWrite: false,
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: OneMinusSrcAlphaFactor,
  forceSinglePass: true,
};
// Later surfaces are mostly the outer ones. They are drawn first, which spares shading, and they still win a tie.
const OPAQUE = { blending: NoBlending, depthFunc: LessDepth };
const NOTHING = new MeshBasicMaterial({ visible: false });

const [matrix, point, box] = [new Matrix4(), new Vector3(), new Box3()];
const [left, up, ahead, key] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];

/** One figure, as a painter sees it. */
export class Likeness {
  /** The meshes of the pass that finds the nearest opaque surfaces. */
  keyed = new Object3D();
  /** Those of the pass that shades. */
  shaded = new Object3D();

  #root;
  #look;
  #maps;
  /** @type {Part[]} */
  #parts;
  #skeleton;
  /** For each bone, how far from it the vertices that it holds are. */
  #radii;
  /** @type {Uniforms} */
  #shared = Object.fromEntries(
    [...LIVE.map((name) => `live_${name}`), ...STAGED, 'unit'].map((name) => [name, { value: null }]),
  );

  /**
   * @param {Object3D} root
   * @param {SkinnedMesh[]} meshes They are left in the game's scene for its rays and shadows, and draw nothing there.
   * @param {Look} look
   * @param {import('three').Texture[]} maps The look's own.
   */
  constructor(root, meshes, look, maps) {
    this.#maps = maps;
    this.#root = root;
    this.#look = look;
    this.#skeleton = meshes[0].skeleton;
    this.#radii = boneRadii(meshes, MORPH_REACH_M * look.figure.style.scale);
    this.#parts = meshes.map((mesh, index) => this.#part(mesh, index));
  }

  /**
   * @param {SkinnedMesh} mesh
   * @param {number} index
   * @returns {Part}
   */
  #part(mesh, index) {
    const own = /** @type {Part['own']} */ ([mesh.material].flat()[0]);
    const surface = Object.hasOwn(this.#look.surfaces, own.name) ? this.#look.surfaces[own.name] : undefined;
    const uniforms = {
      ...this.#shared,
      morphs: { value: new Float32Array(2 * MOST_MORPHS) },
      morph_count: { value: 0 },
      solid_from: { value: surface?.solid_from ?? 0 },
      class_and_shift: { value: [surface?.class, 0] },
      factor: { value: new Vector4() },
      base: { value: null },
      emission: { value: null },
      base_placing: { value: new Matrix3() },
      emission_placing: { value: new Matrix3() },
    };
    /** @type {Part} */
    const part = { mesh, own, surface, solid: undefined, uniforms, copies: [] };
    mesh.frustumCulled = false;
    mesh.material = shadowCaster(part);
    if (!surface) return part;

    const { solid_from, solid_runs, queue, coats } = surface;
    if (solid_runs.length > 0 && own.map) {
      own.map.updateMatrix();
      part.solid = { count: putSolidFirst(mesh.geometry, solid_runs), placing: own.map.matrix.clone() };
    }
    const coat = coats[coats.length - 1];
    const shades = (/** @type {Coat} */ which) => shadeFragment(this.#look.shaders[which.shader], which.maps);
    const CUT = solid_from !== null && solid_from > 0;
    if (solid_from !== null) {
      const covers = CUT && queue === null;
      const solid = { ...OPAQUE, fragmentShader: shades(coat), alphaToCoverage: covers };
      const keyed = this.#copy(part, coat, -index, 0, { CUT }, { ...OPAQUE, fragmentShader: KEY_FRAGMENT });
      // Reading a texture at four samples in each pixel would cost as much as all the rest of that pass.
      const [tested] = [keyed.material].flat();
      if (part.solid) keyed.material = [untested(/** @type {ShaderMaterial} */ (tested)), tested];
      this.keyed.add(keyed);
      this.shaded.add(this.#copy(part, coat, -index, 0, { SHADES: true, CUT, COVERS: covers }, solid));
    }
    if (queue !== null) {
      const layer = (/** @type {Coat} */ which, /** @type {number} */ way) => {
        const parameters = { ...LAYER, fragmentShader: shades(which) };
        const copy = this.#copy(part, which, queue - Math.abs(way), way, { SHADES: true, CUT, LAYER: true }, parameters);
        if (part.solid) copy.material = [NOTHING, copy.material].flat();
        return copy;
      };
      // The light edge of a brow is a copy that is a little higher, and one that is a little lower.
      this.shaded.add(layer(coat, 0), ...coats.slice(0, -1).flatMap((edge) => [layer(edge, 1), layer(edge, -1)]));
    }
    return part;
  }

  /**
   * @param {Part} part
   * @param {Coat} coat
   * @param {number} order
   * @param {number} way How many widths of a brow's edge it is moved up.
   * @param {Record<string, boolean>} switches
   * @param {import('three').ShaderMaterialParameters} parameters
   */
  #copy({ mesh, own, surface, uniforms, copies }, coat, order, way, switches, parameters) {
    const shift = new Vector4();
    const maps = coat.maps.flatMap((slot, index) =>
      typeof slot === 'number' ? [[`map${index}`, { value: this.#maps[slot] }]] : [],
    );
    const material = new ShaderMaterial({
      ...parameters,
      glslVersion: GLSL3,
      vertexShader: SURFACE_VERTEX,
      uniforms: {
        ...uniforms,
        ...Object.fromEntries(maps),
        numbers: { value: new Float32Array(coat.numbers) },
        shift_and_slack: { value: shift },
      },
      defines: {
        ...switches,
        HAS_BASE_MAP: Boolean(own.map) && (switches.CUT || (switches.SHADES === true && coat.maps.includes('base'))),
        TURNS_ON_THE_BACK: switches.SHADES === true && surface?.faces === 'both',
      },
      // Upside down, a front face is wound as a back face is.
      side: surface?.faces === 'front' ? BackSide : DoubleSide,
      vertexColors: mesh.geometry.hasAttribute('color'),
    });
    const { skeleton, bindMatrix, bindMatrixInverse, matrixWorld, morphTargetInfluences } = mesh;
    const copy = new SkinnedMesh(mesh.geometry, /** @type {import('three').Material | import('three').Material[]} */ (material));
    Object.assign(copy, { skeleton, bindMatrix, bindMatrixInverse, matrixWorld, morphTargetInfluences });
    // Without a sphere, three.js would skin every vertex on the CPU to sort the mesh.
    Object.assign(copy, { renderOrder: order, frustumCulled: false, boundingSphere: new Sphere(new Vector3(), 1) });
    copy.layers.enableAll();
    copies.push({ copy, isLayer: material.transparent, way, shift });
    return copy;
  }

  /**
   * The box round the figure in a camera's space.
   * @param {import('three').Camera} camera
   */
  bounds(camera) {
    const all = new Box3();
    this.#skeleton.bones.forEach(({ matrixWorld }, bone) => {
      if (this.#radii[bone] === 0) return;
      point.setFromMatrixPosition(matrixWorld).applyMatrix4(camera.matrixWorldInverse);
      all.union(box.set(point, point).expandByScalar(this.#radii[bone] * matrixWorld.getMaxScaleOnAxis()));
    });
    return all;
  }

  /**
   * Sets every uniform for a view, and tells what the ink passes need of it.
   * @param {import('three').Camera} camera
   * @param {Uniforms} staged The painter's own uniforms.
   * @param {Vector3 | undefined} light Toward the key light in view space, unless it is the figure's own.
   * @param {number} place The figure's number in this picture.
   */
  prepare(camera, staged, light, place) {
    const { head, style, frames, key: ownKey } = this.#look.figure;
    const { bones, boneInverses } = this.#skeleton;
    if (head === null) matrix.copy(this.#root.matrixWorld);
    else matrix.multiplyMatrices(bones[head].matrixWorld, boneInverses[head]);
    matrix.premultiply(camera.matrixWorldInverse).extractBasis(left, up, ahead);
    const unit = this.#root.matrixWorld.getMaxScaleOnAxis();
    const depth = Math.max(-point.fromArray(frames.face.pivot).applyMatrix4(matrix).z, staged.depths.value.x);
    const live = frame({
      .../** @type {any} */ (style),
      key: light ?? key.fromArray(ownKey),
      left: left.normalize(),
      up: up.normalize(),
      ahead: ahead.normalize(),
      pixel_m: (staged.pixel_size.value.x + staged.pixel_size.value.y * depth) / unit,
      height_px: staged.viewport.value.w,
    });
    for (const name of LIVE) this.#shared[`live_${name}`].value = live[name];
    for (const name of STAGED) this.#shared[name].value = staged[name].value;
    this.#shared.unit.value = unit;

    let widest = 0;
    for (const { mesh, own, surface, solid, uniforms, copies } of this.#parts) {
      if (!surface) continue;
      widest = Math.max(widest, surface.ink);
      this.#thickenBrows(mesh, live.brow_weight);
      listMorphs(mesh.morphTargetInfluences ?? [], uniforms);
      const border = surface.lips_border;
      const opacity = own.opacity * (border ? live.lip_opacity : 1);
      uniforms.factor.value.set(own.color.r, own.color.g, own.color.b, opacity);
      uniforms.class_and_shift.value[1] = place * 29;
      const maps = { base: border && live.lip_is_small ? own.emissiveMap : own.map, emission: own.emissiveMap };
      for (const [slot, map] of Object.entries(maps)) {
        map?.updateMatrix();
        uniforms[slot].value = map;
        if (map) uniforms[`${slot}_placing`].value.copy(map.matrix);
      }
      if (border) uniforms.base_placing.value.setUvTransform(0, 0, 1, 1 / live.lip_widening, 0, 0.5, 0.5);
      if (solid) {
        // An expression may have faded the material or moved its texture.
        const holds = opacity >= uniforms.solid_from.value && solid.placing.equals(uniforms.base_placing.value);
        const [first, rest] = mesh.geometry.groups;
        first.count = rest.start = holds ? solid.count : 0;
      }
      for (const { copy, isLayer, way, shift } of copies) {
        copy.visible = mesh.visible && (opacity > 0 || !isLayer);
        point.copy(up).multiplyScalar(way * live.brow_edge_m * unit);
        shift.set(point.x, point.y, point.z, isLayer ? (surface.slack_m + COPLANAR_M) * unit : 0);
      }
    }
    return { depth, jump: live.jump_m * unit, widestPx: widest * live.ink_px };
  }

  /**
   * Brows gain weight on a small face, as far as its expression has left room.
   * @param {SkinnedMesh} mesh
   * @param {number} weight
   */
  #thickenBrows({ morphTargetDictionary: targets, morphTargetInfluences: weights }, weight) {
    if (!weights || targets?.[BROW_WEIGHT] === undefined) return;
    let room = 1;
    for (const [name, taken] of Object.entries(this.#look.figure.brow_weights)) {
      if (name !== BROW_WEIGHT) room -= taken * (weights[targets[name]] ?? 0);
    }
    weights[targets[BROW_WEIGHT]] = Math.max(Math.min(weight, room), 0);
  }

  /** Frees its materials, and gives the meshes their own back. */
  dispose() {
    for (const { mesh, own, copies } of this.#parts) {
      for (const each of [mesh.material, ...copies.map(({ copy }) => copy.material)].flat()) each.dispose();
      mesh.material = own;
      for (const map of [own.map, own.emissiveMap]) map?.dispose();
    }
    for (const map of this.#maps) map.dispose();
  }
}

/**
 * Sorts triangles into two groups, of those that are wholly solid and the rest, and counts the indices of the first.
 * @param {import('three').BufferGeometry} geometry
 * @param {number[]} runs Of solid triangles and others, by turns.
 */
function putSolidFirst(geometry, runs) {
  const { array } = /** @type {BufferAttribute} */ (geometry.index);
  const count = runs.reduce((sum, length, run) => sum + (run % 2 ? 0 : 3 * length), 0);
  const [sorted, ends] = [array.slice(), [0, count]];
  let from = 0;
  runs.forEach((length, run) => {
    sorted.set(array.subarray(from, (from += 3 * length)), ends[run % 2]);
    ends[run % 2] += 3 * length;
  });
  geometry.setIndex(new BufferAttribute(sorted, 1));
  geometry.addGroup(0, count, 0);
  geometry.addGroup(count, Infinity, 1);
  return count;
}

/**
 * The same material with no test of alpha.
 * @param {ShaderMaterial} material
 */
function untested(material) {
  return Object.assign(material.clone(), { uniforms: material.uniforms, defines: {} });
}

/**
 * Lists the targets that have any weight.
 * @param {number[]} weights
 * @param {Uniforms} uniforms
 */
function listMorphs(weights, { morphs, morph_count }) {
  morph_count.value = 0;
  weights.forEach((weight, target) => {
    if (weight !== 0 && morph_count.value < MOST_MORPHS) morphs.value.set([target, weight], 2 * morph_count.value++);
  });
}

/**
 * A material that draws no colour, and that three.js passes over unless its mesh is to cast a shadow.
 * @param {Part} part
 */
function shadowCaster({ mesh, own, surface }) {
  const alphaTest = surface?.solid_from ?? 0;
  const map = alphaTest > 0 ? own.map : null;
  const material = new MeshBasicMaterial({ colorWrite: false, depthWrite: false, side: own.side, map, alphaTest });
  const isSolid = surface !== undefined && surface.solid_from !== null;
  return Object.defineProperty(material, 'visible', { get: () => isSolid && mesh.castShadow, set() {} });
}

/**
 * @param {SkinnedMesh[]} meshes
 * @param {number} margin
 */
function boneRadii(meshes, margin) {
  const { boneInverses } = meshes[0].skeleton;
  const radii = new Float32Array(boneInverses.length);
  for (const { position, skinIndex, skinWeight } of meshes.map((mesh) => mesh.geometry.attributes)) {
    for (let vertex = 0; vertex < position.count; vertex++) {
      for (let slot = 0; slot < 4; slot++) {
        if (skinWeight.getComponent(vertex, slot) === 0) continue;
        const bone = skinIndex.getComponent(vertex, slot);
        const reach = point.fromBufferAttribute(position, vertex).applyMatrix4(boneInverses[bone]).length();
        radii[bone] = Math.max(radii[bone], reach + margin);
      }
    }
  }
  return radii;
}
