// Each example is copied from the Public API page, as a user would, and run against a real server.
import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { transpile, ModuleKind, ScriptTarget } from 'typescript';
import { afterAll, expect, test } from 'vitest';
import { signUp } from '../support/client';
import { findPython, PYTHON_HINT } from '../support/python';
import { startServer } from '../support/server';
import { launchPlainBrowser, openTab } from '../support/tab';

const [server, browser] = await Promise.all([startServer(), launchPlainBrowser()]);
const user = await signUp(server.url, 'Engineer');
const workspace = `/workspaces/${user.workspaceId}`;
const { key } = await user.ok(`POST ${workspace}/api_keys/`, { alias: 'examples' });
const folder = mkdtempSync(join(tmpdir(), 'separatrix-'));

afterAll(async () => {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(folder, { recursive: true });
});

const run = async (command: string, ...args: string[]) => {
  const env = { PATH: process.env.PATH, SEPARATRIX_KEY: key };
  return (await promisify(execFile)(command, args, { cwd: folder, env })).stdout;
};

test('the page fills in each example, and describes each route', async () => {
  const tab = await openTab(browser, user);
  const { page } = tab;
  await page.goto(`/app/${user.workspaceId}/api`);
  for (const [title, file] of [
    ['Vertical controller', 'vertical_control.py'],
    ['MATLAB', 'step_and_linearise.m'],
    ['TypeScript', 'step.mts'],
    ['curl', 'queue_run.sh'],
    ['Python', 'step.py'],
  ]) {
    await tab.button(title).click();
    await page.getByText(file, { exact: true }).waitFor();
    await tab.button('Copy').click();
    await tab.sees('Copied!');
    const code = await page.evaluate(() => navigator.clipboard.readText());
    expect(code).toContain(server.url);
    expect(code).toContain(workspace);
    writeFileSync(join(folder, file), code);
  }
  await tab.expectAccessible('examples');
  await tab.button('API keys').click();
  await tab.button('Create key').waitFor();
  await tab.closeDialog();

  await page.getByRole('tab', { name: 'Reference' }).click();
  await page.getByLabel('Search routes').fill('get linear');
  await tab.button(/linear/).click();
  await tab.sees('state_names');
  await tab.expectAccessible('reference');
  await page.getByLabel('Search routes').fill('no such thing');
  await tab.sees('No route matches');
});

test('the Python example heats the plasma and keeps its run', async ({ skip }) => {
  const python = findPython('requests') ?? skip(PYTHON_HINT);
  const temperatures = [...(await run(python, 'step.py')).matchAll(/Te\(0\) (\d+)/g)].map(([, value]) =>
    Number(value),
  );
  expect(temperatures).toHaveLength(6);
  expect(temperatures[5]).toBeGreaterThan(temperatures[1]);
  const { results } = await user.ok(`GET ${workspace}/simulations/`);
  expect(results).toMatchObject([{ status: { name: 'done' }, file: { file_source: 'simulated' } }]);
});

test('the controller holds the plasma for 2,000 steps, and without it the plasma is lost', async ({
  skip,
}) => {
  const python = findPython('requests', 'numpy') ?? skip(PYTHON_HINT);
  const [, millimetres] = /^Held for 2000 steps, within ([\d.]+) mm/.exec(
    await run(python, 'vertical_control.py'),
  )!;
  expect(Number(millimetres)).toBeLessThan(10);
  await expect(run(python, 'vertical_control.py', '--open-loop')).rejects.toThrow(/Lost at step \d+\. \w/);
});

test('the TypeScript example lifts the plasma to its target', async () => {
  const source = readFileSync(join(folder, 'step.mts'), 'utf8');
  writeFileSync(
    join(folder, 'step.mjs'),
    transpile(source, { target: ScriptTarget.ES2022, module: ModuleKind.ES2022 }),
  );
  const [, height] = /20 ms {2}Z (\S+) cm/.exec(await run(process.execPath, 'step.mjs'))!;
  expect(Number(height)).toBeCloseTo(7, 0);
});

test('the curl example downloads a finished run', async ({ skip }) => {
  if (spawnSync('bash', ['-c', 'jq --version && curl --fail-with-body --version']).status !== 0)
    skip('needs bash, jq and curl 7.76');
  expect(await run('bash', 'queue_run.sh')).toMatch(/^done after 200 steps/);
  expect(readFileSync(join(folder, 'run.h5')).subarray(1, 4).toString()).toBe('HDF');

  const script = readFileSync(join(folder, 'queue_run.sh'), 'utf8');
  writeFileSync(join(folder, 'refused.sh'), script.replace('steps_num: 200', 'steps_num: -1'));
  await expect(run('bash', 'refused.sh')).rejects.toMatchObject({
    stderr: expect.stringContaining('"attr":"'),
  });
});
