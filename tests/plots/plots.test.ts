import { readFileSync } from 'node:fs';
import { mean } from 'd3-array';
import { chromium, type Browser, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { findChromium } from '../../scripts/chromium.js';
import { SECTION_LAYERS } from '../../src/render/sectionDescription';
import { loadMachine } from '../../src/twins';
import { launchBrowser } from '../support/browser';
import { Client } from '../support/client';
import { startServer } from '../support/server';
import { openTab } from '../support/tab';
import { eventually } from '../support/tryPage';
import { buildGallery, openGallery } from './buildGallery';
import { countReadings, defineMaps } from './maps';
import { BLUE, decode, difference, inked, ORANGE, pictureOf, picturesOf, WHITE } from './pictures';

// What the gallery's page offers.
declare const show: (cards: object[], width?: number, height?: number) => void;
declare const axis: (first: number, last: number, count: number) => Float64Array;
declare const sample: (x: Float64Array, y: Float64Array, value: (x: number, y: number) => number) => object;
declare const window: any;

// WebGL in software takes seconds to compile its shaders for each page.
vi.setConfig({ testTimeout: 300_000, hookTimeout: 300_000 });

let server: Awaited<ReturnType<typeof startServer>>;
let browser: Browser;
let plainBrowser: Browser;

beforeAll(async () => {
  const args = ['--disable-3d-apis', '--disable-gpu', '--disable-software-rasterizer'];
  [server, browser, plainBrowser] = await Promise.all([
    startServer(),
    launchBrowser(),
    chromium.launch({ executablePath: findChromium(), args }),
    buildGallery(),
  ]);
});
afterAll(() => Promise.all([browser.close(), plainBrowser.close(), server.stop()]));

async function open(inBrowser = browser) {
  const tab = await openTab(inBrowser, new Client(server.url), { viewport: { width: 1200, height: 760 } });
  await openGallery(tab.page, server.url);
  const area = (card = 0) => tab.page.locator(`[data-card="${card}"] [data-plot-area]`);
  return {
    ...tab,
    area,
    range: async (along = 'x', card = 0) =>
      (await area(card).getAttribute(`data-${along}-range`))!.split(' ').map(Number),
    async point(across: number, up: number, card = 0) {
      const { x, y, width, height } = (await area(card).boundingBox())!;
      await tab.page.mouse.move(x + across * width, y + (1 - up) * height);
    },
  };
}

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 0));

/** A plane with a hole, a dashed line at y = 1 and a marker at (3, 3), on axes from 0 to 4. */
const describeMap = (page: Page) =>
  page.evaluate(() => {
    const grid = sample(axis(0, 4, 41), axis(4, 0, 41), (x, y) =>
      Math.hypot(x - 1, y - 3) < 0.4 ? NaN : x + 2 * y,
    );
    window.map = {
      x: { label: 'R (m)' },
      y: { label: 'Z (m)' },
      equalScales: true,
      legend: { position: 'top-right', flow: 'vertical' },
      fields: [{ grid, style: 'filled', label: 'ψ (Wb)' }],
      series: [
        { name: 'a <b> & "c"', layer: 'line', x: [0, 4], y: [1, 1], colour: 0, width: 4, dash: 'dash' },
        { name: 'marker', x: [3], y: [3], colour: 1, line: false, markers: { size: 14 } },
      ],
    };
  });

async function expectMap(area: ReturnType<Page['locator']>) {
  await eventually(async () => {
    const { is, where } = await pictureOf(area);
    const line = where(BLUE).filter(({ up }) => Math.abs(up - 0.25) < 0.01);
    const [low, high] = [
      [68, 1, 84],
      [240, 229, 35],
    ];
    return [
      is(low, 0.02, 0.02),
      is(high, 0.98, 0.98),
      is(WHITE, 0.25, 0.75),
      is(ORANGE, 0.75, 0.75),
      line.length > 150,
    ];
  }).toEqual([true, true, true, true, true]);
}

