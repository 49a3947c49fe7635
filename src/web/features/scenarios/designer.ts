import type { Remote } from 'comlink';
import { getDefaultStore } from 'jotai';
import type { ScenarioWorker, Twin } from '../../../../workers/scenario';
import { guarded } from '../../ui/guardedWorker';
import { weightsAtom } from '../input-editor';

export interface Designer {
  api: Remote<ScenarioWorker>;
  end(): void;
}

export function startDesigner(twin: Twin): Designer {
  const worker = new Worker(new URL('../../../../workers/scenario.ts', import.meta.url), { type: 'module' });
  const api = guarded<ScenarioWorker>(worker, 'design');
  // A worker that fails says so again at the next call.
  api.open(twin, getDefaultStore().get(weightsAtom)).catch(() => {});
  return { api, end: () => worker.terminate() };
}
