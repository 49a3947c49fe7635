import { expect, onTestFinished, test } from 'vitest';
import { QLKNN_FILE } from '../../src/solver/qlknn';
import { launchBrowser } from '../support/browser';
import { startServer } from '../support/server';
import { hasShared, sharedPath } from '../support/shared';
import { eventually, TryPage } from '../support/tryPage';

async function openTry() {
  const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  const app = await TryPage.open(browser, server.url, '');
  onTestFinished(async () => {
    await app.close();
    await Promise.all([browser.close(), server.stop()]);
  });
  return app;
}

test(
  'Try opens on an H-mode, whose mode, sources and models can be changed',
  { tags: ['long'] },
  async () => {
    const app = await openTry();
    const { page } = app;
    await app.solve(400);
    await page.getByRole('tab', { name: 'Energy' }).click();
    await eventually(() => app.reading('Power balance')).toBeCloseTo(5.9, 6);
    await app.enter('Peak power of beam', '3.6');
    await eventually(() => app.reading('Power balance')).toBeCloseTo(6.9, 6);

    await page.getByRole('tab', { name: 'H-mode' }).click();
    await eventually(() => app.reading('Mode, 1 for H')).toBe(1);
    await app.button('Models').click();
    await page.getByLabel('Confinement mode').selectOption('L');
    await eventually(() => app.reading('Mode, 1 for H')).toBe(0);

    await page.getByLabel('Transport model').selectOption('qlknn');
    await eventually(app.alerts).toContain(QLKNN_FILE.url);
    const choose = async (file: string | { name: string; mimeType: string; buffer: Buffer }) => {
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        app.button('Choose the weights').click(),
      ]);
      await chooser.setFiles(file);
    };
    await choose({ name: QLKNN_FILE.name, mimeType: 'text/html', buffer: Buffer.from('<html>') });
    await eventually(app.alerts).toContain('not the published file');
    if (!hasShared) return;
    await choose(sharedPath(`models/qlknn/${QLKNN_FILE.name}`));
    await eventually(app.status).toContain('Done 400 steps');
    expect(await app.alerts()).not.toContain('weights');
  },
);
