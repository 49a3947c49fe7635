import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import { useStore } from 'jotai';
import { EMPTY_DRAFT } from '../../../formats/nsfsim/editing/draft';
import { loadPreset } from '../../../twins';
import { inputWorker, readDraft } from '../input-editor';
import { openAtom, runAtom } from './draft';
import { applyHeldFilesAtom, discardFilesAtom } from './files';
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
      // It loads while the twin does.
      inputWorker();
      const twin = await client.fetchQuery(twinQuery(choice.twin));
      if (choice.then === 'use-files') return store.set(applyHeldFilesAtom, twin);
      store.set(discardFilesAtom);
      if (twin.presets.length === 0) return store.set(openAtom, twin, null);

      const preset = await loadPreset(choice.twin, choice.preset);
      const original = { ...EMPTY_DRAFT, ...(await readDraft(JSON.stringify(preset.input), preset.name)) };
      await store.set(openAtom, twin, { preset, name: preset.name, original });
      if (choice.then === 'run') store.set(runAtom);
    },
  });
}
