import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import axe from 'axe-core';
import { mean } from 'd3-array';
import { chromium, type Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { findChromium } from '../../scripts/chromium.js';
import { loadPreset } from '../../src/twins';
import { launchBrowser } from '../support/browser';
import { datasets } from '../support/datasets';
import { startServer } from '../support/server';
import { describeWithShared, sharedPath } from '../support/shared';
import { eventually, TryPage } from '../support/tryPage';

// WebGL in software takes seconds to compile its shaders for each page.
vi.setConfig({ testTimeout: 300_000 });

const folder = mkdtempSync(join(tmpdir(), 'separatrix-try-'));
const { input: presetInput } = await loadPreset('d3d2024');
let server: Awaited<ReturnType<typeof startServer>>;
let browser: Browser;
let app: TryPage;

beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchBrowser()]);
});
afterEach(() => app.close());
afterAll(async () => {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(folder, { recursive: true });
});

const open = async (query?: string) => (app = await TryPage.open(browser, server.url, query));
const centre = (pixels: { x: number; y: number }[]) => ({
  x: mean(pixels, ({ x }) => x)!,
  y: mean(pixels, ({ y }) => y)!,
});
const plotOf = (card: string) => app.card(card).locator('[data-plot-area]');

async function expectSameAsCommandLine(...args: string[]) {
  const [fromBrowser, fromNode] = ['browser.h5', 'node.h5'].map((name) => join(folder, name));
  await app.download('Download HDF5', fromBrowser);
  await promisify(execFile)(process.execPath, [
    'bin/separatrix.js',
    'run',
    ...args,
    '--twin',
    'd3d2024',
    '-o',
    fromNode,
  ]);
  const [ours, theirs] = [datasets(fromBrowser), datasets(fromNode)];
  expect([...ours.keys()]).toEqual([...theirs.keys()]);
  expect(ours.get('NSFS/OUTPUT/PSIRZ/data')!.length).toBeGreaterThan(10 * 65 * 65 * 4);
  expect([...ours].filter(([name, bytes]) => !bytes.equals(theirs.get(name)!)).map(([name]) => name)).toEqual(
    [],
  );
}

describeWithShared('the real DIII-D input', () => {
  test('dropped on the page, it is solved, drawn and downloaded, equal to the bit to Node’s result', async () => {
    await open();
    const [init, steps] = ['init.json', 'step.json'].map((name) =>
      sharedPath(`files/api-inputs/diii-d/${name}`),
    );
    await app.drop({ 'init.json': readFileSync(init, 'utf8'), 'step.json': readFileSync(steps, 'utf8') });
    await eventually(app.status).toContain('Done 100 steps');
    const last = {
      r: await app.reading('Axis R'),
      z: await app.reading('Axis Z'),
      te: await app.reading('T on axis'),
    };

    await app.button('First step').click();
    await app.page.getByText('single null at 0.0 ms').waitFor();
    const first = {
      r: await app.reading('Axis R'),
      z: await app.reading('Axis Z'),
      te: await app.reading('T on axis'),
    };
    // FreeGSNKE 3.1.0 puts this equilibrium's axis at (174.28, 4.83) cm.
    expect(Math.hypot(first.r - 174.28, first.z - 4.83)).toBeLessThan(0.5);
    expect(await app.reading('Plasma current')).toBeCloseTo(0.971759, 5);
    // The targets are (175.49, −1.05) cm, and the electrons get 10 MW.
    expect(Math.abs(last.r - 175.49)).toBeLessThan(Math.abs(first.r - 175.49));
    expect(Math.abs(last.z + 1.05)).toBeLessThan(Math.abs(first.z + 1.05));
    expect(last.te).toBeGreaterThan(first.te);

    await eventually(async () => (await app.sectionPixels('separatrix')).length).toBeGreaterThan(400);
    await expectSameAsCommandLine(init, '--steps', steps);
  });

  test('files meant for another twin offer that twin', { tags: 'long' }, async () => {
    await open();
    await app.page
      .locator('input[type=file]')
      .setInputFiles(['init.json', 'step.json'].map((name) => sharedPath(`files/api-inputs/smart/${name}`)));
    await eventually(app.alerts).toContain('Expected 20 values (ecoilA … F9B), got 6.');
    await app.button('Run on SMART').click();
    await eventually(app.status).toContain('Done 10 steps');
    await app.page.getByText('its tables are empty').waitFor();
  });
});

