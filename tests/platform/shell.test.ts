import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Browser, Locator } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { readPreference, recentPublicWorkspaces } from '../../src/model/platform/preferences';
import { admit, Client, signUp, type Person } from '../support/client';
import { sampleFile } from '../support/sampleFile';
import { startServer, type TestServer } from '../support/server';
import { launchPlainBrowser, openTab, PATIENTLY } from '../support/tab';

vi.setConfig({ testTimeout: 300_000 });

let server: TestServer;
let browser: Browser;
let user: Person, colleague: Person;
let home: string, sharedId: string;

beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchPlainBrowser()]);
  [user, colleague] = await Promise.all([signUp(server.url, 'User'), signUp(server.url, 'Colleague')]);
  home = `/app/${user.workspaceId}`;
  await user.upload(user.workspaceId, 'shot.h5', await sampleFile());
  await admit(user, user.workspaceId, colleague, 'EDITOR');
  sharedId = (await colleague.ok('POST /workspaces/', { name: 'Shared scans', access: 'READONLY' })).id;
  await admit(colleague, sharedId, user, 'VIEWER');
});
afterAll(async () => {
  await browser.close();
  await server.stop();
});

for (const colorScheme of ['light', 'dark'] as const)
  test(
    `axe finds nothing serious on any page or dialog in ${colorScheme} mode`,
    { tags: colorScheme === 'dark' ? ['long'] : [] },
    async () => {
      const anonymous = await openTab(browser, new Client(server.url), { colorScheme });
      for (const [path, text] of [
        ['/', 'Try the simulator'],
        ['/app/register', 'First name'],
        ['/app/forgot-password', 'sends no mail'],
        ['/app/verify?token=stale', 'not valid'],
        ['/help', 'Grad–Shafranov'],
        [`/app/${sharedId}`, "You're at the Shared scans"],
      ]) {
        await anonymous.page.goto(path);
        await anonymous.sees(text);
        await anonymous.expectAccessible(path);
      }

      const tab = await openTab(browser, user, { colorScheme });
      const { page } = tab;
      await page.goto(home);
      await tab.heading('Dashboard').waitFor();
      expect(await page.locator('html').getAttribute('class')).toBe(colorScheme);
      for (const [path, text] of [
        ['', "You're at"],
        ['/scenarios', 'No scenarios yet'],
        ['/jupyter', 'NOTEBOOK_URL'],
        ['/_test', 'WebGL'],
        ['/help', 'Grad–Shafranov'],
        ['/help/physics', 'What the model leaves out'],
        ['/api', 'step.py'],
        ['/help/contacts', 'What to include'],
        ['/files', 'shot.h5'],
      ]) {
        // As the back button would, which spares loading the app and axe for each page.
        await page.evaluate((address) => {
          history.pushState({}, '', address);
          dispatchEvent(new PopStateEvent('popstate'));
        }, home + path);
        await tab.sees(text);
        await tab.expectAccessible(path);
      }

      for (const opener of [/^Workspace: /, 'Workspace actions', /^User menu/, 'Actions for shot.h5']) {
        await tab.button(opener).click();
        const popup = page.locator('[data-part=content][data-state=open]:not([role=tooltip])');
        await popup.waitFor();
        await tab.expectAccessible(String(opener));
        await page.keyboard.press('Escape');
        await tab.loses(popup);
      }

      for (const [action, button, text] of [
        ['Workspace details', undefined, 'Icon'],
        ['Collaborators', 'Create invite link', 'Viewer invite'],
        ['Public access', undefined, 'is private'],
        ['API keys', 'Create key', 'Alias is required'],
        ['Delete', undefined, 'Delete Forever'],
      ]) {
        await tab.workspaceAction(action!);
        if (button) await tab.button(button).click();
        await tab.sees(text!);
        await tab.expectAccessible(action!);
        await page.keyboard.press('Escape');
        await tab.loses(page.locator('[role$=dialog]'));
        await page.locator('[aria-label="Workspace actions"]:focus').waitFor();
      }
    },
  );

test('the dashboard loads under 450 kB of script, and axe can fail', async () => {
  const tab = await openTab(browser, user);
  await tab.page.goto(home);
  await tab.heading('Dashboard').waitFor();
  const bytes = await tab.page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith('.js'))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  expect(bytes).toBeGreaterThan(100_000);
  expect(bytes).toBeLessThan(450_000);

  await tab.page.evaluate(() => document.querySelector('main')!.append(document.createElement('button')));
  await expect(tab.expectAccessible('a nameless button')).rejects.toThrow('nameless');
});

