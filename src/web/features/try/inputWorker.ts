import type { Remote } from 'comlink';
import type { InputWorker } from '../../../../workers/input';
import { guarded } from '../../ui/guardedWorker';

let worker: Remote<InputWorker> | undefined;

export function inputWorker(): Remote<InputWorker> {
  return (worker ??= guarded<InputWorker>(
    new Worker(new URL('../../../../workers/input.ts', import.meta.url), { type: 'module' }),
    'input',
  ));
}
