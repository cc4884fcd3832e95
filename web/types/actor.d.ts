import { AnimationClip, AnimationMixer, Group } from 'three';
/** The expressions that speech plays, by the vowels of its timings. */
export declare const VOWELS: {
    A: string;
    I: string;
    U: string;
    E: string;
    O: string;
};
export type Timings = {
    fps: number;
    frames: {
        weights: Record<string, number>;
    }[];
};
/**
 * What `tronie play --say` writes beside its film.
 * @typedef {{ fps: number, frames: { weights: Record<string, number> }[] }} Timings
 */
/** A character that acts. Call `update` once in every frame. */
export declare class Actor extends Group {
    #private;
    /** It blinks by itself. */
    blinks: boolean;
    /** Plays its clips. */
    mixer: AnimationMixer<import("three").AnimationMixerEventMap>;
    /**
     * Its clips by name.
     * @type {Map<string, AnimationClip>}
     */
    clips: Map<string, AnimationClip>;
    /**
     * The names that `express` takes.
     * @type {string[]}
     */
    expressions: string[];
    /**
     * The morph targets that clips move.
     * @protected
     * @type {string[]}
     */
    protected keyedNames: string[];
    /**
     * Their weights. Clips move these and not the meshes, so that the rest of the face can be laid over them.
     * @protected
     * @type {number[]}
     */
    protected keyedWeights: number[];
    /**
     * The weight of each expression that shows.
     * @protected
     * @type {Map<string, number>}
     */
    protected feelings: Map<string, number>;
    /** @param {import('three/addons/loaders/GLTFLoader.js').GLTF} gltf */
    constructor(gltf: import('three/addons/loaders/GLTFLoader.js').GLTF);
    /**
     * Fades from the clip that plays to another. One that does not loop stays at its end.
     * @param {string} name
     * @param {{ fade?: number, loop?: boolean }} [options] The fade is in seconds.
     */
    play(name: string, { fade, loop }?: {
        fade?: number;
        loop?: boolean;
    }): import("three").AnimationAction;
    /**
     * Fades to an expression, which holds until the next.
     * @param {string} name
     * @param {{ fade?: number, weight?: number }} [options] The fade is in seconds.
     */
    express(name: string, { fade, weight }?: {
        fade?: number;
        weight?: number;
    }): void;
    /** Blinks now. */
    blink(): void;
    /**
     * Plays a sound and moves the mouth to it. The promise holds until it ends, or is cut off by `hush` or other speech.
     * @param {string | URL | HTMLMediaElement} sound
     * @param {string | URL | Timings} timings
     * @returns {Promise<void>}
     */
    say(sound: string | URL | HTMLMediaElement, timings: string | URL | Timings): Promise<void>;
    /** Stops speaking. */
    hush(): void;
    /**
     * Moves on in time.
     * @param {number} seconds
     */
    update(seconds: number): void;
    /**
     * From 0 to 1 through a blink, and 0 between them.
     * @protected
     */
    protected get blinkPhase(): number;
    /**
     * Keeps a blink of its own from following close on one that a clip has made.
     * @protected
     */
    protected putOffBlink(): void;
    /**
     * The expressions of the vowels with their weights at this moment of the sound, or none while it is silent.
     * @protected
     * @returns {[string, number][]}
     */
    protected get spoken(): [string, number][];
}
