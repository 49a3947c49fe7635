import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { quietRun } from '../../bench/validation/noisySensors';
import { formatGeqdsk } from '../../src/formats/geqdsk/geqdsk';
import { readGeqdsk } from '../../src/formats/geqdsk/read';
import { openGraphs } from '../graphs/graphsTab';
import { signUp } from '../support/client';
import { SHORT_SCENARIO } from '../support/scenarios';
import { startServer, type TestServer } from '../support/server';
import { launchPlainBrowser, openTab, type Tab } from '../support/tab';
import { eventually } from '../support/tryPage';

const LONG = { tags: ['long'], timeout: 300_000 };
const MAP = 'Magnetic equilibrium';

let server: TestServer;
let browser: Browser;
let geqdskAt: (time: number, changes?: object) => string;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchPlainBrowser()]);
  const equilibrium = (await quietRun('nstxu')).equilibrium();
  geqdskAt = (time, changes) => formatGeqdsk({ ...equilibrium, ...changes, time }, 'test');
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

async function drop({ page }: Pick<Tab, 'page'>, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(contents)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

test(
  'from dropped G-EQDSK files to an overlay of their simulation, and on to other codes',
  LONG,
  async () => {
    const person = await signUp(server.url, 'Experimenter');
    const app = await openGraphs(browser, person, person.workspaceId);
    const { page, button, sees } = app;
    await page.goto(`/app/${person.workspaceId}/files`);
    await sees('No files yet');
    await drop(app, { 'g1.00400': geqdskAt(0.4).slice(0, 30_000) });
    await sees(/g1.00400 is not a whole G-EQDSK file: line 37\d/);
    await drop(app, { 'g1.00420': geqdskAt(0.42), 'g1.00400': geqdskAt(0.4) });
    await app.link('g1.00400 and 1 more.h5').click();

    await app.fromMenu(MAP, 'Simulate from here');
    await sees(/Step 0 has its axis/);
    expect(await page.getByRole('dialog').locator('option:checked').innerText()).toBe('NSTX-U');
    await app.fill({ 'Length of the run': '0.o2' });
    await page.keyboard.press('Enter');
    await eventually(() => button('Simulate and compare').isDisabled()).toBe(true);
    await app.fill({ 'Length of the run': '0.02' });
    await page.keyboard.press('Enter');
    await sees(/the current for 20 ms/);
    await app.expectAccessible('the dialog');
    await button('Simulate and compare').dblclick();
    await page.waitForURL(/compare=1.*#[\w-]+,[\w-]+$/);
    await sees('From g1.00400');
    await app.drawn.first().waitFor();
    async function exported(format: string) {
      await app.fromMenu(MAP, 'Export the whole run of From g1.00400 and 1 more.h5');
      await page.getByLabel('Format').selectOption(format);
      const [download] = await Promise.all([page.waitForEvent('download'), button('Download').click()]);
      return readFileSync(await download.path());
    }
    const first = Buffer.from(unzipSync(await exported('11'))['00000.geqdsk']).toString();
    expect(readGeqdsk(first, 'first').facts).toMatchObject({ time: 0.4, per_radian: false });
    const netcdf = await exported('netcdf');

    // The run's own sensors give its plasma back.
    await app.link('Reconstruct').click();
    await page.getByLabel('Twin').selectOption({ label: 'NSTX-U' });
    await button('From a stored file').click();
    await page.getByLabel('File', { exact: true }).selectOption({ label: 'From g1.00400 and 1 more.h5' });
    await sees('13 of 13 coils, 65 of 65 loops and 108 of 108 probes');
    await app.fill({ 'Number of times': '2' });
    await button('Reconstruct').click();
    const minorRadius = await page.locator('dt:text-is("a (m)") + dd').innerText();
    const [left, right] = readGeqdsk(first, 'first').facts.boundary_extent;
    expect(Math.abs(parseFloat(minorRadius) - (right - left) / 2)).toBeLessThan(0.005);

    await page.goto(`/app/${person.workspaceId}/replica-builder`);
    await button('Open twin').click();
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      app.menuItem('Machine file…').click(),
    ]);
    await chooser.setFiles({ name: 'run.nc', mimeType: 'application/x-netcdf', buffer: netcdf });
    await sees('Opened run.nc');
  },
);

test('Try, the wizard, a scenario and the builder take a G-EQDSK file', LONG, async () => {
  const person = await signUp(server.url, 'Visitor');
  const app = await openTab(browser, person);
  const { page, button, sees } = app;
  const files = { 'g1.00400': geqdskAt(0.4) };
  await page.goto('/try');
  await button('Run').waitFor();
  await drop(app, { 'bare.geqdsk': geqdskAt(0.4, { limiter: [] }) });
  await sees(/no limiter to tell its machine by.*NSTX-U/);
  await drop(app, files);
  await sees('Started from g1.00400, on NSTX-U');
  await sees('Done');

  await page.goto(`/app/${person.workspaceId}/simulations/new?twin=d3d2024`);
  await button('Next').click();
  await button('Load from file').waitFor();
  await drop(app, files);
  await sees('from another machine than DIII-D');
  const onD3d = formatGeqdsk((await quietRun('d3d2024')).equilibrium(), 'test');
  await drop(app, { 'g2.00000': onD3d });
  await sees('Started from g2.00000');

  const { id } = await person.ok(`POST /workspaces/${person.workspaceId}/scenarios/`, {
    scenario: SHORT_SCENARIO,
  });
  await page.goto(`/app/${person.workspaceId}/scenarios/${id}`);
  await button('Take the shape of a G-EQDSK file').waitFor();
  await drop(app, { 'g2.00000': onD3d });
  const [left, right] = readGeqdsk(onD3d, 'g2').facts.boundary_extent;
  const field = (name: string) => async () =>
    Number(await page.getByRole('textbox', { name, exact: true }).inputValue());
  await eventually(field('Major radius')).toBeCloseTo((left + right) / 2, 2);
  const unit = page.getByRole('region', { name: 'Settings' }).getByText('10¹⁹ m⁻³');
  expect(await unit.evaluate(({ parentElement: row }) => row!.scrollWidth - row!.clientWidth)).toBe(0);

  await page.goto(`/app/${person.workspaceId}/replica-builder`);
  await button('Export to file').waitFor();
  await drop(app, files);
  await eventually(() => button('Undo').isEnabled()).toBe(true);
  const [download] = await Promise.all([page.waitForEvent('download'), button('Export to file').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('limiter');
});

test("the dashboard's measured shot is reconstructed, loses a sensor and is replayed", LONG, async () => {
  const person = await signUp(server.url, 'Reconstructor');
  const app = await openGraphs(browser, person, person.workspaceId);
  const { page, button, sees } = app;
  await page.goto(`/app/${person.workspaceId}`);
  await app.link('A measured shot').click();
  await sees('for 129 signals');
  await app.expectAccessible('a reconstruction');
  await page.getByText('MPI1A139', { exact: true }).click();
  await page.getByText('PSF5B', { exact: true }).click();
  await sees('for 127 signals');
  await page.reload();
  await sees('for 127 signals');

  await button('Replay and compare').click();
  await button('Cancel').click();
  await button('Replay and compare').click();
  await page.waitForURL(/compare=1/);
  await sees('DIII-D 186610 replay');
  await app.drawn.first().waitFor();

  await app.link('Reconstruct').click();
  await sees('for 127 signals');
  await drop(app, { 'typo.json': '{"ip": [1e6, 1e4], "b_tor": 2}' });
  await sees('b_tor_radius');
});
