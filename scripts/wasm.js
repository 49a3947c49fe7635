// Compiles the AssemblyScript modules into build/wasm.
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { run, whenChanged } from './tasks.js';

const ASC = 'node_modules/assemblyscript/bin/asc.js';
const SHARED_CODES = 'src/solver/bridge/codes.ts';

/** Adds the module's own hash as its custom section "version", by which a checkpoint knows its maker. @param {string} file @returns {void} */
function stampVersion(file) {
  const name = 'version';
  const hash = createHash('sha256').update(readFileSync(file)).digest('hex');
  // A custom section is its id 0, its size, and its name's length. Each of these fits one byte.
  const head = Buffer.of(0, 1 + name.length + hash.length, name.length);
  appendFileSync(file, Buffer.concat([head, Buffer.from(name + hash)]));
}

/** @param {string} name @param {string} source @param {string[]} args @returns {void} */
function compile(name, source, args) {
  const output = `build/wasm/${name}.wasm`;
  const inputs = [source, 'asconfig.json', SHARED_CODES, 'scripts/wasm.js', 'package-lock.json'];
  whenChanged(`${name}.wasm`, inputs, output, () => {
    run(process.execPath, [ASC, `${source}/index.ts`, ...args, '--outFile', output]);
    stampVersion(output);
  });
}

/** Each folder of `wasm/` is one module. @returns {void} */
export function buildWasm() {
  for (const entry of readdirSync('wasm', { withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    const source = `wasm/${entry.name}`;
    const own = `${source}/asconfig.json`;
    compile(entry.name, source, ['--config', existsSync(own) ? own : 'asconfig.json']);
  }
}

/** The plasma module for tests: with assertions and bounds checks, and with single formulae. @returns {void} */
export function buildCheckedWasm() {
  compile('plasma.checked', 'wasm/plasma', [
    'wasm/plasma/formulae.ts',
    '--config',
    'wasm/plasma/checked.json',
  ]);
}
