// The files that the manual's reader is taken to have, such as avatar.vrm. Tronie and espeak-ng make them.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { program, scratch } from './tronie.mjs';

const store = scratch();

/** @type {(offset: string) => string} */
const end = (offset) => `End Site\n{\nOFFSET ${offset}\n}\n`;
/** @type {(name: string, offset: string, inner: string) => string} */
const joint = (name, offset, inner) =>
  `JOINT ${name}\n{\nOFFSET ${offset}\nCHANNELS 3 Zrotation Xrotation Yrotation\n${inner}}\n`;

/** A short take of a biped that raises an arm. */
function bvh() {
  /** @type {(side: string, x: number) => string} */
  const arm = (side, x) => {
    const hand = joint(`${side}Hand`, `${25 * x} 0 0`, end(`${15 * x} 0 0`));
    return joint(`${side}Arm`, `${18 * x} 35 0`, joint(`${side}ForeArm`, `${28 * x} 0 0`, hand));
  };
  /** @type {(side: string, x: number) => string} */
  const leg = (side, x) => {
    const foot = joint(`${side}Foot`, '0 -42 0', end('0 -6 14'));
    return joint(`${side}UpLeg`, `${9 * x} 0 0`, joint(`${side}Leg`, '0 -42 0', foot));
  };
  const spine = joint('Spine', '0 10 0', arm('Left', 1) + arm('Right', -1) + joint('Head', '0 50 0', end('0 20 0')));
  const hips = `OFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n${spine}${leg('Left', 1)}${leg('Right', -1)}`;
  const frames = [0, 60].map((degrees) => `0 90 0 0 0 0 ${degrees}${' 0'.repeat(38)}\n`);
  return `HIERARCHY\nROOT Hips\n{\n${hips}}\nMOTION\nFrames: 2\nFrame Time: 3\n${frames.join('')}`;
}

writeFileSync(join(store, 'take.bvh'), bvh());
writeFileSync(join(store, 'clips.toml'), 'base = "youth"\nclips = { Walk_Loop = "walk", Roll = "fall" }');

/**
 * The names that each file of the store stands for, the command that makes it, and the file that that needs.
 * @type {{ names: RegExp, file: string, command: string, needs?: string }[]}
 */
const INPUTS = [
  { names: /\.vrm$/, file: 'model.vrm', command: 'tronie export woman -o model.vrm' },
  { names: /\.glb$/, file: 'clips.glb', command: 'tronie export clips.toml --clips Walk_Loop,Roll -o clips.glb' },
  { names: /\.vrma$/, file: 'clip.glb', command: 'tronie export youth --clips cheer -o clip.glb' },
  { names: /\.bvh$/, file: 'take.bvh', command: 'true' },
  { names: /\.psd$/, file: 'layers.psd', command: 'tronie export woman -o layers.psd' },
  { names: /painting\.png$|^painting\//, file: 'layers_painting.png', command: 'true', needs: 'layers.psd' },
  { names: /^hero$/, file: 'puppet', command: 'tronie rig layers.psd -o ./puppet', needs: 'layers.psd' },
  { names: /^(hero|rival)\.toml$/, file: 'figure.toml', command: 'tronie new figure figure' },
  { names: /^cast\.toml$/, file: 'cast.toml', command: 'tronie show cast_look > cast.toml' },
  { names: /^mine\.toml$/, file: 'eye.toml', command: 'tronie new eye eye' },
  { names: /^photo\.\w+$/, file: 'photo.png', command: 'tronie draw eye --size 480x300 -o photo.png' },
  { names: /\.svg$/, file: 'design.svg', command: 'tronie show lily > design.svg' },
  { names: /\.wav$/, file: 'line.wav', command: 'espeak-ng -w line.wav "Hello, and welcome."' },
];

/** Where `tronie` is the program under test. */
export const PATH = `${dirname(program)}:${process.env.PATH}`;

/** @type {Map<string, Promise<unknown>>} */
const making = new Map();

/** @param {(typeof INPUTS)[number]} input */
async function make({ file, command, needs }) {
  await Promise.all(INPUTS.filter((input) => input.file === needs).map(make));
  if (!making.has(file)) making.set(file, promisify(execFile)('bash', ['-c', command], { cwd: store, env: { PATH } }));
  await making.get(file);
}

/**
 * Puts the input of that name in a folder, and tells whether there is one.
 * @param {string} name
 * @param {string} folder
 */
export async function supply(name, folder) {
  const input = INPUTS.find(({ names }) => names.test(name));
  if (!input) return false;
  await make(input);
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  cpSync(join(store, input.file), join(folder, name), { recursive: true });
  return true;
}
