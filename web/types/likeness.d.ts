import { Box3, Matrix3, Object3D, SkinnedMesh, Vector3, Vector4 } from 'three';
export type Slot = 'base' | 'emission' | number;
export type Coat = {
    shader: number;
    numbers: number[];
    maps: Slot[];
};
export type Surface = {
    class: number;
    coats: Coat[];
    ink: number;
    faces: string;
    solid_from: number | null;
    solid_runs: number[];
    queue: number | null;
    slack_m: number;
    lips_border: number | null;
};
export type Constants = {
    key: number[];
    style: Record<string, number>;
    head: number | null;
    frames: Record<string, {
        pivot: number[];
    }>;
    brow_weights: Record<string, number>;
};
export type OwnMap = {
    file: string;
    is_color: boolean;
    wrap: ('repeat' | 'clamp' | 'mirror')[];
};
export type Look = {
    shaders: string[];
    maps: OwnMap[];
    surfaces: Record<string, Surface>;
    figure: Constants;
};
export type Uniforms = Record<string, {
    value: any;
}>;
export type Part = {
    mesh: SkinnedMesh;
    own: import('three').MeshStandardMaterial;
    surface: Surface | undefined;
    solid: {
        count: number;
        placing: Matrix3;
    } | undefined;
    uniforms: Uniforms;
    copies: {
        copy: SkinnedMesh;
        isLayer: boolean;
        way: number;
        shift: Vector4;
    }[];
};
/** One figure, as a painter sees it. */
export declare class Likeness {
    #private;
    /** The meshes of the pass that finds the nearest opaque surfaces. */
    keyed: Object3D<import("three").Object3DEventMap>;
    /** Those of the pass that shades. */
    shaded: Object3D<import("three").Object3DEventMap>;
    /**
     * @param {Object3D} root
     * @param {SkinnedMesh[]} meshes They are left in the game's scene for its rays and shadows, and draw nothing there.
     * @param {Look} look
     * @param {import('three').Texture[]} maps The look's own.
     */
    constructor(root: Object3D, meshes: SkinnedMesh[], look: Look, maps: import('three').Texture[]);
    /**
     * The box round the figure in a camera's space.
     * @param {import('three').Camera} camera
     */
    bounds(camera: import('three').Camera): Box3;
    /**
     * Sets every uniform for a view, and tells what the ink passes need of it.
     * @param {import('three').Camera} camera
     * @param {Uniforms} staged The painter's own uniforms.
     * @param {Vector3 | undefined} light Toward the key light in view space, unless it is the figure's own.
     * @param {number} place The figure's number in this picture.
     */
    prepare(camera: import('three').Camera, staged: Uniforms, light: Vector3 | undefined, place: number): {
        depth: number;
        jump: number;
        widestPx: number;
    };
    /** Frees its materials, and gives the meshes their own back. */
    dispose(): void;
}
