// A reader who follows one page of the manual in an empty folder.
//
// In an `sh` block:
// - A line of `tronie`, `espeak-ng`, `cp`, `mkdir` or `echo` is run by bash. It must succeed with no warning, or exit
//   with 1 if its comment says "exits with 1". Lines of other programs are passed over.
// - It is only parsed if it serves or has `--gpu`. If it has a PLACEHOLDER, its verb and flags must exist, as must those
//   of a command in running text.
// A `toml` block must load, as a character, part of one, a piece or a weapon.
// A first line such as `# hero.toml` saves any block under that name, for the commands that follow.
// A block marked `no_run`, as in "```toml no_run", is only parsed: it may name parts and files that are not there.
// Otherwise a file that is missed is supplied, if `manual-inputs.mjs` has it.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PATH, supply } from './manual-inputs.mjs';
import { scratch } from './tronie.mjs';

const RUN = /^(tronie|espeak-ng|cp|mkdir|echo) /;
const ONLY_PARSED = /^tronie (armory|mcp)\b| --gpu\b/;
const PLACEHOLDER = /[ =][A-Z]{2,}\b| \[-/;
const NAME = /[\w./-]*\w/g;

/** A flag that is given again wins, so these cut long jobs short and leave the page's own flags to be read. */
const BRIEFLY = `tronie() {
  case "$*" in
    sheet*) command tronie "$@" --tile 96 ;;
    sprites*--frames*) command tronie "$@" --frames 1 ;;
    sprites*) command tronie "$@" --fps 1 ;;
    play*) command tronie "$@" --fps 1 --size 96 ;;
    dataset*) command tronie "$@" --count 2 ;;
    *) command tronie "$@" ;;
  esac
}`;
/** Everything before `--help` is read first, and refused if it is wrong. */
const PARSING = 'tronie() { command tronie "$@" --help; }';

/** What a `toml` block may be: a file that loads it, where it is `block.toml`. */
const HOLDERS = [
  'extends = "block.toml"',
  'extends = "block.toml"\nbase = "woman"',
  'extends = "block.toml"\nkind = "puppet"\nlayers = "puppet"',
  'extends = "block.toml"\nkind = "eye"',
  'base = "woman"\noutfit.wear = ["block.toml"]',
  'base = "woman"\ngear.right = "block.toml"',
];
/** A refusal of keys or of the types of their values, as when a block is taken for another kind of file. */
const MISREAD = /^error\[(character-key|character-syntax|piece-invalid)\]|^error.* block\.toml:\d/m;

/**
 * @param {string} script
 * @param {string} folder It is the home folder too.
 * @returns {Promise<{ status: unknown, said: string }>}
 */
function bash(script, folder) {
  const options = { cwd: folder, env: { PATH, HOME: folder }, maxBuffer: 2 ** 26 };
  return new Promise((done) => {
    execFile('bash', ['--norc', '-euo', 'pipefail', '-c', script], options, (error, out, errors) =>
      done({ status: error ? (error.code ?? error.signal) : 0, said: out + errors }),
    );
  });
}

export class Reader {
  folder = scratch();

  /**
   * Runs a script, and runs it again for as long as it misses an input that `text` names.
   * @param {string} script
   * @param {string} text
   * @returns {ReturnType<typeof bash>}
   */
  async #run(script, text) {
    const result = await bash(script, this.folder);
    if (result.status === 0) return result;
    const named = new Set(result.said.match(NAME));
    const words = [...new Set(text.match(NAME))];
    const missed = words.filter((word) => named.has(word) && !existsSync(join(this.folder, word)));
    const supplied = await Promise.all(missed.map((name) => supply(name, this.folder)));
    return supplied.includes(true) ? this.#run(script, text) : result;
  }

  /** @param {string} block It is saved if its first line is a file's name. */
  save(block) {
    const name = /^# ([\w-]+\.\w+)\n/.exec(block)?.[1];
    if (name) writeFileSync(join(this.folder, name), block);
  }

  /** @param {string} command In running text, or with placeholders. */
  async mention(command) {
    const verb = /^tronie ([a-z]+)/.exec(command)?.[1] ?? '';
    const { status, said } = await bash(`tronie ${verb} --help`, this.folder);
    assert.equal(status, 0, said);
    const known = new Set(said.match(/--[a-z-]+/g));
    const unknown = (command.match(/--[a-z-]+/g) ?? []).filter((flag) => !known.has(flag));
    assert.deepEqual(unknown, []);
  }

  /**
   * @param {string} typed One line of shell.
   * @param {boolean} [runs]
   */
  async command(typed, runs = true) {
    const line = typed.replace(/^cargo run (--[\w-]+ )*-- /, 'tronie ');
    const [words, comment = ''] = line.split(/ # /);
    if (!RUN.test(line) || (!runs && !line.startsWith('tronie'))) return;
    if (line.startsWith('tronie') && PLACEHOLDER.test(words)) return this.mention(words);
    const parses = !runs || ONLY_PARSED.test(words);
    const { status, said } = await this.#run(`${parses ? PARSING : BRIEFLY}\n${line}`, words);
    assert.equal(status, !parses && comment.includes('exits with 1') ? 1 : 0, said);
    assert.doesNotMatch(said, /^warning\[/m);
  }

  /**
   * @param {string} text
   * @param {boolean} [loads] If not, it may name what is not there, but its keys and values must be sound.
   */
  async toml(text, loads = true) {
    if (/^\[dependencies/m.test(text)) return;
    writeFileSync(join(this.folder, 'block.toml'), text);
    const refusals = [];
    for (const holder of HOLDERS) {
      writeFileSync(join(this.folder, 'holder.toml'), holder);
      const { status, said } = await this.#run('tronie inspect holder.toml > /dev/null', text);
      const isSound = loads ? status === 0 && said === '' : status === 0 || status === 2;
      if (!MISREAD.test(said)) return assert.ok(isSound, said);
      refusals.push(said);
    }
    return assert.fail(refusals.join('\nor else\n'));
  }
}