describe('a preset', () => {
  test('is drawn where its numbers say, and downloads as the command line writes it', async () => {
    await open();
    await app.page.getByText('Press Run').waitFor();
    expect(await app.sectionPixels('separatrix')).toEqual([]);
    await app.solve(60);
    await app.button('Run').click();
    await eventually(app.status).toContain('Done 60 steps');
    await eventually(async () => (await app.sectionPixels('core')).length).toBeGreaterThan(50);

    // The brightest flux lies on the magnetic axis, and the separatrix's legs on the side that the caption names.
    const core = centre(await app.sectionPixels('core'));
    const tooltip = app.card('Cross-section').getByRole('tooltip');
    await app.page.mouse.move(core.x, core.y);
    await eventually(() => tooltip.innerText()).toContain('Magnetic axis');
    const heights = (await app.sectionPixels('separatrix')).map(({ y }) => y - core.y);
    const [above, below] = [-Math.min(...heights), Math.max(...heights)];
    expect(Math.max(above / below, below / above)).toBeGreaterThan(1.15);
    expect(await app.card('Cross-section').innerText()).toContain(
      `${above > below ? 'Upper' : 'Lower'} single null`,
    );

    // The outermost coils are F6A and F6B, whose currents are the preset's signals.
    const copper = await app.sectionPixels('copper');
    const rightmost = Math.max(...copper.map(({ x }) => x));
    const coil = centre(copper.filter(({ x, y }) => x > rightmost - 8 && y < core.y));
    await app.page.mouse.move(coil.x, coil.y);
    await eventually(() => tooltip.innerText()).toMatch(/Coil F6A.*−156\.\d kA-turns/s);

    // The electron temperature's trace spans the plot and climbs.
    const trace = await app.pixels(plotOf('T on axis'), 'blue');
    const box = (await plotOf('T on axis').boundingBox())!;
    const [early, late] = [
      trace.filter(({ x }) => x < box.x + 20),
      trace.filter(({ x }) => x > box.x + box.width - 20),
    ];
    expect(centre(late).y).toBeLessThan(centre(early).y - 3);

    const saved = join(folder, 'input.json');
    await app.download('Save', saved);
    await expectSameAsCommandLine(saved);
  });

  test(
    'is scrubbed by slider, plot and keyboard, with one cursor for all cards',
    { tags: 'long' },
    async () => {
      await open();
      await app.solve(101);
      const { keyboard, mouse } = app.page;
      const profileBefore = await app.reading('Temperature');
      await app.page.getByRole('slider', { name: 'Time' }).fill('20');
      await app.page.getByText(/null at 2\.0 ms/).waitFor();
      expect(await app.reading('Temperature')).toBe(await app.reading('T on axis'));
      expect(await app.reading('Temperature')).not.toBe(profileBefore);

      // Hovering reads another time in every trace without moving the cursor, and a click moves it there.
      const { x, y, width } = (await plotOf('Axis R').boundingBox())!;
      await mouse.move(x + width / 2, y + 10);
      await app.page.getByText('Values at 5.0 ms').waitFor();
      const hovered = await app.reading('Plasma current');
      expect(await app.step()).toBe(20);
      await mouse.click(x + width / 2, y + 10);
      await mouse.move(0, 0);
      await eventually(app.step).toBe(50);
      expect(await app.reading('Plasma current')).toBe(hovered);

      await mouse.move(x + width / 4, y + 10);
      await mouse.down();
      await mouse.move(x + width / 2, y + 10);
      await mouse.up();
      await mouse.move(0, 0);
      await app.button('Show all times').click();

      for (const [key, step] of Object.entries({
        ArrowRight: 51,
        'Shift+ArrowLeft': 41,
        End: 100,
        Home: 0,
      })) {
        await keyboard.press(key);
        await eventually(app.step).toBe(step);
      }
      await keyboard.press('Space');
      await eventually(app.step).toBeGreaterThan(2);
      await eventually(app.step).toBe(100);
      await app.button('Play').waitFor();

      // Space after a click on Run plays, and does not press Run again.
      await app.page.getByLabel('Playback speed').selectOption('0.25');
      await app.button('Run').click();
      await eventually(app.step).toBe(100);
      await keyboard.press('Space');
      await app.button('Pause').waitFor();
      await keyboard.press('Space');
      await app.button('Play').waitFor();
      expect(await app.step()).toBeLessThan(100);
    },
  );

  test('reruns when a number changes, and keeps its frames through a bad value and a failure', async () => {
    await open();
    await app.solve(100);
    const heated = await app.reading('T on axis');
    // Typed without Enter.
    await app.field('Power of ech1 at step 0').fill('0');
    await eventually(
      async () => (await app.status()).includes('Done') && (await app.reading('T on axis')) < 0.97 * heated,
    ).toBe(true);
    await app.page.getByText('Pale: the previous run').waitFor();
    const unheated = await app.reading('T on axis');

    // A pause runs the digits so far. Once the text is refused, nothing may stand for it.
    const before = await app.field('Toroidal field').inputValue();
    await app.field('Toroidal field').fill('3');
    await eventually(
      async () => (await app.status()).includes('Done') && (await app.reading('T on axis')) !== unheated,
    ).toBe(true);
    await app.field('Toroidal field').pressSequentially(',200');
    await app.button('Discharge').click();
    await eventually(app.alerts).toContain(
      'Toroidal field is "3,200". The comma may mean two things. Write 3200 or 3.2.',
    );
    for (const name of ['Run', 'Save', 'Download HDF5'])
      expect(await app.button(name).isDisabled()).toBe(true);
    await app.button('Discard what I typed').click();
    await app.button('Discharge').click();
    expect(await app.field('Toroidal field').inputValue()).toBe(before);
    await eventually(
      async () => (await app.status()).includes('Done') && (await app.reading('T on axis')),
    ).toBe(unheated);

    await app.enter('Time step', '-1');
    await eventually(app.alerts).toContain('Time step: time_step must be above 0, not -1');
    expect(await app.button('Run').isDisabled()).toBe(true);
    expect(await app.reading('T on axis')).toBe(unheated);

    await app.enter('Plasma current', '-970000');
    await app.enter('Time step', '0.0001');
    await eventually(app.alerts).toMatch(/The run failed.*The plots show the run before/s);
    expect(await app.button('Download HDF5').isDisabled()).toBe(true);
    expect(await app.reading('T on axis')).toBe(unheated);
    await eventually(async () => (await app.sectionPixels('separatrix')).length).toBeGreaterThan(400);

    await app.button('Reset').click();
    await eventually(app.status).toContain(
      `Done ${(presetInput.steps_num as number).toLocaleString('en')} steps`,
    );
    await eventually(app.alerts).toBe('');
  });

  test('is cancelled by button or Escape, and keeps the steps solved so far', { tags: 'long' }, async () => {
    await open();
    await app.enter('Steps', '30000');
    await eventually(app.status).toContain('of 30,000 steps');
    await app.button('Cancel').click();
    await eventually(app.status).toContain('Cancelled');

    await app.page.keyboard.press('Control+Enter');
    await eventually(app.status).toContain('of 30,000 steps');
    await app.page.keyboard.press('Escape');
    await eventually(app.status).toContain('Cancelled');
    const steps = (await app.step()) + 1;
    expect(steps).toBeLessThan(30_000);
    await app.download('Download HDF5', join(folder, 'partial.h5'));
    expect(datasets(join(folder, 'partial.h5')).get('NSFS/OUTPUT/IP/data')!.length).toBe(8 * steps);
  });

  test('that loses its plasma gives the time and the cause', { tags: 'long' }, async () => {
    await open('?twin=d3d2024&preset=feedback-off');
    await app.button('Run').click();
    await eventually(app.alerts).toMatch(/The run failed.*step \d+ \([\d.]+ ms\).*(wall|vertical)/s);
    expect(await app.alerts()).toContain(`step ${(await app.step()) + 1}`);
    expect(Math.abs(await app.reading('Axis Z'))).toBeGreaterThan(20);
  });
});

