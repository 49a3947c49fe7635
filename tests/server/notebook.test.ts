import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { Client, signUp } from '../support/client';
import { findPython, PYTHON_HINT } from '../support/python';
import { startServer } from '../support/server';
import { launchPlainBrowser, openTab, PATIENTLY } from '../support/tab';

const probe = createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const { port } = probe.address() as AddressInfo;
await once(probe.close(), 'close');
const origin = `http://127.0.0.1:${port}`;

const [server, browser] = await Promise.all([
  startServer({ NOTEBOOK_URL: `${origin}/?token=must-stay-secret` }),
  launchPlainBrowser(),
]);
const user = await signUp(server.url, 'Analyst');
const folder = mkdtempSync(join(tmpdir(), 'separatrix-'));

afterAll(async () => {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(folder, { recursive: true });
});

test("a token in the notebook's address is never handed out", async () => {
  expect((await new Client(server.url).ok('GET /site/')).notebook_url).toBe(`${origin}/`);
});

test('the frame keeps what was typed in it while other pages and workspaces are open', async () => {
  const editor = createHttpServer((_request, response) =>
    response.setHeader('content-type', 'text/html').end('<textarea aria-label="Cell"></textarea>'),
  ).listen(port, '127.0.0.1');
  onTestFinished(async () => void (editor.close().closeAllConnections(), await once(editor, 'close')));
  await user.ok('POST /workspaces/', { name: 'Other' });
  const tab = await openTab(browser, user, {}, origin);
  const frame = tab.page.locator('iframe[title=Jupyter]');
  const cell = frame.contentFrame().getByLabel('Cell');
  await tab.page.goto(`/app/${user.workspaceId}/jupyter`);
  await cell.fill('unsaved');

  await tab.button(/^Workspace: /).click();
  await tab.page.getByRole('option', { name: 'Other' }).click();
  await tab.link('Files').click();
  await tab.loses(frame);
  await tab.page.setViewportSize({ width: 1000, height: 800 });
  await tab.link('Jupyter').click();
  await frame.waitFor();
  expect(await cell.inputValue()).toBe('unsaved');
  const { x, y, width, height } = (await frame.boundingBox())!;
  expect([x, x + width, y + height]).toEqual([112, 1000, 800]);
});

test(
  'the page says how to start Jupyter, frames it once it is up, and runs the starter notebook',
  { timeout: 240_000 },
  async ({ skip }) => {
    const tab = await openTab(browser, user, {}, origin);
    await tab.page.goto(`/app/${user.workspaceId}/jupyter`);
    await tab.sees('Jupyter does not answer');
    await tab.sees('npm run notebook');
    await tab.expectAccessible('an unreachable notebook');
    if (!findPython('jupyterlab', 'h5py', 'matplotlib', 'requests', 'xarray')) skip(PYTHON_HINT);

    const { key } = await user.ok(`POST /workspaces/${user.workspaceId}/api_keys/`, { alias: 'notebook' });
    const flags = ['--port', String(port), '--dir', join(folder, 'notebooks'), '--app', server.url];
    const jupyter = spawn(process.execPath, ['bin/separatrix.js', 'notebook', ...flags], {
      env: {
        PATH: process.env.PATH,
        HOME: folder,
        SEPARATRIX_KEY: key,
        SEPARATRIX_WORKSPACE: user.workspaceId,
      },
    });
    const exited = once(jupyter, 'close');
    onTestFinished(async () => void (jupyter.kill(), await exited));
    let printed = '';
    for (const stream of [jupyter.stdout, jupyter.stderr]) stream.on('data', (text) => (printed += text));
    await expect.poll(() => printed, PATIENTLY).toMatch(/token=[\da-f]{48}/);

    const frame = tab.page.frameLocator('iframe[title=Jupyter]');
    await frame.getByLabel('Password or token').fill(/token=([\da-f]{48})/.exec(printed)![1]);
    await frame.getByRole('button', { name: 'Log in', exact: true }).click();
    await frame.getByRole('heading', { name: /Getting started with Separatrix/ }).waitFor();
    await frame.getByText(/Python 3.*\| Idle/).waitFor();
    await frame.getByRole('menuitem', { name: 'Run', exact: true }).click();
    await frame.getByRole('menuitem', { name: 'Run All Cells', exact: true }).click();
    await expect.poll(() => existsSync(join(folder, 'notebooks/newest.h5')), PATIENTLY).toBe(true);
    await expect.poll(() => frame.locator('.jp-OutputArea-output img').count(), PATIENTLY).toBe(3);
    expect(
      await frame.locator('[data-mime-type="application/vnd.jupyter.stderr"]').allTextContents(),
    ).not.toContainEqual(expect.stringContaining('Traceback'));
    await frame
      .locator('.jp-OutputArea-output')
      .getByText(/MB .*\.h(df)?5/)
      .waitFor({ state: 'attached' });
    expect(await frame.getByText(/Jupyter news/).count()).toBe(0);

    const cell = frame.locator('.jp-CodeCell .cm-content').first();
    await cell.click();
    await tab.page.keyboard.type('unsaved_edit');
    await tab.link('Files').click();
    await tab.heading('Files').waitFor();
    await tab.link('Jupyter').click();
    await cell.getByText('unsaved_edit').waitFor();
  },
);
