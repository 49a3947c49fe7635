// Where the input being tried came from.
import { atom } from 'jotai';
import type { Draft } from '../../../formats/nsfsim/editing/draft';
import type { Preset } from '../../../twins';
import { draftAtom, issuesAtom, openDraftAtom, solveAtom } from '../input-editor';
import { chosenStepAtom } from '../preview';
import type { LoadedTwin } from './queries';

export interface Source {
  /** The preset that it began as, or null if it came from files. */
  preset: Preset | null;
  /** The preset's or the files' name. */
  name: string;
  original: Draft;
}

export const twinAtom = atom<LoadedTwin | null>(null);
/** Null for a twin without presets, until files are loaded. */
export const sourceAtom = atom<Source | null>(null);
export const canRunAtom = atom((get) => get(draftAtom) !== null && get(issuesAtom).length === 0);

/** Unlike the rerun after an edit, this lets the cursor follow the run. */
export const runAtom = atom(null, (_get, set) => {
  set(chosenStepAtom, null);
  void set(solveAtom);
});

/** Puts another input, perhaps on another twin, in place of the draft. */
export const openAtom = atom(null, (_get, set, twin: LoadedTwin, source: Source | null) => {
  set(twinAtom, twin);
  set(sourceAtom, source);
  return set(openDraftAtom, twin.machine, source?.original ?? null);
});
