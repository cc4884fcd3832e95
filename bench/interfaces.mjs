// Runs one job through each of Tronie's interfaces, and through the peer.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startArmory, startMcp } from '../oracles/armory.mjs';
import { measure } from './race.mjs';

/**
 * A verb and its flags, under the command's names for them.
 * @typedef {{ verb: string, characters: string[], output?: string, expressions?: string, tile?: number, size?: number,
 *   clip?: string, clips?: string, say?: string, fps?: number, duration?: number, frames?: number, to?: string,
 *   count?: number }} Job
 * @typedef {{ tronie: string, timings: string, folder: string }} Bench
 * @typedef {{ seconds: number, peak_mb: number }} Cost
 * @typedef {(job: Job, bench: Bench) => Promise<Cost | undefined>} Interface Gives nothing for a job that it lacks.
 */

const PATIENCE = { timeout: 3_600_000 };

/** @param {number | null | undefined} pid */
const peakOf = (pid) => (Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)?.[1]) * 1024) / 1e6;

/** @param {() => Promise<unknown>} work */
async function secondsOf(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1e3;
}

/** The whole process. @type {Interface} */
async function command({ verb, characters, ...flags }, { tronie, folder }) {
  const typed = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
  const operands = verb === 'new' ? ['figure', flags.output ?? ''] : [...characters, ...typed];
  const { wall_s, peak_mb } = measure([tronie, verb, ...operands, '--json'], folder);
  return { seconds: wall_s, peak_mb };
}

/** The calls alone, from reading to writing, with the system's allocator. @type {Interface} */
async function library(job, { timings, folder }) {
  const { output, peak_mb } = measure([timings, 'job', JSON.stringify(job)], folder);
  return { seconds: Number(output), peak_mb };
}

/** @param {Job} job */
function toolArguments({ verb, characters, output, expressions, tile, size, to }) {
  const [character] = characters;
  return {
    inspect: { character },
    draw: { characters, output, size: [size, size] },
    sheet: { characters, output, tile, expressions: expressions?.split(',') },
    check: { characters },
    rig: { layers: character, output },
    export: { character, output, to },
    explain: { code: character },
  }[verb];
}

/** One call, once `inspect` has loaded the first character. @type {Interface} */
async function mcp(job, { tronie, folder }) {
  const args = toolArguments(job);
  if (!args) return undefined;
  const client = await startMcp(tronie, folder);
  /** @param {string} name @param {Record<string, unknown>} given */
  const call = async (name, given) => {
    const { isError, structuredContent } = await client.callTool({ name, arguments: given }, undefined, PATIENCE);
    if (isError) throw new Error(JSON.stringify(structuredContent));
  };
  try {
    if (!['rig', 'explain'].includes(job.verb)) await call('inspect', { character: job.characters[0] });
    const seconds = await secondsOf(() => call(job.verb, args));
    return { seconds, peak_mb: peakOf(/** @type {any} */ (client.transport).pid) };
  } finally {
    await client.close();
  }
}

/** @param {WebSocket} socket @param {object} view */
async function frame(socket, view) {
  socket.send(JSON.stringify({ type: 'draw', view: { ...view, hurry: true } }));
  for (;;) if (typeof (await once(socket, 'message'))[0].data !== 'string') return;
}

/** A frame from a new side, or a download, once the character is on the stage. @type {Interface} */
async function armory({ verb, characters, size, output, expressions, to }, { tronie, folder }) {
  const format = { sheet: 'sheet', export: to ?? output?.split('.').at(-1) }[verb];
  if ((verb !== 'draw' && !format) || expressions || characters.length > 1) return undefined;
  const server = await startArmory(tronie, folder, ...characters);
  const [who] = server.characters;
  const view = { cast: [who], who, expression: 'neutral', size: [size ?? 64, size ?? 64] };
  const socket = new WebSocket(new URL('socket', server.url.replace('http', 'ws')));
  const download = async () => {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' } };
    const answer = await fetch(new URL('export', server.url), { ...request, body: JSON.stringify({ who, format }) });
    if (!answer.ok) throw new Error(await answer.text());
    await answer.arrayBuffer();
  };
  try {
    await once(socket, 'open');
    await frame(socket, { ...view, yaw: 10 });
    return { seconds: await secondsOf(format ? download : () => frame(socket, view)), peak_mb: peakOf(server.pid) };
  } finally {
    socket.close();
    await server.stop();
  }
}

/** three-vrm in headless Chromium, which can draw the sheet of a VRM. @type {Interface} */
async function peer({ verb, characters: [model], output, expressions }, { folder }) {
  if (verb !== 'sheet' || !model.endsWith('.vrm') || expressions || !output) return undefined;
  const script = join(import.meta.dirname, 'three-vrm-sheet.mjs');
  const { wall_s, peak_mb } = measure([process.execPath, script, model, output], folder);
  return { seconds: wall_s, peak_mb };
}

/** @type {Record<string, Interface>} */
export const INTERFACES = { command, library, armory, mcp, peer };
