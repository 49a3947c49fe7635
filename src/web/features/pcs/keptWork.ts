// What was changed in each run outlasts a reload, and a look at another run, for as long as the tab lives.
import { atomWithStorage, createJSONStorage } from 'jotai/utils';

export interface KeptWork {
  /** The input's own key, as edited. */
  own: unknown;
  /** [s] */
  time: number;
  /** The open tab. */
  view?: string;
}

export const keptWorkAtom = atomWithStorage<Record<string, KeptWork | undefined>>(
  'controlWork.1',
  {},
  createJSONStorage(() => sessionStorage),
  { getOnInit: true },
);
