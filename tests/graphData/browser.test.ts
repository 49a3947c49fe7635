// The reader in a real browser, through the forms that choose what it reads.
import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { runJson, scratchFolder } from '../support/cli';
import { Client, signUp, type Person } from '../support/client';
import { filteredFile } from '../support/dataFile';
import { enclosedCurrent, parseGeqdsk } from '../support/geqdsk';
import { sampleFile } from '../support/sampleFile';
import { startServer } from '../support/server';
import { launchPlainBrowser, openTab, PATIENTLY, type Tab } from '../support/tab';
import { loadPreset } from '../../src/twins';
import { items, put, range } from './support';

const ZSTANDARD = 32015;
const scratch = scratchFolder();
const [server, browser] = await Promise.all([startServer(), launchPlainBrowser()]);
afterAll(async () => {
  await browser.close();
  await server.stop();
  expect(server.log()).toBe('');
});
const owner: Person = await signUp(server.url, 'Ada');

const upload = async (name: string, bytes: Uint8Array): Promise<string> =>
  (await owner.upload(owner.workspaceId, name, bytes)).body.id;
const graphsOf = (ids: string[], query = '') =>
  `/app/${owner.workspaceId}/research/graphs${query}#${ids.join()}`;
const drawn = ({ page }: Tab, name: string) =>
  page.locator(`canvas[aria-label="${name}"][aria-busy="false"]`).waitFor();

async function menu({ button, menuItem }: Tab, graph: string, item: string) {
  await button(`Menu of ${graph}`).click();
  await menuItem(item).click();
}

async function download(tab: Tab, graph: string, item: string) {
  const [saved] = await Promise.all([tab.page.waitForEvent('download'), menu(tab, graph, item)]);
  return { name: saved.suggestedFilename(), text: readFileSync(await saved.path(), 'utf8') };
}

async function choose({ page }: Tab, label: string, search: string) {
  await page.getByRole('combobox', { name: label, exact: true }).fill(search);
  await page.getByRole('option', { name: search }).click();
}

test('a file is mapped by hand, the next one takes that mapping, and both download as one table', async () => {
  const shot = (units: string, step: number) =>
    sampleFile((file) => {
      put(file, '/coil/rogowski', [1.23456, 2, NaN]);
      put(file, '/coil/time', range(3, 0, step), { units });
      put(file, '/coil/long', range(4), { units: 's' });
      put(file, '/matrix', range(20), { shape: [4, 5] });
    });
  const ids = [await upload('first.h5', await shot('ms', 500)), await upload('next.h5', await shot('s', 2))];
  const tab = await openTab(browser, owner);
  const { page, button, sees } = tab;
  await page.goto(graphsOf(ids, '?dim=0D'));
  await menu(tab, 'Plasma current', 'Data mapping');
  const first = page.getByRole('group', { name: 'first.h5' });
  const field = (name: string) => first.getByRole('combobox', { name, exact: true });
  expect(await field('Unit of Ip').isDisabled()).toBe(true);
  await field('Source of Ip').click();
  const options = page.getByRole('listbox').getByRole('option');
  await expect
    .poll(() => options.allInnerTexts(), PATIENTLY)
    .toEqual(
      [/^\/coil\/long/, /^\/coil\/rogowski\s+3 · 1.235, 2, NaN…/, /^\/coil\/time/].map((text) =>
        expect.stringMatching(text),
      ),
    );
  await options.nth(1).click();
  // The file's own time comes with the signal.
  await expect.poll(() => field('Unit of Time').inputValue(), PATIENTLY).toBe('ms');
  await button('Save Mapping').click();
  await sees('Error saving mapping');
  await sees('first.h5: Ip needs a unit');
  await tab.expectAccessible('the mapping panel');
  await field('Unit of Ip').selectOption('kA');
  await button('Save Mapping').click();

  await sees('The mapping of first.h5 fits next.h5');
  await button('Map 1 graph').click();
  await tab.loses(button('Map 1 graph'));
  await page.goto(graphsOf(ids, '?dim=0D&IP.unit=kA'));
  await drawn(tab, 'Plasma current');
  await page.getByRole('combobox', { name: /unit/i }).first().waitFor();
  await expect
    .poll(async () => (await download(tab, 'Plasma current', 'Download CSV')).text.split('\r\n'), PATIENTLY)
    .toEqual([
      '\ufeffFile,Trace,Time (s),Ip (kA)',
      ...['0,1.23456', '0.5,2', '1,'].map((row) => `first.h5,Plasma current,${row}`),
      ...['0,1.23456', '2,2', '4,'].map((row) => `next.h5,Plasma current,${row}`),
      '',
    ]);
});

