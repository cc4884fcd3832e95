import type { Contents, Era } from './bake.js';
export type Moment = {
    /**
     * Degrees to the viewer's right, and up.
     */
    gaze: number[];
    /**
     * From open at 0 to shut at 1.
     */
    blink: number;
    pupilMm: number;
    /**
     * A year, or null for the plain eye.
     */
    era: string | null;
    /**
     * From 0 to 1: how much of the era's picture has arrived.
     */
    presence: number;
    /**
     * In seconds. Cursors and stars blink by it.
     */
    time: number;
};
/** The movements of one eye. */
export declare class Life {
    #private;
    /** It glances about and blinks by itself. */
    isRestless: boolean;
    /**
     * The gaze of what it watches, if anything.
     * @type {number[] | undefined}
     */
    aim: number[] | undefined;
    /**
     * @param {Contents} contents
     * @param {Era | undefined} era
     */
    constructor({ life, axes }: Contents, era: Era | undefined);
    /**
     * Starts a blink, unless one is under way or an era is to bring its own.
     * @param {number} [depth]
     */
    blink(depth?: number): void;
    /**
     * Brings an era in a blink.
     * @param {Era | undefined} era
     */
    change(era: Era | undefined): void;
    /**
     * Moves on in time.
     * @param {number} seconds
     * @returns {Moment}
     */
    step(seconds: number): Moment;
}
