// Follows every page of the manual, and every example of `--help`. `manual.mjs` has the rules.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { describe, test } from 'node:test';
import { Reader } from './manual.mjs';
import { sources, tokensOf } from './pages.mjs';
import { program } from './tronie.mjs';

/**
 * The indented lines under a heading of some help.
 * @param {string} heading
 * @param {string[]} verb
 */
function helpSection(heading, ...verb) {
  const help = execFileSync(program, [...verb, '--help'], { encoding: 'utf8' });
  const section = help.split('\n\n').find((paragraph) => paragraph.startsWith(heading)) ?? '';
  return Array.from(section.matchAll(/^ {2}(\S.*)/gm), ([, line]) => line);
}

const verbs = helpSection('Commands:')
  .map((line) => line.split(' ')[0])
  .filter((verb) => verb !== 'help');

void describe('the manual', { concurrency: 2 }, () => {
  for (const page of sources('*.md')) {
    test(page, { concurrency: 1 }, async (t) => {
      const reader = new Reader();
      for (const token of tokensOf(page)) {
        if (token.type === 'codespan' && token.text.startsWith('tronie ')) {
          await t.test(token.text, () => reader.mention(token.text));
        }
        if (token.type !== 'code') continue;
        reader.save(token.text);
        const [language, marker] = (token.lang ?? '').split(' ');
        const lines = token.text.replaceAll('\\\n', '').split('\n').filter(Boolean);
        if (language === 'sh') {
          for (const line of lines) await t.test(line, () => reader.command(line, marker !== 'no_run'));
        } else if (language === 'toml') {
          await t.test(lines[0], () => reader.toml(token.text, marker !== 'no_run'));
        } else {
          assert.ok(!lines.some((line) => line.startsWith('tronie ')), `mark this block as sh:\n${token.text}`);
        }
      }
    });
  }

  test('each verb has examples in its help', { concurrency: 1 }, async (t) => {
    const reader = new Reader();
    assert.ok(verbs.includes('sheet'));
    for (const verb of verbs) {
      const examples = helpSection('Examples:', verb);
      assert.ok(examples.length > 0, `${verb} has none in src/bin/tronie/examples.rs`);
      for (const line of examples) await t.test(line, () => reader.command(line));
    }
  });

  test('the table of commands has every verb', () => {
    const table = tokensOf('docs/commands.md').find((token) => token.type === 'table');
    const listed = table?.rows.map(([cell]) => /`(\w+)`/.exec(cell.text)?.[1]);
    assert.deepEqual(new Set(listed), new Set(verbs));
  });

  test('a stale command or file is caught', async () => {
    const reader = new Reader();
    await assert.rejects(reader.command('tronie draw womn -o a.png'), /character-unknown/);
    await assert.rejects(reader.command('tronie draw woman --size 16 --expression "joy; grin" -o a.png'), /term-missing/);
    await assert.rejects(reader.command('tronie armory --prot 0'), /--prot/);
    await assert.rejects(reader.command('tronie sheet --look oil', false), /oil/);
    await assert.rejects(reader.command('tronie rig LAYERS --paint FILE'), /--paint/);
    await assert.rejects(reader.toml('[look.hair]\noutlne_mm = 3', false), /outlne_mm/);
    await assert.rejects(reader.toml('[surfaces.Belt]\nclass = "leather"'), /surface-unknown/);
  });
});