test('ten million points cross once, then zoom, pan and reset, with their spike and their gap', async () => {
  const { page, area, range, point, button } = await open();
  await page.evaluate(() => {
    const x = new Float64Array(1e7);
    const y = new Float32Array(1e7);
    for (let i = 0; i < x.length; i++) {
      x[i] = i / 1e5;
      y[i] = i > 2e6 && i < 3e6 ? NaN : (i % 7) / 6;
    }
    y[6_000_001] = 10;
    Object.assign(window, { sent: 0, views: [] });
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message: any, transfers: any) {
      if (message.path[0] === 'writeColumn') window.sent += message.argumentList[3].value.length;
      postMessage.call(this, message, transfers);
    };
    const draw = (view: object | null) => {
      window.views.push(view);
      const plot = { x: { label: 't (s)' }, y: {}, series: [{ name: 'probe', x, y, colour: 0, width: 2 }] };
      show([{ plot, view, onViewChange: draw, readout: true }]);
    };
    draw(null);
  });
  const blue = (await pictureOf(area())).where(BLUE);
  const spike = blue.filter(({ up }) => up > 0.9);
  expect(spike.length).toBeGreaterThan(10);
  expect(spike.filter(({ across }) => Math.abs(across - 0.6) > 0.005)).toEqual([]);
  expect(blue.filter(({ across }) => across > 0.21 && across < 0.29)).toEqual([]);
  await point(0.6, 0.9);
  await eventually(() => page.getByRole('tooltip').innerText()).toMatch(/t \(s\)\s+60\.00\s+probe\s+10\.00/);

  await point(0.7, 0.5);
  await page.mouse.down();
  await point(0.9, 0.51);
  await page.mouse.up();
  await eventually(range).toEqual(near(70, 90));
  expect((await range('y'))[1]).toBeLessThan(1.1);

  await point(0.25, 0.5);
  await page.keyboard.down('Shift');
  await page.mouse.down();
  await point(0.5, 0.5);
  await eventually(range).toEqual(near(65, 85));
  await point(0.75, 0.5);
  await page.mouse.up();
  await page.keyboard.up('Shift');
  await eventually(range).toEqual(near(60, 80));
  expect(await page.evaluate(() => window.views)).toEqual([null, { x: near(70, 90) }, { x: near(60, 80) }]);

  await page.keyboard.press('d');
  await eventually(range).toEqual(near(63, 83));
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  // About the pointer, at 78 s.
  await eventually(range).toEqual(near(78 - 15 / 1.35, 78 + 5 / 1.35));
  await button('Reset zoom').click();
  await eventually(range).toEqual(near(0, 100));
  expect(await page.evaluate(() => window.sent)).toBe(2e7);
});

test('forty cards play on one context, and play on when it is lost', { tags: 'long' }, async () => {
  const { page, area } = await open();
  const play = (frame: number) =>
    page.evaluate(async (frame) => {
      const x = axis(0, 1, 40);
      const y = x.map((at) => frame + 0.2 * Math.sin(6 * Math.PI * at) ** 3);
      const series = (colour: number) => [{ x, y, colour, width: 3 }];
      const grid = sample(axis(0, 1, 9), axis(0, 1, 9), () => frame);
      const map = { grid, style: 'filled', range: [0, 3.01], levels: [2.99] };
      const cards = Array.from({ length: 40 }, (_, i) => ({
        plot: { x: {}, y: { range: [0, 4] }, series: series(i % 3), fields: i % 5 ? [] : [map] },
        path: 'gpu',
      }));
      // An earlier frame may still be on its way, and is reported too.
      const drawn = cards.map(
        (card) =>
          new Promise((resolve) =>
            Object.assign(card, { onDrawn: (plot: unknown) => plot === card.plot && resolve(plot) }),
          ),
      );
      show(cards, 150, 140);
      await Promise.all(drawn);
    }, frame);
  await play(0);
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const contexts = ((self as any).contexts = new Set());
    const { drawArrays } = WebGLRenderingContext.prototype;
    WebGLRenderingContext.prototype.drawArrays = function (...args) {
      contexts.add(this);
      drawArrays.apply(this, args);
    };
  });
  const contexts = () => worker.evaluate(() => [...(self as any).contexts].map((gl) => gl.isContextLost()));
  await play(1);
  await play(2);
  expect(await contexts()).toEqual([false]);
  await worker.evaluate(() =>
    [...(self as any).contexts][0].getExtension('WEBGL_lose_context').loseContext(),
  );
  // They are drawn again unasked, since a GPU that is reset takes their pictures with it.
  await eventually(contexts).toEqual([true, false]);
  await play(3);
  expect(await contexts()).toEqual([true, false]);
  expect(await page.locator('canvas[data-path=gpu]').count()).toBe(40);
  expect((await pictureOf(area(25))).is([253, 231, 37], 0.5, 0.1)).toBe(true);
  for (const [card, colour] of [
    [0, BLUE],
    [25, ORANGE],
    [39, BLUE],
  ] as const)
    expect((await pictureOf(area(card))).is(colour, 0.5, 0.75)).toBe(true);
});