describe('files', () => {
  const { steps, ...parameters } = { ...presetInput, steps_num: 12 } as Record<string, unknown>;
  const init = JSON.stringify(parameters);

  test('that are bad name the cause and cost nothing', { tags: 'long' }, async () => {
    await open();
    await app.solve(20);
    const current = await app.reading('Plasma current');
    for (const [files, message] of [
      [{ 'broken.json': '{\n"ip": 1e6,,}' }, /broken\.json.*line 2/s],
      [{ '<b>empty</b>.json': '' }, /<b>empty<\/b>\.json is empty/],
      [{ 'step.json': '[{"step": 0, "signals": [1, 2]}]' }, /Expected 20 values .* got 2/],
      [{ 'a.json': init, 'b.json': init }, /a\.json and b\.json both hold parameters/],
    ] as const) {
      await app.drop(files);
      await eventually(app.alerts).toMatch(message);
    }
    await app.page.getByRole('alert').getByRole('button', { name: 'Dismiss' }).click();
    await eventually(app.alerts).toBe('');
    expect(await app.field('Steps').inputValue()).toBe('20');
    expect(await app.reading('Plasma current')).toBe(current);
  });

  test('may come one after the other, in either order, or as one', { tags: 'long' }, async () => {
    await open();
    await app.drop({ 'init.json': init });
    await app.page.getByText('init.json has no steps').waitFor();
    await app.drop({ 'step.json': JSON.stringify(steps) });
    await eventually(app.status).toContain('Done 12 steps');

    await app.drop({ 'other.json': JSON.stringify({ steps }) });
    await eventually(() => app.page.getByLabel('Preset').innerText()).toContain('init.json + other.json');
    await app.drop({ 'longer.json': JSON.stringify({ ...parameters, steps_num: 13 }) });
    await eventually(app.status).toContain('Done 13 steps');

    await app.drop({ 'whole.json': JSON.stringify({ ...parameters, steps_num: 14, steps, time_stp: 1 }) });
    await eventually(app.status).toContain('Done 14 steps');
    await app.page.getByText('"time_stp"').waitFor();
  });
});

