import { wrap, type Remote } from 'comlink';

/** Comlink's proxy, except that calls fail if the worker does. Comlink alone would leave them waiting. */
export function guarded<Api>(worker: Worker, job: string): Remote<Api> {
  const remote = wrap<Record<string, (...args: unknown[]) => unknown>>(worker);
  const waiting = new Set<(error: Error) => void>();
  let failure: Error | undefined;
  worker.addEventListener('error', ({ message }) => {
    failure = new Error(
      `The ${job} worker ${message ? `stopped: ${message}` : 'did not load'}. Reload the page.`,
    );
    for (const reject of waiting) reject(failure);
  });
  const call = (method: string, args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      waiting.add(reject);
      remote[method](...args)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
  const methods: ProxyHandler<object> = {
    get:
      (_, method: string) =>
      (...args: unknown[]) =>
        call(method, args),
  };
  return new Proxy({}, methods) as Remote<Api>;
}
