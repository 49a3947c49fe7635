import { readFileSync } from 'node:fs';
import type { Group } from 'h5wasm';
import type { Browser, Locator } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { GRAPH_TEMPLATES } from '../../src/graphs/catalogue';
import { BLUE } from '../plots/pictures';
import { launchBrowser } from '../support/browser';
import { openOutput, scratchFolder } from '../support/cli';
import { admit, signUp, type Person } from '../support/client';
import { CARDS, keepFortyCards, TALL_WINDOW } from '../support/fortyCards';
import { sampleFile } from '../support/sampleFile';
import { startServer, type TestServer } from '../support/server';
import { describeWithShared, sharedPath } from '../support/shared';
import { presetInput, Simulations } from '../support/simulations';
import { launchPlainBrowser } from '../support/tab';
import { areaOf, eventually, numberAfter, openGraphs, type GraphsTab } from './graphsTab';

// These journeys are long, and a machine that is busy with other tests draws slowly.
vi.setConfig({ testTimeout: 300_000 });

const STEPS = 41;
const [MAP, CURRENT, TEMPERATURE] = ['Magnetic equilibrium', 'Plasma current', 'Electron temperature'];
const INDUCTANCE = 'Internal inductance';
const NAMES = GRAPH_TEMPLATES.map(({ name }) => name);
const RED = [240, 68, 56];
const YELLOW = [240, 229, 30];
/** The files' unit of flux [Wb]. */
const WEBERS = 2e-5 * Math.PI;

type Output = Awaited<ReturnType<typeof openOutput>>;
const scratch = scratchFolder();
let server: TestServer;
/** Only what is about WebGL uses `browser`, whose emulated GPU is slow. */
let browser: Browser, plainBrowser: Browser;
let owner: Person;
let run: { id: string; original_file: string };
let output: Output;
/** Of the run [s]. */
let times: number[];

const upload = async (name: string, bytes: Uint8Array): Promise<string> =>
  (await owner.upload(owner.workspaceId, name, bytes)).body.id;
const open = (address: string, options = {}, using = plainBrowser) =>
  openGraphs(using, owner, owner.workspaceId, address, options);
const setLayout = (layout: object) =>
  owner.ok('PUT /me/preferences/', {
    preferences: JSON.stringify({ graphLayoutSettings: JSON.stringify(layout) }),
  });
const showOnly = (...keys: string[]) =>
  setLayout({ hiddenGraphs: GRAPH_TEMPLATES.map(({ id }) => id).filter((id) => !keys.includes(id)) });
const stored = async (part: string) =>
  JSON.parse(JSON.parse((await owner.ok('GET /me/preferences/')).preferences)[part] ?? '{}');
const ms = (seconds: number) => String(Number((1e3 * seconds).toPrecision(9)));

beforeAll(async () => {
  [server, browser, plainBrowser] = await Promise.all([startServer(), launchBrowser(), launchPlainBrowser()]);
  owner = await signUp(server.url, 'Owner');
  const simulations = new Simulations(owner, owner.workspaceId);
  await simulations.ended(
    await simulations.start('d3d2024', { ...(await presetInput('d3d2024')), steps_num: STEPS }),
  );
  [run] = await simulations.files();
  output = await openOutput(scratch.save('run.h5', await simulations.download(run)));
  times = output.values('IP', 'dim_0').map((time) => time / 1e3);
});
beforeEach(() => owner.ok('PUT /me/preferences/', { preferences: '{}' }).then(() => {}));
afterAll(async () => {
  output?.file.close();
  await Promise.all([browser?.close(), plainBrowser?.close(), server?.stop()]);
});

