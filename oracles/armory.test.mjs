// `tronie armory` in Chromium: what a person does there must change the picture and the file.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, test } from 'node:test';
import { calm, launch, startArmory } from './armory.mjs';
import { program, scratch, tronie } from './tronie.mjs';

const HERO =
  '# Our hero.\nbase = "youth"\nextends = "look.toml"\n\n' +
  '[colors]   # his own\nhair = "brown"  # for now\n\n[gear]\nright = "sword"\n';
const SQUIRE = 'base = "youth"\nstance.like = ["on_guard"]\n\n[outfit]\nwear = ["tabard"]\n\n[gear]\nleft = "shield"\n';
const FILES = {
  'look.toml': 'colors.eyes = "blue"\n',
  'hero.toml': HERO,
  'squire.toml': SQUIRE,
  'winker.toml':
    'base = "woman"\ngear = { right = "sword", clips.attack.right.offset_mm = [-150, 0, 0] }\n' +
    '[expressions]\nwink = "blink:0.3"\nsmile = "joy"\n"<img src=x>" = "joy"\n',
  'doll.toml': 'kind = "puppet"\nlayers = "puppet"\n',
  'gaze.toml': 'kind = "eye"\n',
};
const folder = scratch();
/** @param {string} name */
const read = (name) => readFileSync(join(folder, name), 'utf8');
/** As editors save: beside the file, and then over it. @param {string} name @param {string} text */
function write(name, text) {
  writeFileSync(join(folder, '.saving'), text);
  renameSync(join(folder, '.saving'), join(folder, name));
}

for (const [name, text] of Object.entries(FILES)) write(name, text);
const [armory, browser] = await Promise.all([startArmory(program, folder, '.', 'youth'), launch()]);
const page = await browser.newPage({ viewport: { width: 1000, height: 620 } });
page.setDefaultTimeout(60_000);
/** @type {string[]} */
const faults = [];
page.on('pageerror', (error) => faults.push(error.stack ?? ''));
page.on('console', (message) => /Content.Security|TrustedHTML/i.test(message.text()) && faults.push(message.text()));
page.on('request', (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()));
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(() => Promise.all([browser.close(), armory.stop()]));

/** @param {string} query */
async function open(query) {
  await page.goto(`${armory.url}?${query}`);
  await calm(page);
}

/** The number of a picture's drawn pixels, their mean place and their mean colour. */
async function picture(index = 0) {
  await calm(page);
  return page
    .locator('canvas')
    .nth(index)
    .evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
      const { data } = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d')).getImageData(
        0,
        0,
        canvas.width,
        canvas.height,
      );
      let [count, x, y, red, green, blue] = [0, 0, 0, 0, 0, 0];
      for (let at = 0; at < data.length; at += 4) {
        if (data[at + 3] < 255) continue;
        [count, x, y] = [count + 1, x + ((at / 4) % canvas.width), y + Math.floor(at / 4 / canvas.width)];
        [red, green, blue] = [red + data[at], green + data[at + 1], blue + data[at + 2]];
      }
      return { count, x: x / count, y: y / count, red: red / count, green: green / count, blue: blue / count };
    });
}

/** Waits until something holds, and fails if it never does. @param {() => unknown} holds */
async function until(holds) {
  for (const began = Date.now(); !(await holds()); await page.waitForTimeout(100))
    assert.ok(Date.now() - began < 60_000, String(holds));
}

/** Does something, and gives the picture once that has changed it. @param {() => unknown} action */
async function changedBy(action) {
  const before = JSON.stringify(await picture());
  await action();
  await until(async () => JSON.stringify(await picture()) !== before);
  return picture();
}

/** @param {string} name @param {number} value */
const slide = (name, value) => page.getByRole('slider', { name, exact: true }).first().fill(String(value));
/** @param {string} name */
const button = (name) => page.getByRole('button', { name, exact: true });
/** @param {string} name */
const radio = (name) => page.getByRole('radio', { name, exact: true });

/** Presses Save, and gives the file once that has changed it. @param {string} name */
async function saved(name) {
  const before = existsSync(join(folder, name)) && read(name);
  await button('Save').click();
  await until(() => existsSync(join(folder, name)) && read(name) !== before);
  return read(name);
}

