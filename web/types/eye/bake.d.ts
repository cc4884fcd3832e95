export type Span = [first: number, count: number];
export type Axis = 'yaw' | 'pitch' | 'blink' | 'pupil' | 'presence';
export type Place = Record<Axis, number>;
export type BakedMap = {
    width: number;
    height: number;
    repeat: boolean[];
    jpeg: boolean;
    bytes: Span;
};
export type Table = {
    width: number;
    height: number;
    steps: number[];
    strides: number[];
    keys: Span[];
};
export type Image = {
    name: string;
    width: number;
    height: number;
    map?: number;
    pose?: number;
    numbers?: number;
    format?: 'rgba8' | 'rgba16f' | 'rgba32f' | 'rg32f';
    levels?: number;
};
export type Pass = {
    name: string;
    program: number;
    target: number;
    level: number;
    clear: number[] | null;
    depth: boolean;
    blend: boolean;
    vertices: number;
    numbers: [first: number, count: number];
    inputs: {
        image: number;
        level: number | null;
    }[];
};
export type Scene = {
    era: string | null;
    from_s: number;
    images: Image[];
    passes: Pass[];
    changes: boolean;
    numbers: Span;
    tracks: {
        axes: Axis[];
        slots: number[];
        deltas: Span;
    }[];
};
export type View = {
    width: number;
    height: number;
    pixels_per_mm: number;
    globe_px: number[];
    scenes: Scene[];
};
export type Era = {
    year: string;
    pupil_mm: number;
    gaze_deg: number[];
    leave_s: number;
    arrive_s: number;
};
export type Curves = {
    pupil_mm: number;
    step_s: number;
    blink: number[];
    change_s: number;
    roll_deg: number;
    saccade_s: number[];
    saccade: number[];
};
export type Contents = {
    version: number;
    programs: {
        vertex: string;
        fragment: string;
    }[];
    maps: BakedMap[];
    axes: Record<Axis, number[]>;
    poses: {
        nodes: number[];
        tables: Table[];
    };
    views: View[];
    eras: Era[];
    life: Curves;
};
/** @param {string | URL} url */
export declare function loadBake(url: string | URL): Promise<Bake>;
/** An eye's passes, with its poses and numbers at the nodes of some grids. */
export declare class Bake {
    #private;
    /** @type {Contents} */
    contents: Contents;
    /**
     * The pixels of each map.
     * @type {(Uint8Array | ImageBitmap)[]}
     */
    maps: (Uint8Array | ImageBitmap)[];
    /** @param {ArrayBuffer} buffer The inflated file. */
    constructor(buffer: ArrayBuffer);
    /** @param {Span} span */
    bytes([first, count]: Span): Uint8Array<ArrayBuffer>;
    /**
     * All of a scene's numbers at a place.
     * @param {Scene} scene
     * @param {Place} place
     */
    numbers(scene: Scene, place: Place): Float32Array<ArrayBuffer>;
    /**
     * Fills a table of the pose at a place.
     * @param {Table} table
     * @param {Place} place
     * @param {Float32Array} floats
     */
    pose(table: Table, place: Place, floats: Float32Array): void;
}
