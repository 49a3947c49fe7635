import { readFileSync } from 'node:fs';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import type { ReplicaExport } from '../../src/model/replica/file';
import { openBuilder, type At, type Builder } from '../support/builder';
import { Client, signUp, type Person } from '../support/client';
import { startServer, type TestServer } from '../support/server';
import { describeWithShared, sharedPath } from '../support/shared';
import { launchPlainBrowser, openTab, PATIENTLY } from '../support/tab';

vi.setConfig({ testTimeout: 300_000 });
const CLOUD = '/me/replica_builder_persistence/';

let server: TestServer;
let browser: Browser;
let user: Person;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchPlainBrowser()]);
  user = await signUp(server.url, 'Drafter');
});
afterAll(async () => {
  await browser.close();
  await server.stop();
});

async function open(options?: BrowserContextOptions, client: Client = user) {
  const tab = await openTab(browser, client, options);
  return { ...tab, builder: await openBuilder(tab.page, user.workspaceId) };
}

const corners = ({ shapes }: ReplicaExport, index: number) => shapes[index].points.map(({ x, y }) => [x, y]);
const shows = (builder: Builder, count: number, selector?: string) =>
  expect.poll(() => builder.shapes(selector).count(), PATIENTLY).toBe(count);
const reads = (builder: Builder, label: string, value: string) =>
  expect.poll(() => builder.field(label).inputValue(), PATIENTLY).toBe(value);
const rectangle = (left: number, bottom: number, right: number, top: number): At[] => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

