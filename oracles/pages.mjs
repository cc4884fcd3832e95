// The project's Markdown pages, as tokens.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';

export const root = join(import.meta.dirname, '..');

/**
 * The files that git has or would take, from the root.
 * @param {string} pattern
 */
export function sources(pattern) {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', pattern];
  const paths = execFileSync('git', args, { cwd: root, encoding: 'utf8' }).split('\0');
  return paths.filter((path) => path && existsSync(join(root, path)));
}

/**
 * Every token of a page, at any depth, in the order of reading.
 * @param {string} page From the root.
 */
export function tokensOf(page) {
  /** @type {import('marked').MarkedToken[]} */
  const tokens = [];
  void marked.walkTokens(marked.lexer(readFileSync(join(root, page), 'utf8')), (token) => {
    tokens.push(/** @type {import('marked').MarkedToken} */ (token));
  });
  return tokens;
}