/** Whether the stage has the very pixels that `tronie draw` gives. @param {string} name @param {string} flags */
async function isAsDrawn(name, flags) {
  await calm(page);
  const size = await page
    .locator('canvas')
    .evaluate((/** @type {HTMLCanvasElement} */ { width, height }) => `${width}x${height}`);
  tronie('draw', join(folder, name), '--size', size, '-o', join(folder, '.drawn.png'), ...flags.split(' '));
  return page.locator('canvas').evaluate(
    async (/** @type {HTMLCanvasElement} */ canvas, png) => {
      const other = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      other?.drawImage(
        await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))])),
        0,
        0,
      );
      const [own, drawn] = [canvas.getContext('2d'), other].map(
        (each) => each?.getImageData(0, 0, canvas.width, canvas.height).data ?? [],
      );
      return [...own].every((level, at) => level === drawn[at] || (at % 4 < 3 && own[at | 3] < 255));
    },
    readFileSync(join(folder, '.drawn.png'), 'base64'),
  );
}

test('a folder is a cast, and the stage is what the command draws', async () => {
  assert.deepEqual(armory.characters, ['doll', 'gaze', 'hero', 'squire', 'winker', 'youth']);
  await open(
    'who=hero&frame=bust&yaw=25&zoom=1.5&pan=0.05,0.1&look=toon&light=40,10&expression=joy&clip=walk&time=0.3',
  );
  const flags = '--frame bust --yaw 25 --zoom 1.5 --pan 0.05,0.1 --light 40,10 --expression joy --clip walk --time 0.3';
  assert.ok(await isAsDrawn('hero.toml', `${flags} --look toon`));
  await changedBy(() => page.keyboard.press('l'));
  assert.ok(await isAsDrawn('hero.toml', `${flags} --look clay`));
});

test('a figure: sliders change the pixels, Undo takes them back, and Save keeps the comments', async () => {
  await open('who=hero&frame=face&tab=color');
  const brown = await picture();
  const blue = await changedBy(() => slide('Hair hue', 220));
  assert.ok(blue.blue > brown.blue + 5 && blue.red < brown.red - 5);
  assert.deepEqual(await changedBy(() => button('Undo').click()), brown);
  assert.deepEqual(await changedBy(() => button('Redo').click()), blue);
  await page.getByRole('tab', { name: 'Shape' }).click();
  await changedBy(() => slide('Jaw', 0.8));
  assert.equal(read('hero.toml'), HERO);
  assert.equal(await saved('hero.toml'), `${HERO.replace('"brown"', '"#32456a"')}\n[face]\njaw = 0.8\n`);

  await radio('Compare').click();
  await page.locator('canvas.before').waitFor();
  assert.deepEqual(await picture(1), brown);
  assert.notDeepEqual(await picture(0), brown);
});

test('a side and a garment start from the colours that they have, and change as a build would', async () => {
  await open('who=squire&tab=color');
  assert.equal(await page.getByLabel('Team colour').inputValue(), '#3059a8');
  const blue = await picture();
  const red = await changedBy(() => slide('Team hue', 0));
  assert.ok(red.red > blue.red + 10 && red.blue < blue.blue - 10);
  await radio('Tabard').click();
  await until(async () => (await page.getByLabel('Tabard colour').inputValue()) === '#a83030');
  const green = await changedBy(() => slide('Tabard hue', 120));
  assert.ok(green.green > red.green + 5);
  assert.match(await saved('squire.toml'), /team = "#a83030"\ncolors.tabard = "#30a830"/);
  assert.deepEqual(await picture(), green);
  assert.ok(await isAsDrawn('squire.toml', '--yaw -18 --zoom 0.92'));
});

test('a stance has a hold of its own, and Ctrl+S saves a number that is still being typed', async () => {
  await open('who=squire&tab=gear');
  await radio('In stance alone').click();
  await page.getByText('In stance alone').and(page.locator('[aria-checked=true]')).waitFor();
  await changedBy(async () => {
    await page.getByLabel('Turn y, as a number').focus();
    await page.keyboard.type('70');
    await page.keyboard.press('Control+s');
  });
  await until(() => read('squire.toml').includes('clips.stance.left.turn = [0, 70, 0]'));
});

