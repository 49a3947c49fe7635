import { readFileSync } from 'node:fs';
import { csvParse } from 'd3-dsv';
import { afterAll, expect, test } from 'vitest';
import { signUp } from '../support/client';
import { Scans, singleRun } from '../support/scans';
import { startServer } from '../support/server';
import { launchPlainBrowser, openTab } from '../support/tab';

const [server, browser] = await Promise.all([startServer(), launchPlainBrowser()]);
afterAll(() => Promise.all([browser.close(), server.stop()]));

const [DENSITY, POWER] = ['separatrix.start.density', 'separatrix.sources.beams.power'];

test("a newcomer maps ITER's Q against density and power", { tags: 'long', timeout: 400_000 }, async () => {
  const user = await signUp(server.url, 'Scanner');
  const tab = await openTab(browser, user, { viewport: { width: 1440, height: 900 } });
  const { page, button, sees } = tab;
  const row = (number: number) => page.getByRole('group', { name: `Key ${number}`, exact: true });
  async function fillRow(number: number, texts: Record<string, string>) {
    for (const [label, text] of Object.entries(texts))
      await row(number).getByLabel(label, { exact: true }).fill(text);
  }
  await page.goto(`/app/${user.workspaceId}`);
  await tab.link('Scans').click();
  await tab.link('Run a first scan').click();
  await page.getByLabel('Start from').selectOption({ label: 'ITER-like: Burning plasma' });
  await fillRow(1, { Key: 'ech1', From: '1', To: '2' });
  await sees('ech1 is off throughout');
  await button('Add a key').click();

  await fillRow(1, { Key: DENSITY, From: '7e19', To: '1.1e20', Count: '3x' });
  await sees('Enter a number');
  expect(await button('Run here').isDisabled()).toBe(true);
  await fillRow(1, { Count: '30000' });
  await fillRow(2, { Key: POWER, From: '3e7', To: '5e7', Count: '3' });
  await sees(/90,000 runs, which would take about/);
  await fillRow(1, { Count: '3' });
  await button('Add a key').click();
  await row(3).getByLabel('How to vary it').selectOption('One value');
  await fillRow(3, { Key: 'steps_num', Value: '101' });
  await page.reload();
  await sees(/^9 runs: about/);
  await button('Run here').dblclick();
  await sees('Done: 9 runs');
  const map = page.getByRole('region', { name: 'Fusion gain at the end' });
  await map.getByText('Greenwald limit').waitFor();
  await page
    .getByRole('region', { name: 'What matters' })
    .getByText(/lowers it/)
    .waitFor();
  await tab.expectAccessible('a scan');

  const area = map.locator('[data-plot-area]');
  const { width } = (await area.boundingBox())!;
  await area.click({ position: { x: width / 2, y: 8 } });
  await sees(`${DENSITY} = 9e19, ${POWER} = 5e7`);
  await page
    .getByRole('dialog')
    .getByText(/101 steps/)
    .first()
    .waitFor();
  await tab.closeDialog();

  await button('Save').click();
  await page.waitForURL(/scans\/[\da-f-]{36}$/);
  await page.reload();
  await sees('Done: 9 runs');
  await button('Export').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    tab.menuItem('The results, as CSV').click(),
  ]);
  const gains = csvParse(readFileSync(await download.path(), 'utf8')).map((each) =>
    Number(each['final.fusion_gain']),
  );
  // Fusion rises with density, and more slowly than the heating does.
  expect([gains[6] > gains[3], gains[3] > gains[0], gains[3] > gains[4], gains[4] > gains[5]]).toEqual([
    true,
    true,
    true,
    true,
  ]);

  const scans = new Scans(user, user.workspaceId);
  const id = page.url().split('/').at(-1)!;
  const [{ job }, { points }] = await Promise.all([user.ok(`GET ${scans.path}/${id}/`), scans.read(id)]);
  for (const point of [points[0], points[8]])
    expect(point).toMatchObject(await singleRun(job.scan, point.values));

  await row(1).getByLabel('How to vary it').selectOption('Normal errors');
  await fillRow(1, { Mean: '9e19', σ: '5e18' });
  await fillRow(3, { Value: '5' });
  await tab.fill({ Samples: '2', Name: 'Errors' });
  await button('Run on the server').click();
  await sees('Done: 6 runs.');
  await tab.link('All scans').click();
  await button('Actions for Errors').click();
  await tab.menuItem('Delete').click();
  await button('Delete').click();
  await tab.loses(tab.link('Errors'));
});
