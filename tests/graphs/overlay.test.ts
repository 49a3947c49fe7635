// What is saved, downloaded or linked to is what the page shows.
import type { File } from 'h5wasm';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { GRAPH_TEMPLATES } from '../../src/graphs/catalogue';
import { put, range } from '../graphData/support';
import { signUp } from '../support/client';
import { sampleFile } from '../support/sampleFile';
import { startServer } from '../support/server';
import { presetInput, Simulations } from '../support/simulations';
import { launchPlainBrowser } from '../support/tab';
import { eventually, numberAfter, openGraphs } from './graphsTab';

vi.setConfig({ testTimeout: 180_000 });

const [CURRENT, TEMPERATURE, PROBES] = ['Plasma current', 'Electron temperature', 'Magnetic probes'];
const [server, browser] = await Promise.all([startServer(), launchPlainBrowser()]);
afterAll(() => Promise.all([browser.close(), server.stop()]));
const owner = await signUp(server.url, 'Owner');
const FILES = `/workspaces/${owner.workspaceId}/files`;

const open = (address: string) => openGraphs(browser, owner, owner.workspaceId, address);
const upload = async (name: string, write: (file: File) => void): Promise<string> =>
  (await owner.upload(owner.workspaceId, name, await sampleFile(write))).body.id;
const prefer = (parts: Record<string, unknown>) =>
  owner.ok('PUT /me/preferences/', {
    preferences: JSON.stringify(
      Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, JSON.stringify(part)])),
    ),
  });
const only = (...keys: string[]) => ({
  graphLayoutSettings: {
    hiddenGraphs: GRAPH_TEMPLATES.map(({ id }) => id).filter((id) => !keys.includes(id)),
  },
});
const rowsOf = ({ text }: { text: string }) => text.slice(1).trim().split('\r\n');
beforeEach(() => prefer({}).then(() => {}));

/** In NSFsim's layout, whose times are in ms. */
function signal(file: File, name: string, times: number[], data: number[], along?: number[]) {
  put(file, `/NSFS/OUTPUT/${name}/data`, data, { shape: along && [times.length, along.length] });
  put(file, `/NSFS/OUTPUT/${name}/dim_0`, times).create_attribute('dim_0_units', 'ms');
  if (along) put(file, `/NSFS/OUTPUT/${name}/dim_1`, along);
}

/** Te is `level` plus the time, and probe n reads `level` plus n. */
const shot = (times: number[], level: number) => (file: File) => {
  signal(
    file,
    'IP',
    times,
    times.map((time) => -level - time),
  );
  signal(
    file,
    'ETEMP',
    times,
    times.flatMap((time) => [level + time, 1]),
    [0, 1],
  );
  for (const probe of range(60))
    put(
      file,
      `/probes/MP${probe}`,
      times.map(() => level + probe),
      { units: 'T' },
    );
  put(file, '/probes/time', times, { units: 'ms' });
};

async function uploadShot(name: string, times: number[], level: number) {
  const id = await upload(name, shot(times, level));
  await owner.ok(`POST ${FILES}/${id}/graphs/PROBES/map/`, [
    { variable: 'y', source: '/probes/MP*' },
    { variable: 'x', source: '/probes/time' },
  ]);
  return id;
}

