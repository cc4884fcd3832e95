import type { Bake } from './bake.js';
export type Moment = import('./life.js').Moment;
export type EyeOptions = {
    /**
     * The year that it starts in.
     */
    era?: string | number | null;
    /**
     * See {@link Eye.eraSeconds}.
     */
    eraSeconds?: number;
    /**
     * See {@link Eye.follows}.
     */
    follows?: boolean;
    /**
     * See {@link Eye.isRunning}.
     */
    isRunning?: boolean;
};
/**
 * Shows an eye that `tronie export --to web` wrote, on a canvas that CSS gives a size.
 * @param {HTMLCanvasElement} canvas
 * @param {string | URL} url
 * @param {EyeOptions} [options]
 */
export declare function loadEye(canvas: HTMLCanvasElement, url: string | URL, options?: EyeOptions): Promise<Eye>;
/** A living eye. For someone who prefers reduced motion it is a still picture, which changes era with a cut. */
export declare class Eye {
    #private;
    /** The years of its eras, in order. */
    eras: string[];
    /** It looks at the pointer. */
    follows: boolean;
    /** It goes on to the next era after this long. At 0 it stays. */
    eraSeconds: number;
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {Bake} bake
     * @param {EyeOptions} [options]
     */
    constructor(canvas: HTMLCanvasElement, bake: Bake, { era, eraSeconds, follows, isRunning }?: EyeOptions);
    /** The year that it is in or on its way to, or null for the plain eye. A new one arrives in a blink. */
    get era(): string | number | null;
    /** @param {string | number | null} year */
    set era(year: string | number | null);
    /** It moves and draws by itself while it is on the screen. If not, call `update` or `draw`. */
    get isRunning(): boolean;
    set isRunning(isRunning: boolean);
    /** It glances about and blinks by itself. */
    get isRestless(): boolean;
    set isRestless(isRestless: boolean);
    /** Blinks once. */
    blink(): void;
    /**
     * Looks at a place in the window for a few seconds.
     * @param {number} x As an event's `clientX`.
     * @param {number} y
     */
    lookAt(x: number, y: number): void;
    /**
     * Moves it on in time, and draws it.
     * @param {number} seconds
     */
    update(seconds: number): void;
    /**
     * Draws one moment. What is left out is at rest, as in `tronie draw`.
     * @param {Partial<Omit<Moment, 'era'> & { era: string | number | null }>} [moment]
     */
    draw({ era: year, gaze, blink, pupilMm, presence, time }?: Partial<Omit<Moment, 'era'> & {
        era: string | number | null;
    }>): void;
    /** Stops it, and frees what it has on the GPU. */
    dispose(): void;
}
