// The tarball, unpacked outside the checkout beside only the packages that it declares.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { build } from 'vite';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { signUp } from '../support/client';
import { findPython, PYTHON_HINT } from '../support/python';
import { startServer } from '../support/server';
import { launchPlainBrowser, openTab } from '../support/tab';

const folder = mkdtempSync(join(tmpdir(), 'separatrix-'));
const root = join(folder, 'node_modules/separatrix');
afterAll(() => rmSync(folder, { recursive: true }));

const npm = (...args: string[]) =>
  execFileSync('npm', args, { encoding: 'utf8', env: { ...process.env, SEPARATRIX_INSTALLING: '1' } });
npm('pack', '--silent', '--pack-destination', folder);
execFileSync('tar', ['-xzf', readdirSync(folder)[0]], { cwd: folder });
mkdirSync(dirname(root));
renameSync(join(folder, 'package'), root);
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

test('pip installs its Python package, which then needs nothing else of it', ({ skip }) => {
  const python = findPython('numpy', 'pip', 'setuptools') ?? skip(PYTHON_HINT);
  const target = join(folder, 'site');
  const offline = ['--no-index', '--no-deps', '--no-build-isolation', '--quiet'];
  execFileSync(python, ['-m', 'pip', 'install', ...offline, '--target', target, join(root, 'python')], {
    stdio: 'pipe',
  });
  const program =
    'import separatrix as sx; run = sx.start("isttok2024"); print(run.step(), round(run["ip"]) == run.input["ip"])';
  expect(String(execFileSync(python, ['-c', program], { cwd: target }))).toBe('True True\n');
  expect(readdirSync(join(target, 'separatrix'))).toEqual(expect.arrayContaining(['py.typed', 'envs']));
});

test("without SQLite's binary, as npm 12 installs it, the server says what to run", () => {
  const bare = join(folder, 'bare');
  cpSync(root, bare, { recursive: true });
  const sqlite = join(bare, 'node_modules/better-sqlite3');
  rmSync(sqlite);
  for (const part of ['package.json', 'lib'])
    cpSync(`node_modules/better-sqlite3/${part}`, join(sqlite, part), { recursive: true });
  symlinkSync(resolve('node_modules/bindings'), join(bare, 'node_modules/bindings'));
  const { status, stderr } = spawnSync(process.execPath, [bin.separatrix, 'serve'], {
    cwd: bare,
    env: { PORT: '0' },
    encoding: 'utf8',
    timeout: 60_000,
  });
  expect(status).toBe(1);
  expect(stderr).toContain(`\n  npm run install --prefix "${realpathSync(sqlite)}"`);
  expect(stderr).not.toContain('DATA_DIR');
});

describe("the README's library example", () => {
  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync('README.md', 'utf8'))!;
  const node = (...args: string[]) => spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  const save = (name: string, text: string) => writeFileSync(join(folder, name), text);
  const PRINTED = { stderr: '', stdout: expect.stringMatching(/^done \d\.\d+\n[\d.]+ [\d.]+\n$/) };
  save('example.mjs', example);

  test('runs in Node, and the library imports nothing but itself', () => {
    expect(node('example.mjs')).toMatchObject(PRINTED);
    const library = join(root, 'dist/library');
    const imported = readdirSync(library)
      .filter((name) => name.endsWith('.js'))
      .flatMap((name) => [
        ...readFileSync(join(library, name), 'utf8').matchAll(/(?:^import .*|\bimport\()"(.+?)"/gm),
      ])
      .map(([, specifier]) => specifier);
    expect(imported).not.toEqual([]);
    expect(imported.filter((specifier) => !specifier.startsWith('./'))).toEqual([]);
  });

  test('runs when it is bundled for a browser', async () => {
    const rolldownOptions = {
      input: join(folder, 'example.mjs'),
      output: { entryFileNames: 'bundled.mjs', chunkFileNames: '[name].mjs' },
    };
    await build({
      root: folder,
      configFile: false,
      logLevel: 'error',
      build: { modulePreload: false, rolldownOptions },
    });
    expect(node('dist/bundled.mjs')).toMatchObject(PRINTED);
  });

  test.each([
    [
      'Node',
      [
        '--module',
        'nodenext',
        '--lib',
        'es2022',
        '--types',
        'node',
        '--typeRoots',
        resolve('node_modules/@types'),
      ],
    ],
    ['a bundler', ['--module', 'esnext', '--moduleResolution', 'bundler', '--lib', 'es2022,dom']],
  ])('has types for %s, which catch a misspelling', (_, options) => {
    const slips = [
      "simulate({ twins: 'd3d2024' });",
      "run.read('stored_enrgy');",
      'final?.beta_n;',
      'run.step({ source: {} });',
    ];
    save('example.mts', [example, ...slips.map((slip) => `// @ts-expect-error\n${slip}`)].join('\n'));
    const tsc = resolve('node_modules/typescript/bin/tsc');
    expect(node(tsc, 'example.mts', '--strict', '--noEmit', '--target', 'es2022', ...options)).toMatchObject({
      stdout: '',
      status: 0,
    });
  });
});
