// A machine from an empty canvas to its graphs, with real pointer events.
import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { DEFAULT_PLASMA_SHAPE } from '../../src/model/replica/plasmaShape';
import { loadMachine, loadPresets } from '../../src/twins';
import { openBuilder, type At } from '../support/builder';
import { signUp, type Person } from '../support/client';
import { startServer, type TestServer } from '../support/server';
import { launchPlainBrowser, openTab, PATIENTLY } from '../support/tab';

vi.setConfig({ testTimeout: 400_000, hookTimeout: 120_000 });

let server: TestServer;
let browser: Browser;
let user: Person;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchPlainBrowser()]);
  user = await signUp(server.url, 'Designer');
});
afterAll(async () => {
  await browser.close();
  await server.stop();
});

async function open() {
  const tab = await openTab(browser, user, { viewport: { width: 1280, height: 800 } });
  const builder = await openBuilder(tab.page, user.workspaceId);
  const field = tab.page.locator('canvas[aria-label="Vacuum field of the coils"]');
  return {
    ...tab,
    builder,
    equilibrium: tab.page.getByRole('img', { name: 'Fitted equilibrium' }),
    fit: tab.page.getByRole('status', { name: 'Fit' }),
    fieldImage: () => field.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL()),
  };
}

// prettier-ignore
const octagon = (r: number, z: number): At[] =>
  [[-1, -0.7], [-0.5, -1], [0.4, -1], [1, -0.45], [1, 0.45], [0.4, 1], [-0.5, 1], [-1, 0.7]].map(([x, y]) => [1500 + r * x, z * y]);

test('draw a vessel, a limiter and six coils, fit a plasma, simulate it and open its graphs', async () => {
  const {
    page,
    builder,
    button,
    menuItem,
    link,
    sees,
    loses,
    expectAccessible,
    equilibrium,
    fit,
    fieldImage,
  } = await open();
  // Nothing of the last drawing stays: not its plasma, its fit, or what was typed for it.
  await button('Open twin').click();
  await menuItem('ITER-like').click();
  await sees('From ITER');
  await builder.openPanel('Physics');
  await button('Fit plasma').click();
  await fit.waitFor();
  await builder.setFields({ 'Toroidal field': 'strong' });
  await button('New Replica').click();
  await loses(fit);
  await loses(page.getByText('Enter a number'));
  expect((await builder.exportFile()).plasmaShape).toEqual(DEFAULT_PLASMA_SHAPE);

  await builder.drawPolygon('Vessel', octagon(600, 860));
  await builder.drawPolygon('Limiter', octagon(500, 760));
  await builder.openPanel('Physics');
  await button('Fit plasma').click();
  await sees('Draw coils to hold the plasma');
  await builder.openPanel('Inspector');
  // prettier-ignore
  for (const [r, z] of [[900, 1050], [1900, 1050], [2350, 420]])
    for (const side of [1, -1]) await builder.drawCoil([r, side * z], 160);
  await builder.setFields({ Name: 'Outer', Turns: 40, 'Max current': '2e4', Current: 5000 });

  // The canvas calls a coil without a name what the Physics tab and the preset do.
  await builder.canvas.getByText('Coil 3', { exact: true }).waitFor();

  // The field follows a change of current, and a drag before it ends.
  await sees('Poloidal field of the coils');
  const first = await fieldImage();
  await builder.setFields({ Current: 8000 });
  await expect.poll(fieldImage, PATIENTLY).not.toBe(first);
  const second = await fieldImage();
  await builder.beginDrag([2350, -420], [2380, -480]);
  await expect.poll(fieldImage, PATIENTLY).not.toBe(second);
  await page.mouse.up();
  expect(await page.locator('[data-kernel]').getAttribute('data-kernel')).toBe('WebAssembly');

  await builder.openPanel('Physics');
  await button('Fit plasma').click();
  await equilibrium.waitFor();
  const [, error, growthRate] = /shape([\d.]+) mm.*growth rate([\d.]+) \/s/.exec((await fit.textContent())!)!;
  expect(Number(error)).toBeLessThan(40);
  expect(Number(growthRate)).toBeGreaterThan(0);
  // A current against the plasma's balances its hoop force.
  await expect
    .poll(async () => Number(await builder.field('Current of Outer').inputValue()), PATIENTLY)
    .toBeLessThan(0);
  expect(await page.getByRole('meter', { name: 'Load of Outer' }).getAttribute('aria-valuetext')).toMatch(
    /^\d+ % of 20 kA/,
  );
  await expectAccessible('the fit');

  await button('Use in simulations').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox', { name: 'Name' }).fill('Octagon');
  await dialog.getByRole('textbox', { name: 'Wall thickness of Vessel 1' }).fill('25');
  await dialog.getByLabel('Put Coil 2 in series with').selectOption({ label: 'Coil 1' });
  await builder.setFields({ 'Circuit 0': 'Outer' });
  await sees('Another circuit has that name.');
  expect(await button('Test and store').isDisabled()).toBe(true);
  await builder.setFields({ 'Circuit 0': 'Inner' });
  await button('Move Outer up').click();
  await expectAccessible('the dialog');
  await button('Test and store').click();
  await sees('All 1,001 steps ran');
  await loses(equilibrium);
  const [{ key }] = await user.ok(`GET /workspaces/${user.workspaceId}/machines/`);
  const stored = await user.ok(`GET /workspaces/${user.workspaceId}/machines/${key}/`);
  expect(stored.coils.map(({ name, parts }: any) => `${name}: ${parts.length}`).join(', ')).toBe(
    'Inner: 2, Coil 3: 1, Coil 4: 1, Outer: 1, Coil 5: 1',
  );
  const [[r0, z0], , , [r3, z3]] = stored.passives[0].polygon;
  expect(Math.hypot(r3 - r0, z3 - z0)).toBeCloseTo(0.025, 6);
  expect(stored.presets[0].input).toMatchObject({
    separatrix: { controllers: { vertical: { kind: 'feedback' } } },
    virtual_stability_key: 0,
  });

  await link('Simulate').click();
  await sees('Custom geometry');
  await button('Next').click();
  await page.getByRole('tab', { name: 'JSON Editor' }).waitFor();
  await button('Next').click();
  await button('Start').click();
  await link('Open Graphs').click();
  await page.locator('[aria-label="Magnetic equilibrium"] canvas[role=img][width]').first().waitFor();
  const { results } = await user.ok(`GET /workspaces/${user.workspaceId}/simulations/`);
  expect(results).toMatchObject([{ status: { name: 'done' }, digital_twin: { name: 'Octagon (v1)' } }]);

  // It reopens as it was drawn.
  await openBuilder(page, user.workspaceId);
  const look = async () =>
    (await builder.exportFile()).shapes.map(({ element, points, metadata }) => ({
      element,
      points,
      metadata,
    }));
  const drawn = await look();
  await button('New Replica').click();
  await button('Open twin').click();
  await menuItem('Octagon (v1)').click();
  await sees('From Octagon (v1)');
  expect(await look()).toEqual(drawn);
  await builder.openPanel('Physics');
  await sees(/% of 20 kA/);

  // Retiring the machine leaves its run.
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button('Download Octagon (v1)').click(),
  ]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toEqual(stored);
  await button('Retire Octagon (v1)').click();
  await button('Retire').click();
  await sees('None yet');
  expect((await user.ok(`GET /workspaces/${user.workspaceId}/simulations/`)).results).toMatchObject([
    { id: results[0].id, digital_twin: { name: 'Octagon (v1)' } },
  ]);
});

