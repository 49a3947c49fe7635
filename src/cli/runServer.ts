import { fileURLToPath } from 'node:url';
import { version } from '../../package.json';
import { createServer } from '../api/server';
import { readSettings, type Settings } from '../api/settings';
import { fileChecker } from '../runner/fileChecker';
import { graphDataRoutes } from '../runner/graphData';
import { Runner } from '../runner/runner';
import { simulationRoutes } from '../runner/simulationRoutes';
import { MINUTE } from '../store/time';
import { openDataDir } from './openDataDir';

/** How long requests in flight get to finish once the server is told to stop. */
const GRACE_MS = 5000;

function explainListenFailure(error: NodeJS.ErrnoException, { HOST, PORT }: Settings): Error {
  if (error.code === 'EADDRINUSE')
    return new Error(`Port ${PORT} is already in use. Set PORT to another one.`);
  if (error.code === 'EACCES')
    return new Error(`This user may not listen on port ${PORT}. Set PORT to 1024 or above.`);
  if (['EADDRNOTAVAIL', 'ENOTFOUND', 'EAI_AGAIN', 'EINVAL'].includes(error.code ?? '')) {
    return new Error(`HOST must be an address of this machine, not "${HOST}".`);
  }
  return error;
}

export async function runServer(built: { webRoot: URL; worker: (name: string) => URL }): Promise<void> {
  const settings = readSettings(process.env);
  const store = await openDataDir(settings.DATA_DIR);
  const checkFile = fileChecker(built.worker('indexer'), settings.FILE_CHECK_SECONDS * 1000);
  const logError = (error: unknown, message: string): void => server.log.error({ err: error }, message);
  const runner = new Runner({ settings, store, checkFile, worker: built.worker, logError });
  const server = createServer(
    { settings, store, version, webRoot: fileURLToPath(built.webRoot), checkFile },
    [graphDataRoutes(built.worker('graphReader')), simulationRoutes(runner)],
  );

  const tidy = (): Promise<void> => store.tidy().catch((error) => logError(error, 'Tidying failed'));
  await tidy();
  const address = await server.listen({ host: settings.HOST, port: settings.PORT }).catch(async (error) => {
    await store.close();
    throw explainListenFailure(error, settings);
  });
  const timer = setInterval(tidy, MINUTE);
  runner.start();

  async function stop(): Promise<void> {
    clearInterval(timer);
    setTimeout(() => server.server.closeAllConnections(), GRACE_MS).unref();
    await server.close();
    await runner.stop();
    await store.close();
  }
  process.once('SIGINT', stop).once('SIGTERM', stop);

  console.log(`Separatrix is running at ${address}\nIts data is in ${settings.DATA_DIR}`);
}
