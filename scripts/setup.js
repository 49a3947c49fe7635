// Brings the named targets up to date: `node scripts/setup.js node web`. It runs on a fresh clone, so it
// uses Node's own modules only. Progress goes to standard error, which leaves standard output to the caller.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { ensureChromium } from './chromium.js';
import { install, INSTALLING } from './install.js';
import { run, whenChanged } from './tasks.js';
import { buildCheckedWasm, buildWasm } from './wasm.js';

const ASSETS = 'dist/web/assets';
const PYTHON_SOLVER = 'python/separatrix/_solver';
const TSC = 'node_modules/typescript/bin/tsc';
const VITE = 'node_modules/vite/bin/vite.js';
const BUNDLE_INPUTS = [
  'src',
  'workers',
  'examples',
  'build/wasm',
  'vite.config.ts',
  'scripts/splitHdf5Binary.ts',
  'package.json',
  'package-lock.json',
];

/** The server sends these as they are, which spares it compressing megabytes for each visitor. @returns {void} */
function compressAssets() {
  for (const name of readdirSync(ASSETS)) {
    if (/\.(js|css|wasm|so|svg)$/.test(name))
      writeFileSync(`${ASSETS}/${name}.gz`, gzipSync(readFileSync(`${ASSETS}/${name}`)));
  }
}

/** @returns {void} */
function declareLibrary() {
  run(process.execPath, [TSC, '--project', 'tsconfig.library.json']);
  // Our imports have no extensions, which Node's rules allow only in CommonJS.
  writeFileSync('dist/library/types/package.json', '{ "type": "commonjs" }\n');
  writeFileSync('dist/library/index.d.ts', "export * from './types/library/index.js';\n");
}

/**
 * @param {string} mode @param {string[]} inputs @param {string} output @param {() => void} [finish]
 * @returns {void}
 */
function bundle(mode, inputs, output, finish) {
  whenChanged(mode, [...BUNDLE_INPUTS, ...inputs], output, () => {
    run(process.execPath, [VITE, 'build', '--mode', mode, '--logLevel', 'warn']);
    finish?.();
  });
}

/** @type {Record<string, () => void>} */
const TARGETS = {
  wasm: () => {},
  checked: buildCheckedWasm,
  node: () => bundle('node', [], 'dist/node'),
  python: () =>
    bundle('python', [], PYTHON_SOLVER, () =>
      writeFileSync(`${PYTHON_SOLVER}/package.json`, '{ "type": "module" }\n'),
    ),
  tools: () => bundle('tools', ['bench'], 'build/tools'),
  web: () => bundle('web', ['index.html', 'docs', 'bench'], 'dist/web', compressAssets),
  library: () =>
    bundle('library', ['tsconfig.json', 'tsconfig.library.json'], 'dist/library', declareLibrary),
  chromium: ensureChromium,
};

if (process.env[INSTALLING]) process.exit(0);

try {
  // pip asks for this one target, and should need no compiler.
  install(process.argv.slice(2).join() !== 'python');
  buildWasm();
  for (const name of process.argv.slice(2)) {
    const target = TARGETS[name];
    if (!target) throw new Error(`Unknown target "${name}". Choose from ${Object.keys(TARGETS).join(', ')}.`);
    target();
  }
} catch (error) {
  console.error(`Set-up failed: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
