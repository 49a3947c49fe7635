import { toaster } from './toaster';

/** Work that is done sooner needs no message. */
const PATIENCE_MS = 1500;

/** Shows that long work is under way. Resolves to nothing if the user cancels it. */
export async function patiently<Result>(
  title: string,
  work: (cancelled: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const cancelled = new AbortController();
  let toast: string | undefined;
  const timer = setTimeout(() => {
    toast = toaster.create({
      type: 'loading',
      title,
      description: 'Close this message to cancel.',
      onStatusChange: ({ status }) => status === 'dismissing' && cancelled.abort(),
    });
  }, PATIENCE_MS);
  try {
    const given = new Promise<undefined>((resolve) =>
      cancelled.signal.addEventListener('abort', () => resolve(undefined)),
    );
    return await Promise.race([given, work(cancelled.signal)]);
  } finally {
    clearTimeout(timer);
    if (toast) toaster.dismiss(toast);
  }
}
