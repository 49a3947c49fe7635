// The input being edited. Every change to it is checked, and every accepted one starts a run.
import { atom } from 'jotai';
import type { Draft, Steps } from '../../../formats/nsfsim/editing/draft';
import type { JsonObject } from '../../../formats/nsfsim/normalise';
import type { Machine } from '../../../model/machine';
import type { InputIssue } from '../../../model/text/problems';
import { cancelRunAtom, clearRunAtom, startRunAtom } from '../preview';
import { weightsAtom, weightsFor } from './weights';
import { checkDraft, checkShortDraft, type DraftCheck } from './inputWorker';

const UNDO_DEPTH = 50;
const NO_ISSUES: readonly InputIssue[] = [];

interface History {
  past: readonly Draft[];
  present: Draft | null;
  future: readonly Draft[];
  /** Edits of one gesture, such as a drag, are undone together. */
  gesture?: object;
}

const historyAtom = atom<History>({ past: [], present: null, future: [] });
const editedMachineAtom = atom<Machine | null>(null);
const lastCheckAtom = atom<DraftCheck | null>(null);
const isHeldAtom = atom(false);
const workerFailureAtom = atom<InputIssue[] | null>(null);

export const draftAtom = atom((get) => get(historyAtom).present);
export const parametersAtom = atom((get) => get(draftAtom)?.parameters);
export const stepsAtom = atom((get) => get(draftAtom)?.steps);
export const canUndoAtom = atom((get) => get(historyAtom).past.length > 0);
export const canRedoAtom = atom((get) => get(historyAtom).future.length > 0);
export const hasHistoryAtom = atom((get) => get(canUndoAtom) || get(canRedoAtom));

/** The newest check, which may be of an earlier draft. */
export const checkAtom = atom((get) => get(lastCheckAtom));
export const isCheckedAtom = atom((get) => get(lastCheckAtom)?.draft === get(draftAtom));
export const issuesAtom = atom((get) => {
  const issues = get(workerFailureAtom) ?? get(lastCheckAtom)?.issues;
  return issues?.length ? issues : NO_ISSUES;
});

/** The check of the present draft, if it needs no waiting. */
const checkAtOnceAtom = atom(null, (get, set): DraftCheck | undefined => {
  if (get(isCheckedAtom)) return get(lastCheckAtom)!;
  const [draft, machine] = [get(draftAtom), get(editedMachineAtom)];
  const check = draft && machine ? checkShortDraft(draft, machine) : undefined;
  if (check) set(lastCheckAtom, check);
  return check;
});

/** The check of the present draft, or null if that is replaced meanwhile. */
export const awaitCheckAtom = atom(null, async (get, set): Promise<DraftCheck | null> => {
  const [draft, machine] = [get(draftAtom), get(editedMachineAtom)];
  if (!draft || !machine) return null;
  if (set(checkAtOnceAtom)) return get(lastCheckAtom);
  const isCurrent = (): boolean => get(draftAtom) === draft && get(editedMachineAtom) === machine;
  try {
    const check = await checkDraft(draft, machine, () => isCurrent() && !get(isCheckedAtom));
    if (!isCurrent()) return null;
    if (check && !get(isCheckedAtom)) set(lastCheckAtom, check);
    return get(lastCheckAtom);
  } catch (error) {
    set(workerFailureAtom, [{ path: '', message: (error as Error).message }]);
    return null;
  }
});

/** Runs the draft if it is valid. Otherwise it stops the run of an earlier one, whose frames stay. */
export const solveAtom = atom(null, async (get, set) => {
  // The solver is then at work while the page still draws the edit.
  const check = set(checkAtOnceAtom) ?? (await set(awaitCheckAtom));
  if (!check) return;
  const { outline: input, json, warnings } = check;
  if (input && !get(isHeldAtom))
    void set(startRunAtom, {
      machine: get(editedMachineAtom)!,
      input,
      json,
      warnings,
      weights: weightsFor(input, get(weightsAtom)),
    });
  else set(cancelRunAtom);
});

/** While a field shows refused text that is not in the draft, nothing runs. */
export const holdAtom = atom(null, (get, set, isHeld: boolean) => {
  if (isHeld === get(isHeldAtom)) return;
  set(isHeldAtom, isHeld);
  void set(solveAtom);
});

/** Starts afresh, with nothing to undo. It checks the draft, but does not run it. */
export const openDraftAtom = atom(null, async (get, set, machine: Machine | null, draft: Draft | null) => {
  if (machine?.key !== get(editedMachineAtom)?.key) set(clearRunAtom);
  set(editedMachineAtom, machine);
  set(historyAtom, { past: [], present: draft, future: [] });
  set(lastCheckAtom, null);
  await set(awaitCheckAtom);
});

export const editAtom = atom(null, (get, set, change: (draft: Draft) => Draft, gesture?: object) => {
  const { past, present, gesture: lastGesture } = get(historyAtom);
  if (!present) return;
  const next = { ...present, ...change(present) };
  if ((['parameters', 'steps', 'origin'] as const).every((part) => next[part] === present[part])) return;
  const continues = gesture !== undefined && gesture === lastGesture;
  set(historyAtom, {
    past: continues ? past : [...past, present].slice(-UNDO_DEPTH),
    present: next,
    future: [],
    gesture,
  });
  void set(solveAtom);
});

export const editStepsAtom = atom(null, (_get, set, change: (steps: Steps) => Steps, gesture?: object) =>
  set(editAtom, (draft) => ({ ...draft, steps: change(draft.steps) }), gesture),
);

/** Undefined takes a parameter out. */
export const setParametersAtom = atom(null, (_get, set, values: JsonObject) =>
  set(editAtom, (draft) => ({ ...draft, parameters: { ...draft.parameters, ...values } })),
);

export const undoAtom = atom(null, (get, set) => {
  const { past, present, future } = get(historyAtom);
  if (!present || past.length === 0) return;
  set(historyAtom, { past: past.slice(0, -1), present: past.at(-1)!, future: [present, ...future] });
  void set(solveAtom);
});

export const redoAtom = atom(null, (get, set) => {
  const { past, present, future } = get(historyAtom);
  if (!present || future.length === 0) return;
  set(historyAtom, { past: [...past, present], present: future[0], future: future.slice(1) });
  void set(solveAtom);
});