test(
  'tables, images and links hold what the cards plot, and so does a difference',
  { tags: 'long' },
  async () => {
    await prefer(only('IP', 'ETEMP', 'PROBES'));
    const [long, short] = [
      await uploadShot('shot.h5', [0, 2.5, 5, 20], 300),
      await uploadShot('shot.h5', [0, 5], 100),
    ];
    const tab = await open(
      `?t=0.02&IP.log=y&IP.unit=A&ETEMP.unit=eV&PROBES.unit=T&PROBES.trace=MP7#${long},${short}`,
    );
    const { page, card, button } = tab;
    const table = async (name: string, item = 'Download CSV') => rowsOf(await tab.download(name, item));
    const imageTitle = async (name: string, item: string) => {
      await tab.fromMenu(name, item);
      await page.getByRole('tab', { name: 'Title' }).click();
      const title = await page.getByLabel('Title text').inputValue();
      const [saved] = await Promise.all([page.waitForEvent('download'), button('Download image').click()]);
      await tab.closeDialog();
      return [title, saved.suggestedFilename()];
    };
    const setTime = async (text: string) => {
      await tab.timeBox(card(TEMPERATURE)).fill(text);
      await tab.timeBox(card(TEMPERATURE)).press('Enter');
    };
    await card(CURRENT).getByText('the Y axis has none').waitFor();

    await tab.show(TEMPERATURE);
    await card(TEMPERATURE).getByText('no data here').waitFor();
    expect((await table(TEMPERATURE, 'Download CSV of this frame')).slice(1)).toEqual([
      'shot.h5 (1),Electron temperature,0.02,0,320',
      'shot.h5 (1),Electron temperature,0.02,1,1',
    ]);
    expect(await table(TEMPERATURE, 'Download CSV of all frames')).toHaveLength(1 + 2 * 6);
    expect((await imageTitle(TEMPERATURE, 'Download custom image'))[0]).toBe(`${TEMPERATURE} at 20 ms`);

    const probes = await tab.show(PROBES);
    await probes.getByRole('button', { name: 'shot.h5 (1)' }).click();
    const chosen = ['File,Trace,Time (ms),Field (T)', 'shot.h5 (2),MP7,0,107', 'shot.h5 (2),MP7,5,107'];
    expect(await table(PROBES)).toEqual(chosen);
    await button('Copy link').click();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await page.goto('about:blank');
    await page.goto(link);
    await tab.show(PROBES);
    await probes.getByRole('button', { name: 'shot.h5 (1)', pressed: false }).waitFor();
    expect(await table(PROBES)).toEqual(chosen);

    await setTime('2,500');
    await card(TEMPERATURE).getByText('Time is still 20 ms.').waitFor();
    await button(`Menu of ${TEMPERATURE}`).click();
    expect(await tab.menuItem('Download CSV of this frame').isDisabled()).toBe(true);
    await page.keyboard.press('Escape');
    await setTime('2,5');
    await button('Compare').click();
    const difference = card(TEMPERATURE).getByRole('group', { name: 'Difference' });
    await difference.getByText('largest 200.0 eV at 2.5 ms').waitFor();
    expect(await table(TEMPERATURE, 'Download CSV of the difference')).toEqual([
      'Files,Trace,Time (s),ρ,Difference in Te (eV)',
      'shot.h5 (1) minus shot.h5 (2),Electron temperature,0.0025,0,200',
      'shot.h5 (1) minus shot.h5 (2),Electron temperature,0.0025,1,0',
    ]);
    expect(await table(TEMPERATURE, 'Download CSV of the difference in all frames')).toHaveLength(1 + 2 * 3);
    expect(await imageTitle(TEMPERATURE, 'Download image of the difference')).toEqual([
      `${TEMPERATURE} at 2.5 ms: shot.h5 (1) minus shot.h5 (2)`,
      `${TEMPERATURE} at 2.5 ms shot h5 (1) minus shot h5 (2).png`,
    ]);

    // While the comparing worker is held, no number of the pair before is shown.
    const worker = page.workers().find((each) => each.url().includes('/compare-'))!;
    await worker.evaluate(() => {
      const [send, held] = [self.postMessage, [] as unknown[][]];
      self.postMessage = (...message: unknown[]) => void held.push(message);
      (self as any).release = () => (
        (self.postMessage = send),
        held.forEach((each) => (send as any)(...each))
      );
    });
    await button('Swap the files').click();
    await difference.getByText('Comparing…').waitFor();
    await worker.evaluate(() => (self as any).release());
    await eventually(async () => numberAfter(await difference.innerText(), 'largest')).toBe(-200);

    await tab.goTo(`${tab.path}#${long}`);
    const legend = (await tab.show(PROBES)).getByRole('group', { name: 'Legend' });
    await probes.getByRole('button', { name: /^\d+ more$/ }).click();
    await eventually(() => legend.evaluate((list) => list.scrollHeight - list.clientHeight)).toBe(0);
    await legend.getByRole('button', { name: 'MP58' }).dblclick();
    await eventually(async () => page.url()).toContain('PROBES.hide=0:0-57,59#');
    await tab.expectAccessible('an opened legend');
  },
);

test('another dataset brings its own time, and a removed automatic mapping is had back', async () => {
  await prefer(only('IP'));
  const id = await upload('lab.h5', (file) => {
    signal(file, 'IP', [0, 1, 2], [5, 6, 7]);
    put(file, '/slow/current', [1, 2, 3], { units: 'kA' });
    put(file, '/slow/time', [10, 20, 30], { units: 's' });
    put(file, '/spare/a/rogowski', [1, 2, 3], { units: 'A' });
  });
  const saved = async () => (await owner.ok(`GET ${FILES}/${id}/mappings/`)).IP;
  const automatic = await saved();
  const tab = await open(`#${id}`);
  const { page, button, sees } = tab;
  const field = (name: string) => page.getByRole('dialog').getByRole('combobox', { name, exact: true });
  const choose = async (variable: string, source: string) => {
    await field(`Source of ${variable}`).fill(source);
    await page
      .getByRole('listbox', { name: `Source of ${variable}` })
      .getByRole('option', { name: source })
      .click();
  };
  const save = async () => {
    await button('Save Mapping').click();
    await tab.loses(page.getByRole('dialog'));
    return saved();
  };

  await tab.fromMenu(CURRENT, 'Data mapping');
  await choose('Ip', '/spare/a/rogowski');
  await sees('It was emptied, since it went with the dataset before.');
  await choose('Ip', '/slow/current');
  await eventually(() => field('Source of Time').inputValue()).toBe('/slow/time');
  await choose('Time', '/NSFS/OUTPUT/IP/dim_0');
  await sees('The file gives the plotted dataset another Time: /slow/time.');
  await tab.expectAccessible('the mapping panel');
  await button('Use that').click();
  expect(await save()).toEqual([
    { variable: 'y', source: '/slow/current', source_unit: 'kA' },
    { variable: 'x', source: '/slow/time', source_unit: 's' },
  ]);

  await tab.fromMenu(CURRENT, 'Data mapping');
  await button('Remove mapping').click();
  expect(await save()).toBeUndefined();
  await button('Open Mapping').click();
  await button('Restore automatic mapping').click();
  expect(await save()).toEqual(automatic);
  await tab.show(CURRENT);
});

