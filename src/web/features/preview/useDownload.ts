import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { atom, useAtomValue } from 'jotai';
import type { OutputWorker } from '../../../../workers/output';
import type { RunResult } from '../../../solver/record';
import { guarded } from '../../ui/guardedWorker';
import { saveFile } from '../../ui/saveFile';
import { recordingAtom, runStateAtom, shownRunAtom } from './atoms';
import type { Recording } from './recording';

/** Copying a whole long run to the worker at once would stall the page. */
const BATCHES_AT_ONCE = 32;

/** Of the run on the screen, provided that it is the one asked for last. */
const resultAtom = atom((get) => {
  const state = get(runStateAtom);
  return state.phase === 'ended' && state.result === get(shownRunAtom)?.result ? state.result : null;
});

async function writeOutput({ request, start, batches }: Recording, result: RunResult): Promise<Blob> {
  const worker = new Worker(new URL('../../../../workers/output.ts', import.meta.url), { type: 'module' });
  try {
    const writer = guarded<OutputWorker>(worker, 'HDF5');
    for (let i = 0; i < batches.length; i += BATCHES_AT_ONCE)
      await writer.add(batches.slice(i, i + BATCHES_AT_ONCE));
    return await writer.finish(request, start, result);
  } finally {
    worker.terminate();
  }
}

/** Saves the shown run as an HDF5 file of the given name. It is available once that run has ended. */
export function useDownload(): UseMutationResult<void, Error, string> & { isAvailable: boolean } {
  const recording = useAtomValue(recordingAtom);
  const result = useAtomValue(resultAtom);
  const mutation = useMutation({
    networkMode: 'always',
    mutationFn: async (name: string) => {
      if (recording && result) saveFile(await writeOutput(recording, result), name);
    },
  });
  return { ...mutation, isAvailable: result !== null };
}