test('a posed face is kept as an expression', async () => {
  await open('who=hero&frame=face&expression=smile');
  const posed = await changedBy(() => slide('Mouth open', 0.6));
  await button('Keep in file').click();
  assert.match(await saved('hero.toml'), /\[expressions\]\nsmile = "smile; mouth_open:0.6"/);
  assert.deepEqual(await picture(), posed);
});

test('a changed file changes the picture, and a mistake leaves the last good one', async () => {
  await open('who=hero&frame=face');
  const red = await changedBy(() => write('hero.toml', HERO.replace('brown', 'red')));
  assert.ok((await changedBy(() => write('look.toml', 'colors.skin = "goblin"\n'))).red < red.red);
  const good = await picture();
  for (const [name, text, line] of [
    ['hero.toml', HERO.replace('"brown"', 'brown'), 6],
    ['look.toml', '\ncolors.skni = "tan"\n', 2],
  ]) {
    const before = read(`${name}`);
    write(`${name}`, `${text}`);
    await page.locator('.mistake').getByText(`${name}, line ${line}`).waitFor();
    assert.deepEqual(await picture(), good);
    write(`${name}`, before);
    await page.locator('.mistake').waitFor({ state: 'hidden' });
  }
});

test('Save never overwrites a change that was made on disk meanwhile', async () => {
  await open('who=hero&tab=color');
  await page.getByRole('radiogroup', { name: 'Hair' }).getByRole('radio', { name: 'Pink' }).click();
  await changedBy(() => radio('Ebony').click());
  await until(async () => (await page.locator('.state').textContent()) === '2 unsaved changes');
  const theirs = `${HERO.replace('brown', 'silver')}# Theirs.\n`;
  write('hero.toml', theirs);
  await page.getByText('its colors.hair was kept over yours').waitFor();
  assert.equal(await saved('hero.toml'), theirs.replace('for now\n', 'for now\nskin = "ebony"\n'));
});

/** The top left corner of what is pointed out. */
async function corner() {
  await calm(page);
  const { x, y } = (await page.locator('.brackets').boundingBox()) ?? assert.fail('nothing is marked');
  return [x, y];
}

test('a hold moves the weapon: in every clip, in one, and in its own file', async () => {
  await open('who=hero&tab=gear&mark=sword');
  const [, top] = await corner();
  await changedBy(() => slide('Turn x', 150));
  assert.ok((await corner())[1] > top + 40);
  assert.match(await saved('hero.toml'), /right = "sword"\nhold.right.turn = \[150, 0, 0\]/);
  await until(() => isAsDrawn('hero.toml', '--yaw -18 --zoom 0.92'));

  const held = await picture();
  await button('Save this hold to the weapon').click();
  await until(() => read('hero.toml').includes('right = "sword.toml"'));
  assert.match(read('sword.toml'), /^like = "sword"\n\n\[hold\]\n.*\nturn = /);
  assert.ok(!read('hero.toml').includes('turn') && Math.abs((await picture()).x - held.x) < 0.01);

  await open('who=hero&tab=gear&mark=sword&clip=guard&time=0.4');
  const guarding = await corner();
  await changedBy(() => slide('Move x', 140));
  assert.notDeepEqual(await corner(), guarding);
  assert.match(await saved('hero.toml'), /clips.guard.right.offset_mm = \[140, 0, 0\]/);
});

test('a click names a surface, whose class can be changed; a stock name is saved as a new file', async () => {
  await open('who=youth&frame=face&yaw=0&pass=class');
  await page.locator('#viewport').click({ position: { x: 296, y: 20 } });
  const classes = page.getByRole('combobox', { name: 'Class' });
  assert.equal(await classes.inputValue(), 'hair');
  await changedBy(() => classes.selectOption('gold'));
  assert.match(await saved('youth.toml'), /^version = 1\nbase = "youth"\n\n\[surfaces\]\n.+\.class = "gold"\n$/);
});

