import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { signUp } from '../support/client';
import { startServer, type TestServer } from '../support/server';
import { launchPlainBrowser } from '../support/tab';
import { eventually } from '../support/tryPage';
import { openWizard } from '../support/wizard';

let server: TestServer;
let browser: Browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchPlainBrowser()]);
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

test(
  'from margins to a disturbance, a saved controller and the wizard',
  { tags: ['long'], timeout: 400_000 },
  async () => {
    const app = await openWizard(browser, await signUp(server.url, 'Engineer'));
    const { page, button, sees } = app;
    const margins = () => page.getByRole('table', { name: 'Margins' }).innerText();
    await page.goto(`${app.home}/simulations`);
    await page.getByRole('link', { name: 'Plasma Control' }).click();
    await sees('Analysed at 0 s');
    await app.expectAccessible('the linear model');
    expect(await margins()).toMatch(/Height.*\d+°/s);

    await app.select('Current loop').selectOption({ label: 'By the solenoid' });
    await app.select('Shape loop').selectOption({ label: 'Isoflux' });
    await app.enter('Time', 'soon');
    expect(await button('Model as .json').isDisabled()).toBe(true);
    for (const name of [/^Fire at/, 'Save as…']) expect(await button(name).isDisabled()).toBe(true);
    await app.enter('Time', '20');
    await sees('Analysed at 20 ms');
    expect(JSON.parse(readFileSync(await app.download('Model as .json'), 'utf8')).time).toBeCloseTo(0.02, 9);

    await button('Supplies').click();
    await app.enter('Delay of every coil', '10');
    await eventually(async () => await page.getByRole('tabpanel').first().innerText()).toContain(
      'delay of 10 ms',
    );
    await app.enter('Delay of every coil', '');
    await sees('Analysed at 20 ms');

    await app.enter('Size', '200');
    await sees('Enter a number from 0.1 to 90.');
    await app.enter('Size', '20');
    await button('Fire at 20 ms').dblclick();
    await eventually(app.status).toContain('Done');
    await sees('Supplies are saturated');
    expect(await button(/^Remove Drop/).count()).toBe(1);

    await page.reload();
    await button(/^Remove Drop/).waitFor();
    expect(await page.getByRole('tab', { name: 'Nonlinear run' }).getAttribute('aria-selected')).toBe('true');
    await button('Save as…').click();
    await app.enter('Name', 'Isoflux');
    await button('Delete Isoflux').waitFor();

    await page.getByRole('tab', { name: 'Linear model' }).click();
    await button('Sources').click();
    await app.select('Add a source').selectOption({ label: 'Gas puff' });
    await app.select('Density loop').selectOption({ label: 'By gasPuff' });
    await app.enter('Time', '1');
    await sees('Analysed at 1 ms');

    await app.beginOn('d3d2024');
    await app.section('Control / Current');
    await app.select('Saved controller').selectOption({ label: 'Isoflux' });
    await eventually(() => app.select('Shape loop').locator('option:checked').innerText()).toBe('Isoflux');
  },
);
