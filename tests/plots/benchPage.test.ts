import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import peer from '../../bench/reference/peer-timings.json';
import { launchBrowser } from '../support/browser';
import { Client } from '../support/client';
import { startServer } from '../support/server';
import { openTab } from '../support/tab';
import { eventually } from '../support/tryPage';

test(
  'a visitor measures, cancels and downloads what was measured',
  { tags: 'long', timeout: 300_000 },
  async () => {
    const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
    onTestFinished(() => Promise.all([browser.close(), server.stop()]).then(() => {}));
    const { page, button, sees, fill, expectAccessible } = await openTab(browser, new Client(server.url));
    const scripts: string[] = [];
    page.on('request', (request) => scripts.push(request.url()));
    await page.goto('/bench?only=solver');
    await sees('Software rendering');
    await fill({ Processor: 'A workstation' });

    await button('Run the benchmarks').click();
    await sees('1 of 1: Solver against FreeGSNKE');
    await page.getByText('FreeGSNKE, calibrated').first().waitFor({ state: 'attached', timeout: 200_000 });
    await button('Cancel').click();
    await sees('The run was cancelled');
    // Only the drawing worker stays, which named the adapter.
    await eventually(async () => page.workers().map((worker) => /\/render-/.test(worker.url()))).toEqual([
      true,
    ]);
    await expectAccessible('the benchmarks');
    expect(scripts.filter((url) => /plotly|uplot/i.test(url))).toEqual([]);

    const [download] = await Promise.all([page.waitForEvent('download'), button('Download JSON').click()]);
    const report = JSON.parse(readFileSync(await download.path(), 'utf8'));
    expect(report).toMatchObject({
      format: 'separatrix-bench',
      version: 1,
      isComplete: false,
      hardware: { processor: 'A workstation', webGl: { isSoftware: true }, webGpu: { isSoftware: true } },
      notes: [],
    });
    const [{ oursMs, peerMs }] = report.comparisons;
    expect(oursMs).toBeGreaterThan(0);
    // No machine is fifty times faster or slower than the one that timed the peer.
    expect(
      Math.abs(Math.log(peerMs / 1e3 / peer.machines.d3d2024.steps[0].nonlinear.cpu_s_median)),
    ).toBeLessThan(Math.log(50));

    await page.goto('/bench?only=reconstruction');
    await button('Run the benchmarks').click();
    const rows = page
      .getByRole('region', { name: 'Whole tasks' })
      .getByRole('row', { name: /A reconstruction/ });
    await eventually(() => rows.count()).toBe(3);
    // Each time stands beside ours.
    for (const row of await rows.allInnerTexts()) expect(row).toMatch(/\d ms\s+[\d.,]+ ms$/);
  },
);