test('a failed check leads to its place, and names from files are text', async () => {
  await open('who=winker&tab=checks');
  await page.locator('.check.fail', { hasText: 'wink-one-eye' }).click();
  await page.locator('.brackets').waitFor();
  await page.waitForURL(/frame=face.*expression=wink/);

  await page.locator('.check.fail', { hasText: 'gear-out-of-hand' }).click();
  await page.waitForURL(/zoom=[12].*pan=.*clip=attack&time=0\.[1-9].*mark=sword_r/);
  await calm(page);
  const [stage, marked] = await Promise.all(['#viewport', '.brackets'].map((each) => page.locator(each).boundingBox()));
  assert.ok(stage && marked && Math.abs(stage.x + stage.width / 2 - marked.x - marked.width / 2) < 4);

  // Two that are too alike are side by side, and the sliders move the one that is chosen.
  await page.locator('.check.fail', { hasText: 'feelings at 30°' }).click();
  await page.waitForURL(/yaw=30/);
  assert.deepEqual(await page.locator('.tile').allTextContents(), ['Joy', 'Smile']);
  const alike = await picture(0);
  assert.deepEqual(await picture(1), alike);
  await page.getByRole('tab', { name: 'Face' }).click();
  await changedBy(() => slide('Mouth open', 0));
  assert.deepEqual(await picture(1), alike);

  await changedBy(() => page.keyboard.press('1'));
  await changedBy(() => radio('<img src=x>').click());
  assert.equal(await page.locator('img[src=x]').count(), 0);
});

test('the camera, the gaze and the views work by pointer and by keys, and the address holds them', async () => {
  await open('who=winker&frame=bust');
  const { x, y } = (await page.locator('#viewport').boundingBox()) ?? assert.fail();
  await changedBy(async () => {
    await page.mouse.move(x + 200, y + 200);
    await page.mouse.down();
    await page.mouse.move(x + 100, y + 200, { steps: 3 });
    await page.mouse.up();
  });
  await changedBy(() => page.keyboard.press('ArrowRight'));
  const wide = await picture();
  const close = await changedBy(() => page.mouse.wheel(0, -200));
  assert.ok(close.count > wide.count * 1.2);
  await page.waitForURL(/yaw=1[56].*zoom=1\./);
  await page.reload();
  assert.deepEqual(await picture(), close);

  await page.keyboard.press('g');
  await changedBy(() => page.mouse.move(x + 10, y + 300));
  await changedBy(() => page.keyboard.press('2'));
  await changedBy(() => page.keyboard.press('3'));
  await page.keyboard.press('4');
  assert.equal(await page.locator('canvas').count(), 15);
  assert.notDeepEqual(await picture(0), await picture(1));
  await page.setViewportSize({ width: 390, height: 844 });
  assert.ok(await page.evaluate(() => document.body.scrollWidth <= 390));
  const last = await button('Reset the camera').boundingBox();
  assert.ok(last && last.x + last.width <= 390);
  await changedBy(() => page.getByRole('combobox', { name: 'Pass' }).selectOption('normal'));
  await page.setViewportSize({ width: 1000, height: 620 });
});

test('a puppet: a slider, a dragged bone, a split line and a changed file', async () => {
  await open('who=doll&frame=face');
  await changedBy(() => slide('Blink', 1));
  await open('who=doll&tab=rig&overlays=bones');
  const { at } = tronie('inspect', join(folder, 'doll.toml')).bones.find(
    (/** @type {any} */ bone) => bone.name === 'chest',
  );
  await changedBy(async () => {
    const { x, y, width, height } = (await page.locator('.handle[data-name=chest]').boundingBox()) ?? assert.fail();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + 12, y + height / 2);
    await page.mouse.up();
  });
  await page.getByRole('combobox', { name: 'Add a split line' }).selectOption('topwear');
  await page.locator('.handle.of-split').first().press('Shift+ArrowRight');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  const text = await saved('doll.toml');
  const [movedX, movedY] = JSON.parse(/chest\.at = (.*)/.exec(text)?.[1] ?? '');
  assert.ok(movedX > at[0] + 20 && Math.abs(movedY - at[1]) < 6, text);
  const line = JSON.parse(/seams\.topwear = (.*)/.exec(text)?.[1] ?? '');
  assert.deepEqual([line.length, line[0][0]], [4, line[1][0] + 10]);

  const whole = await picture();
  assert.ok(
    (await changedBy(() => write('doll.toml', `${FILES['doll.toml']}parts.leave_out = ["legwear"]\n`))).count <
      whole.count * 0.95,
  );
});

