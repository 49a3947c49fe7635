// What the server and the runner share: processes that work on the store until they are told to stop.
import type { FastifyBaseLogger, FastifyInstance } from 'fastify';
import { logOutage } from '../api/logOutage';
import type { Settings } from '../api/settings';
import { fileChecker } from '../runner/fileChecker';
import type { Host } from '../runner/host';
import { checkPairing } from '../store/checkPairing';
import { Unavailable } from '../store/failures';
import { openStore } from '../store/store';
import { describePlaces } from '../store/storeSettings';
import { MINUTE } from '../store/time';

/** How long requests in flight get to finish once the process is told to stop. */
const GRACE_MS = 5000;
/** A database that is silent could hold a shutdown up for minutes. Ending without it loses nothing. */
const STOP_MS = 25_000;

export async function openHost(
  settings: Settings,
  worker: Host['worker'],
  log: FastifyBaseLogger,
): Promise<Host> {
  const store = await openStore(settings);
  await checkPairing(store, settings).catch(async (error: unknown) => {
    await store.close();
    throw error;
  });
  return {
    settings,
    store,
    worker,
    checkFile: fileChecker(worker('indexer'), settings.FILE_CHECK_SECONDS * 1000),
    logError: (error, message) =>
      error instanceof Unavailable ? logOutage(log, error) : log.error({ err: error }, message),
  };
}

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

/** Starts the work and the server, if there is one, and returns the server's address. A signal stops both. */
export async function startService(
  { settings, store, logError }: Host,
  work: { start(): void; stop(): Promise<void> },
  server: FastifyInstance | undefined,
): Promise<string | undefined> {
  let tidying: Promise<void> | undefined;
  const tidy = (): Promise<void> =>
    (tidying ??= store
      .tidy()
      .catch((error) => logError(error, 'Tidying failed'))
      .finally(() => (tidying = undefined)));
  await tidy();
  const address = await server?.listen({ host: settings.HOST, port: settings.PORT }).catch(async (error) => {
    await store.close();
    throw explainListenFailure(error, settings);
  });
  const timer = setInterval(tidy, MINUTE);
  work.start();

  async function stop(): Promise<void> {
    // A second signal ends the process at once.
    process.off('SIGINT', stop).off('SIGTERM', stop);
    clearInterval(timer);
    setTimeout(() => server?.server.closeAllConnections(), GRACE_MS).unref();
    setTimeout(() => {
      logError(new Error(`Stopping took over ${STOP_MS / 1000} s.`), 'The process was ended');
      process.exit(1);
    }, STOP_MS).unref();
    await server?.close();
    await Promise.all([work.stop(), tidying]);
    await store.close();
  }
  process.on('SIGINT', stop).on('SIGTERM', stop);
  return address;
}

export function whereDataIs(settings: Settings): string {
  const { database, files } = describePlaces(settings);
  return `Its data is in ${database}${files === database ? '' : `, and its files are in ${files}`}`;
}
