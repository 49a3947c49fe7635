// What a second tab, a double click or a stray click must not do.
import type { Page } from 'playwright-core';
import { afterAll, expect, test, vi } from 'vitest';
import { admit, PASSWORD, signUp } from '../support/client';
import { sampleFile } from '../support/sampleFile';
import { startServer } from '../support/server';
import { launchPlainBrowser, openTab, PATIENTLY } from '../support/tab';

vi.setConfig({ testTimeout: 300_000 });
const [server, browser] = await Promise.all([startServer(), launchPlainBrowser()]);
afterAll(() => Promise.all([browser.close(), server.stop()]));
const hdf5 = await sampleFile();
const press = (page: Page, name: string | RegExp, role: 'button' | 'menuitem' = 'button') =>
  page.getByRole(role, { name }).click();

test(
  'dialogs read afresh and send only changes, and lists follow other tabs and scripts',
  { tags: 'long' },
  async () => {
    const ada = await signUp(server.url, 'Ada');
    const at = `/workspaces/${ada.workspaceId}`;
    const tab = await openTab(browser, ada);
    const { page } = tab;
    // The page's clock stands, so that nothing is read merely because time has passed.
    await page.clock.setFixedTime(Date.now());
    await page.goto(`/app/${ada.workspaceId}/files`);
    await tab.heading('Files').waitFor();

    await ada.ok(`PATCH ${at}/`, { access: 'READONLY', description: 'Before the dialog' });
    await tab.workspaceAction('Public access');
    expect(await page.getByText(/^This workspace is/).innerText()).toBe('This workspace is public');
    await tab.sees(/simulations with their inputs, and its machines/);
    await tab.closeDialog();

    await ada.ok(`PATCH ${at}/`, { description: 'Fresh' });
    await tab.workspaceAction('Workspace details');
    await expect.poll(() => page.getByLabel('Description').inputValue(), PATIENTLY).toBe('Fresh');
    const meanwhile = { description: 'During the dialog', preferences: '{"icon":"magnet"}' };
    await ada.ok(`PATCH ${at}/`, meanwhile);
    await tab.fill({ Name: 'Renamed' });
    await tab.button('Save').click();
    await tab.loses(page.getByRole('dialog'));
    expect(await ada.ok(`GET ${at}/`)).toMatchObject({ name: 'Renamed', ...meanwhile });

    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.getByRole('heading', { name: 'Files' }).first().waitFor();
    await tab.chooseFile('from a tab.h5', hdf5);
    await other.getByRole('link', { name: 'from a tab.h5' }).waitFor();
    await other.close();

    await tab.link('from a tab.h5').waitFor();
    await ada.upload(ada.workspaceId, 'from a script.h5', hdf5);
    await page.clock.setFixedTime(Date.now() + 60_000);
    await tab.link('from a script.h5').waitFor();
  },
);

test('no tab shows one user while it writes as another', { tags: 'long' }, async () => {
  const [ada, bo] = await Promise.all([signUp(server.url, 'Ada'), signUp(server.url, 'Bo')]);
  const tab = await openTab(browser, ada);
  const { page } = tab;
  await page.clock.setFixedTime(Date.now());
  await page.goto('/app');
  await tab.workspaceAction('Create new workspace');
  await tab.fill({ Name: 'Of Ada' });
  // The session changes without a word to this tab.
  await page.context().addCookies(bo.cookies);
  await tab.button('Create').click();
  await tab.sees(`You are now logged in as ${bo.email}`);
  await tab.button('User menu, BT').waitFor();
  for (const person of [ada, bo]) expect((await person.ok('GET /workspaces/')).own).toHaveLength(1);

  const other = await page.context().newPage();
  await other.goto('/app');
  await press(other, /^User menu/);
  await press(other, 'Log Out', 'menuitem');
  await tab.heading('Log in').waitFor();
  await other.getByLabel('E-mail').fill(ada.email);
  await other.getByLabel('Password').fill(PASSWORD);
  await press(other, 'Log in');
  await tab.button('User menu, AT').waitFor();
});

test('a double click confirms nothing, and a click outside keeps a new secret', async () => {
  const ada = await signUp(server.url, 'Ada');
  const keys = () => ada.ok(`GET /workspaces/${ada.workspaceId}/api_keys/`);
  const tab = await openTab(browser, ada);
  const { page } = tab;
  const deletions: string[] = [];
  page.on('request', (request) => request.method() === 'DELETE' && deletions.push(request.url()));
  await page.goto('/app');

  await tab.workspaceAction('API keys');
  await tab.fill({ Alias: 'Script' });
  await tab.button('Create key').click();
  await tab.button('Copy API key').waitFor();
  await page.mouse.click(20, 880);
  await tab.button('Copy API key').click();
  await tab.button('Revoke Script').click({ clickCount: 3, delay: 30 });
  await tab.button('Keep').click();
  expect(deletions).toEqual([]);
  await tab.button('Revoke Script').click();
  await tab.button('Revoke').click();
  await expect.poll(keys, PATIENTLY).toEqual([]);
  await tab.closeDialog();

  await tab.workspaceAction('Collaborators');
  await page.getByLabel('Role for the invite').selectOption('EDITOR');
  await tab.button('Create invite link').dblclick({ delay: 30 });
  await page.getByLabel('Role for the invite').selectOption('VIEWER');
  await tab.sees('It admits one person as an editor.');
  await page.mouse.click(20, 880);
  await tab.button('Copy Invite link').click();
  expect(await ada.ok(`GET /workspaces/${ada.workspaceId}/collaborators/invitees/`)).toHaveLength(1);
  await tab.closeDialog();

  await tab.workspaceAction('Public access');
  await tab.button('Make this workspace public').dblclick({ delay: 150 });
  await tab.button('Make this workspace private').waitFor();
  await page.mouse.click(20, 880);
  await tab.loses(page.getByRole('dialog'));
  expect((await ada.ok(`GET /workspaces/${ada.workspaceId}/`)).access).toBe('READONLY');
});

test('a member sees the collaborators, and is told what an invite changes', { tags: 'long' }, async () => {
  const [ada, bo] = await Promise.all([signUp(server.url, 'Ada'), signUp(server.url, 'Bo')]);
  await admit(ada, ada.workspaceId, bo, 'VIEWER');
  const link = async (role: string) =>
    `/?invite=${(await ada.ok(`POST /workspaces/${ada.workspaceId}/collaborators/invitees/`, { role })).token}`;
  const tab = await openTab(browser, bo);
  const { page } = tab;

  await page.goto(await link('EDITOR'));
  await tab.sees('You are a viewer there now, and will become an editor.');
  await tab.button('Accept invite').click();
  await page.getByText('Write', { exact: true }).waitFor();
  await page.goto(await link('VIEWER'));
  await tab.sees('You are an editor there already');
  await tab.button('Open the workspace').click();

  await tab.workspaceAction('Collaborators');
  await tab.sees(ada.email);
  expect(await page.getByRole('dialog').locator('button, select').count()).toBe(1);
  await tab.expectAccessible('the collaborators, for a member');

  await page.goto(`/workspaces/${ada.workspaceId}/files/gone/download/`);
  await tab.heading('File not found.').waitFor();
  await tab.expectAccessible('a refused download');
  await tab.link('Go to Separatrix').click();
  await tab.heading('Dashboard').waitFor();
});