test('an unknown twin is named, and estimated geometry is labelled', async () => {
  await open('?twin=jet');
  expect(await app.alerts()).toContain('Unknown twin "jet"');
  await app.button('Open DIII-D').click();
  await app.page.getByLabel('Twin', { exact: true }).selectOption('hl3');
  await app.card('Cross-section').getByText('Estimated geometry').waitFor();
  await eventually(async () => app.page.url()).toContain('twin=hl3');
});

test('axe finds nothing serious, and the canvases follow the colour mode', { tags: 'long' }, async () => {
  await open();
  await app.solve(5);
  await app.button('Coil signals').click();
  await app.page.evaluate(axe.source);
  const seriousFindings = async () => {
    const { violations } = await app.page.evaluate<axe.AxeResults>('axe.run()');
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`);
  };
  await eventually(seriousFindings).toEqual([]);

  await app.button('Switch to dark mode').click();
  await eventually(
    async () => (await app.pixels(plotOf('Plasma current'), 'paleBlue')).length,
  ).toBeGreaterThan(100);
  await eventually(seriousFindings).toEqual([]);
});

test('the cross-section comes back after its context is lost', { tags: 'long' }, async () => {
  await open('?twin=d3d2024&drawing=gpu');
  await app.solve(2);
  const separatrix = async () => (await app.sectionPixels('separatrix')).length;
  await eventually(separatrix).toBeGreaterThan(400);
  const canvas = (await app.card('Cross-section').locator('canvas').last().elementHandle())!;
  await canvas.evaluate((element: HTMLCanvasElement) =>
    element.getContext('webgl2')!.getExtension('WEBGL_lose_context')!.loseContext(),
  );
  await eventually(() => canvas.evaluate((element) => element.isConnected)).toBe(false);
  await eventually(separatrix).toBeGreaterThan(400);
});

test('without WebGL the page says so, and still solves and plots', async ({ onTestFinished }) => {
  const plain = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-3d-apis', '--disable-gpu', '--disable-software-rasterizer'],
  });
  onTestFinished(() => plain.close());
  app = await TryPage.open(plain, server.url);
  await app.page.getByText('WebGL is not available').waitFor();
  await app.solve(30);
  await eventually(async () => (await app.pixels(plotOf('Plasma current'), 'blue')).length).toBeGreaterThan(
    100,
  );
});
