import { Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Actor } from './actor.js';
import { Likeness } from './likeness.js';
/**
 * Loads a figure that `tronie export --to web` wrote.
 * @param {string | URL} url
 * @param {GLTFLoader} [loader] One of your own, with any decoders that its textures need.
 */
export declare function loadFigure(url: string | URL, loader?: GLTFLoader): Promise<Figure>;
/** A 3D character, in metres, standing on its origin and facing +Z. It shows in a scene that has a `Painter`. */
export declare class Figure extends Actor {
    #private;
    /**
     * Its skeleton, springs, expressions and gaze. A figure that is not humanoid has none.
     * @type {import('@pixiv/three-vrm').VRM | undefined}
     */
    vrm: import('@pixiv/three-vrm').VRM | undefined;
    /**
     * The middle, width and height of Tronie's own frames as it stands, and how far each comes toward the camera.
     * @type {Record<'face' | 'bust' | 'body', { pivot: number[], size: number[], front_m: number }>}
     */
    frames: Record<'face' | 'bust' | 'body', {
        pivot: number[];
        size: number[];
        front_m: number;
    }>;
    /** What a painter draws for it. */
    likeness: Likeness;
    /**
     * @param {import('three/addons/loaders/GLTFLoader.js').GLTF} gltf
     * @param {Texture[]} [maps] Its look's own textures.
     */
    constructor(gltf: import('three/addons/loaders/GLTFLoader.js').GLTF, maps?: Texture[]);
    /**
     * Moves its clips, face and springs on in time.
     * @param {number} seconds
     */
    update(seconds: number): void;
    /** Frees what it has on the GPU. */
    dispose(): void;
}
