// The tarball, unpacked outside the checkout beside only the packages that it declares.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { signUp } from './support/client';
import { startServer } from './support/server';
import { launchPlainBrowser, openTab } from './support/tab';

const folder = mkdtempSync(join(tmpdir(), 'separatrix-'));
const root = join(folder, 'package');
afterAll(() => rmSync(folder, { recursive: true }));

const npm = (...args: string[]) =>
  execFileSync('npm', args, { encoding: 'utf8', env: { ...process.env, SEPARATRIX_INSTALLING: '1' } });
const [{ filename }] = JSON.parse(npm('pack', '--json', '--pack-destination', folder));
execFileSync('tar', ['-xzf', filename], { cwd: folder });
const { dependencies, bin } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
for (const name of Object.keys(dependencies)) {
  const link = join(root, 'node_modules', name);
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(resolve('node_modules', name), link);
}

test('it runs a preset, and serves the app that shows the result', async () => {
  const command = join(root, bin.separatrix);
  const report = execFileSync(process.execPath, [command, 'run', '--twin', 'isttok2024', '-o', 'run.h5'], {
    cwd: folder,
  });
  expect(String(report)).toContain('Done');

  const server = await startServer({}, ['sh', '-c', 'cd "$0" && exec "$@"', root]);
  const browser = await launchPlainBrowser();
  onTestFinished(async () => void (await Promise.all([browser.close(), server.stop()])));
  const user = await signUp(server.url, 'Installer');
  const { body: file } = await user.upload(user.workspaceId, 'run.h5', readFileSync(join(folder, 'run.h5')));
  expect(file.twin).toEqual({ name: 'ISTTOK', fidelity: 'published' });
  expect(file.graphs.length).toBeGreaterThan(20);

  const workspace = `/workspaces/${user.workspaceId}`;
  const [suite] = await user.ok('GET /dicts/simulation_suites/');
  const ids = ['digital_twin', 'simulation_type', 'simulator', 'preset'].map(
    (part) => `${part}_id=${suite[part].id}`,
  );
  const { default_input } = await user.ok(`GET /dicts/simulation_suites/default_input/?${ids.join('&')}`);
  await user.ok(`POST ${workspace}/simulations/`, {
    digital_twin: suite.digital_twin.id,
    input: { ...default_input, steps_num: 5 },
  });

  const tab = await openTab(browser, user);
  await tab.page.goto(`/app/${user.workspaceId}/simulations`);
  await tab.sees('Success');
  await tab.page.goto('/help/physics');
  await tab.page.locator('.katex-display').first().waitFor();
});