test('addresses resolve to a workspace, and the selector works by keyboard and keeps the page', async () => {
  const tab = await openTab(browser, user);
  const { page } = tab;
  await page.goto('/app');
  await page.waitForURL(home);
  await page.goto(`${home}/no/such/page`);
  await page.waitForURL(home);

  await tab.link('Files').click();
  await tab.link('shot.h5').waitFor();
  expect(await page.locator('nav a[aria-current=page]').innerText()).toBe('Files');
  await tab.button(/^Workspace: /).press('Enter');
  await tab.sees('your 1 workspace');
  await tab.sees(`Colleague Tester · ${colleague.email}`);
  for (const marker of ['2 collaborators', 'shared workspace', /^read-only/])
    await page.getByRole('img', { name: marker }).waitFor();
  const search = page.getByPlaceholder('Search workspaces');
  await expect.poll(() => search.evaluate((input) => input === document.activeElement), PATIENTLY).toBe(true);
  await search.fill('zzz');
  await tab.sees('Nothing found');
  await search.fill('  SHARED ');
  await page.locator('[role=option][data-highlighted]', { hasText: 'Shared scans' }).waitFor();
  await page.keyboard.press('Enter');
  await page.waitForURL(`/app/${sharedId}/files`);
  await tab.sees('No files yet');

  await page.goto(`/app/${sharedId}/simulations/new`);
  await page.waitForURL(`/app/${sharedId}/simulations`);
  await page.goto('/app/unknown/files');
  await page.waitForURL(`/app/${sharedId}`);
  expect(await page.evaluate(() => localStorage.lastWorkspace)).toBe(sharedId);
});

test(
  'long texts stay in their boxes, and choosing the open workspace closes the selector',
  { tags: 'long' },
  async () => {
    const writer = await signUp(server.url, 'Writer');
    const name = 'Long name '.repeat(10).trim();
    await writer.ok(`PATCH /workspaces/${writer.workspaceId}/`, { name, description: 'Line\n'.repeat(200) });
    const tab = await openTab(browser, writer);
    const { page } = tab;
    await page.goto('/app');
    expect((await tab.link('Manage files').boundingBox())!.y).toBeLessThan(page.viewportSize()!.height);
    await tab.expectAccessible('a long description');

    const option = page.getByRole('option', { name });
    const search = page.getByPlaceholder('Search workspaces');
    const byKeyboard = () => search.press('ArrowDown').then(() => search.press('Enter'));
    for (const choose of [() => option.click(), byKeyboard]) {
      await tab.button(/^Workspace: /).click();
      expect(await option.evaluate((row) => row.scrollWidth - row.clientWidth)).toBe(0);
      await choose();
      await tab.loses(option);
    }
  },
);

test(
  'the file search follows links and the back button, and a deletion leaves the focus in the page',
  { tags: 'long' },
  async () => {
    await colleague.upload(colleague.workspaceId, 'shot 7.h5', await sampleFile());
    const tab = await openTab(browser, colleague);
    const { page } = tab;
    const search = page.getByLabel('Search files');
    await page.goto(`/app/${colleague.workspaceId}/files?search=zzz`);
    await tab.sees('Nothing found');
    await tab.link('Files').click();
    await tab.link('shot 7.h5').waitFor();
    expect(await search.inputValue()).toBe('');
    await page.goBack();
    await tab.sees('Nothing found');
    expect(await search.inputValue()).toBe('zzz');

    // As pasted from two cells of a spreadsheet.
    await search.fill('shot\t7');
    await tab.button('Actions for shot 7.h5').click();
    await tab.menuItem('Delete').click();
    await tab.button('Delete').press('Enter');
    await page.locator('main:focus').waitFor();
  },
);

test(
  "one tab's or device's preferences do not undo another's, even if it closes unsaved",
  { tags: 'long' },
  async () => {
    const visitor = await signUp(server.url, 'Tabs');
    const { id } = await colleague.ok('POST /workspaces/', { name: 'Second tab', access: 'READONLY' });
    const recent = async () => (await visitor.ok('GET /workspaces/')).public.map(({ name }: any) => name);
    const tab = await openTab(browser, visitor);
    await tab.page.goto(`/app/${sharedId}`);
    await expect.poll(recent, PATIENTLY).toEqual(['Shared scans']);
    await (await tab.page.context().newPage()).goto(`/app/${id}`);
    await expect.poll(recent, PATIENTLY).toEqual(['Second tab', 'Shared scans']);

    await tab.workspaceAction('Leave');
    await tab.button('Leave workspace').click();
    await expect.poll(recent, PATIENTLY).toEqual(['Second tab']);

    const lastVisited = async () => {
      const { preferences } = await visitor.ok('GET /me/preferences/');
      return readPreference(preferences, recentPublicWorkspaces).map((entry) => entry.id);
    };
    const phone = await openTab(browser, visitor);
    await phone.page.goto(`/app/${sharedId}`);
    await expect.poll(lastVisited, PATIENTLY).toEqual([sharedId, id]);
    // This tab has not heard of the phone's visit.
    await tab.button(/^Workspace: /).click();
    await tab.page.getByRole('option', { name: /Second tab/ }).click();
    await expect.poll(lastVisited, PATIENTLY).toEqual([id, sharedId]);

    await phone.page.route('**/me/preferences/', (route) => route.abort());
    await phone.workspaceAction('Leave');
    await phone.button('Leave workspace').click();
    await phone.sees('The server cannot be reached');
    await phone.page.goto('about:blank');
    await (await phone.page.context().newPage()).goto('/app');
    await expect.poll(recent, PATIENTLY).toEqual(['Second tab']);
  },
);

