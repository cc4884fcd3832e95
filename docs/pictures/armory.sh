#!/usr/bin/env bash
# Takes the screenshot of the README and docs/armory.md. Usage: armory.sh PATH/TO/tronie
# It needs Chromium, and `npm ci --prefix oracles`.
source "$(dirname "$0")/setup"
cd "$pictures/../../oracles"

node --input-type=module - "$tronie" "$work" <<'END'
import { calm, launch, startArmory } from './armory.mjs';

const [program, work] = process.argv.slice(2);
const [armory, browser] = await Promise.all([startArmory(program, work), launch()]);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(`${armory.url}?who=knight&expression=determined&tab=color`);
await page.locator('.portrait img[src]').nth(armory.characters.length - 1).waitFor({ timeout: 300_000 });
await page.waitForLoadState('networkidle');
await calm(page);
await page.screenshot({ path: `${work}/armory.png`, animations: 'disabled' });
await Promise.all([browser.close(), armory.stop()]);
END
convert "$work/armory.png" -quality 88 -sampling-factor 1x1 "$pictures/armory.jpg"
