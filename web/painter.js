// The painted look, as one object of a scene.
//
// Just before three.js draws it, it runs the stages of Tronie's own renderer on all the scene's figures at once: the
// nearest surfaces at four samples in each pixel, their shading, and the lines between them. What three.js then draws
// is the last stage, the ink, which carries each pixel's depth and so meets the rest of the scene like any surface.
import {
  BackSide,
  Box2,
  Box3,
  Color,
  GLSL3,
  LinearFilter,
  Mesh,
  NearestFilter,
  NoBlending,
  PlaneGeometry,
  RedIntegerFormat,
  RGBAIntegerFormat,
  RGFormat,
  Scene,
  ShaderMaterial,
  SRGBColorSpace,
  UniformsLib,
  UniformsUtils,
  UnsignedIntType,
  Vector2,
  Vector4,
  WebGLRenderTarget,
} from 'three';
import { Figure } from './figure.js';
import { AREA_VERTEX, GATHER_FRAGMENT, INK_FRAGMENT, STROKE_FRAGMENT } from './glsl.js';
import { STROKES } from './printed.js';

/** The passes cover this many pixels round the figures, which is room for the widest line. */
const MARGIN_PX = 6;
/** The empty ground is this far behind the figures, in pixels and at least in metres, so that outlines see a gap. */
const GROUND_PX = 100;
const GROUND_M = 1;

/** Draws every visible `Figure` of the scene that it is in. A scene needs one. */
export class Painter extends Mesh {
  /**
   * Toward the key light, in the scene's own space. With none, each figure's own light turns with the camera.
   * @type {import('three').Vector3 | undefined}
   */
  light;