test('each of two tabs edits and deletes the preset that it shows', { tags: 'long' }, async () => {
  // As version 1 allows: a bare list, without ids.
  const presets = ['Paper', 'Poster', 'Talk'].map((title, i) => ({ title, state: { width: 500 + i } }));
  await prefer({ ...only('IP'), graphSaverPresets: presets });
  const id = await upload('ip.h5', (file) => signal(file, 'IP', [0, 1], [1, 2]));
  const [one, other] = [await open(`#${id}`), await open(`#${id}`)];
  const stored = async () => {
    const part = JSON.parse(
      JSON.parse((await owner.ok('GET /me/preferences/')).preferences).graphSaverPresets,
    );
    return (part.presets ?? part).map(({ title, state }: any) => `${title} ${state.width}`);
  };
  const select = ({ page }: typeof one) => page.getByRole('combobox', { name: 'Preset' });
  const remove = async ({ button }: typeof one) => {
    await button('Delete preset').click();
    await button('Delete').click();
  };
  for (const tab of [one, other]) await tab.show(CURRENT);
  await one.fromMenu(CURRENT, 'Download custom image');
  await select(one).selectOption({ label: 'Poster' });

  // A second tab of the same browser hears of each save at once.
  const twin = await one.page.context().newPage();
  await twin.goto(one.page.url());
  await twin.locator('canvas[aria-busy=false]').waitFor();
  await twin.getByRole('button', { name: `Menu of ${CURRENT}` }).click();
  await twin.getByRole('menuitem', { name: 'Download custom image' }).click();
  await twin.getByRole('combobox', { name: 'Preset' }).selectOption({ label: 'Paper' });
  await twin.getByRole('button', { name: 'Delete preset' }).click();
  await twin.getByRole('button', { name: 'Delete', exact: true }).click();
  await eventually(() => select(one).getByRole('option').allInnerTexts()).toEqual(['Poster', 'Talk']);
  await twin.getByRole('combobox', { name: 'Preset' }).selectOption({ label: 'Talk' });
  await twin.getByRole('textbox', { name: 'Width' }).fill('700');
  await eventually(stored).toEqual(['Poster 501', 'Talk 700']);
  await one.fill({ Width: '600' });
  await eventually(stored).toEqual(['Poster 600', 'Talk 700']);
  await remove(one);
  await eventually(stored).toEqual(['Talk 700']);

  // Another device reads them afresh as its dialog opens.
  await other.fromMenu(CURRENT, 'Download custom image');
  await eventually(() => select(other).getByRole('option', { disabled: false }).allInnerTexts()).toEqual([
    'Talk',
  ]);
  expect(await other.page.getByRole('textbox', { name: 'Width' }).inputValue()).toBe('700');
});

test('an overlay of runs opens on what differs, under the runs’ names', async () => {
  const simulations = new Simulations(owner, owner.workspaceId);
  const input = { ...(await presetInput('d3d2024')), steps_num: 6 };
  const ids: string[] = [];
  for (const [name, b_tor] of [
    ['Usual', input.b_tor],
    ['Strong field', 1.2 * input.b_tor],
  ]) {
    const run = await simulations.ended(await simulations.start('d3d2024', { ...input, b_tor }));
    await owner.ok(`PATCH /workspaces/${owner.workspaceId}/simulations/${run.id}/`, { name });
    ids.push(run.file.id);
  }
  const tab = await open(`#${ids}`);
  await tab.sees('The graphs that differ most come first.');
  await tab.sees('b_tor');
  await eventually(async () => (await tab.cardNames()).length).toBe(GRAPH_TEMPLATES.length);
  const names = await tab.cardNames();
  const [vessel, q95] = ['Tokamak configuration: vessel', 'Safety factor q95'];
  expect(names.indexOf(q95)).toBeLessThan(names.indexOf('Magnetic equilibrium'));
  expect(names.indexOf(vessel)).toBeGreaterThan(names.indexOf('Magnetic equilibrium'));
  await (await tab.show(q95)).getByRole('button', { name: 'Strong field' }).waitFor();
  await eventually(async () => Number(new URL(tab.page.url()).searchParams.get('t'))).toBeGreaterThan(0);

  await tab.button('Differences first').click();
  await eventually(async () => (await tab.cardNames())[1]).toBe(vessel);
  await eventually(async () => tab.page.url()).toContain('differs=0');
});
