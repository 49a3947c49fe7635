import { readFileSync } from 'node:fs';
import type { Browser, BrowserContextOptions, Locator } from 'playwright-core';
import { expect, vi } from 'vitest';
import { decode } from '../plots/pictures';
import type { Client } from '../support/client';
import { openTab } from '../support/tab';

export { eventually } from '../support/tryPage';

/** Where a plot's data lie on the page, and the ranges that they span there. */
export async function areaOf(within: Locator) {
  const area = within.locator('[data-plot-area]').first();
  const box = (await area.boundingBox())!;
  const range = async (axis: string) =>
    (await area.getAttribute(`data-${axis}-range`))!.split(' ').map(Number);
  const [x, y] = [await range('x'), await range('y')];
  return {
    ...box,
    xRange: x,
    yRange: y,
    pixelsPerUnit: [box.width / (x[1] - x[0]), box.height / (y[1] - y[0])],
    pixel: (atX: number, atY = (y[0] + y[1]) / 2): [number, number] => [
      box.x + (box.width * (atX - x[0])) / (x[1] - x[0]),
      box.y + (box.height * (y[1] - atY)) / (y[1] - y[0]),
    ],
  };
}

/** The number that follows a label in a text. */
export function numberAfter(text: string, label: string): number {
  const at = text.indexOf(label);
  return at < 0 ? NaN : parseFloat(text.slice(at + label.length).replaceAll('−', '-'));
}

/** The Graphs page of a workspace, as a user sees and works it. */
export async function openGraphs(
  browser: Browser,
  client: Client,
  workspaceId: string,
  address = '',
  options?: BrowserContextOptions,
) {
  const tab = await openTab(browser, client, options);
  const { page } = tab;
  const path = `/app/${workspaceId}/research/graphs`;
  await page.goto(path + address);
  const card = (name: string) => page.getByRole('region', { name, exact: true });
  const drawn = page.locator('canvas[role=img][aria-busy=false]');

  async function fromMenu(name: string, item: string) {
    await tab.button(`Menu of ${name}`).click();
    const entry = page.locator('[role^=menuitem]').filter({ has: page.getByText(item, { exact: true }) });
    // A click chooses the highlighted entry, and a menu that is still opening may drop the highlight.
    await vi.waitFor(async () => {
      await page.mouse.move(0, 0);
      await entry.hover();
      expect(await entry.getAttribute('data-highlighted')).not.toBeNull();
    }, 30_000);
    await entry.click();
    await tab.loses(page.getByRole('menu'));
  }

  return {
    ...tab,
    path,
    card,
    drawn,
    fromMenu,
    cardNames: () => page.locator('section:has([aria-roledescription=sortable]) h2').allInnerTexts(),
    timeBox: (within: Locator) => within.getByRole('textbox', { name: /^Time in/ }),

    /** As the back button would, which spares loading the app again. */
    goTo: (to: string) =>
      page.evaluate((url) => {
        history.pushState({}, '', url);
        dispatchEvent(new PopStateEvent('popstate'));
      }, to),

    /** Brings a card into view and waits for its picture. */
    async show(name: string) {
      await card(name).scrollIntoViewIfNeeded();
      await card(name).locator(drawn).first().waitFor();
      return card(name);
    },

    /** What the tooltip says with the pointer at a place in the data. */
    async readAt(within: Locator, x: number, y?: number) {
      await page.mouse.move(...(await areaOf(within)).pixel(x, y));
      return (await within.getByRole('tooltip').allInnerTexts()).join().replace(/\s+/g, ' ');
    },

    async download(name: string, item: string) {
      const [download] = await Promise.all([page.waitForEvent('download'), fromMenu(name, item)]);
      expect(await download.failure()).toBeNull();
      return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
    },

    /** How many pixels of a colour lie in a box of the page, from a real screenshot. */
    async countPixels(clip: { x: number; y: number; width: number; height: number }, colour: number[]) {
      return (await decode(page, await page.screenshot({ clip }))).where(colour).length;
    },
  };
}

export type GraphsTab = Awaited<ReturnType<typeof openGraphs>>;