test('a map looks the same from regl and from deck.gl, which recovers its context; noise keeps its gap', async () => {
  const { page, area, point, button, range, expectAccessible } = await open();
  await describeMap(page);
  await page.evaluate(() => {
    const grid = sample(
      axis(0, 2, 300).map((x) => x * x),
      axis(0, 4, 300),
      (x, y) => (x < 1 && y > 3 ? NaN : y > 1 ? Math.random() : x / 4),
    );
    const series = [
      { x: axis(0, 4, 99), y: axis(0, 40, 99).map((x) => 2 + 0.5 * Math.sin(x)), colour: 1, width: 3 },
    ];
    const noise = { x: {}, y: {}, series, fields: [{ grid, style: 'filled', range: [0, 1] }] };
    const card = { plot: window.map, path: 'gpu', readout: true, onViewChange() {} };
    show([card, { ...card, as: 'LayeredPlot' }, { plot: noise, path: 'fallback' }], 400, 360);
  });
  const stage = page.locator('[data-stage=ready] canvas');
  await stage.waitFor();
  await expectMap(area(0));
  await expectMap(area(1));
  expect(difference(await pictureOf(area(0)), await pictureOf(area(1)))).toBeLessThan(0.003);
  const { is, where } = await pictureOf(area(2));
  const wave = where(ORANGE).map(({ up }) => up);
  expect([Math.min(...wave), Math.max(...wave)]).toEqual([expect.closeTo(0.37, 1), expect.closeTo(0.63, 1)]);
  expect([is(WHITE, 0.22, 0.8), is(WHITE, 0.28, 0.8), is([33, 145, 140], 0.5, 0.1)]).toEqual([
    true,
    false,
    true,
  ]);
  await expectAccessible('plots');

  const canvas = (await stage.elementHandle())!;
  await canvas.evaluate((element: HTMLCanvasElement) =>
    element.getContext('webgl2')!.getExtension('WEBGL_lose_context')!.loseContext(),
  );
  await eventually(() => canvas.evaluate((element) => element.isConnected)).toBe(false);
  await stage.waitFor();
  await expectMap(area(1));

  await point(0.5, 0.5, 1);
  await eventually(() => page.getByRole('tooltip').innerText()).toMatch(/ψ \(Wb\)\s+(5\.9[6-9]|6\.0[0-4])/);
  await page.mouse.wheel(0, -100);
  await eventually(async () => (await range('x', 1))[0]).toBeCloseTo(2 - 2 / 1.35, 1);
  await button('marker').first().click();
  await eventually(async () => (await pictureOf(area(0))).where(ORANGE).length).toBe(0);
});

test('the GPU path draws the pixels of the fallback, in regl and in deck.gl, and reads nothing back', async () => {
  const { page, area } = await open();
  await page.evaluate(defineMaps);
  const draw = (name: string) =>
    page.evaluate(async (name) => {
      const cards = [{ path: 'fallback' }, { path: 'gpu' }, { path: 'gpu', as: 'LayeredPlot' }];
      const own = window.maps[name]();
      const drawn = cards.map((card) => new Promise((onDrawn) => Object.assign(card, own, { onDrawn })));
      show(cards, 400, 340);
      await Promise.all(drawn);
      // deck.gl draws at the next frame.
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    }, name);
  await draw('smooth');
  await page.locator('[data-stage=ready]').waitFor();
  const [worker] = page.workers();
  for (const scope of [page, worker]) await (scope as Page).evaluate(countReadings);

  for (const name of await page.evaluate(() => Object.keys(window.maps))) {
    await draw(name);
    const paths = await page
      .locator('canvas[data-path]')
      .evaluateAll((all) => all.map((each) => each.dataset.path));
    expect(paths).toEqual(['fallback', 'gpu', 'gpu']);
    const [fallback, regl, deck] = await picturesOf([0, 1, 2].map(area));
    expect.soft(inked(fallback), name).toBeGreaterThan(0.02);
    // The canvas and the shader soften a line's edges differently.
    expect.soft(difference(fallback, regl, 60), name).toBeLessThan(0.005);
    expect.soft(difference(fallback, regl, 20), name).toBeLessThan(0.01);
    expect.soft(difference(regl, deck, 8), name).toBeLessThan(0.002);
  }
  for (const scope of [page, worker])
    expect(await (scope as Page).evaluate(() => (self as any).readings)).toBe(0);
});

