// How soon the wizard's preview answers an edit, and how long the editor ever holds the main thread.
import { median } from 'd3-array';
import type { Browser, Page } from 'playwright-core';
import { launchBrowser } from '../tests/support/browser';
import { signUp, type Person } from '../tests/support/client';
import { longInput } from '../tests/support/longInput';
import { startServer } from '../tests/support/server';
import { markdownTable } from './docs';
import { longestTask } from './longestTask';

const EDITS = 9;
const PATIENCE = 120_000;

async function openEditor(
  browser: Browser,
  url: string,
  user: Person,
  twin: string,
  section: string,
): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  context.setDefaultTimeout(PATIENCE);
  await context.addCookies(user.cookies);
  const page = await context.newPage();
  await page.goto(`${url}/app/${user.workspaceId}/simulations/new?twin=${twin}`);
  for (const button of ['Next', 'Collapse all', section])
    await page.getByRole('button', { name: button, exact: true }).click();
  return page;
}

const marked = (page: Page, name: string): Promise<unknown> =>
  page.waitForFunction((mark) => performance.getEntriesByName(mark).length > 0, name, { polling: 250 });

/** Medians [ms] from Enter in the heater's power, on the first DIII-D preset. */
async function timeEdits(page: Page): Promise<{ equilibrium: number; end: number }> {
  await Promise.all([marked(page, 'first-frame'), marked(page, 'run-ended')]);
  await page.evaluate(() =>
    addEventListener('keydown', ({ timeStamp }) => performance.mark('key', { startTime: timeStamp }), true),
  );
  const times: number[][] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    await page.getByRole('textbox', { name: 'Power of Electrons #1 at step 0' }).focus();
    await page.keyboard.press('Control+a');
    await page.waitForTimeout(500);
    await page.evaluate(() => performance.clearMarks());
    await page.keyboard.type(`${9 - (edit % 5)}\n`);
    await Promise.all([marked(page, 'first-frame'), marked(page, 'run-ended')]);
    times.push(
      await page.evaluate(() =>
        ['first-frame', 'run-ended'].map((mark) => performance.measure('wait', 'key', mark).duration),
      ),
    );
  }
  await page.getByText(/^Preview\s*Done\s*1,00[01] steps/).waitFor();
  return { equilibrium: median(times, ([first]) => first)!, end: median(times, ([, last]) => last)! };
}

async function typeAndScroll(page: Page): Promise<void> {
  const cell = page.getByRole('textbox', { name: / at step 0$/ }).first();
  await cell.click();
  await page.keyboard.press('PageDown');
  for (let row = 0; row < 6; row++) await page.keyboard.type(`${9800 + row}\n`, { delay: 80 });
  for (const distance of [...Array<number>(20).fill(120), ...Array<number>(20).fill(50_000)]) {
    await page.mouse.wheel(0, distance);
    await page.waitForTimeout(30);
  }
  for (let turn = 0; turn < 10; turn++) await page.mouse.wheel(200, 0);
  await page.getByText('Draft saved').waitFor();
}

/** It needs the built server and web app. */
export async function measureWizard(): Promise<string> {
  const server = await startServer();
  const browser = await launchBrowser();
  try {
    const user = await signUp(server.url, 'Bench');
    let page = await openEditor(browser, server.url, user, 'd3d2024', 'Steps / Heating');
    const { equilibrium, end } = await timeEdits(page);
    await page.context().close();

    page = await openEditor(browser, server.url, user, 'sunist2', 'Steps / Signals');
    const buffer = Buffer.from(await longInput(30_000));
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'long.json', mimeType: 'application/json', buffer });
    await page.getByText('of 30,000 steps').waitFor();
    const { wall, cpu } = await longestTask(page, () => typeAndScroll(page));

    const ms = (time: number): string => `${Math.round(time).toLocaleString('en')} ms`;
    return markdownTable(
      ['In the wizard', 'Time'],
      [
        ['From an edit to the new equilibrium on screen', ms(equilibrium)],
        ['From an edit to the end of a 1,000-step preview', ms(end)],
        [
          'Longest main-thread task while typing and scrolling in 30,000 steps of 24 signals, with their preview running',
          `${ms(wall)} (${ms(cpu)} of CPU)`,
        ],
      ],
    );
  } finally {
    await browser.close();
    await server.stop();
  }
}
