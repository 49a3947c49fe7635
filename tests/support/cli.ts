import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type Dataset, File, ready } from 'h5wasm/node';
import { afterAll } from 'vitest';

/** Starts the built command line. */
export function startCli(...args: string[]) {
  const child = spawn(process.execPath, ['bin/separatrix.js', ...args], {
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]).then(
    ([[code], stdout, stderr]) => ({ code, stdout, stderr }),
  );
  return { child, ended };
}

export const cli = (...args: string[]) => startCli(...args).ended;

export async function runJson(...args: string[]) {
  const { code, stdout, stderr } = await cli('run', ...args, '--json');
  return { code, stderr, ...JSON.parse(stdout) };
}

/** A folder that is removed after the file's tests. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'separatrix-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);
  function save(name: string, content: string | Uint8Array | object) {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(path(name), isRaw ? content : JSON.stringify(content));
    return path(name);
  }
  return { folder, path, save };
}

export async function openOutput(path: string) {
  await ready;
  const file = new File(path, 'r');
  const dataset = (name: string, part = 'data') => file.get(`/NSFS/OUTPUT/${name}/${part}`) as Dataset;
  const values = (name: string, part = 'data') => Array.from(dataset(name, part).value as Float64Array);
  return { file, dataset, values };
}
