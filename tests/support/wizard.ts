import type { Browser, BrowserContextOptions } from 'playwright-core';
import type { Person } from './client';
import { openTab } from './tab';
import { eventually } from './tryPage';

/** The simulation pages, as a user sees and works them. */
export async function openWizard(browser: Browser, person: Person, options?: BrowserContextOptions) {
  const tab = await openTab(browser, person, {
    viewport: { width: 1280, height: 720 },
    reducedMotion: 'reduce',
    ...options,
  });
  const { page, button } = tab;
  const home = `/app/${person.workspaceId}`;
  const field = (name: string) => page.getByRole('textbox', { name, exact: true });
  const status = async () =>
    (await page.getByRole('status', { name: 'Run status' }).innerText()).replace(/\s+/g, ' ');
  return {
    ...tab,
    home,
    field,
    status,
    select: (name: string) => page.getByRole('combobox', { name, exact: true }),
    alerts: async () => (await page.getByRole('alert').allInnerTexts()).join('\n'),
    solved: (steps: string) => eventually(status).toContain(`Done ${steps} steps`),
    row: (index: number) => page.getByRole('row').nth(index + 1),

    /** The inputs of the drafts in the browser's storage. */
    savedInputs: () =>
      page.evaluate(async () => {
        const done = <T>(request: IDBRequest<T>) =>
          new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
        const db = await done(indexedDB.open('separatrix-simulation-drafts'));
        const drafts = await done(db.transaction('drafts').objectStore('drafts').getAll());
        return Promise.all(drafts.map(async ({ json }) => JSON.parse(await json.text())));
      }),

    async beginOn(twin: string) {
      await page.goto(`${home}/simulations/new?twin=${twin}`);
      await button('Next').click();
      await button('Load from file').waitFor();
    },

    async load(files: Record<string, string | Buffer>) {
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        button('Load from file').click(),
      ]);
      await chooser.setFiles(
        Object.entries(files).map(([name, content]) => ({
          name,
          buffer: Buffer.from(content),
          mimeType: 'application/json',
        })),
      );
    },

    /** Leaves only this section of the editor open. */
    async section(name: string) {
      await button('Collapse all').click();
      await button(new RegExp(`^${name}`)).click();
    },

    async enter(name: string, text: string) {
      await field(name).fill(text);
      await field(name).press('Enter');
    },

    async paste(buttonName: string, text: string) {
      await page.evaluate((content) => navigator.clipboard.writeText(content), text);
      await button(buttonName).click();
    },

    /** The number in a preview card's legend, with all its digits. */
    async reading(card: string) {
      return Number(
        await page
          .getByRole('region', { name: card, exact: true })
          .locator('data')
          .first()
          .getAttribute('value'),
      );
    },

    async download(buttonName: string) {
      const [download] = await Promise.all([page.waitForEvent('download'), button(buttonName).click()]);
      return download.path();
    },
  };
}