test(
  'a twin opens with its currents and its label, what it breaks only warns, and a machine file opens too',
  { tags: 'long' },
  async () => {
    const { page, builder, button, menuItem, sees } = await open();
    await button('Open twin').click();
    await menuItem('MAST-U-like').click();
    await sees('Estimated geometry');
    await sees('Poloidal field of the coils');
    expect(await builder.problems()).not.toEqual([]);
    expect(await builder.shapes('[data-severity=error]').count()).toBe(0);
    const warnings = await builder.problems();
    await builder.canvas.press('Control+a');
    await builder.canvas.press('Shift+ArrowUp');
    await builder.setFields({ 'Rotate by': 7 });
    await button('Rotate clockwise').click();
    expect(await builder.problems()).toEqual(warnings);

    const chooseFile = async (machine: object) => {
      await button('Open twin').click();
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        menuItem('Machine file…').click(),
      ]);
      await chooser.setFiles({
        name: 'mine.json',
        mimeType: 'application/json',
        buffer: Buffer.from(JSON.stringify(machine)),
      });
    };
    const [machine, presets] = await Promise.all([loadMachine('isttok2024'), loadPresets('isttok2024')]);
    await chooseFile({ ...machine, limiter: [] });
    await sees('limiter must be provided');
    await sees('From MAST-U-like');
    await chooseFile({ ...machine, name: 'Mine', presets });
    await sees('From Mine');
    expect(await builder.shapes('[data-element=coil]').count()).toBe(8);
    await chooseFile({ shapes: [{ element: 'loop', points: [{ x: 500, y: 0 }] }] });
    await expect.poll(() => builder.shapes().count(), PATIENTLY).toBe(1);
  },
);
