import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { enginesFor } from './engines';

export interface TestServer {
  url: string;
  dataDir: string;
  child: ChildProcess;
  /** What the server has written to standard error. */
  log(): string;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

export const newDataDir = (): string => mkdtempSync(join(tmpdir(), 'separatrix-'));

/**
 * Runs the built `separatrix serve` on a free port, with a fresh data folder unless one is given.
 * `wrapper` is a command that sets the scene and then executes its arguments.
 */
export const startServer = (env: Record<string, string> = {}, wrapper: string[] = []): Promise<TestServer> =>
  start('serve', env, wrapper);

/** The same for `separatrix runner`, whose `url` has its health and metrics. */
export const startRunner = (env: Record<string, string>): Promise<TestServer> => start('runner', env, []);

async function start(
  subcommand: string,
  env: Record<string, string>,
  wrapper: string[],
): Promise<TestServer> {
  const dataDir = env.DATA_DIR ?? newDataDir();
  const [command, ...args] = [...wrapper, process.execPath, 'bin/separatrix.js', subcommand];
  // Only PATH is inherited: a developer's own SMTP_URL or HOST must not reach a test's server.
  const child = spawn(command, args, {
    env: { PATH: process.env.PATH, PORT: '0', ...(await enginesFor(dataDir)), DATA_DIR: dataDir, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const exited = once(child, 'close');

  async function stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    child.kill(signal);
    await exited;
    if (!env.DATA_DIR) rmSync(dataDir, { recursive: true, force: true });
  }

  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', (text) => {
      const address = /http:\/\/[\w.:[\]-]+/.exec(String(text));
      if (address) resolve(address[0]);
    });
    void exited.then(([code]) => reject(new Error(`The server exited with ${code}. ${log}`)));
  }).catch(async (error) => {
    await stop();
    throw error;
  });
  return { url, dataDir, child, log: () => log, stop };
}