/** Follows the file's own boundary round the Layered View: it is drawn there, and the flux there is its own. */
async function expectBoundaryOnItsFluxLine(tab: GraphsTab, view: Locator, file: Output, step: number) {
  const points = file.dataset('BDRY').shape![1];
  const boundary = file.values('BDRY').slice(2 * points * step);
  const [flux, axis] = ['PBOUND', 'PMAG'].map((name) => file.values(name)[step] * WEBERS);
  await eventually(async () => (await areaOf(view)).height).toBeGreaterThan(500);
  const area = await areaOf(view);
  expect(area.pixelsPerUnit[0] / area.pixelsPerUnit[1]).toBeCloseTo(1, 2);
  for (const share of [0, 0.2, 0.4, 0.85]) {
    const [r, z] = boundary.slice(2 * Math.floor(share * points));
    const [x, y] = area.pixel(r, z);
    await tab.page.mouse.move(0, 0);
    await eventually(() => tab.countPixels({ x: x - 3, y: y - 3, width: 6, height: 6 }, RED)).toBeGreaterThan(
      2,
    );
    // A pixel is up to 7 mm, which is 2 % of the plasma's flux. Neighbouring lines are 10 % away.
    const miss = async () =>
      Math.abs((numberAfter(await tab.readAt(view, r, z), '(Wb)') - flux) / (axis - flux));
    await eventually(miss).toBeLessThan(0.025);
  }
}

