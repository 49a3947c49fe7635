// The input being tried. Every accepted change to it starts a run.
import { atom } from 'jotai';
import type { JsonObject } from '../../../model/simulation/normalise';
import type { InputIssue } from '../../../model/simulation/problems';
import type { CheckedInput } from '../../../model/simulation/readInput';
import type { Preset } from '../../../twins';
import { chosenStepAtom, clearRunAtom, startRunAtom } from '../preview';
import { inputWorker } from './inputWorker';
import type { LoadedTwin } from './queries';

export interface Draft {
  /** The preset that it began as, or null if it came from files. */
  preset: Preset | null;
  /** The preset's or the files' name. */
  name: string;
  original: CheckedInput;
  /** As edited; it may be invalid. */
  document: JsonObject;
  /** The last document that was valid. */
  checked: CheckedInput;
  issues: readonly InputIssue[];
}

export const twinAtom = atom<LoadedTwin | null>(null);
/** Null for a twin without presets, until files are loaded. */
export const draftAtom = atom<Draft | null>(null);
export const canRunAtom = atom((get) => get(draftAtom)?.issues.length === 0);

const solveAtom = atom(null, (get, set) => {
  const twin = get(twinAtom);
  const draft = get(draftAtom);
  if (twin && draft?.issues.length === 0) void set(startRunAtom, { ...draft.checked, machine: twin.machine });
});

/** Unlike the rerun after an edit, this lets the cursor follow the run. */
export const runAtom = atom(null, (_get, set) => {
  set(chosenStepAtom, null);
  set(solveAtom);
});

/** Puts another input, perhaps on another twin, in place of the draft. */
export const openAtom = atom(
  null,
  (get, set, twin: LoadedTwin, source: Pick<Draft, 'preset' | 'name' | 'original'> | null) => {
    if (twin.machine.key !== get(twinAtom)?.machine.key) set(clearRunAtom);
    set(twinAtom, twin);
    set(
      draftAtom,
      source && { ...source, document: source.original.document, checked: source.original, issues: [] },
    );
  },
);

export const editAtom = atom(null, async (get, set, change: (document: JsonObject) => JsonObject) => {
  const twin = get(twinAtom);
  const before = get(draftAtom);
  if (!twin || !before) return;
  const document = change(before.document);
  set(draftAtom, { ...before, document });

  const verdict = await inputWorker()
    .check(document, twin.machine)
    .catch(({ message }: Error) => ({ ok: false as const, issues: [{ path: '', message }] }));
  const draft = get(draftAtom);
  if (draft?.document !== document) return;
  set(
    draftAtom,
    verdict.ok ? { ...draft, checked: verdict.value, issues: [] } : { ...draft, issues: verdict.issues },
  );
  set(solveAtom);
});
