// Runs a bake's passes in WebGL 2. It knows nothing of eyes: every program is printed from the Rust that draws on the CPU.

/** @import { Bake, Image, Pass, Place, Scene } from './bake.js' */

const GL = globalThis.WebGL2RenderingContext;
const FORMATS = /** @type {const} */ ({ rgba8: 'RGBA8', rgba16f: 'RGBA16F', rgba32f: 'RGBA32F', rg32f: 'RG32F' });

/** All that one context holds for a bake. A context that is lost and restored needs a new one. */
export class Runner {
  #gl;
  #bake;
  #framebuffer;
  /** @type {Map<number, { program: WebGLProgram, shaders: WebGLShader[], isReady?: true, numbers?: WebGLUniformLocation | null }>} */
  #programs = new Map();
  /** @type {Map<string, { texture: WebGLTexture, floats?: Float32Array, pose?: string }>} */
  #textures = new Map();
  /** @type {Map<string, WebGLRenderbuffer>} */
  #depths = new Map();
  /** @type {WebGLSync | null} */
  #fence = null;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Bake} bake
   */
  constructor(gl, bake) {
    if (!gl.getExtension('EXT_color_buffer_float')) throw new Error('An eye needs WebGL 2 with EXT_color_buffer_float.');
    this.#gl = gl;
    this.#bake = bake;
    this.#framebuffer = gl.createFramebuffer();
    gl.disable(GL.DITHER);
    gl.blendFunc(GL.ONE, GL.ONE_MINUS_SRC_ALPHA);
  }

  /** The GPU has not finished the last picture. */
  get isBusy() {
    return this.#fence !== null && this.#gl.getSyncParameter(this.#fence, GL.SYNC_STATUS) === GL.UNSIGNALED;
  }

