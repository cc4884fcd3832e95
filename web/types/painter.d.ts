import { Mesh, Scene, ShaderMaterial } from 'three';
/** Draws every visible `Figure` of the scene that it is in. A scene needs one. */
export declare class Painter extends Mesh {
    #private;
    material: ShaderMaterial;
    /**
     * Toward the key light, in the scene's own space. With none, each figure's own light turns with the camera.
     * @type {import('three').Vector3 | undefined}
     */
    light: import('three').Vector3 | undefined;
    constructor();
    /**
     * @param {import('three').WebGLRenderer} renderer
     * @param {Scene} scene
     * @param {import('three').Camera} camera
     */
    onBeforeRender(renderer: import('three').WebGLRenderer, scene: Scene, camera: import('three').Camera): void;
    /** Frees what it has on the GPU. */
    dispose(): void;
}
