import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const STAMPS = 'build/stamps';
/** No bundle holds these, so none is made again for them. */
const FOR_TESTS = /\.(test\.tsx?|checked\.wasm)$/;

/**
 * Runs a command with its output on standard error. A probe is silent and may fail.
 * @param {string} command @param {string[]} args @param {{ probe?: boolean }} [options]
 * @returns {boolean} whether it succeeded
 */
export function run(command, args, { probe = false } = {}) {
  const { status } = spawnSync(command, args, {
    stdio: probe ? 'ignore' : ['ignore', 2, 2],
    shell: process.platform === 'win32' && command === 'npm',
  });
  if (status !== 0 && !probe) throw new Error(`"${[command, ...args].join(' ')}" did not succeed.`);
  return status === 0;
}

/** @param {string} path @returns {string[]} */
function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return FOR_TESTS.test(path) ? [] : [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/**
 * Does the work unless its output exists and its inputs have the content that they had last time.
 * @param {string} name @param {string[]} inputs @param {string} output @param {() => void} work
 * @returns {void}
 */
export function whenChanged(name, inputs, output, work) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest('hex');
  const stamp = join(STAMPS, name);
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;

  console.error(`Preparing ${name}…`);
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, '');
  work();
  writeFileSync(stamp, digest);
}
