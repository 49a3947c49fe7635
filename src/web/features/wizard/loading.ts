// Putting a preset or files in place of the input.
import type { Suite } from '../../../contracts/simulations';
import type { Draft } from '../../../formats/nsfsim/editing/draft';
import { discardJsonAtom, draftAtom, editAtom, namesOf, readInputFiles } from '../input-editor';
import { loadNoticeAtom, selectionAtom, type Session } from './atoms';
import { presetDraft, showPresetError } from './session';

/** As an edit, so that it can be undone. */
function replaceInput({ store }: Session, parts: Partial<Draft>): void {
  store.set(loadNoticeAtom, null);
  store.set(discardJsonAtom);
  store.set(editAtom, (draft) => ({ ...draft, ...parts }));
}

export async function loadPreset(session: Session, suite: Suite): Promise<void> {
  try {
    replaceInput(session, await presetDraft(session, suite));
    session.store.set(selectionAtom, (selection) => ({ ...selection, preset: suite.preset.id }));
  } catch {
    showPresetError();
  }
}

/** Parameters or steps that come alone go with the other half of the present input. */
export async function loadFiles(session: Session, files: readonly File[]): Promise<void> {
  const { store } = session;
  if (files.length === 0) return;
  try {
    const read = await readInputFiles(files);
    const { parameters, steps } = read;
    // Names join with a plus, and the steps' comes last.
    const before = store.get(draftAtom)?.origin;
    const origin =
      parameters || !before
        ? { name: namesOf(read) }
        : { ...before, name: `${before.name.split(' + ')[0]} + ${namesOf(read)}` };
    replaceInput(session, {
      origin,
      ...(parameters && { parameters: parameters.content }),
      ...(steps && { steps: steps.content }),
    });
    if (!steps) store.set(loadNoticeAtom, { kind: 'needs-steps', name: namesOf(read) });
  } catch (error) {
    store.set(loadNoticeAtom, { kind: 'unreadable', line: (error as Error).message });
  }
}
