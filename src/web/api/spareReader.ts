// The HDF5 library takes longer to load than the Graphs page, so a worker can start on it before that page is fetched.
let spare: Worker | undefined;

const newWorker = (): Worker =>
  new Worker(new URL('../../../workers/data.ts', import.meta.url), { type: 'module' });

export function prepareReader(): void {
  if (spare) return;
  const worker = (spare = newWorker());
  worker.addEventListener('error', () => spare === worker && (spare = undefined));
}

/** The one that was prepared, or else a new one. */
export function takeReader(): Worker {
  const worker = spare ?? newWorker();
  spare = undefined;
  return worker;
}
