import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Actor } from './actor.js';
export type Slot = {
    first: number;
    end: number;
    corners: number[];
};
export type Shape = Map<Slot, Float32Array>;
/**
 * The vertices of one layer of the painting, which are a run, and its triangles.
 * @typedef {{ first: number, end: number, corners: number[] }} Slot
 * @typedef {Map<Slot, Float32Array>} Shape The x and y of the vertices of each slot that is not at rest.
 */
/**
 * Loads a puppet that `tronie export --to web` wrote.
 * @param {string | URL} url
 * @param {GLTFLoader} [loader]
 */
export declare function loadPuppet(url: string | URL, loader?: GLTFLoader): Promise<Puppet>;
/** A painting that moves, in metres, standing on its origin and facing +Z. It needs no light and no `Painter`. */
export declare class Puppet extends Actor {
    #private;
    /** The pixels of its painting in a metre. */
    pixelsPerMetre: number;
    /** @param {import('three/addons/loaders/GLTFLoader.js').GLTF} gltf */
    constructor(gltf: import('three/addons/loaders/GLTFLoader.js').GLTF);
    /**
     * Turns the head, if it has been rigged to. Each part is from -1 to 1 of its limit.
     * @param {number} yaw Toward its own left.
     * @param {number} [pitch] Up.
     */
    turn(yaw: number, pitch?: number): void;
    /**
     * Moves its clips and its face on in time.
     * @param {number} seconds
     */
    update(seconds: number): void;
    /** Frees what it has on the GPU. */
    dispose(): void;
}
