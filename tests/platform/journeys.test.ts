import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { UNSUPPORTED_FILE_TYPE } from '../../src/model/files/fileNames';
import { Client, logIn, PASSWORD, signUp } from '../support/client';
import { blobsIn } from '../support/dataDir';
import { sampleFile, sampleFileOfSize } from '../support/sampleFile';
import { startServer, type TestServer } from '../support/server';
import { startSmtp } from '../support/smtp';
import { launchPlainBrowser, openTab, PATIENTLY, type Tab } from '../support/tab';

const hdf5 = await sampleFile();
vi.setConfig({ testTimeout: 300_000 });

let server: TestServer;
let browser: Browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchPlainBrowser()]);
});
afterAll(async () => {
  await browser.close();
  await server.stop();
});

async function register(tab: Tab, name: string) {
  await tab.link('Create an account').click();
  await tab.heading('Create an account').waitFor();
  await tab.fill({
    'First name': name,
    'Last name': 'Tester',
    'E-mail': `${name}@example.test`,
    Password: PASSWORD,
  });
  await tab.button('Create account').click();
}

async function drop({ page }: Tab, files: Record<string, Buffer>) {
  const dataTransfer = await page.evaluateHandle(
    (entries) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of entries) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, bytes]) => [name, [...bytes]] as const),
  );
  for (const type of ['dragenter', 'drop']) await page.dispatchEvent('h1', type, { dataTransfer });
}