test(
  'the cross-section is the same on both paths, and zooms, pans and names its parts on each',
  { tags: 'long' },
  async () => {
    const { page } = await open();
    const machine = await loadMachine('d3d2024');
    await page.evaluate(
      async ([machine, layers]: any) => {
        const { r_min, r_max, z_min, z_max } = machine.domain;
        const psi = sample(
          axis(r_min, r_max, 65),
          axis(z_min, z_max, 65),
          (r, z) => 4 * (r - 1.7) ** 2 + z * z + z ** 3 / 1.65,
        );
        const map = { psi, psiAxis: 0, psiSeparatrix: 1.21 / 3, axis: [1.7, 0], xPoints: [[1.7, -1.1]] };
        const overlays = [
          {
            colour: 1,
            curves: [
              [
                [1.2, 0.2],
                [2.2, 0.8],
              ],
            ],
            points: [[2, -0.5]],
            dashed: true,
          },
        ];
        const own = {
          as: 'CrossSection',
          machine,
          map,
          overlays,
          readings: null,
          shown: new Set(layers),
          highlightedCoil: 3,
        };
        const cards = ['fallback', 'gpu'].map((path) => ({ ...own, path }));
        const drawn = cards.map((card) => new Promise((onDrawn) => Object.assign(card, { onDrawn })));
        show(cards, 400, 500);
        await Promise.all(drawn);
      },
      [machine, Object.keys(SECTION_LAYERS)],
    );
    const stages = ['fallback', 'gpu'].map((path) => page.locator(`[data-path=${path}] canvas`).last());
    expect(
      await stages[1].evaluate((canvas: HTMLCanvasElement) => canvas.getContext('webgl2') !== null),
    ).toBe(true);
    const expectAlike = async () => {
      const [fallback, gpu] = await picturesOf(stages);
      expect(inked(fallback)).toBeGreaterThan(0.2);
      expect(difference(fallback, gpu, 60)).toBeLessThan(0.005);
    };
    await expectAlike();

    const dot = (await pictureOf(stages[0]))
      .where([20, 20, 40])
      .filter(({ across, up }) => Math.hypot(across - 0.5, up - 0.5) < 0.04);
    const [across, up] = [mean(dot, ({ across }) => across)!, mean(dot, ({ up }) => up)!];
    const tip = () => page.getByRole('tooltip').innerText();
    for (const stage of stages) {
      const box = (await stage.boundingBox())!;
      const [x, y] = [box.x + across * box.width, box.y + (1 - up) * box.height];
      await page.mouse.move(x, y);
      await eventually(tip).toContain('Magnetic axis');
      // The axis stays under the pointer through a zoom and a drag.
      for (let turn = 0; turn < 3; turn++) await page.mouse.wheel(0, -100);
      await page.mouse.down();
      await page.mouse.move(x + 60, y - 90);
      await page.mouse.up();
      await page.mouse.move(x + 60, y + 10);
      await eventually(tip).toMatch(/ψN 0\.2\d+\s+R 1\.(69|70)\d m, Z −0\.3\d+ m/);
      await page.mouse.move(x + 60, y - 90);
      await eventually(tip).toContain('Magnetic axis');
    }
    await page.mouse.move(1000, 600);
    await expectAlike();
  },
);

test('without WebGL the page says so, and draws the same map and the cross-section', async () => {
  const { page, area, sees } = await open(plainBrowser);
  await describeMap(page);
  await page.evaluate(() => show([{ as: 'LayeredPlot', plot: window.map }]));
  await sees('WebGL is not available');
  await expectMap(area());

  await page.goto('/try');
  await page.getByRole('textbox', { name: 'Steps', exact: true }).fill('2');
  const section = page.getByRole('region', { name: 'Cross-section' }).locator('canvas').last();
  await eventually(async () => (await pictureOf(section)).where([255, 92, 92]).length).toBeGreaterThan(400);
});

