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

/** Resolves to nothing if the user cancels it. */
export function withShotWorker<Result>(
  title: string,
  work: (api: ShotJob['api']) => Promise<Result>,
): Promise<Result | undefined> {
  const { api, end } = startShotWorker();
  return patiently(title, () => work(api)).finally(end);
}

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
