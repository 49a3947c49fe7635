// Brings the named targets up to date: `node scripts/setup.js node web`. It runs on a fresh clone, so it
// uses Node's own modules only. Progress goes to standard error, which leaves standard output to the caller.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { ensureChromium } from './chromium.js';
import { install, INSTALLING } from './install.js';
import { run, whenChanged } from './tasks.js';

const ASC = 'node_modules/assemblyscript/bin/asc.js';
const ASSETS = 'dist/web/assets';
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

/** Each folder of `wasm/` is one module. @returns {void} */
function wasm() {
  for (const entry of readdirSync('wasm', { withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    const source = `wasm/${entry.name}`;
    const output = `build/wasm/${entry.name}.wasm`;
    const inputs = [source, 'asconfig.json', 'src/model/simulation/codes.ts', 'package-lock.json'];
    whenChanged(`${entry.name}.wasm`, inputs, output, () => {
      const config = readdirSync(source).includes('asconfig.json')
        ? `${source}/asconfig.json`
        : 'asconfig.json';
      run(process.execPath, [ASC, `${source}/index.ts`, '--config', config, '--outFile', output]);
    });
  }
}

/** The server sends these as they are, which spares it compressing megabytes for each visitor. @returns {void} */
function compressAssets() {
  for (const name of readdirSync(ASSETS)) {
    if (/\.(js|css|wasm|so|svg)$/.test(name))
      writeFileSync(`${ASSETS}/${name}.gz`, gzipSync(readFileSync(`${ASSETS}/${name}`)));
  }
}

/** @param {string} mode @param {string[]} inputs @param {string} output @returns {void} */
function bundle(mode, inputs, output) {
  whenChanged(mode, [...BUNDLE_INPUTS, ...inputs], output, () => {
    run(process.execPath, [VITE, 'build', '--mode', mode, '--logLevel', 'warn']);
    if (mode === 'web') compressAssets();
  });
}

/** @type {Record<string, () => void>} */
const TARGETS = {
  wasm: () => {},
  node: () => bundle('node', [], 'dist/node'),
  tools: () => bundle('tools', ['bench'], 'build/tools'),
  web: () => bundle('web', ['index.html', 'docs', 'bench'], 'dist/web'),
  chromium: ensureChromium,
};

if (process.env[INSTALLING]) process.exit(0);

try {
  install();
  wasm();
  for (const name of process.argv.slice(2)) {
    const target = TARGETS[name];
    if (!target) throw new Error(`Unknown target "${name}". Choose from ${Object.keys(TARGETS).join(', ')}.`);
    target();
  }
} catch (error) {
  console.error(`Set-up failed: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