test('a run is selected, read, zoomed, played and layered, and its link restores the view', async () => {
  await showOnly('MEP', 'IP', 'LI', 'ETEMP');
  const tab = await open('');
  const { page, button, card, timeBox } = tab;
  await button('Select File(s)').click();
  expect(await page.getByRole('tab', { name: 'Style' }).isDisabled()).toBe(true);
  await page.getByRole('group', { name: 'Files' }).getByText(run.original_file).click();
  await page.keyboard.press('Escape');
  await tab.loses(page.getByRole('dialog'));
  expect(page.url()).toMatch(new RegExp(`graphs#${run.id}$`));

  // This browser has no WebGL.
  await tab.sees('WebGL is not available');
  const current = await tab.show(CURRENT);
  await eventually(async () => tab.countPixels(await areaOf(current), BLUE)).toBeGreaterThan(500);
  await eventually(async () => tab.countPixels(await areaOf(card(MAP)), YELLOW)).toBeGreaterThan(50);

  await current.getByLabel('Unit').selectOption('kA');
  const reading = async () => numberAfter(await tab.readAt(current, times[10]), run.original_file);
  await eventually(reading).toBeCloseTo(output.values('IP')[10] / 1e3, 0);
  await page.mouse.down();
  await page.mouse.up();
  const temperature = await tab.show(TEMPERATURE);
  for (const each of [card(MAP), temperature])
    await eventually(() => timeBox(each).inputValue()).toBe(ms(times[10]));

  const type = async (text: string) => {
    await timeBox(temperature).fill(text);
    await timeBox(temperature).press('Enter');
    return timeBox(temperature).inputValue();
  };
  expect(await type('soon')).toBe('soon');
  await tab.sees(`Time is still ${ms(times[10])} ms.`);
  expect(await type('1e9')).toBe(ms(times[STEPS - 1]));
  expect(await type(ms(0.9 * times[19] + 0.1 * times[20]))).toBe(ms(times[20]));
  await temperature.getByRole('slider').press('ArrowRight');
  const rho = output.values('ETEMP', 'dim_1');
  await eventually(async () =>
    numberAfter(await tab.readAt(temperature, rho[5]), run.original_file),
  ).toBeCloseTo(output.values('ETEMP')[21 * rho.length + 5] / 1e3, 1);

  await temperature.getByRole('slider').press('Shift+ArrowRight');
  await temperature.getByRole('slider').press('Space');
  await button('Pause all 2 playing').waitFor();
  // It wraps to the start.
  await eventually(async () => Number(await temperature.getByRole('slider').inputValue())).toBeLessThan(30);
  await temperature.getByRole('button', { name: 'Follow the shared time' }).click();
  await button('Pause all 1 playing').click();
  await type(ms(times[3]));
  await timeBox(card(MAP)).fill(ms(times[30]));
  await timeBox(card(MAP)).press('Enter');

  const area = await areaOf(await tab.show(CURRENT));
  await page.mouse.move(...area.pixel(times[8]));
  await page.mouse.down();
  await page.mouse.move(...area.pixel(times[32]), { steps: 3 });
  await page.mouse.up();
  await tab.fromMenu(TEMPERATURE, 'Log scale on the X axis');

  const csv = await tab.download(CURRENT, 'Download CSV');
  expect(csv.text).toContain('(kA)');
  expect(parseFloat(csv.text.trim().split('\n')[11].split(',').at(-1)!)).toBeCloseTo(
    output.values('IP')[10] / 1e3,
    6,
  );
  expect((await tab.download(MAP, 'Download G-EQDSK')).name).toContain(`${ms(times[30])}ms`);
  await tab.fromMenu(CURRENT, 'Download custom image');
  await tab.heading('Download customized graph').waitFor();
  await tab.closeDialog();

  await button('Copy link').click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await eventually(async () => page.url()).toBe(link);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.reload();
  await tab.show(TEMPERATURE);
  expect(await timeBox(card(MAP)).inputValue()).toBe(ms(times[30]));
  expect(await timeBox(card(TEMPERATURE)).inputValue()).toBe(ms(times[3]));
  expect(await card(CURRENT).getByLabel('Unit').inputValue()).toBe('kA');
  expect((await areaOf(card(TEMPERATURE))).xRange[0]).toBeGreaterThan(0);
  const { xRange } = await areaOf(await tab.show(INDUCTANCE));
  expect(xRange.map((time) => Math.round(time / times[1]))).toEqual([8, 32]);
  await tab.expectAccessible('cards');

  await button('Open Layered View').click();
  const view = page.getByRole('dialog', { name: 'Layered View' });
  await view.locator(tab.drawn).waitFor();
  await view.getByText('Published geometry').waitFor();
  await page.keyboard.press('ArrowRight');
  expect(await tab.timeBox(view).inputValue()).toBe(ms(times[31]));
  await expectBoundaryOnItsFluxLine(tab, view, output, 31);

  await view.getByLabel('Unit').selectOption('Wb/rad');
  const [r, z, onAxis] = ['RMAXIS', 'ZMAXIS', 'PMAG'].map((name) => output.values(name)[31]);
  await eventually(async () => numberAfter(await tab.readAt(view, r, z), '(Wb/rad)')).toBeCloseTo(
    onAxis / 1e5,
    2,
  );

  await button('Select layers').click();
  await page.getByRole('menuitemcheckbox', { name: 'Plasma boundary' }).click();
  await page.keyboard.press('Escape');
  await tab.loses(button('Boundary'));
  await view.getByText('Single color').click();
  await eventually(async () => tab.countPixels(await areaOf(view), YELLOW)).toBe(0);
  await eventually(async () => page.url()).toContain('layers=MEP,TCV,TCC,TCL,MCE,XP1PE,XP2PE');
  await tab.expectAccessible('Layered View');

  // Back closes it and keeps its time. Closing it leaves no entry behind in the history.
  await page.goBack();
  await tab.loses(view);
  expect(await timeBox(card(MAP)).inputValue()).toBe(ms(times[31]));
  await page.goForward();
  await view.locator(tab.drawn).waitFor();
  await tab.closeDialog();
  await eventually(() => page.evaluate(() => history.state.usr ?? null)).toBeNull();
  expect(page.url()).not.toContain('layers');

  // Without a link, the files of the last visit return.
  await tab.link('Graphs').click();
  await eventually(async () => page.url()).toMatch(new RegExp(`graphs#${run.id}$`));
});

