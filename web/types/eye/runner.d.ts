import type { Bake, Place, Scene } from './bake.js';
/** All that one context holds for a bake. A context that is lost and restored needs a new one. */
export declare class Runner {
    #private;
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {Bake} bake
     */
    constructor(gl: WebGL2RenderingContext, bake: Bake);
    /** The GPU has not finished the last picture. */
    get isBusy(): boolean;
    /**
     * Starts to compile a scene's programs, and does not wait for them.
     * @param {Scene} scene
     */
    prepare({ passes }: Scene): void;
    /**
     * Draws a scene on the canvas, which has its size.
     * @param {Scene} scene
     * @param {Place} place
     */
    draw(scene: Scene, place: Place): void;
    /** Frees the targets of the passes, as when the picture has a new size. */
    dropTargets(): void;
    /** Frees all that it has on the GPU. */
    dispose(): void;
}
