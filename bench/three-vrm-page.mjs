// The half of the peer that runs in the browser.
import { VRMExpression, VRMExpressionMorphTargetBind, VRMLoaderPlugin, VRMUtils } from '@pixiv/three-vrm';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/**
 * @typedef {import('@pixiv/three-vrm').VRM} VRM
 * @typedef {Record<string, Record<string, number>>} Recipes Weights of VRoid's shapes, by expression.
 * @typedef {object} Job
 * @property {number} tile The side of a tile, in pixels.
 * @property {Recipes} recipes
 * @property {string[]} faces Names of recipes, or of the model's own expressions.
 * @property {boolean} keepTiles Also give back each tile as a PNG file.
 */

const COLUMNS = 7;
const YAWS_DEG = [0, 30];

/**
 * @template T
 * @param {T | null | undefined} value
 * @param {string} what
 * @returns {T}
 */
export function required(value, what) {
  if (value === null || value === undefined) throw new Error(`the peer needs ${what}`);
  return value;
}

/**
 * VRM 0.x keeps shape names on the primitive, and three.js looks for them on the mesh.
 * @param {import('three/addons/loaders/GLTFLoader.js').GLTFParser} parser
 */
function shapeNames({ json }) {
  return {
    name: 'shape-names',
    beforeRoot() {
      for (const mesh of json.meshes) mesh.extras = { ...mesh.primitives[0].extras, ...mesh.extras };
      return null;
    },
  };
}

/**
 * Loads the model with the recipes as expressions, and applies every optimisation that three-vrm offers.
 * @param {Recipes} recipes
 */
export async function loadModel(recipes) {
  const loader = new GLTFLoader().register(shapeNames).register((parser) => new VRMLoaderPlugin(parser));
  /** @type {VRM} */
  const vrm = required((await loader.loadAsync('/model')).userData.vrm, 'a model with VRM data');
  const expressions = required(vrm.expressionManager, 'a model with expressions');
  for (const [name, shapes] of Object.entries(recipes)) {
    const expression = new VRMExpression(`stock ${name}`);
    vrm.scene.traverse((mesh) => {
      if (!(mesh instanceof THREE.Mesh)) return;
      for (const [shape, index] of Object.entries(mesh.morphTargetDictionary ?? {})) {
        const weight = shapes[shape.split('Fcl_')[1]];
        if (weight) expression.addBind(new VRMExpressionMorphTargetBind({ primitives: [mesh], index, weight }));
      }
    });
    expressions.registerExpression(expression);
  }
  VRMUtils.removeUnnecessaryVertices(vrm.scene);
  VRMUtils.combineSkeletons(vrm.scene);
  VRMUtils.combineMorphs(vrm);
  VRMUtils.rotateVRM0(vrm);
  return { vrm, expressions };
}

/** @param {VRM} vrm */
export function stage(vrm) {
  const sun = new THREE.DirectionalLight(0xffffff, Math.PI);
  sun.position.set(0.3, 0.4, 1);
  const scene = new THREE.Scene().add(vrm.scene, sun);
  scene.traverse((node) => {
    node.frustumCulled = false;
  });
  scene.updateMatrixWorld(true);
  return scene;
}

/** @param {THREE.WebGLRenderer} renderer */
export function driverName(renderer) {
  const gl = renderer.getContext();
  const driver = required(gl.getExtension('WEBGL_debug_renderer_info'), "the driver's name");
  return String(gl.getParameter(driver.UNMASKED_RENDERER_WEBGL));
}

/**
 * Draws the sheet and posts it to the server.
 * @param {Job} job
 */
export async function drawSheet({ tile, recipes, faces, keepTiles }) {
  const began = performance.now();
  const { vrm, expressions } = await loadModel(recipes);
  const scene = stage(vrm);
  const face = required(vrm.humanoid.getRawBoneNode('head'), 'a head bone').getWorldPosition(new THREE.Vector3());
  face.y += 0.045;
  const camera = new THREE.OrthographicCamera(-0.11, 0.11, 0.11, -0.11, 0.1, 10);
  const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
  renderer.setSize(tile, tile);
  const sheet = new OffscreenCanvas(tile * COLUMNS, tile * YAWS_DEG.length * Math.ceil(faces.length / COLUMNS));
  const pen = required(sheet.getContext('2d', { willReadFrequently: true }), 'a 2D canvas');
  const loaded = performance.now();

  /** @type {{ name: string, base64: string }[]} */
  const tiles = [];
  faces.forEach((name, i) => {
    expressions.resetValues();
    expressions.setValue(name in recipes ? `stock ${name}` : name, 1);
    vrm.update(0);
    YAWS_DEG.forEach((degrees, row) => {
      const yaw = THREE.MathUtils.degToRad(degrees);
      camera.position.set(face.x + 3 * Math.sin(yaw), face.y, face.z + 3 * Math.cos(yaw));
      camera.lookAt(face);
      renderer.render(scene, camera);
      pen.drawImage(renderer.domElement, (i % COLUMNS) * tile, (Math.floor(i / COLUMNS) * YAWS_DEG.length + row) * tile);
      // Reading a pixel waits for the tile, so that its time counts as drawing and not as encoding.
      pen.getImageData(0, 0, 1, 1);
      if (keepTiles) tiles.push({ name: `${name}_${degrees}.png`, base64: renderer.domElement.toDataURL().split(',')[1] });
    });
  });
  const drawn = performance.now();

  await fetch('/sheet', { method: 'POST', body: await sheet.convertToBlob({ type: 'image/png' }) });
  return {
    load_s: (loaded - began) / 1e3,
    draw_s: (drawn - loaded) / 1e3,
    encode_s: (performance.now() - drawn) / 1e3,
    renderer: driverName(renderer),
    tiles,
  };
}