test('cards are filtered, hidden, ordered and styled, and that is kept', { tags: 'long' }, async () => {
  const tab = await open(`#${run.id},gone`);
  const { page, button, card } = tab;
  const drawer = page.getByRole('complementary', { name: 'Customize Graphs' });
  await tab.sees('1 selected file cannot be found');
  await button('Dismiss').click();
  await tab.show(MAP);
  await eventually(tab.cardNames).toEqual(NAMES);
  // Only the cards on the screen have drawn.
  expect(await page.locator('canvas').count()).toBeLessThanOrEqual(6);

  const filter = (name: string) =>
    page.getByRole('radiogroup', { name: 'Dimension' }).getByText(name).click();
  await filter('2D');
  await eventually(tab.cardNames).toEqual([MAP]);
  await filter('1D');
  await eventually(tab.cardNames).toEqual(expect.arrayContaining(['Plasma boundary', NAMES[1], TEMPERATURE]));
  expect(await tab.cardNames()).not.toContain(CURRENT);
  await filter('All');

  await page.mouse.wheel(0, 70);
  await button('Customize Graphs').nth(1).click();
  await button('Pin the drawer beside the graphs').click();
  expect((await drawer.boundingBox())!.width).toBe(440);
  await drawer.getByRole('tab', { name: 'Graphs' }).click();
  await drawer.getByText('All graphs').click();
  await tab.sees('No graphs to show');
  await drawer.getByText('Shape', { exact: true }).click();
  await tab.fromMenu('Growth rate', 'Hide graph');
  expect(
    await drawer
      .getByRole('checkbox', { name: 'Shape' })
      .evaluate((box: HTMLInputElement) => box.indeterminate),
  ).toBe(true);
  const [a, b, c, d, e] = [
    'Elongation',
    'Triangularity',
    'Diverted or limited',
    'Magnetic axis: R',
    'Magnetic axis: Z',
  ];
  const rest = NAMES.slice(NAMES.indexOf('Major radius'), NAMES.indexOf('Flux at chosen points') + 1);
  await eventually(tab.cardNames).toEqual([a, b, c, d, e, ...rest]);
  await tab.expectAccessible('Graphs tab');

  await button(`Move ${a}`).press('Space');
  await tab.sees(`${a} is over place 1 of ${5 + rest.length}.`);
  await page.keyboard.press('ArrowRight');
  await tab.sees(`${a} is over place 2 of ${5 + rest.length}.`);
  await page.keyboard.press('Space');
  await eventually(tab.cardNames).toEqual([b, a, c, d, e, ...rest]);
  await button(`Move ${d}`).hover();
  await page.mouse.down();
  const target = (await button(`Move ${b}`).boundingBox())!;
  await page.mouse.move(target.x, target.y, { steps: 4 });
  await tab.sees(`${d} is over place 1 of ${5 + rest.length}.`);
  await page.mouse.up();
  await eventually(tab.cardNames).toEqual([d, b, a, c, e, ...rest]);

  const before = (await card(d).boundingBox())!;
  await drawer.getByRole('tab', { name: 'Layout' }).press('Enter');
  await drawer.getByRole('slider', { name: 'Columns' }).press('ArrowLeft');
  await eventually(async () => (await card(d).boundingBox())!.width).toBeGreaterThan(2 * before.width);
  await drawer.getByRole('tab', { name: 'Style' }).click();
  await drawer.getByText('File and signal').click();
  await card(d)
    .getByRole('button', { name: `${run.original_file}: ` })
    .waitFor();
  const ink = async () => tab.countPixels(await areaOf(card(d)), BLUE);
  const thin = await ink();
  await drawer.getByRole('slider', { name: 'Line width' }).press('End');
  await eventually(ink).toBeGreaterThan(3 * thin);
  await tab.expectAccessible('Style tab');

  await eventually(() => stored('graphSettings')).toMatchObject({
    lineWidth: 10,
    legendLabelContent: 'fileAndSignal',
  });
  expect((await stored('graphLayoutSettings')).graphOrder).toMatchObject({ RMAXIS: 30_001, KAPPA: 30_003 });
  await drawer.getByRole('tab', { name: 'Files' }).click();
  await drawer.getByRole('button', { name: 'Clear' }).click();
  await button('Select File(s)').waitFor();
});