test(
  'the export dialog checks its settings, keeps presets, and writes four formats of one picture',
  { tags: 'long' },
  async () => {
    const { page, button, fill, sees, expectAccessible } = await open(plainBrowser);
    const openDialog = async () => {
      await describeMap(page);
      await page.evaluate(() =>
        show([
          { as: 'ImageExportDialog', plot: window.map, title: 'Flux: shot 1/2', onClose: () => show([]) },
        ]),
      );
      await page.getByRole('img', { name: 'present settings' }).waitFor();
    };
    const tab = (name: string) => page.getByRole('tab', { name }).click();
    const field = (name: string) => page.getByRole('textbox', { name, exact: true });
    const choose = (name: string, option: string) =>
      page.getByRole('combobox', { name, exact: true }).selectOption({ label: option });
    const enter = async (name: string, text: string) => {
      await field(name).fill(text);
      await field(name).press('Enter');
    };
    const download = async (format: string) => {
      await choose('Format', format);
      const [saved] = await Promise.all([page.waitForEvent('download'), button('Download image').click()]);
      expect(saved.suggestedFilename()).toBe(`Flux shot 1 2.${format}`);
      return readFileSync(await saved.path());
    };
    await openDialog();
    await page.keyboard.press('Escape');
    await expectAccessible('the export dialog');

    await button('Delete preset').click();
    await sees('Cannot delete the last preset.');
    await button('Create preset').click();
    await button('Create').click();
    await sees('Preset name is required');
    await fill({ 'Preset name': 'Paper' });
    await button('Create').click();

    await enter('Width', '99');
    await sees('Width: Enter a number from 100 to 10000.');
    expect(await button('Download image').isDisabled()).toBe(true);
    await page.getByText('Lock aspect ratio').click();
    await enter('Width', '10000');
    await enter('Scale', '1,500');
    await sees(/^Scale: /);
    expect(await button('Download image').isDisabled()).toBe(true);
    await enter('Scale', '2,0');
    await sees('The image would be 20000 × 16000 px');
    await enter('Width', '500');
    expect(await field('Height').inputValue()).toBe('400');
    await tab('Canvas');
    await field('Background color').fill('whitish');
    await sees('Background color: Enter a valid color');
    await field('Background color').fill('#ffffff00');
    await tab('Series');
    await choose('One series', '3. marker');
    await field('Series color').fill('magenta');
    await field('Series name').fill('X-point');
    await tab('Axes');
    await field('X axis label').fill('Major radius');

    const png = await decode(page, await download('png'));
    expect([png.width, png.height, png.data[3]]).toEqual([1000, 800, 0]);
    expect(png.where([255, 0, 255]).length).toBeGreaterThan(Math.PI * 13 ** 2);
    const svg = await download('svg');
    expect(difference(png, await decode(page, svg, 'image/svg+xml'))).toBeLessThan(0.01);
    const { texts, tags } = await page.evaluate((text) => {
      const all = [...new DOMParser().parseFromString(text, 'image/svg+xml').querySelectorAll('g > *')];
      return {
        texts: all.map(({ textContent }) => textContent),
        tags: [...new Set(all.map(({ tagName }) => tagName))],
      };
    }, String(svg));
    expect(texts).toEqual(
      expect.arrayContaining(['Flux: shot 1/2', 'Major radius', 'ψ (Wb)', 'a <b> & "c"', 'X-point']),
    );
    expect(tags.toSorted()).toEqual(['circle', 'g', 'path', 'text']);
    const webp = await download('webp');
    expect(webp.toString('latin1', 8, 12)).toBe('WEBP');
    expect((await decode(page, webp, 'image/webp')).width).toBe(1000);
    const jpeg = await download('jpeg');
    expect(jpeg.toString('hex', 0, 2)).toBe('ffd8');
    expect((await decode(page, jpeg, 'image/jpeg')).is(WHITE, 0.01, 0.5)).toBe(true);

    await button('Copy image').click();
    const copiedWidth = () =>
      page.evaluate(async () => {
        const [item] = await navigator.clipboard.read();
        return (
          item?.types.includes('image/png') &&
          (await createImageBitmap(await item.getType('image/png'))).width
        );
      });
    await eventually(copiedWidth).toBe(1000);
    await button('Open preview').click();
    await sees('jpeg / 500 x 400 px / scale 2');
    await page.getByRole('img', { name: 'as it will be downloaded' }).waitFor();

    await page.reload();
    await openDialog();
    expect(await field('Width').inputValue()).toBe('500');
    await tab('Axes');
    expect(await field('X axis label').inputValue()).toBe('R (m)');
    await button('Rename preset').click();
    await fill({ 'Preset name': 'Poster' });
    await button('Rename').click();
    await eventually(() => page.getByRole('combobox', { name: 'Preset' }).innerText()).toMatch(
      /preset\s+Poster/,
    );
    await button('Delete preset').click();
    await button('Delete').click();
    await tab('Size');
    await eventually(() => field('Width').inputValue()).toBe('1000');
  },
);