test('draws all eight elements, breaks and mends each rule, and keeps the drawing over a reload', async () => {
  const { builder, page, button, sees, expectAccessible } = await open();
  await sees("Draw a tokamak's cross-section");
  expect(await button('New Replica').isDisabled()).toBe(true);
  await expectAccessible('the empty builder');

  await builder.drawPolygon('Limiter', rectangle(1000, -800, 2000, 800));
  expect(await builder.tool('Limiter').isDisabled()).toBe(true);
  await builder.drawPolygon('Vessel', rectangle(800, -1000, 2400, 1000));
  await builder.drawPolygon('TF coil', rectangle(200, -1900, 3400, 1900));
  await builder.drawPolygon('Blanket', [
    [2600, -300],
    [2900, 0],
    [2600, 300],
  ]);
  await builder.drawCoil([1500, -1400], 600, 200, 'Passive');
  await builder.drawProbe([500, 0], [500, 300]);
  await builder.drawLoop([2200, 600]);
  await builder.drawCoil([1500, 1400], 300);
  await builder.setFields({
    Turns: -24,
    Resistance: '1.2e-3',
    'Radial filaments': 2.4,
    'Max current': '5 kA',
    Name: '<b>PF1</b>',
  });
  await sees('Max current of Coil <b>PF1</b> is "5 kA". Enter a number');
  await sees('Enter a whole number');
  await builder.setFields({ 'Max current': 5000, 'Radial filaments': 2 });
  await expectAccessible('the inspector');
  expect(await builder.problems()).toEqual([]);

  const drawn = await builder.exportFile();
  expect(drawn.shapes.map(({ element }) => element).join()).toBe(
    'limiter,vessel,tf_coil,blanket,passive,probe,loop,coil',
  );
  expect(corners(drawn, 7)).toEqual(rectangle(1350, 1250, 1650, 1550));
  expect(drawn.shapes[7].metadata).toEqual({
    ...{ name: '<b>PF1</b>', turns: -24, resistance: '1.2e-3', inductance: 0, maxCurrent: '5000' },
    ...{ maxVoltage: 0, nFilamentsRadial: 2, nFilamentsVertical: 0 },
  });

  // The rules wait for the end of a drag.
  await builder.beginDrag([1500, 1400], [1500, -1300]);
  expect(await builder.problems()).toEqual([]);
  await page.mouse.up();
  await shows(builder, 2, '[data-severity=error]');
  expect(await builder.problems()).toEqual(['Parallelograms cannot overlap. (2 shapes)']);
  await builder.setFields({ 'Centre Z': -1150 });
  await shows(builder, 0, '[data-severity=error]');
  await builder.drag([1500, -1150], [1500, 0]);
  await sees('Shapes cannot be inside a limiter.');
  for (let step = 0; step < 3; step++) await page.keyboard.press('Control+z');
  await reads(builder, 'Centre Z', '1400');

  // The limiter's edge bulges out round the loop, though straight lines through its curve point would miss it.
  await builder.click([2040, 0], 'Alt', 'Shift');
  await builder.setFields({ 'Point R': 2600 });
  await shows(builder, 1, '[data-element=loop][data-severity=error]');
  await builder.drag([2600, 0], [900, 300], 'Shift');
  await sees('Polygon should not intersect itself.');
  await reads(builder, 'Point Z', '0');
  await button('Straighten').click();
  await shows(builder, 0, '[data-severity=error]');

  await builder.drag([3100, 1700], [1200, 500]);
  await sees('2 shapes');
  await page.keyboard.press('Delete');
  await shows(builder, 6);
  await button('Undo').click();

  await builder.click([1500, -1400]);
  await reads(builder, 'Width', '600');
  await button('Rotate anticlockwise').click();
  await reads(builder, 'Height', '600');
  const slider = page.getByRole('slider', { name: 'Rotate' });
  await slider.press('Shift+ArrowRight');
  // 600 cos 10° + 200 sin 10°
  await reads(builder, 'Height', '625.614');
  await slider.hover();
  await page.mouse.down();
  await page.mouse.move(1279, 0, { steps: 3 });
  await page.locator('[role=slider][aria-valuenow="360"]').waitFor();
  await page.mouse.up();
  await page.locator('[role=slider][aria-valuenow="0"]').waitFor();
  await reads(builder, 'Height', '625.614');
  await builder.setFields({ 'First angle': 200, 'Rotate by': 181 });
  await reads(builder, 'First angle', '180');
  await sees('Enter a number from -180 to 180.');
  expect(await button('Rotate clockwise').isDisabled()).toBe(true);

  await button('Plasma shape').click();
  await button('Place inside the limiter').click();
  await builder.setFields({ 'Upper triangularity': '0.1234567891' });
  await reads(builder, 'Upper triangularity', '0.123456789');
  await expectAccessible('the plasma popover');
  await page.keyboard.press('Escape');
  await builder.canvas.locator('.plasma').waitFor();

  await button('Background image').click();
  const chooseImage = async (name: string, text: string) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Choose image').click()]);
    await chooser.setFiles({ name, mimeType: 'image/svg+xml', buffer: Buffer.from(text) });
  };
  await chooseImage('notes.svg', 'no picture');
  await sees('notes.svg is not an image');
  await chooseImage('plan.svg', '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10"/>');
  await builder.setFields({ Opacity: 7 });
  await sees('Enter a number from 0 to 1.');
  await builder.setFields({ Opacity: 1, 'Image width': 3000 });
  await page.keyboard.press('Escape');
  await button('Grid').click();

  const zoom = await builder.zoom();
  await page.mouse.move(...(await builder.pixelsOf([1500, 0]))[0]);
  await page.mouse.wheel(0, -100);
  await expect.poll(builder.zoom, PATIENTLY).toBeCloseTo(1.05 * zoom, 5);

  const before = await builder.exportFile();
  expect(before.plasmaShape).toMatchObject({ show: true, Z: 0, upperTriangularity: 0.123456789 });
  expect(before.plasmaShape.R - before.plasmaShape.a).toBeCloseTo(1000, -1);
  // By the timer, before the page is left.
  await page.waitForFunction(() => Object.values(localStorage).some((text) => text.includes('0.123456789')));
  await page.reload();
  await builder.canvas.locator('image[height="1500"][opacity="1"]').waitFor({ state: 'attached' });
  expect({ ...(await builder.exportFile()), exportedAt: before.exportedAt }).toEqual(before);
  expect(await builder.zoom()).toBeCloseTo(1.05 * zoom, 5);
  expect(await builder.canvas.locator('[data-grid]').count()).toBe(0);

  await button('New Replica').click();
  await shows(builder, 0);
  await button('Undo').click();
  await shows(builder, 8);
});