test(
  'a laboratory’s file is mapped by hand and plotted freely, a viewer can only look, and failures are named',
  { tags: 'long' },
  async () => {
    await showOnly('IP', 'LI');
    const id = await upload(
      'shot.h5',
      await sampleFile((file) => {
        file.create_dataset({ name: 'clock', data: Float64Array.from({ length: 21 }, (_, i) => i) });
        file.create_dataset({
          name: 'rogowski',
          data: Float64Array.from({ length: 21 }, (_, i) => 100 + 10 * i),
        });
        file.create_dataset({ name: 'bolometer', data: Float64Array.from({ length: 9 }, (_, i) => i * i) });
      }),
    );
    const viewer = await signUp(server.url, 'Viewer');
    await admit(owner, owner.workspaceId, viewer, 'VIEWER');
    await viewer.ok('PUT /me/preferences/', await owner.ok('GET /me/preferences/'));

    const tab = await open(`#${id}`);
    const { page, button } = tab;
    await tab.sees('Selected file is not mapped to this graph');
    await tab.card(CURRENT).getByRole('img', { name: '1 file not mapped' }).waitFor();
    await tab.card(CURRENT).getByRole('button', { name: 'Open Mapping' }).click();
    for (const [variable, source, unit] of [
      ['Ip', '/rogowski', 'kA'],
      ['Time', '/clock', 'ms'],
    ]) {
      await page.getByRole('combobox', { name: `Source of ${variable}` }).click();
      await page.getByRole('option', { name: source }).click();
      await page.getByRole('dialog').getByLabel(`Unit of ${variable}`).selectOption(unit);
    }
    await button('Save Mapping').click();
    await tab.loses(page.getByRole('dialog'));
    const current = await tab.show(CURRENT);
    await current.getByLabel('Unit').selectOption('A');
    await eventually(async () => numberAfter(await tab.readAt(current, 0.005), 'shot.h5')).toBe(150_000);

    await button('Free graph').click();
    await page.getByRole('searchbox', { name: 'Search datasets' }).fill('bolo');
    await page.getByRole('treeitem', { name: /bolometer/ }).click();
    await page.getByRole('dialog').locator(tab.drawn).waitFor();
    await tab.fill({ Name: 'Radiation' });
    await button('Keep as card').click();
    await eventually(tab.cardNames).toEqual(['Radiation', CURRENT, INDUCTANCE]);
    await eventually(
      async () => (await stored('graphLayoutSettings')).freeGraphs?.[owner.workspaceId],
    ).toHaveLength(1);
    await eventually(async () => page.url()).toContain('free=');

    // The link brings the free graph to somebody who has not kept it.
    const visit = await openGraphs(
      plainBrowser,
      viewer,
      owner.workspaceId,
      page.url().slice(page.url().indexOf('?')),
      { viewport: { width: 390, height: 800 } },
    );
    const radiation = await visit.show('Radiation');
    await eventually(async () => numberAfter(await visit.readAt(radiation, 7), 'shot.h5')).toBe(49);
    expect(await visit.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await visit.card(INDUCTANCE).scrollIntoViewIfNeeded();
    expect(await visit.button('Open Mapping').first().isDisabled()).toBe(true);
    await visit.fromMenu(CURRENT, 'Data mapping');
    expect(await visit.button('Save Mapping').isDisabled()).toBe(true);
    await visit.closeDialog();
    await visit.goTo(`/app/${viewer.workspaceId}/research/graphs?compare=1`);
    await visit.sees('Choose two files to compare');
    await Promise.all([visit.link('New Simulation').waitFor(), visit.link('Upload a file').waitFor()]);
    await visit.page.close();

    // Another file is opened while the server does not answer. It has the current, but not the free graph's dataset.
    await page.context().route('**/download/', (route) => route.fulfill({ status: 503 }));
    await tab.goTo(`${tab.path}#${run.id}`);
    await current.getByText(/Failed to get data for 1 file, retrying\.\.\. #\d/).waitFor();
    await page.context().unroute('**/download/');
    await tab.show(CURRENT);
    await tab.card('Radiation').getByText('Selected file is without this graph’s datasets').waitFor();
    expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);

    // This one has the dataset, but in another shape.
    const other = await upload(
      'other.h5',
      await sampleFile((file) =>
        file.create_dataset({ name: 'bolometer', data: new Float64Array(6), shape: [2, 3] }),
      ),
    );
    await tab.goTo(`${tab.path}#${other}`);
    await tab.card('Radiation').getByText('Failed to load any graph data.').waitFor();
    await button('Failed to load 1 file(s)').hover();
    expect(await page.getByRole('tooltip').innerText()).toContain('other.h5: ');

    await tab.fromMenu('Radiation', 'Remove card');
    await eventually(tab.cardNames).toEqual([CURRENT, INDUCTANCE]);
    await eventually(async () => page.url()).not.toContain('free=');
  },
);

test('the newest run and the newest upload are compared at common times', async () => {
  await showOnly('MEP', 'IP');
  // The "measured" current is a straight line, sampled at other times. The flux is the run's plus a constant.
  const measuredAt = (time: number) => 9e5 + 1e6 * time;
  const sampled = [4.5, 13.2, 22.1, 30.5].map((step) => step * times[1]);
  const nodes = 65 * 65;
  const flux = output.values('PSIRZ');
  const id = await upload(
    'measured.h5',
    await sampleFile((file) => {
      const group = file.create_group('NSFS').create_group('OUTPUT');
      const add = (signal: Group, name: string, values: number[], shape?: number[]) =>
        signal.create_dataset({ name, data: Float64Array.from(values), shape });
      const signal = (name: string, seconds: number[], values: number[], ...axes: number[][]) => {
        const own = group.create_group(name);
        add(
          own,
          'data',
          values,
          [seconds, ...axes].map(({ length }) => length),
        );
        add(
          own,
          'dim_0',
          seconds.map((time) => 1e3 * time),
        ).create_attribute('dim_0_units', 'ms');
        axes.forEach((axis, i) => add(own, `dim_${i + 1}`, axis));
      };
      signal('IP', sampled, sampled.map(measuredAt));
      signal('EDENS', sampled, Array(12).fill(1), [0, 0.5, 1]);
      // Halfway between these two it is the run's frame 10, lowered by 1000.
      const frame = flux.slice(10 * nodes, 11 * nodes);
      const maps = [500, 1500].flatMap((lowered) => frame.map((value) => value - lowered));
      signal(
        'PSIRZ',
        [times[5], times[15]],
        maps,
        output.values('PSIRZ', 'dim_1'),
        output.values('PSIRZ', 'dim_2'),
      );
    }),
  );

  const tab = await open(`?compare=1&t=${times[10]}`);
  const difference = (name: string) => tab.card(name).getByRole('group', { name: 'Difference' }).innerText();
  const current = await tab.show(CURRENT);
  expect(new URL(tab.page.url()).hash).toBe(`#${run.id},${id}`);
  await current.getByLabel('Unit').selectOption('kA');
  const gaps = output
    .values('IP')
    .map((ip, step) => (ip - measuredAt(times[step])) / 1e3)
    .slice(5, 31);
  await eventually(async () => numberAfter(await difference(CURRENT), 'RMS')).toBeCloseTo(
    Math.hypot(...gaps) / Math.sqrt(gaps.length),
    1,
  );
  await eventually(async () => numberAfter(await difference(MAP), 'largest')).toBeCloseTo(1000 * WEBERS, 4);
  await tab.button('Swap the files').click();
  await eventually(async () => numberAfter(await difference(MAP), 'largest')).toBeCloseTo(-1000 * WEBERS, 4);
  await tab.expectAccessible('comparison');
  await tab.card(MAP).getByRole('slider').press('End');
  await tab.sees(`One file has no data at ${ms(times[STEPS - 1])} ms`);
});

test(
  'on a phone a tap reads values, two fingers zoom, and an image leaves out what the legend hides',
  { tags: 'long' },
  async () => {
    await showOnly('MEP', 'COIL_CURRENTS');
    const tab = await open(`#${run.id}`, {
      viewport: { width: 390, height: 844 },
      hasTouch: true,
      isMobile: true,
    });
    const { page } = tab;
    expect((await areaOf(await tab.show(MAP))).height).toBeGreaterThan(200);
    const coils = await tab.show('Coil currents');
    const whole = await areaOf(coils);
    const [x, y] = whole.pixel(times[20]);
    await page.touchscreen.tap(x, y);
    await eventually(async () =>
      numberAfter(await coils.getByRole('tooltip').innerText(), '(ms)'),
    ).toBeCloseTo(1e3 * times[20], 6);
    await coils.getByRole('heading').tap();
    await tab.loses(coils.getByRole('tooltip'));

    const device = await page.context().newCDPSession(page);
    const spread = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...offsets: number[]) =>
      device.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: offsets.map((offset, id) => ({ id, x: x + offset, y })),
      });
    await spread('touchStart', -20, 20);
    await spread('touchMove', -80, 80);
    await spread('touchEnd');
    await eventually(async () =>
      (await areaOf(coils)).xRange.map((time) => Math.round(time / times[1])),
    ).toEqual([15, 25]);

    const entries = coils.getByRole('group', { name: 'Legend' }).getByRole('button');
    const names = await entries.allInnerTexts();
    await entries.first().tap();
    await tab.fromMenu('Coil currents', 'Download custom image');
    await page.getByRole('tab', { name: 'Series' }).tap();
    expect(await page.getByLabel('Series name').inputValue()).toBe(names[1]);
  },
);