test(
  'on a phone, hints open by tap, and Help is searched and keeps its contents in view',
  { tags: 'long' },
  async () => {
    const tab = await openTab(browser, user, {
      viewport: { width: 390, height: 844 },
      hasTouch: true,
      isMobile: true,
    });
    const { page } = tab;
    await page.goto(`/app/${sharedId}`);
    await page.getByText('Read-only', { exact: true }).locator('..').tap();
    await tab.sees('You have read-only access to this workspace.');
    await tab.heading('Dashboard').tap();
    await tab.loses(page.getByRole('tooltip'));

    await page.goto(`${home}/help`);
    await page.getByLabel('Search the manual').fill('step LIMITS');
    await tab.link('The API › Limits').waitFor();
    await tab.expectAccessible('search results');
    await tab.link('The API › Limits').tap();
    const top = async (part: Locator) => (await part.boundingBox())!.y;
    await expect.poll(() => top(tab.heading('Limits')), PATIENTLY).toBeLessThan(844);
    expect(await top(page.getByLabel('Topic', { exact: true }))).toBe(64);
    const overflows = await page
      .locator('table')
      .evaluateAll((tables) => tables.filter((table) => table.scrollWidth > table.clientWidth).length);
    expect(overflows).toBe(0);
    await page.goBack();
    await tab.link('The API › Limits').waitFor();
  },
);

/** With room for the whole navigation. */
const TALL = { viewport: { width: 1280, height: 1080 } };

test('on a short screen the rest of the navigation moves into a menu', async () => {
  const tab = await openTab(browser, user, TALL);
  const { page } = tab;
  const nav = page.getByRole('navigation', { name: 'Workspace' });
  await page.goto(home);
  expect(await tab.button('[Future Scope] Fusion Database').isDisabled()).toBe(true);
  expect((await tab.link('Files').boundingBox())!.height).toBe(72);

  // Under the 56 px bar there is room for five places: four items and the menu.
  await page.setViewportSize({ width: 1280, height: 56 + 5 * 72 + 40 });
  await tab.button('More').click();
  expect(await nav.getByRole('link').allInnerTexts()).toEqual([
    'Dashboard',
    'Simulations',
    'Scenarios',
    'Scans',
  ]);
  await page.evaluate(() => (document.body.dataset.sameDocument = 'yes'));
  await page.getByRole('menu').press('Home');
  await page.locator('[role=menuitem][data-highlighted]', { hasText: 'Plasma Control' }).waitFor();
  await page.keyboard.press('ArrowDown');
  await page.locator('[role=menuitem][data-highlighted]', { hasText: 'Graphs' }).waitFor();
  await page.keyboard.press('ArrowDown');
  await page.locator('[role=menuitem][data-highlighted]', { hasText: 'Files' }).waitFor();
  await page.keyboard.press('Enter');
  await tab.link('shot.h5').waitFor();
  expect(await page.locator('body').getAttribute('data-same-document')).toBe('yes');
});

test(
  'public workspaces are remembered in the preferences until they are left or turn private',
  { tags: 'long' },
  async () => {
    const visitor = await signUp(server.url, 'Visitor');
    const [left, closed] = [
      await colleague.ok('POST /workspaces/', { name: 'To be left', access: 'READONLY' }),
      await colleague.ok('POST /workspaces/', { name: 'To be closed', access: 'READONLY' }),
    ];
    await visitor.ok('PUT /me/preferences/', {
      preferences: '{"recentPublicWorkspaces":"broken","graphSettings":"{}"}',
    });
    const stored = async () => JSON.parse((await visitor.ok('GET /me/preferences/')).preferences);
    const recent = async () => (await visitor.ok('GET /workspaces/')).public.map(({ name }: any) => name);

    const tab = await openTab(browser, visitor);
    await tab.page.goto(`/app/${closed.id}`);
    await expect.poll(recent, PATIENTLY).toEqual(['To be closed']);
    await tab.page.goto(`/app/${left.id}`);
    await tab.button(/^Workspace: /).click();
    await tab.sees('2 public workspaces');
    await expect.poll(recent, PATIENTLY).toHaveLength(2);

    await colleague.ok(`PATCH /workspaces/${closed.id}/`, { access: 'PRIVATE' });
    await tab.page.reload();
    await expect
      .poll(async () => (await stored()).recentPublicWorkspaces, PATIENTLY)
      .not.toContain(closed.id);
    await tab.workspaceAction('Leave');
    await tab.button('Leave workspace').click();
    await tab.page.waitForURL(`/app/${visitor.workspaceId}`);
    // Closing the page must not lose an edit that is still waiting to be saved.
    await tab.page.goto('about:blank');
    await expect.poll(stored, PATIENTLY).toEqual({ recentPublicWorkspaces: '[]', graphSettings: '{}' });
  },
);