test('a number is used as it is shown, or else is kept, named and in the way', { tags: 'long' }, async () => {
  const { builder, page, button, heading, sees, loses, expectAccessible } = await open();
  await builder.drawCoil([1500, 1400], 300);
  await builder.drawCoil([1800, 1500], 300);
  await heading('Coil 2').waitFor();
  await builder.setFields({ Turns: 24, Resistance: '1,5' });
  await reads(builder, 'Resistance', '1.5');

  // The pause takes the 1, and the refusal takes it back.
  await builder.field('Turns').fill('1');
  await page.waitForFunction(() => Object.values(localStorage).some((text) => text.includes('"turns":1,')));
  await builder.field('Turns').pressSequentially(',200');
  await builder.click([1500, 1400]);
  await sees('Turns of Coil 2 is "1,200". The comma may mean two things. Write 1200 or 1.2.');
  await builder.openPanel('Physics');
  for (const name of ['Export to file', 'Save to cloud', 'Fit plasma', 'Use in simulations'])
    expect(await button(name).isDisabled(), name).toBe(true);
  await expectAccessible('a refused entry');
  await builder.openPanel('Inspector');
  await builder.click([1800, 1500]);
  await reads(builder, 'Turns', '1,200');
  await builder.field('Turns').press('Escape');
  expect((await builder.exportFile()).shapes[1].metadata).toMatchObject({ turns: 24, resistance: '1.5' });

  await button('Plasma shape').click();
  await builder.setFields({ 'Major radius R': '1,200' });
  await sees('Write 1200 or 1.2.');
  await button('Plasma shape').click();
  await loses(builder.field('Major radius R'));
  await sees('Major radius R is "1,200"');
  await button('Discard what I typed').click();
  expect((await builder.exportFile()).plasmaShape.R).toBe(250);

  // Undo works from inside the field, with Enter or without.
  await builder.drag([1500, 1400], [1500, 1500]);
  await heading('Coil 1').waitFor();
  await reads(builder, 'Centre Z', '1500');
  await builder.setFields({ 'Centre Z': 1437.123 });
  await reads(builder, 'Centre Z', '1437.123');
  await page.keyboard.press('Control+z');
  await reads(builder, 'Centre Z', '1500');
  await page.keyboard.press('Control+y');
  await reads(builder, 'Centre Z', '1437.123');
  await builder.field('Width').fill('900');
  await page.keyboard.press('Control+z');
  await reads(builder, 'Width', '300');

  await builder.click([1800, 1600], 'Shift');
  await sees('2 shapes');
  await builder.setFields({ 'Rotate by': -30 });
  await button('Rotate anticlockwise').click();
  const [[r0, z0], [r1, z1]] = corners(await builder.exportFile(), 0);
  expect((Math.atan2(z1 - z0, r1 - r0) * 180) / Math.PI).toBeCloseTo(-30, 5);
  for (let turn = 0; turn < 3; turn++) {
    expect(await builder.problems()).toEqual([]);
    await button('Rotate anticlockwise').click();
  }

  await page.getByLabel('In series with').selectOption({ label: 'Coil 1' });
  await builder.setFields({ Circuit: 'Pair' });
  await builder.canvas.press(']');
  await button('Select all 2 coils of this circuit').click();
  await sees('2 shapes');
  await builder.canvas.press('Escape');
  await builder.openPanel('Physics');
  await button('Select the coils of Pair').click();
  await builder.openPanel('Inspector');
  await reads(builder, 'Circuit', 'Pair');

  // Refused text goes with its shapes.
  await builder.setFields({ Current: 'much' });
  await sees('Current of 2 shapes is "much"');
  await button('Delete').click();
  await loses(page.getByText('Correct this entry'));
});

