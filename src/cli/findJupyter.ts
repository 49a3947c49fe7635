import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const IS_WINDOWS = process.platform === 'win32';
const INSTALLERS = ['micromamba', 'mamba', 'conda'];
/** JupyterLab, and what the starter notebook and the examples import. */
const PACKAGES = ['jupyterlab', 'numpy', 'h5py', 'matplotlib-base', 'requests', 'xarray', 'gymnasium'];

function findIn(folders: string[], program: string): string | undefined {
  return folders.map((folder) => join(folder, IS_WINDOWS ? `${program}.exe` : program)).find(existsSync);
}

const onPath = (program: string): string | undefined =>
  findIn((process.env.PATH ?? '').split(delimiter), program);
const inEnvironment = (prefix: string): string | undefined =>
  findIn([join(prefix, IS_WINDOWS ? 'Scripts' : 'bin')], 'jupyter-lab');

/** Makes it, or adds what it lacks. @returns the path of its `jupyter-lab` */
export function ensureEnvironment(prefix: string): string {
  const installer = INSTALLERS.map(onPath).find(Boolean);
  if (!installer) {
    throw new Error('Found no micromamba, mamba or conda to install JupyterLab with. Install one of them.');
  }
  // An installer may replace the folder that it is given.
  if (existsSync(prefix) && !existsSync(join(prefix, 'conda-meta'))) {
    throw new Error(`${prefix} exists and is not a conda environment. Name another folder with --env.`);
  }
  console.error(`Installing JupyterLab from conda-forge into ${prefix}…`);
  const verb = existsSync(prefix) ? 'install' : 'create';
  const flags = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  spawnSync(installer, [verb, ...flags, ...PACKAGES], { stdio: ['ignore', 2, 2] });
  const installed = inEnvironment(prefix);
  if (!installed) throw new Error(`${installer} could not install JupyterLab.`);
  // Jupyter's own scripts would otherwise count as ES modules of the package that they lie in.
  writeFileSync(join(prefix, 'package.json'), '{ "type": "commonjs" }\n');
  return installed;
}

export function findJupyter(prefix: string): string {
  return inEnvironment(prefix) ?? onPath('jupyter-lab') ?? ensureEnvironment(prefix);
}