test(
  'a dataset is found by keyboard, drawn against another and kept, and ten million points load',
  { tags: 'long' },
  async () => {
    const bytes = await sampleFile((file) => {
      for (const number of range(120, 1))
        put(file, `/probes/MP${number}`, [number, 2 * number], { units: 'T' });
      put(file, '/probes/current', [5, 7], { units: 'kA' });
      put(file, '/adc', new Int16Array(1e7).fill(9000, 7654321, 7654322));
      put(file, '/comment', 'A good shot');
    });
    const tab = await openTab(browser, owner);
    const { page, button, sees } = tab;
    await page.goto(graphsOf([await upload('lab.h5', bytes)], '?dim=0D'));
    await button('Free graph').click();
    await page.getByRole('treeitem', { name: 'comment' }).click();
    await sees('It is text: A good shot');
    await page.getByRole('treeitem', { name: 'adc' }).click();
    await drawn(tab, 'adc');
    for (const key of ['End', 'ArrowRight']) await page.keyboard.press(key);
    const names = async () =>
      (await page.getByRole('treeitem').allInnerTexts()).map((text) => text.split('\n')[0]);
    await expect
      .poll(async () => (await names()).slice(2, 8), PATIENTLY)
      .toEqual(['probes', 'current', 'MP*', 'MP1', 'MP2', 'MP3']);

    await page.getByRole('searchbox', { name: 'Search datasets' }).fill('probes mp11');
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await drawn(tab, 'MP111');
    await choose(tab, 'Coordinate of axis 0', '/adc');
    await sees('The lengths differ');
    await choose(tab, 'Coordinate of axis 0', '/probes/current');
    await page.getByRole('combobox', { name: 'Unit of the values' }).selectOption('mT');
    await tab.fill({ Name: 'Calibration' });
    await tab.expectAccessible('the free graph dialog');
    await button('Keep as card').click();
    await drawn(tab, 'Calibration');
    expect((await download(tab, 'Calibration', 'Download CSV')).text).toBe(
      '\ufeffFile,Trace,current (kA),MP111 (mT)\r\nlab.h5,MP111,5,111000\r\nlab.h5,MP111,7,222000\r\n',
    );
  },
);

test(
  'a visitor reads a compressed file through a failing connection, cannot map, and downloads an equilibrium',
  { tags: 'long' },
  async () => {
    const packed = await upload('packed.h5', await filteredFile('zstd', ZSTANDARD, range(4000)));
    await owner.ok(
      `POST /workspaces/${owner.workspaceId}/files/${packed}/graphs/IP/map`,
      items({ y: '/a A', x: '@index' }),
    );
    const { input } = await loadPreset('isttok2024');
    await runJson(
      scratch.save('input.json', { ...input, steps_num: 3 }),
      '--twin',
      'isttok2024',
      '-o',
      scratch.path('run.h5'),
    );
    const run = await upload('run.h5', readFileSync(scratch.path('run.h5')));
    await owner.ok(`PATCH /workspaces/${owner.workspaceId}/`, { access: 'READONLY' });

    const tab = await openTab(browser, new Client(server.url));
    const { page, button, sees } = tab;
    // The plugin is fetched in the middle of a read, where a failure could pass for damage to the file.
    await page.context().route('**/libH5Zzstd*', (route) => route.abort());
    await page.goto(graphsOf([packed], '?dim=0D&IP.unit=A'));
    await sees(/retrying\.\.\. #1/);
    await page.context().unrouteAll();
    await drawn(tab, 'Plasma current');
    expect((await download(tab, 'Plasma current', 'Download CSV')).text).toMatch(
      /\npacked.h5,Plasma current,3999,3999\r\n$/,
    );
    await menu(tab, 'Plasma current', 'Data mapping');
    await sees('Only the owner and editors can change a mapping.');
    expect(await button('Save Mapping').isDisabled()).toBe(true);

    await page.goto(graphsOf([run], '?dim=2D'));
    await drawn(tab, 'Magnetic equilibrium');
    const { name, text } = await download(tab, 'Magnetic equilibrium', 'Download G-EQDSK');
    expect(name).toMatch(/^run [\d.]+ms\.geqdsk$/);
    expect(enclosedCurrent(parseGeqdsk(text)) / input.ip).toBeCloseTo(1, 1);
  },
);

test('a reader that hangs is ended at its deadline, and a new one takes over', { tags: 'long' }, async () => {
  const bytes = await sampleFile((file) => {
    put(file, '/NSFS/OUTPUT/Q/data', range(6), { shape: [3, 2] });
    put(file, '/NSFS/OUTPUT/Q/dim_0', range(3));
    put(file, '/NSFS/OUTPUT/Q/dim_1', range(2));
  });
  const tab = await openTab(browser, owner);
  const { page, button } = tab;
  await page.clock.install();
  await page.goto(graphsOf([await upload('hang.h5', bytes)], '?dim=1D'));
  const card = page.getByLabel('Safety factor profile').first();
  await card.scrollIntoViewIfNeeded();
  await drawn(tab, 'Safety factor profile');
  // As the library does on some damaged files.
  for (const worker of page.workers().filter((each) => each.url().includes('/data-'))) {
    await worker.evaluate(
      () =>
        void (self.postMessage = () => {
          for (;;);
        }),
    );
  }
  await card.getByRole('slider').fill('2');
  const overdue = async () => (await page.clock.fastForward(31_000), card.innerText());
  await expect.poll(overdue, PATIENTLY).toContain('could not be read within 30 s');
  await button('Try again').click();
  await drawn(tab, 'Safety factor profile');
});
