// Khronos's validator, and three.js with three-vrm, on a file. Neither needs a browser.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { VRMAnimationLoaderPlugin } from '@pixiv/three-vrm-animation';
import { Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/**
 * @typedef {{ code: string, message: string, pointer?: string, severity: number }} Message
 * @type {{ validateBytes(bytes: Uint8Array, options: object): Promise<{ issues: { messages: Message[] } }> }}
 */
const validator = createRequire(import.meta.url)('gltf-validator');

/**
 * All that the validator says of a file. Severity 0 is an error, 1 a warning, and 2 and 3 are remarks.
 * @param {string} path
 */
export async function validate(path) {
  return (await validator.validateBytes(readFileSync(path), { maxIssues: 0 })).issues.messages;
}

/**
 * Loads a GLB, VRM or VRMA, whose VRM data is then in `userData`. Pictures are not decoded.
 * @param {string} path
 */
export function load(path) {
  const blank = { loadTexture: async () => new Texture() };
  const loader = new GLTFLoader()
    .register(() => ({ name: 'blank textures', ...blank }))
    // This takes the place of the loader's own plugin, which comes first and would decode.
    .register(() => ({ name: 'EXT_texture_webp', ...blank }))
    .register((parser) => new VRMLoaderPlugin(parser))
    .register((parser) => new VRMAnimationLoaderPlugin(parser));
  return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
}