test(
  'a key made in its dialog works until it is revoked there, and a removed member is shown out',
  { tags: 'long' },
  async () => {
    const { id } = await user.ok('POST /workspaces/', { name: 'Short-lived' });
    await admit(user, id, colleague, 'EDITOR');
    onTestFinished(() => user.ok(`DELETE /workspaces/${id}/`));
    const [tab, other] = [await openTab(browser, user), await openTab(browser, colleague)];
    await Promise.all([tab.page.goto(`/app/${id}`), other.page.goto(`/app/${id}`)]);

    await tab.workspaceAction('API keys');
    await tab.fill({ Alias: 'Controller' });
    await tab.page.keyboard.press('Enter');
    const key = await tab.page.getByRole('textbox', { name: 'API key' }).inputValue();
    const status = async () =>
      (await new Client(server.url, { 'x-api-key': key }).call(`GET /workspaces/${id}/`)).status;
    expect(await status()).toBe(200);
    await tab.expectAccessible('a new key');
    await tab.button('Revoke Controller').click();
    await tab.button('Revoke').click();
    await tab.sees('no keys');
    await tab.page.locator('[role=dialog]:focus').waitFor();
    expect(await status()).toBe(401);
    await tab.closeDialog();

    await other.heading('Dashboard').waitFor();
    await tab.workspaceAction('Collaborators');
    await tab.button('Remove Colleague Tester').click();
    await tab.button('Remove').click();
    await tab.loses(tab.page.getByText(colleague.email));
    await other.link('Files').click();
    await other.sees('That workspace is not available');
    await other.heading('Dashboard').waitFor();
  },
);

test('failures are shown and logged: an invite that cannot be made, and math that cannot load', async () => {
  const tab = await openTab(browser, user);
  const { page } = tab;
  const logged: string[] = [];
  page.on('console', (message) => logged.push(message.text()));
  await page.goto(home);
  await tab.workspaceAction('Collaborators');
  await tab.sees(colleague.email);
  await page.context().setOffline(true);
  await tab.button('Create invite link').click();
  await page
    .getByRole('alert')
    .filter({ hasText: /Failed to create invite link, please try again\..*cannot be reached/ })
    .waitFor();
  await page.context().setOffline(false);

  await page.route('**/typeset-*.js', (route) => route.abort());
  await page.reload();
  await tab.sees('Could not load math typesetting');
  expect(await tab.heading('Dashboard').count()).toBe(0);
  expect(logged.join()).toMatch(/Failed to create invite link.*Math typesetting failed/s);
});

test('configured addresses replace the built-in links, and the notebook server is framed', async () => {
  const notebook = createServer((_request, response) => response.end('Notebook server')).listen(
    0,
    '127.0.0.1',
  );
  await once(notebook, 'listening');
  const origin = `http://127.0.0.1:${(notebook.address() as AddressInfo).port}`;
  const configured = await startServer({
    NOTEBOOK_URL: `${origin}/lab`,
    FEEDBACK_URL: `${origin}/feedback`,
    EXAMPLES_URL: `${origin}/examples`,
    CONTACT_EMAIL: 'admin@example.test',
  });
  onTestFinished(async () => {
    notebook.close();
    await configured.stop();
  });
  const person = await signUp(configured.url, 'Configured');
  const tab = await openTab(browser, person, TALL, origin);
  await tab.page.goto(`/app/${person.workspaceId}/jupyter`);
  await tab.page.frameLocator('iframe[title=Jupyter]').getByText('Notebook server').waitFor();
  expect(await tab.link('Feedback').getAttribute('href')).toBe(`${origin}/feedback`);
  expect(await tab.link('Public API').getAttribute('href')).toBe(`${origin}/examples`);
  await tab.page.goto('/help/contacts');
  await tab.sees('admin@example.test');
});
