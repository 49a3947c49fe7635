import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { run, whenChanged } from './tasks.js';

/** npm runs the set-up as `prepare`, to build the package. It must not when the set-up runs npm. */
export const INSTALLING = 'SEPARATRIX_INSTALLING';

/** @param {string[]} args @returns {void} */
function npm(...args) {
  process.env[INSTALLING] = '1';
  // SQLite must be compiled against this Node's headers, and npm's own setting may name another's.
  const nodeFolder = dirname(dirname(process.execPath));
  if (existsSync(join(nodeFolder, 'include/node/node.h'))) process.env.npm_config_nodedir = nodeFolder;
  run('npm', [...args, '--no-audit', '--no-fund', '--loglevel=error']);
}

/** In a process of its own, since a binary for another Node can crash the one that loads it. @returns {boolean} */
function sqliteLoads() {
  return run(process.execPath, ['--eval', "require('better-sqlite3')(':memory:')"], { probe: true });
}

/**
 * Installs the packages, and builds SQLite's binary if it is needed, and missing or made for another Node.
 * @param {boolean} needsSqlite @returns {void}
 */
export function install(needsSqlite) {
  whenChanged('install', ['package-lock.json'], 'node_modules', () => {
    if (run('npm', ['ls', '--depth=0', '--legacy-peer-deps'], { probe: true })) return;
    // Updating in place keeps the SQLite that may have taken minutes to compile.
    npm(
      ...(existsSync('node_modules') ? ['install', '--no-save'] : ['ci']),
      '--include=dev',
      ...(needsSqlite ? [] : ['--ignore-scripts']),
    );
  });
  if (!needsSqlite || sqliteLoads()) return;

  console.error(`Preparing SQLite for Node ${process.version}, which can take a few minutes…`);
  npm('rebuild', 'better-sqlite3');
  if (!sqliteLoads())
    throw new Error(
      "SQLite still does not load. If npm's ignore-scripts is set, run: npm rebuild better-sqlite3 --ignore-scripts=false",
    );
}
