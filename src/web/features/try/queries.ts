import { queryOptions } from '@tanstack/react-query';
import type { Machine } from '../../../model/machine';
import { loadMachine, loadPresets, type Preset } from '../../../twins';

export interface LoadedTwin {
  machine: Machine;
  presets: Preset[];
}

export const twinQuery = (key: string): ReturnType<typeof queryOptions<LoadedTwin>> =>
  queryOptions<LoadedTwin>({
    queryKey: ['twin', key],
    queryFn: async () => {
      const [machine, presets] = await Promise.all([loadMachine(key), loadPresets(key)]);
      return { machine, presets };
    },
    staleTime: Infinity,
    retry: false,
    networkMode: 'always',
  });