test(
  'no unsaved drawing is lost to New Replica, a load, a reload or another tab',
  { tags: 'long' },
  async () => {
    const drafter = await signUp(server.url, 'Forgetful');
    const loops = (...radii: number[]) => ({
      version: '1.0.0',
      shapes: radii.map((x) => ({
        element: 'loop',
        points: [{ x, y: 0, isCurveControl: false }],
        metadata: { name: '' },
      })),
    });
    await drafter.ok(`PUT ${CLOUD}`, {
      persistence: JSON.stringify([{ name: 'Theirs', data: loops(700, 900) }]),
    });
    const { page, button, loses, fill } = await openTab(browser, drafter);
    // As the first release left it.
    await page.goto('/help');
    const key = `replicaBuilder.1.${drafter.id}.drawing`;
    await page.evaluate((entry) => localStorage.setItem(entry.key, entry.text), {
      key,
      text: JSON.stringify(loops(500, 1000, 1500)),
    });
    const builder = await openBuilder(page, drafter.workspaceId);
    await shows(builder, 3);

    await button('New Replica').click();
    await page.reload();
    await button('1 unsaved drawing').waitFor();
    await shows(builder, 0);
    await button('Undo').click();
    await shows(builder, 3);
    await loses(button(/unsaved drawing/));

    // The name goes with its drawing.
    const offeredName = async () => {
      await button('Save to cloud').click();
      const name = await builder.field('Name').inputValue();
      await button('Cancel').click();
      return name;
    };
    await button('Load from cloud').click();
    await button(/^Theirs/).click();
    await shows(builder, 2);
    await button('Undo').click();
    await shows(builder, 3);
    expect(await offeredName()).toBe('');
    await button('Redo').click();
    await page.reload();
    await shows(builder, 2);
    expect(await offeredName()).toBe('Theirs');
    await button('1 unsaved drawing').click();
    await button(/^Unnamed 3 shapes/).click();
    await shows(builder, 3);

    // Both tabs go on from that drawing, and the second one is closed.
    const second = await page.context().newPage();
    const other = await openBuilder(second, drafter.workspaceId);
    await other.drawLoop([1200, 100]);
    await second.goto('/help');
    await second.close();
    await builder.canvas.press(']');
    await builder.canvas.press('Delete');
    await button('1 unsaved drawing').click();
    await button(/^Unnamed 4 shapes/).click();
    await shows(builder, 4);

    // One that is saved needs no keeping, and a double click on the bin deletes nothing.
    await button('Save to cloud').click();
    await fill({ Name: 'Mine' });
    await button('Save').click();
    await loses(page.getByRole('dialog'));
    await button('New Replica').click();
    await button('1 unsaved drawing').click();
    await button('Delete Unnamed').dblclick();
    await page.getByRole('alertdialog').getByText('2 shapes').waitFor();
    await button('Delete for good').click();
    await loses(button(/unsaved drawing/));
    const stored = JSON.parse((await drafter.ok(`GET ${CLOUD}`)).persistence);
    expect(stored.map(({ name, data }: any) => [name, data.shapes.length])).toEqual([
      ['Theirs', 2],
      ['Mine', 4],
    ]);
  },
);

test('a visitor draws by keyboard alone, and by touch on a phone', async () => {
  await user.ok(`PATCH /workspaces/${user.workspaceId}/`, { access: 'READONLY' });
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, colorScheme: 'dark' } as const;
  const { builder, page, button, expectAccessible } = await open(phone, new Client(server.url));
  expect(await button('Save to cloud').isDisabled()).toBe(true);

  await builder.tool('Vessel').press('Enter');
  for (const key of 'Space Shift+ArrowRight Space Shift+ArrowUp Space Enter Escape ] Shift+ArrowDown ArrowLeft'.split(
    ' ',
  ))
    await page.keyboard.press(key);
  // The crosshair starts in the middle of the view, and steps by 50 mm at this zoom.
  expect(corners(await builder.exportFile(), 0)).toEqual([
    [1499, -10],
    [1999, -10],
    [1999, 490],
  ]);

  await builder.tool('Coil').tap();
  for (const pixel of await builder.pixelsOf([500, 1000], [1000, 1000], [1000, 1500]))
    await page.touchscreen.tap(...pixel);
  await reads(builder, 'Centre R', '750');

  const session = await page.context().newCDPSession(page);
  async function swipe(...fingers: [from: At, to: At][]) {
    const [starts, ends] = await Promise.all(
      [0, 1].map((end) => builder.pixelsOf(...fingers.map((finger) => finger[end]))),
    );
    for (const [type, pixels] of [
      ['touchStart', starts],
      ['touchMove', ends],
      ['touchEnd', []],
    ] as const)
      await session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: pixels.map(([x, y], id) => ({ x, y, id })),
      });
  }
  await swipe([
    [750, 1250],
    [1750, 1250],
  ]);
  await reads(builder, 'Centre R', '1750');
  const zoom = await builder.zoom();
  await swipe(
    [
      [1750, 1250],
      [1750, 1750],
    ],
    [
      [1750, 250],
      [1750, -250],
    ],
  );
  await expect.poll(builder.zoom, PATIENTLY).toBeCloseTo(2 * zoom, 3);
  await reads(builder, 'Centre Z', '1250');

  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await builder.openPanel('Shapes');
  await button('Help and shortcuts').tap();
  await expectAccessible('the phone');
});