  #targets = targets();
  /** @type {import('./likeness.js').Uniforms} */
  #uniforms = {
    depths: { value: new Vector2() },
    pixel_size: { value: new Vector2() },
    jumps: { value: new Vector2() },
    area: { value: [0, 0, -1, -1] },
    viewport: { value: new Vector4(0, 0, 1, 1) },
    samples: { value: this.#targets.samples.texture },
    keys: { value: this.#targets.keys.texture },
    colors: { value: this.#targets.shaded.textures[0] },
    pens: { value: this.#targets.shaded.textures[1] },
    shares: { value: this.#targets.shaded.textures[2] },
    lines: { value: this.#targets.lines.textures[0] },
    line_colors: { value: this.#targets.lines.textures[1] },
  };
  #stroke = new ShaderMaterial({
    vertexShader: AREA_VERTEX,
    fragmentShader: STROKE_FRAGMENT,
    uniforms: { ...UniformsUtils.clone(UniformsLib.fog), ...this.#uniforms },
    defines: { REACH: 1 },
    // The passes are upside down, and this one turns them back.
    side: BackSide,
    transparent: true,
    toneMapped: false,
    fog: true,
  });
  #gather = this.#pass(GATHER_FRAGMENT);
  #ink = this.#pass(INK_FRAGMENT);
  // The meshes in it have the matrices of the game's own.
  #stage = Object.assign(new Scene(), { matrixWorldAutoUpdate: false });

  constructor() {
    super(new PlaneGeometry(0, 0));
    this.material = this.#stroke;
    this.frustumCulled = false;
    // It writes depth, so it comes before all else that is blended.
    this.renderOrder = Number.MIN_SAFE_INTEGER;
  }

  /** @param {string} fragmentShader */
  #pass(fragmentShader) {
    const plain = { glslVersion: GLSL3, blending: NoBlending, depthTest: false, vertexShader: AREA_VERTEX };
    const mesh = new Mesh(this.geometry, new ShaderMaterial({ ...plain, fragmentShader, uniforms: this.#uniforms }));
    mesh.frustumCulled = false;
    mesh.layers.enableAll();
    return mesh;
  }

  /**
   * @param {import('three').WebGLRenderer} renderer
   * @param {Scene} scene
   * @param {import('three').Camera} camera
   */
  onBeforeRender(renderer, scene, camera) {
    renderer.getCurrentViewport(this.#uniforms.viewport.value);
    this.#stroke.uniformsNeedUpdate = true;
    const cast = this.#frame(scene, camera);
    // WebGL wants the keys to be there even for a rectangle with no pixels.
    if (cast.length === 0) return renderer.initRenderTarget(this.#targets.keys);

    const light = this.light?.clone().transformDirection(camera.matrixWorldInverse);
    const needs = cast.map((likeness, place) => likeness.prepare(camera, this.#uniforms, light, place));
    const byDepth = needs.toSorted((a, b) => a.depth - b.depth);
    const [nearest, farthest] = [byDepth[0], byDepth[byDepth.length - 1]];
    if (this.#uniforms.pixel_size.value.y > 0)
      this.#uniforms.jumps.value.set(nearest.jump, farthest.jump / farthest.depth);
    else this.#uniforms.jumps.value.set(Math.max(...needs.map(({ jump }) => jump)), 0);
    const widestPx = Math.max(...needs.map((need) => need.widestPx));
    const { reach_px } = STROKES.find((stroke) => widestPx <= stroke.widest_px) ?? STROKES[STROKES.length - 1];
    if (reach_px !== this.#stroke.defines.REACH)
      Object.assign(this.#stroke, { defines: { REACH: reach_px }, needsUpdate: true });

    const { samples, keys, shaded, lines } = this.#targets;
    const restore = borrow(renderer);
    try {
      this.#draw(
        renderer,
        camera,
        samples,
        cast.map((likeness) => likeness.keyed),
      );
      this.#draw(renderer, camera, keys, [this.#gather]);
      this.#draw(
        renderer,
        camera,
        shaded,
        cast.map((likeness) => likeness.shaded),
      );
      this.#draw(renderer, camera, lines, [this.#ink]);
    } finally {
      restore();
    }
  }

  /**
   * Finds the figures in view, and fits the area and the depths of the passes to them.
   * @param {Scene} scene
   * @param {import('three').Camera} camera
   */
  #frame(scene, camera) {
    const { area, depths, pixel_size, viewport } = this.#uniforms;
    const { near, far } = /** @type {import('three').PerspectiveCamera} */ (camera);
    const size = new Vector2(viewport.value.z, viewport.value.w);
    const [seen, covered] = [new Box3(), new Box2()];
    /** @type {import('./likeness.js').Likeness[]} */
    const cast = [];
    // A pass that gives every object one material of its own has no use for a painting.
    if (!scene.overrideMaterial) {
      scene.traverseVisible((object) => {
        if (!(object instanceof Figure && object.layers.test(camera.layers))) return;
        const bounds = object.likeness.bounds(camera);
        if (-bounds.min.z <= near || -bounds.max.z >= far) return;
        bounds.max.z = Math.min(bounds.max.z, -near);
        const pixels = projected(bounds, camera, size);
        if (pixels.isEmpty()) return;
        seen.union(bounds);
        covered.union(pixels);
        cast.push(object.likeness);
      });
    }
    area.value = cast.length > 0 ? [...covered.min, ...covered.max] : [0, 0, -1, -1];
    const { 5: spread, 15: flatness } = camera.projectionMatrix.elements;
    const pixel = 2 / (spread * size.y);
    pixel_size.value.set(flatness === 0 ? 0 : pixel, flatness === 0 ? pixel : 0);
    const gap = Math.max(GROUND_M, GROUND_PX * (pixel_size.value.x - pixel_size.value.y * seen.min.z));
    depths.value.set(-seen.max.z, gap - seen.min.z);
    return cast;
  }

  /**
   * @param {import('three').WebGLRenderer} renderer
   * @param {import('three').Camera} camera
   * @param {WebGLRenderTarget} target
   * @param {import('three').Object3D[]} objects
   */
  #draw(renderer, camera, target, objects) {
    const [left, top, right, bottom] = this.#uniforms.area.value;
    const { z: width, w: height } = this.#uniforms.viewport.value;
    const viewport = new Vector4(0, 0, width, height);
    const scissor = new Vector4(left, top, right + 1 - left, bottom + 1 - top);
    if (target === this.#targets.samples) {
      // It has twice the size, and each row of pixels starts one sample farther left than the last.
      viewport.multiplyScalar(2).z += height;
      scissor.multiplyScalar(2).add(new Vector4(height - bottom - 1, 0, bottom + 1 - top, 0));
    }
    // It only grows, so that a game with two views does not make it anew for each.
    target.setSize(Math.max(target.width, viewport.z), Math.max(target.height, viewport.w));
    Object.assign(target, { viewport, scissor, scissorTest: true });
    renderer.setRenderTarget(target);
    renderer.state.buffers.color.setMask(true);
    if (target.depthBuffer) renderer.clear();
    renderer.render(this.#stage.add(...objects), camera);
    this.#stage.clear();
  }

  /** Frees what it has on the GPU. */
  dispose() {
    this.removeFromParent();
    const owned = [
      ...Object.values(this.#targets),
      this.geometry,
      this.#stroke,
      this.#gather.material,
      this.#ink.material,
    ];
    for (const each of owned) each.dispose();
  }
}

function targets() {
  const whole = { type: UnsignedIntType, minFilter: NearestFilter, magFilter: NearestFilter };
  const shaded = new WebGLRenderTarget(1, 1, { count: 3, samples: 4, resolveDepthBuffer: false });
  // Layers then blend in linear light.
  shaded.textures[0].colorSpace = SRGBColorSpace;
  shaded.textures[2].format = RGFormat;
  return {
    samples: new WebGLRenderTarget(1, 1, { ...whole, format: RedIntegerFormat }),
    keys: new WebGLRenderTarget(1, 1, { ...whole, format: RGBAIntegerFormat, depthBuffer: false }),
    shaded,
    lines: new WebGLRenderTarget(1, 1, { count: 2, depthBuffer: false, minFilter: LinearFilter }),
  };
}

/**
 * The first and last pixels of a picture that a box in front of the camera may cover.
 * @param {Box3} bounds
 * @param {import('three').Camera} camera
 * @param {Vector2} size
 */
function projected(bounds, camera, size) {
  const { min, max } = bounds.clone().applyMatrix4(camera.projectionMatrix);
  const corners = [min, max].map(({ x, y }) => new Vector2(x + 1, 1 - y).multiply(size).divideScalar(2).floor());
  return new Box2()
    .setFromPoints(corners)
    .expandByScalar(MARGIN_PX)
    .intersect(new Box2(new Vector2(), size.clone().subScalar(1)));
}

/**
 * Sets a renderer up for passes in the middle of a frame, and gives the function that puts it back.
 * @param {import('three').WebGLRenderer} renderer
 */
function borrow(renderer) {
  const [target, face, level] = [
    renderer.getRenderTarget(),
    renderer.getActiveCubeFace(),
    renderer.getActiveMipmapLevel(),
  ];
  const [color, alpha] = [renderer.getClearColor(new Color()), renderer.getClearAlpha()];
  const viewport = renderer.getCurrentViewport(new Vector4());
  const { autoClear, info, xr } = renderer;
  const [autoReset, presents] = [info.autoReset, xr.enabled];
  renderer.autoClear = info.autoReset = xr.enabled = false;
  renderer.setClearColor(0, 0);
  return () => {
    [renderer.autoClear, info.autoReset, xr.enabled] = [autoClear, autoReset, presents];
    renderer.setRenderTarget(target, face, level);
    renderer.setClearColor(color, alpha);
    renderer.state.viewport(viewport);
  };
}