  /**
   * Starts to compile a scene's programs, and does not wait for them.
   * @param {Scene} scene
   */
  prepare({ passes }) {
    const gl = this.#gl;
    for (const { program: index } of passes) {
      if (this.#programs.has(index)) continue;
      const [program, { vertex, fragment }] = [gl.createProgram(), this.#bake.contents.programs[index]];
      const shaders = [vertex, fragment].map((source, stage) => {
        const shader = /** @type {WebGLShader} */ (gl.createShader(stage ? GL.FRAGMENT_SHADER : GL.VERTEX_SHADER));
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        gl.deleteShader(shader);
        return shader;
      });
      gl.linkProgram(program);
      this.#programs.set(index, { program, shaders });
    }
  }

  /**
   * Draws a scene on the canvas, which has its size.
   * @param {Scene} scene
   * @param {Place} place
   */
  draw(scene, place) {
    const [gl, numbers] = [this.#gl, this.#bake.numbers(scene, place)];
    this.prepare(scene);
    const textures = scene.images.map((image) => this.#filled(image, numbers, place));
    const passes = scene.changes && place.presence >= 1 ? scene.passes.slice(0, -1) : scene.passes;
    gl.bindFramebuffer(GL.FRAMEBUFFER, this.#framebuffer);
    for (const pass of passes) this.#run(pass, scene.images, textures, numbers);
    // The passes count rows from the top.
    const { width, height } = gl.canvas;
    gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, width, height, 0, height, width, 0, GL.COLOR_BUFFER_BIT, GL.NEAREST);
    gl.bindFramebuffer(GL.READ_FRAMEBUFFER, null);
    gl.deleteSync(this.#fence);
    this.#fence = gl.fenceSync(GL.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
  }

  /**
   * @param {Pass} pass
   * @param {Image[]} images
   * @param {WebGLTexture[]} textures
   * @param {Float32Array} numbers
   */
  #run(pass, images, textures, numbers) {
    const [gl, target] = [this.#gl, images[pass.target]];
    const [width, height] = [target.width, target.height].map((side) => Math.max(side >> pass.level, 1));
    const depth = pass.depth ? this.#depth(width, height) : null;
    gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, textures[pass.target], pass.level);
    gl.framebufferRenderbuffer(GL.FRAMEBUFFER, GL.DEPTH_ATTACHMENT, GL.RENDERBUFFER, depth);
    gl.viewport(0, 0, width, height);
    if (pass.clear) gl.clearBufferfv(GL.COLOR, 0, pass.clear);
    if (depth) gl.clearBufferfv(GL.DEPTH, 0, [1]);
    gl[depth ? 'enable' : 'disable'](GL.DEPTH_TEST);
    gl[pass.blend ? 'enable' : 'disable'](GL.BLEND);

    const [location, [first, count]] = [this.#use(pass), pass.numbers];
    if (location && count > 0) gl.uniform4fv(location, numbers, first, count);
    const bind = (/** @type {boolean} */ isNarrowed) =>
      pass.inputs.forEach(({ image, level }, unit) => {
        if (level === null && !isNarrowed) return;
        gl.activeTexture(GL.TEXTURE0 + unit);
        gl.bindTexture(GL.TEXTURE_2D, textures[image]);
        if (level === null) return;
        // One level of a texture can be drawn from another only if no more of it could be read.
        gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_BASE_LEVEL, isNarrowed ? level : 0);
        gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAX_LEVEL, isNarrowed ? level : (images[image].levels ?? 1) - 1);
      });
    bind(true);
    gl.drawArrays(GL.TRIANGLES, 0, pass.vertices);
    bind(false);
  }

  /**
   * Makes a pass's program the current one, and gives the place of its numbers.
   * @param {Pass} pass
   */
  #use({ name, program: index, inputs }) {
    const [gl, known] = [this.#gl, this.#programs.get(index)];
    if (!known) throw new RangeError(`The eye's pass ${name} has no program.`);
    const { program, shaders } = known;
    if (!known.isReady && !gl.getProgramParameter(program, GL.LINK_STATUS) && !gl.isContextLost()) {
      const logs = [gl.getProgramInfoLog(program), ...shaders.map((shader) => gl.getShaderInfoLog(shader))];
      throw new Error(`This GPU cannot compile the eye's pass ${name}: ${logs.join(' ')}`);
    }
    gl.useProgram(program);
    if (!known.isReady) {
      inputs.forEach((_, unit) => gl.uniform1i(gl.getUniformLocation(program, `image${unit}`), unit));
      Object.assign(known, { isReady: true, numbers: gl.getUniformLocation(program, 'numbers') });
    }
    return known.numbers;
  }

  /**
   * The texture of an image, with what it holds at a place.
   * @param {Image} image
   * @param {Float32Array} numbers
   * @param {Place} place
   */
  #filled(image, numbers, place) {
    const [gl, { name, width, height, map, pose, format, levels }] = [this.#gl, image];
    const key = [format ? 'target' : 'data', name, width, height, map, pose, format, levels].join();
    const held = this.#textures.get(key) ?? { texture: this.#texture(image) };
    this.#textures.set(key, held);
    const upload = (/** @type {Float32Array} */ floats, first = 0) => {
      gl.bindTexture(GL.TEXTURE_2D, held.texture);
      gl.texSubImage2D(GL.TEXTURE_2D, 0, 0, 0, width, height, GL.RGBA, GL.FLOAT, floats, first);
    };
    if (image.numbers !== undefined) upload(numbers, image.numbers);
    const posed = [place.yaw, place.pitch, place.blink].join();
    if (pose !== undefined && held.pose !== posed) {
      held.floats ??= new Float32Array(width * height * 4);
      held.pose = posed;
      this.#bake.pose(this.#bake.contents.poses.tables[pose], place, held.floats);
      upload(held.floats);
    }
    return held.texture;
  }

  /** @param {Image} image */
  #texture({ width, height, map, format = 'rgba32f', levels = 1 }) {
    const [gl, baked] = [this.#gl, map === undefined ? undefined : this.#bake.contents.maps[map]];
    const texture = gl.createTexture();
    gl.bindTexture(GL.TEXTURE_2D, texture);
    if (baked) {
      const pixels = /** @type {Uint8Array} */ (this.#bake.maps[map ?? 0]);
      gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA8, baked.width, baked.height, 0, GL.RGBA, GL.UNSIGNED_BYTE, pixels);
      gl.generateMipmap(GL.TEXTURE_2D);
    } else {
      gl.texStorage2D(GL.TEXTURE_2D, levels, GL[FORMATS[format]], width, height);
    }
    const isSmooth = baked || !format.endsWith('32f');
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, isSmooth ? GL.LINEAR_MIPMAP_NEAREST : GL.NEAREST_MIPMAP_NEAREST);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, isSmooth ? GL.LINEAR : GL.NEAREST);
    [GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T].forEach((way, axis) =>
      gl.texParameteri(GL.TEXTURE_2D, way, baked?.repeat[axis] ? GL.REPEAT : GL.CLAMP_TO_EDGE),
    );
    return texture;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #depth(width, height) {
    const [gl, key] = [this.#gl, `${width}x${height}`];
    const known = this.#depths.get(key);
    if (known) return known;
    const buffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(GL.RENDERBUFFER, buffer);
    gl.renderbufferStorage(GL.RENDERBUFFER, GL.DEPTH_COMPONENT24, width, height);
    this.#depths.set(key, buffer);
    return buffer;
  }

  /** Frees the targets of the passes, as when the picture has a new size. */
  dropTargets() {
    this.#dropTextures('target');
    for (const buffer of this.#depths.values()) this.#gl.deleteRenderbuffer(buffer);
    this.#depths.clear();
  }

  /** @param {string} kind */
  #dropTextures(kind) {
    for (const [key, { texture }] of this.#textures) {
      if (key.startsWith(kind) && this.#textures.delete(key)) this.#gl.deleteTexture(texture);
    }
  }

  /** Frees all that it has on the GPU. */
  dispose() {
    this.dropTargets();
    this.#dropTextures('data');
    for (const { program } of this.#programs.values()) this.#gl.deleteProgram(program);
    this.#gl.deleteFramebuffer(this.#framebuffer);
    this.#gl.deleteSync(this.#fence);
  }
}