test('forty cards play on one context, which recovers when it is lost', async () => {
  await keepFortyCards(owner);
  const tab = await open(`?drawing=gpu#${run.id}`, { viewport: TALL_WINDOW }, browser);
  const { page } = tab;
  await eventually(() => tab.drawn.count()).toBe(CARDS);
  expect(await page.getByText('WebGL is not available').count()).toBe(0);

  const worker = page.workers().find((each) => /\/render-/.test(each.url()))!;
  await worker.evaluate(() => {
    const draws = ((self as any).draws = new Map());
    const { clear } = WebGLRenderingContext.prototype;
    WebGLRenderingContext.prototype.clear = function (mask) {
      draws.set(this, (draws.get(this) ?? 0) + 1);
      clear.call(this, mask);
    };
  });
  // Cards that play together share one draw.
  const contexts = () =>
    worker.evaluate(() =>
      [...(self as any).draws].map(([gl, count]) =>
        gl.isContextLost() ? 'lost' : count >= 3 ? 'drawing' : 'new',
      ),
    );
  // By keyboard: a click would first wait for several frames, which are slow here.
  const play = page.locator('[data-play]').first();
  await play.press('Enter');
  await eventually(contexts).toEqual(['drawing']);
  await worker.evaluate(() =>
    [...(self as any).draws.keys()][0].getExtension('WEBGL_lose_context').loseContext(),
  );
  await eventually(contexts).toEqual(['lost', 'drawing']);
  expect(await page.locator('[data-play][aria-label=Pause]').count()).toBe(20);
  await play.press('Enter');
  expect(await tab.countPixels(await areaOf(tab.card(TEMPERATURE)), BLUE)).toBeGreaterThan(200);
  expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
});

