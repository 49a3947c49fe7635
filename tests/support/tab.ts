import axe from 'axe-core';
import { chromium, type Browser, type BrowserContextOptions, type Locator } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { findChromium } from '../../scripts/chromium.js';
import type { Client } from './client';

export const PATIENTLY = { timeout: 60_000 };

/** For pages without plots, which are drawn several times faster without an emulated GPU. */
export const launchPlainBrowser = () =>
  chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-software-rasterizer'],
  });

/**
 * One person's browser for the length of a test, logged in if `client` has a session. The test fails if any
 * request leaves the app's origin, the content security policy blocks something, or a script throws.
 */
export async function openTab(
  browser: Browser,
  client: Client,
  options: BrowserContextOptions = {},
  otherOrigin?: string,
) {
  const context = await browser.newContext({
    baseURL: client.url,
    viewport: { width: 1280, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  context.setDefaultTimeout(PATIENTLY.timeout);
  await context.addCookies(client.cookies);

  const faults: string[] = [];
  context.on('request', (request) => {
    const { origin, protocol } = new URL(request.url());
    if (protocol !== 'data:' && ![client.url, otherOrigin].includes(origin)) faults.push(request.url());
  });
  context.on(
    'console',
    (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
  );
  context.on('weberror', (error) => faults.push(String(error.error())));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });

  const page = await context.newPage();
  const named = (role: Parameters<typeof page.getByRole>[0]) => (name: string | RegExp) =>
    page.getByRole(role, { name, exact: true });
  const button = named('button');
  const menuItem = named('menuitem');

  return {
    page,
    button,
    menuItem,
    link: named('link'),
    heading: named('heading'),
    sees: (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    loses: (locator: Locator) => locator.waitFor({ state: 'hidden' }),

    async fill(values: Record<string, string>) {
      for (const [label, value] of Object.entries(values))
        await page.getByRole('textbox', { name: new RegExp(`^${label}`) }).fill(value);
    },

    async workspaceAction(name: string) {
      await button('Workspace actions').click();
      await menuItem(name).click();
    },

    async closeDialog() {
      await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
      await page.getByRole('dialog').waitFor({ state: 'hidden' });
    },

    async chooseFile(name: string, buffer: Buffer) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Upload File').click()]);
      await chooser.setFiles({ name, buffer, mimeType: 'application/octet-stream' });
    },

    /** Fails on whatever axe rates serious or critical. */
    async expectAccessible(what: string) {
      if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
      // Contrast is wrong halfway through a fade, so a finding counts only if it lasts.
      const findings = () =>
        page.evaluate(async () => {
          const { violations } = await (window as any).axe.run({ resultTypes: ['violations'] });
          return (violations as axe.Result[])
            .filter(({ impact }) => impact === 'serious' || impact === 'critical')
            .flatMap(({ id, nodes }) =>
              nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
            );
        });
      let found = await findings();
      for (let again = 0; again < 3 && found.length > 0; again++) {
        await page.evaluate(() => {
          const ending = document
            .getAnimations()
            .filter(({ effect }) => effect?.getTiming().iterations !== Infinity);
          return Promise.allSettled(ending.map(({ finished }) => finished)).then(() => {});
        });
        found = await findings();
      }
      expect(found, what).toEqual([]);
    },
  };
}

export type Tab = Awaited<ReturnType<typeof openTab>>;
