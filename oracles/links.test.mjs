// Every link of the manual leads to a file and a heading, and every page can be reached.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import Slugger from 'github-slugger';
import { root, sources, tokensOf } from './pages.mjs';

const pages = sources('*.md');
const links = pages.flatMap((page) =>
  tokensOf(page).flatMap((token) => {
    if ((token.type !== 'link' && token.type !== 'image') || URL.canParse(token.href)) return [];
    const [path, anchor] = decodeURI(token.href).split('#');
    return [{ page, href: token.href, file: path ? join(dirname(page), path) : page, anchor }];
  }),
);

/** @param {string} page */
function anchorsOf(page) {
  const slugger = new Slugger();
  return tokensOf(page).flatMap((token) => (token.type === 'heading' ? [slugger.slug(token.text)] : []));
}

test('each link leads to a file, and to a heading in it', () => {
  const leads = links.filter(({ file }) => existsSync(join(root, file)));
  const whole = new Set(leads.filter(({ file, anchor }) => !anchor || anchorsOf(file).includes(anchor)));
  const broken = links.filter((link) => !whole.has(link)).map(({ page, href }) => `${page}: ${href}`);
  assert.deepEqual(broken, []);
  assert.ok(links.length > pages.length);
});

test('the README lists every page, and some page shows every picture', () => {
  const listed = new Set(links.filter(({ page }) => page === 'README.md').map(({ file }) => file));
  const shown = new Set(links.map(({ file }) => file));
  const unlisted = sources('docs/*.md').filter((page) => !listed.has(page));
  const unshown = sources('docs/pictures').filter((file) => /\.(jpg|png|gif)$/.test(file) && !shown.has(file));
  assert.deepEqual([...unlisted, ...unshown], []);
});
