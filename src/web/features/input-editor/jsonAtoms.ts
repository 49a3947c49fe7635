// The JSON tab's text becomes the draft whenever it parses.
import { isEqual } from 'es-toolkit';
import { atom } from 'jotai';
import { EMPTY_DRAFT, type Draft } from '../../../formats/nsfsim/editing/draft';
import { InputError, type InputIssue } from '../../../model/text/problems';
import { notify } from '../../ui/toaster';
import { draftAtom, editAtom, editStepsAtom } from './atoms';
import { readDraft } from './inputWorker';
import { sortSteps } from './stepEdits';

export const editorTabAtom = atom<'ui' | 'json'>('ui');
/** Text that has not become the draft: it was typed a moment ago, or it does not parse. */
export const typedJsonAtom = atom<{ toString(): string } | null>(null);
export const jsonProblemAtom = atom<InputIssue | null>(null);
/** The draft that the tab's text stands for. Any other must be written out anew. */
export const draftInJsonAtom = atom<Draft | null>(null);

/** Says whether the text parses. */
export const applyJsonAtom = atom(null, async (get, set): Promise<boolean> => {
  const typed = get(typedJsonAtom);
  if (!typed) return true;
  const reading = await readDraft(typed.toString(), 'The text').catch((error: Error) =>
    error instanceof InputError ? error : new InputError([{ path: '', message: error.message }]),
  );
  if (get(typedJsonAtom) !== typed) return set(applyJsonAtom);
  if (reading instanceof InputError) {
    set(jsonProblemAtom, reading.issues[0]);
    return false;
  }
  const { parameters, steps } = { ...EMPTY_DRAFT, ...reading };
  set(typedJsonAtom, null);
  set(jsonProblemAtom, null);
  set(editAtom, (draft) => ({
    parameters: isEqual(parameters, draft.parameters) ? draft.parameters : parameters,
    steps,
  }));
  set(draftInJsonAtom, get(draftAtom));
  return true;
});

export const discardJsonAtom = atom(null, (_get, set) => {
  set(typedJsonAtom, null);
  set(jsonProblemAtom, null);
  set(draftInJsonAtom, null);
});

/** Saves the tab's text into the input. If it does not parse, this says so and the user must stay. */
export const leaveEditorAtom = atom(null, async (_get, set): Promise<boolean> => {
  const parses = await set(applyJsonAtom);
  if (parses) set(editStepsAtom, sortSteps);
  else notify('error', 'Invalid JSON', 'Failed to parse JSON . Please check the input format.');
  return parses;
});