test('two people register, create, invite, accept, change a role, upload, publish, leave and delete', async () => {
  const owner = await openTab(browser, new Client(server.url));
  const guest = await openTab(browser, new Client(server.url));
  const NAME = '<i>Scan</i> "β" 放电';
  const FILE = '<img src=x onerror=alert(1)> "разряд".h5';

  await owner.page.goto('/');
  await register(owner, 'owner');
  await owner.heading("You're at the Personal workspace").waitFor();

  await owner.workspaceAction('Create new workspace');
  await owner.button('Create').click();
  await owner.sees('Name is required');
  await owner.fill({ Name: ' Personal workspace ' });
  await owner.button('Create').click();
  await owner.sees('Workspace name must be unique to your account');
  await owner.fill({ Name: NAME, Description: 'Shots of <b>May</b>' });
  await owner.page.getByTitle('magnet').click();
  await owner.button('Create').click();
  await owner.heading(`You're at the ${NAME}`).waitFor();
  await owner.sees('Shots of <b>May</b>');
  await owner.page.locator('header .lucide-magnet').waitFor();
  const home = owner.page.url();

  await owner.workspaceAction('Collaborators');
  expect(await owner.page.getByLabel('Role of owner Tester').isDisabled()).toBe(true);
  await owner.button('Create invite link').click();
  await owner.button('Copy Invite link').click();
  await owner.sees('Copied!');
  const inviteLink = await owner.page.evaluate(() => navigator.clipboard.readText());
  expect(inviteLink).toMatch(new RegExp(`^${server.url}/\\?invite=\\w+$`));
  await owner.closeDialog();

  await guest.page.goto(home);
  await guest.heading('Log in').waitFor();
  await register(guest, 'guest');
  await guest.sees('That workspace is not available');
  await guest.page.goto(inviteLink);
  await guest.sees(`owner Tester invites you to “${NAME}”`);
  await guest.expectAccessible('the invite');
  await guest.button('Accept invite').click();
  await guest.page.waitForURL(home);
  await guest.page.getByText('Read-only', { exact: true }).hover();
  await guest.sees('You have read-only access to this workspace.');
  await guest.link('Files').click();
  expect(await guest.button('Upload File').isDisabled()).toBe(true);

  await owner.workspaceAction('Collaborators');
  await Promise.all([
    owner.page.waitForResponse((response) => response.request().method() === 'PATCH'),
    owner.page.getByLabel('Role of guest Tester').selectOption('EDITOR'),
  ]);
  await owner.closeDialog();

  await guest.page.reload();
  await guest.page.getByText('Write', { exact: true }).hover();
  await guest.sees('You have write access to this workspace.');
  await guest.sees('Drop an HDF5 or G-EQDSK file here or click the button above to upload.');
  await guest.chooseFile(FILE, hdf5);
  await guest.link(FILE).waitFor();
  await guest.button('Workspace actions').click();
  await guest.menuItem('Leave').waitFor();
  expect((await guest.page.getByRole('menuitem').allInnerTexts()).map((text) => text.trim())).toEqual([
    'Create new workspace',
    'Collaborators',
    'API keys',
    'Leave',
  ]);
  await guest.page.keyboard.press('Escape');

  await owner.workspaceAction('Public access');
  await owner.button('Make this workspace public').click();
  await owner.button('Make this workspace private').waitFor();
  await owner.closeDialog();

  const visitor = await openTab(browser, new Client(server.url));
  await visitor.page.goto(`${home}/files`);
  await visitor.button(`Actions for ${FILE}`).click();
  expect(await visitor.menuItem('Delete').isDisabled()).toBe(true);
  const [download] = await Promise.all([
    visitor.page.waitForEvent('download'),
    visitor.menuItem('Download').click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/разряд.*\.h5$/);
  expect(readFileSync(await download.path()).equals(hdf5)).toBe(true);

  await guest.workspaceAction('Leave');
  await guest.button('Leave workspace').click();
  await guest.heading("You're at the Personal workspace").waitFor();
  await guest.page.goto(inviteLink);
  await guest.sees('This invite link is not valid');

  await owner.workspaceAction('Delete');
  await owner.sees('All files, simulations and graphs');
  await owner.button('Delete Forever').click();
  await owner.heading("You're at the Personal workspace").waitFor();
  expect(blobsIn(server.dataDir)).toEqual([]);
  await visitor.page.reload();
  await visitor.heading('Log in').waitFor();

  await owner.workspaceAction('Delete');
  await owner.button('Delete Forever').click();
  await owner.heading('No workspaces found').waitFor();
  await owner.button('Select workspace').waitFor();
  await owner.expectAccessible('no workspaces');
  await owner.button('Create new workspace').click();
  await owner.fill({ Name: 'Fresh start' });
  await owner.page.keyboard.press('Enter');
  await owner.heading("You're at the Fresh start").waitFor();

  await owner.button(/^User menu/).click();
  await owner.sees('owner@example.test');
  await owner.menuItem('Log Out').click();
  await owner.heading('Log in').waitFor();
  await owner.fill({ 'E-mail': 'owner@example.test', Password: 'not the password' });
  await owner.button('Log in').click();
  await owner.sees('Wrong e-mail address or password.');
  await owner.fill({ Password: PASSWORD });
  await owner.page.keyboard.press('Enter');
  await owner.heading("You're at the Fresh start").waitFor();
});

test(
  'an invite survives registering or logging in on the way, and details and passwords can be changed',
  { tags: 'long' },
  async () => {
    const [owner, known] = await Promise.all([signUp(server.url, 'Owner'), signUp(server.url, 'Known')]);
    const { id } = await owner.ok('POST /workspaces/', { name: 'Edge physics' });
    const inviteLink = async () =>
      `/?invite=${(await owner.ok(`POST /workspaces/${id}/collaborators/invitees/`, { role: 'VIEWER' })).token}`;
    const tab = await openTab(browser, new Client(server.url));

    await tab.page.goto(await inviteLink());
    await tab.sees('invites you to “Edge physics”');
    await register(tab, 'newcomer');
    await tab.heading("You're at the Edge physics").waitFor();

    await tab.page.context().clearCookies();
    await tab.page.goto(await inviteLink());
    await tab.fill({ 'E-mail': known.email, Password: PASSWORD });
    await tab.button('Log in').click();
    await tab.button('Accept invite').click();
    await tab.heading("You're at the Edge physics").waitFor();

    await tab.button(/^Workspace: /).click();
    await tab.page.getByRole('option', { name: 'Personal workspace' }).click();
    await tab.heading("You're at the Personal workspace").waitFor();
    await tab.workspaceAction('Workspace details');
    await tab.fill({ Description: 'Pedestal fits' });
    await tab.button('Save').click();
    await tab.loses(tab.page.getByRole('dialog'));
    await tab.sees('Pedestal fits');

    await tab.button(/^User menu/).click();
    await tab.menuItem('Change password').click();
    await tab.fill({ 'Current password': 'a wrong guess', 'New password': 'a better password' });
    await tab.button('Change password').click();
    // The toast can be opened without closing the dialog.
    await tab.page.getByText('Debug information').click();
    await tab.expectAccessible('a refused password change');
    await tab.fill({ 'Current password': PASSWORD });
    await tab.page.keyboard.press('Enter');
    await tab.sees('Password changed');
    await logIn(server.url, known.email, 'a better password');
  },
);

test(
  'files are dropped, refused with their cause, cancelled, paged and deleted',
  { tags: 'long' },
  async () => {
    const user = await signUp(server.url, 'Uploader');
    await Promise.all(
      Array.from({ length: 10 }, (_, shot) => user.upload(user.workspaceId, `shot-${shot}.h5`, hdf5)),
    );
    const tab = await openTab(browser, user);
    const { page } = tab;
    await page.goto(`/app/${user.workspaceId}/files`);
    await tab.sees('10 files');

    await drop(tab, { 'table.csv': hdf5 });
    await tab.sees('Unsupported file type');
    await tab.sees(UNSUPPORTED_FILE_TYPE.description);
    await drop(tab, { 'a.h5': hdf5, 'b.h5': hdf5 });
    await tab.sees('One file at a time');
    await drop(tab, { 'cut.h5': hdf5.subarray(0, 600) });
    await tab.sees('The file is incomplete');
    await page.getByText('Debug information').click();
    await tab.sees('"code": "truncated"');
    await tab.expectAccessible('error toasts');

    await page.reload();
    await tab.sees('10 files');
    const network = await page.context().newCDPSession(page);
    const throttle = (uploadThroughput: number, latency = 0) =>
      network.send('Network.emulateNetworkConditions', {
        offline: false,
        latency,
        downloadThroughput: -1,
        uploadThroughput,
      });
    await network.send('Network.enable');
    await throttle(50_000);
    await tab.chooseFile('slow.h5', await sampleFileOfSize(4_000_000));
    const uploading = tab.button(/^Uploading\.\.\. [1-9]\d?%$/);
    await uploading.waitFor();
    await tab.expectAccessible('an upload');
    await tab.link('Dashboard').click();
    await tab.link('Manage files').click();
    await uploading.click();
    await tab.sees('Upload cancelled');
    await expect.poll(() => blobsIn(server.dataDir), PATIENTLY).toHaveLength(10);

    // The label may pass in a moment, so the page itself watches for it.
    await throttle(-1);
    await page.evaluate(() => {
      new MutationObserver(() => {
        if (document.body.textContent.includes('Verifying upload...'))
          document.body.dataset.verified = 'seen';
      }).observe(document.body, { subtree: true, characterData: true, childList: true });
    });
    await drop(tab, { 'DROPPED.H5': hdf5 });
    await tab.link('DROPPED.H5').waitFor();
    expect(await page.locator('body').getAttribute('data-verified')).toBe('seen');
    expect(await page.locator('tbody tr').count()).toBe(10);

    await page.getByRole('button', { name: 'next page' }).click();
    await expect.poll(() => page.locator('tbody tr').count(), PATIENTLY).toBe(1);
    await tab.button(/^Actions for/).click();
    await tab.menuItem('Delete').click();
    await tab.sees(
      'Are you sure you want to delete this file? All data for this file will be removed, including all graphs and mappings.',
    );
    await tab.button('Delete').click();
    await expect.poll(() => page.locator('tbody tr').count(), PATIENTLY).toBe(10);

    await page.getByPlaceholder('Search files').pressSequentially('dropped');
    await tab.sees(/^1 file$/);
    await tab.link('DROPPED.H5').click();
    await page.waitForURL(/graphs/);
    expect(page.url()).toMatch(/\/research\/graphs#[\da-f-]{36}$/);
  },
);

test('an invited person registers and recovers their password by mail', async () => {
  const smtp = await startSmtp();
  const mailing = await startServer({ SMTP_URL: smtp.url, REGISTRATION: 'invite' });
  onTestFinished(async () => {
    await mailing.stop();
    await smtp.stop();
  });
  const anonymous = new Client(mailing.url);
  const first = { email: 'first@example.test', password: PASSWORD, first_name: 'First' };
  await anonymous.ok('POST /auth/user/', first);
  await anonymous.ok(`POST /auth/verify/${smtp.lastLinkTo(first.email).search}`);
  const owner = anonymous.with({
    cookie: (await anonymous.call('POST /auth/login/', first)).headers.get('set-cookie')!.split(';')[0],
  });
  const { id } = await owner.ok('POST /workspaces/', { name: 'Closed lab' });
  const { token } = await owner.ok(`POST /workspaces/${id}/collaborators/invitees/`, { role: 'EDITOR' });

  const tab = await openTab(browser, anonymous);
  const email = 'invited@example.test';
  await tab.page.goto('/app/register');
  await tab.sees('Registration is by invite');
  await tab.page.goto(`/?invite=${token}`);
  await register(tab, 'invited');
  await tab.heading('Check your mail').waitFor();
  // As if the mail were opened on another device.
  await tab.page.evaluate(() => localStorage.clear());
  await tab.page.goto(smtp.lastLinkTo(email).href);
  await tab.sees(`${email} is confirmed.`);
  await tab.expectAccessible('the confirmation');

  await tab.link('Log in').click();
  await tab.link('Forgot it?').click();
  await tab.heading('Reset your password').waitFor();
  await tab.fill({ 'E-mail': email });
  await tab.button('Send me a link').click();
  await tab.sees('a link is on its way');
  await tab.page.goto(smtp.lastLinkTo(email).href);
  await tab.fill({ 'New password': 'a better password' });
  await tab.expectAccessible('the password reset');
  await tab.button('Set password').click();
  await tab.fill({ 'E-mail': email, Password: 'a better password' });
  await tab.button('Log in').click();
  await tab.heading("You're at the Closed lab").waitFor();
  await tab.button(/^Workspace: /).click();
  await tab.sees('1 shared with you');
});
