import type { Remote } from 'comlink';
import type { ShotWorker } from '../../../../workers/shot';
import { HEAD_BYTES, looksLikeGeqdsk } from '../../../formats/geqdsk/head';
import { guarded } from '../../ui/guardedWorker';
import { patiently } from '../../ui/patiently';

export interface ShotJob {
  api: Remote<ShotWorker>;
  end(): void;
}

export function startShotWorker(): ShotJob {
  const worker = new Worker(new URL('../../../../workers/shot.ts', import.meta.url), { type: 'module' });
  return { api: guarded<ShotWorker>(worker, 'shot'), end: () => worker.terminate() };
}

type Work<Result> = (api: ShotJob['api']) => Promise<Result>;

/** In a worker that ends with the work, or with the signal. */
export async function inShotWorker<Result>(signal: AbortSignal, work: Work<Result>): Promise<Result> {
  signal.throwIfAborted();
  const { api, end } = startShotWorker();
  signal.addEventListener('abort', end);
  return work(api).finally(end);
}

/** The same under a message. Resolves to nothing if the user cancels it. */
export const withShotWorker = <Result>(title: string, work: Work<Result>): Promise<Result | undefined> =>
  patiently(title, (cancelled) => inShotWorker(cancelled, work));

/** By their content, since the format has no extension. */
export async function geqdskAmong(files: readonly File[]): Promise<File[]> {
  // Whoever reads an unreadable one in full says why.
  const heads = await Promise.all(
    files.map((file) =>
      file
        .slice(0, HEAD_BYTES)
        .text()
        .catch(() => ''),
    ),
  );
  return files.filter((_, i) => looksLikeGeqdsk(heads[i]));
}