test('two tabs that save at the same moment lose neither replica', { tags: 'long' }, async () => {
  const foreign = { name: 'From the future', data: { version: '2.0.0' }, colour: 'red' };
  await user.ok(`PUT ${CLOUD}`, { persistence: JSON.stringify([foreign]) });
  const tabs = [await open(), await open()];

  // Neither save reaches the server until both have been made from the same list.
  let held = 0;
  let release: () => void;
  const bothSent = new Promise<void>((resolve) => (release = resolve));
  for (const [index, { builder, page, button, fill }] of tabs.entries()) {
    await page.route(`**${CLOUD}`, async (route) => {
      if (route.request().method() === 'PUT') await (++held === 2 ? release() : bothSent);
      await route.continue();
    });
    await builder.drawLoop([1000 * (index + 1), 500]);
    await button('Save to cloud').click();
    await fill({ Name: `Tab ${index}` });
    await button('Save').click();
  }
  for (const { page, loses } of tabs) await loses(page.getByRole('dialog'));
  const stored = async () => JSON.parse((await user.ok(`GET ${CLOUD}`)).persistence);
  expect(held).toBe(3);
  expect((await stored()).map(({ name }: any) => name).sort()).toEqual(['From the future', 'Tab 0', 'Tab 1']);
  expect((await stored())[0]).toEqual(foreign);

  const { builder, page, button, sees, loses } = tabs[0];
  await button('Load from cloud').click();
  await button(/^From the future/).click();
  await sees('newer format version "2.0.0"');
  await button('Delete From the future').click();
  await button('Delete for good').click();
  await loses(button(/^From the future/));
  await button(/^Tab 1/).click();
  await loses(page.getByRole('dialog'));
  await builder.click([2000, 500]);
  await builder.setFields({ Z: 700 });

  await page.route(`**${CLOUD}`, (route) =>
    route.request().method() === 'PUT' ? route.abort() : route.fallback(),
  );
  await button('Save to cloud').click();
  await sees('This overwrites the replica saved under that name.');
  await button('Save').click();
  await sees('Failed to save replica');
  await page.unrouteAll();
  await button('Save').click();
  await loses(page.getByRole('dialog'));
  const positions = (await stored()).map(({ name, data }: any) => [name, corners(data, 0)]);
  expect(Object.fromEntries(positions)).toEqual({ 'Tab 0': [[1000, 500]], 'Tab 1': [[2000, 700]] });
  expect(positions).toHaveLength(2);
});

describeWithShared("another builder's file", () => {
  test('shows the right way up, outlasts broken files, and is exported without loss', async () => {
    const text = readFileSync(sharedPath('files/replicas/all-elements.json'), 'utf8');
    const { builder, sees } = await open();
    await builder.importFile(text);
    await shows(builder, 10);
    const [upper, lower] = await Promise.all(
      [0, 1].map((i) => builder.shapes('[data-element=coil]').nth(i).boundingBox()),
    );
    expect(upper!.y).toBeLessThan(lower!.y);
    expect(await builder.problems()).toEqual([]);
    await builder.click([475, 405]);
    await reads(builder, 'Resistance', '1.2e-3');

    for (const [broken, cause] of [
      [text.slice(0, 500), 'not valid JSON: line 1'],
      [text.replace('1.0.0', '3.0.0'), 'newer format version "3.0.0"'],
      [text.replace('"blanket"', '"divertor"'), 'shapes[8].element must be one of'],
    ]) {
      await builder.importFile(broken);
      await sees(cause);
    }
    const original = JSON.parse(text);
    expect({ ...(await builder.exportFile()), exportedAt: original.exportedAt }).toEqual(original);
  });
});
