import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { Client, PASSWORD, signUp } from '../support/client';
import { sampleFile } from '../support/sampleFile';
import { startServer } from '../support/server';
import { launchPlainBrowser, PATIENTLY } from '../support/tab';

const TOKEN = 'a-token-for-the-scraper';
const reports: any[] = [];
const receiver = createServer(async (request, response) => {
  reports.push(await json(request));
  response.end();
}).listen(0, '127.0.0.1');
await once(receiver, 'listening');
const server = await startServer({
  LOG_LEVEL: 'info',
  METRICS_TOKEN: TOKEN,
  ERROR_REPORT_URL: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/errors`,
});
const anyone = new Client(server.url);
const user = await signUp(server.url, 'Operator');
const workspace = `/workspaces/${user.workspaceId}`;
const bytes = await sampleFile();

afterAll(async () => {
  await server.stop();
  receiver.close();
});

test('metrics need the token, and count requests and files', async () => {
  await user.upload(user.workspaceId, 'shot.h5', bytes);
  expect((await anyone.call('GET /metrics')).status).toBe(403);
  const text = String(await anyone.with({ authorization: `Bearer ${TOKEN}` }).ok('GET /metrics'));
  expect(text).toContain(`separatrix_file_bytes ${bytes.length}\n`);
  expect(text).toMatch(
    /seconds_count{method="POST",route="\/workspaces\/:workspaceId\/files\/?",status="201"} 1\n/,
  );
  expect(text).not.toContain(user.workspaceId);
});

test('without a token only a local caller sees metrics, and no page reports errors', async () => {
  const plain = await startServer();
  onTestFinished(() => plain.stop());
  const local = new Client(plain.url);
  expect((await local.call('GET /metrics')).status).toBe(200);
  expect((await local.with({ 'x-forwarded-for': '192.0.2.1' }).call('GET /metrics')).status).toBe(403);
  expect((await local.ok('GET /site/')).reports_errors).toBe(false);
});

test('a server that has lost its folder lives, is not ready, and reports its failures', async () => {
  const [folder, away] = ['incoming', 'away'].map((name) => join(server.dataDir, name));
  expect((await anyone.call('GET /readyz')).status).toBe(200);
  renameSync(folder, away);
  onTestFinished(() => renameSync(away, folder));
  expect((await anyone.call('GET /healthz')).status).toBe(200);
  expect((await anyone.call('GET /readyz')).status).toBe(503);
  expect((await user.upload(user.workspaceId, 'lost.h5', bytes)).status).toBe(500);
  await expect
    .poll(() => reports, PATIENTLY)
    .toMatchObject([{ service: 'separatrix', msg: 'A request failed', err: { code: 'ENOENT' } }]);
});

test("a page's error is reported without the secrets in it", async () => {
  const browser = await launchPlainBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.context().addCookies(user.cookies);
  await page.goto(`${server.url}/app/${user.workspaceId}/help/contacts`);
  await page.getByText('Separatrix 0.').waitFor();
  await page.evaluate(() => void Promise.reject(new Error('At postgres://me:p@ss@db/?invite=abc&x=1')));
  await expect
    .poll(() => reports.at(-1).browser?.message, PATIENTLY)
    .toBe('At postgres://me:***@db/?invite=***&x=1');
});

test('the log is JSON, and holds no password, key, cookie or token', async () => {
  const { key } = await user.ok(`POST ${workspace}/api_keys/`, { alias: 'script' });
  const { token } = await user.ok(`POST ${workspace}/collaborators/invitees/`, { role: 'VIEWER' });
  await anyone.with({ 'x-api-key': key }).ok(`GET ${workspace}/files/`);
  await anyone.call(`GET /?invite=${token}`);
  await anyone.call(`GET /nothing/${token}`);
  await expect.poll(server.log, PATIENTLY).toContain('"route":"none"');
  const lines = server
    .log()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ level: 'info', method: 'POST', status: 201 }));
  for (const secret of [key, token, PASSWORD, TOKEN, user.headers.cookie.split('=')[1]])
    expect(server.log()).not.toContain(secret);
});
