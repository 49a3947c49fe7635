import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import { useStore } from 'jotai';
import { InputError } from '../../../model/simulation/problems';
import { loadPreset } from '../../../twins';
import { openAtom, runAtom } from './draft';
import { applyHeldFilesAtom, discardFilesAtom } from './files';
import { inputWorker } from './inputWorker';
import { twinQuery } from './queries';

export interface TwinChoice {
  twin: string;
  /** The twin's first, if absent. */
  preset?: string;
  /** What follows: nothing, a run of the preset, or a run of the files that wait for this twin. */
  then: 'wait' | 'run' | 'use-files';
}

export type OpenTwin = UseMutationResult<void, Error, TwinChoice>;

export function useOpenTwin(): OpenTwin {
  const store = useStore();
  const client = useQueryClient();
  return useMutation({
    networkMode: 'always',
    // One after another, so that the last choice is the one that stays.
    scope: { id: 'open-twin' },
    mutationFn: async (choice: TwinChoice) => {
      const checker = inputWorker();
      const twin = await client.fetchQuery(twinQuery(choice.twin));
      if (choice.then === 'use-files') return store.set(applyHeldFilesAtom, twin);
      store.set(discardFilesAtom);
      if (twin.presets.length === 0) return store.set(openAtom, twin, null);

      const preset = await loadPreset(choice.twin, choice.preset);
      const verdict = await checker.check(preset.input, twin.machine);
      if (!verdict.ok) throw new InputError(verdict.issues);
      store.set(openAtom, twin, { preset, name: preset.name, original: verdict.value });
      if (choice.then === 'run') store.set(runAtom);
    },
  });
}
