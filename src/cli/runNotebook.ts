import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import starter from '../../examples/getting-started.ipynb?raw';
import { readSettings } from '../api/settings';
import { ensureEnvironment, findJupyter } from './findJupyter';
import type { NotebookOptions } from './options';

const STARTER = 'getting-started.ipynb';

function appOrigin(given: string | undefined): string {
  if (given === undefined) {
    const { PUBLIC_URL, PORT } = readSettings(process.env);
    return PUBLIC_URL ?? `http://127.0.0.1:${PORT}`;
  }
  if (/^https?:\/\//.test(given) && URL.canParse(given)) return new URL(given).origin;
  throw new Error(`--app must be an http:// or https:// address, not "${given}".`);
}

/** No flag keeps JupyterLab from offering its news. This folder does, and leaves the user's own settings alone. */
function makeConfigFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'separatrix-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const defaults = { '@jupyterlab/apputils-extension:notification': { fetchNews: 'false' } };
  mkdirSync(join(folder, 'labconfig'));
  writeFileSync(join(folder, 'labconfig', 'default_setting_overrides.json'), JSON.stringify(defaults));
  return folder;
}

function withFirst(folder: string, searchPath: string | undefined): string {
  return searchPath ? folder + delimiter + searchPath : folder;
}

export async function runNotebook(
  { port, dir, app, env, installOnly }: NotebookOptions,
  pythonPackage: string,
): Promise<void> {
  if (installOnly) return void ensureEnvironment(resolve(env));
  if (!/^[1-9]\d*$/.test(port) || Number(port) > 65535)
    throw new Error(`--port must be from 1 to 65535, not "${port}".`);
  const origin = appOrigin(app);
  const jupyter = findJupyter(resolve(env));
  mkdirSync(dir, { recursive: true });
  if (!existsSync(join(dir, STARTER))) writeFileSync(join(dir, STARTER), starter);

  const headers = { 'Content-Security-Policy': `frame-ancestors 'self' ${origin}` };
  const flags = [
    '--no-browser',
    '--ServerApp.ip=127.0.0.1',
    `--ServerApp.port=${port}`,
    // Another port would not be the one in NOTEBOOK_URL.
    '--ServerApp.port_retries=0',
    `--ServerApp.root_dir=${resolve(dir)}`,
    `--ServerApp.tornado_settings=${JSON.stringify({ headers })}`,
    `--LabApp.default_url=/lab/tree/${STARTER}`,
    // These would call the internet.
    '--LabApp.news_url=None',
    '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
    '--LabApp.extension_manager=readonly',
    ...(process.getuid?.() === 0 ? ['--allow-root'] : []),
  ];
  console.log(
    `Start Separatrix with NOTEBOOK_URL=http://127.0.0.1:${port}, and open it at ${origin}.\n` +
      'Its Jupyter page asks for the token that Jupyter prints below.\n',
  );
  const child = spawn(jupyter, flags, {
    stdio: ['ignore', 'inherit', 'inherit'],
    env: {
      ...process.env,
      SEPARATRIX_URL: origin,
      PATH: withFirst(dirname(jupyter), process.env.PATH),
      PYTHONPATH: withFirst(pythonPackage, process.env.PYTHONPATH),
      JUPYTER_CONFIG_PATH: withFirst(makeConfigFolder(), process.env.JUPYTER_CONFIG_PATH),
    },
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill('SIGTERM'));
  const [code] = await once(child, 'exit');
  process.exitCode = code ?? 1;
}