describeWithShared('NSFsim’s own file', () => {
  test('shows its 41 graphs and the eight layers without a click of mapping', { tags: 'long' }, async () => {
    const path = sharedPath('files/hdf5/nsfsim-example.hdf5');
    const id = await upload('nsfsim-example.hdf5', readFileSync(path));
    await setLayout({ columns: 4, cellAspectRatio: 1, alwaysHideUnmapped: true });
    const tab = await open(`?t=0.004#${id}`, { viewport: { ...TALL_WINDOW, height: 3500 } });
    const { page } = tab;
    await eventually(() => tab.drawn.count()).toBe(41);
    expect((await areaOf(tab.card(MAP))).height).toBeGreaterThan(200);
    expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
    // The last frames reach 53 keV, and must not flatten the good ones, which reach 3.
    expect((await areaOf(tab.card(TEMPERATURE))).yRange[1]).toBeLessThan(6000);

    await page.setViewportSize({ width: 1280, height: 900 });
    await tab.button('Open Layered View').click();
    const view = page.getByRole('dialog', { name: 'Layered View' });
    await view.getByRole('img', { name: NAMES.slice(0, 8).join('; ') }).waitFor();
    // It has no second X-point.
    const layers = [
      'Poloidal flux',
      'Vessel',
      'Coils',
      'Limiter',
      'Boundary',
      'Magnetic centre',
      'X-point 1',
    ];
    await eventually(() =>
      view.getByRole('group', { name: 'Legend' }).getByRole('button').allInnerTexts(),
    ).toEqual(layers);
    const file = await openOutput(path);
    await expectBoundaryOnItsFluxLine(tab, view, file, 40);
    file.file.close();
  });
});