test('a puppet’s failed check leads to its clip, its moment and its point', async () => {
  write('doll.toml', `${FILES['doll.toml']}checks.stretch = 1.001\n`);
  await open('who=doll&tab=checks');
  const failed = page.locator('.checks:not([data-stale]) .check.fail', { hasText: 'texture-stretch' }).first();
  const [, x, y, time] = /at (\d+),(\d+) .* at ([\d.]+) s/.exec((await failed.textContent()) ?? '') ?? assert.fail();
  await failed.click();
  await page.waitForURL(/zoom=2.*clip=idle/);
  await calm(page);
  assert.ok(Math.abs(Number(new URL(page.url()).searchParams.get('time')) - Number(time)) < 0.01);
  const painting = await page.evaluate(async (name) => (await import(name)).world.frame.painting, './state.js');
  const stage = (await page.locator('#viewport').boundingBox()) ?? assert.fail();
  const [right, down] = [x, y].map((each, axis) => painting[axis] + Number(each) * painting[2]);
  assert.ok(Math.hypot(right - stage.width / 2, down - stage.height / 2) < 4);
});

test('a draft is as large as its time allows, and is not blurred for nothing', async () => {
  const scales = await page.evaluate(async (name) => {
    const { Pace } = await import(name);
    // What a whole frame takes to draw, what its build takes, and what the rest does.
    return [
      [8, 0, 5],
      [40, 0, 5],
      [26, 400, 5],
      [8, 0, 90],
    ].map(([drawMs, buildMs, otherMs]) => {
      const pace = new Pace();
      pace.note(680_000, drawMs + buildMs + otherMs, { drawMs, buildMs });
      return pace.scale(680_000, 1);
    });
  }, './pace.js');
  assert.deepEqual(scales, [1, 0.6, 1, 1]);
});

test('an eye: a slider, Save, an era and a changed file', async () => {
  await open('who=gaze&tab=person');
  const dark = await picture();
  const pale = await changedBy(() => slide('Tone (Monk)', 2));
  assert.ok(pale.green > dark.green + 20);
  assert.equal(await saved('gaze.toml'), 'kind = "eye"\n\n[skin]\nmonk = 2\n');
  assert.deepEqual(await changedBy(() => write('gaze.toml', FILES['gaze.toml'])), dark);
  await page.getByRole('tab', { name: 'Era' }).click();
  const terminal = await changedBy(() => radio('1970').click());
  assert.ok(terminal.green > terminal.red * 1.3);
});

test('an export can be dropped back on the page, and a sound moves its mouth', async () => {
  /** @param {string} name @param {Buffer} bytes */
  async function drop(name, bytes) {
    const dataTransfer = await page.evaluateHandle(
      ([own, base64]) => {
        const carried = new DataTransfer();
        carried.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], own));
        return carried;
      },
      [name, bytes.toString('base64')],
    );
    await page.locator('#stage').dispatchEvent('drop', { dataTransfer });
  }
  await open('who=winker&frame=face');
  await button('Export').click();
  const [zip] = await Promise.all([page.waitForEvent('download'), page.getByText('For three.js').click()]);
  assert.match(readFileSync(await zip.path(), 'latin1'), /^PK.*tronie\/\w+\.js.*winker\.vrm/s);
  await button('Export').click();
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('VRM 1.0').click()]);
  await drop('guest.vrm', readFileSync(await download.path()));
  await page.getByRole('heading', { name: 'Guest' }).waitFor();
  assert.ok((await picture()).count > 50_000 && !existsSync(join(folder, 'guest.vrm')));

  await drop('ah.wav', execFileSync('espeak-ng', ['--stdout', '-s', '80', 'ah ah']));
  await page.getByText('ah.wav', { exact: true }).waitFor();
  await slide('Time', 0);
  await changedBy(() => slide('Time', 0.25));
});
