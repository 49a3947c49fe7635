import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Runs the built `separatrix serve` on a free port, with a fresh data folder unless one is given. */
export async function startServer(env: Record<string, string> = {}) {
  const dataDir = env.DATA_DIR ?? mkdtempSync(join(tmpdir(), 'separatrix-'));
  const child = spawn(process.execPath, ['bin/separatrix.js', 'serve'], {
    env: { ...process.env, PORT: '0', DATA_DIR: dataDir, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', (text) => {
      const address = /http:\/\/[\w.:[\]-]+/.exec(String(text));
      if (address) resolve(address[0]);
    });
    void exited.then(([code]) => reject(new Error(`The server exited with ${code}.`)));
  });
  async function stop() {
    child.kill();
    await exited;
    if (!env.DATA_DIR) rmSync(dataDir, { recursive: true, force: true });
  }
  return { url, dataDir, child, stop };
}
