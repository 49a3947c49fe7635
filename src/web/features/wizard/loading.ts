// Putting a preset or files in place of the input.
import type { Suite } from '../../../contracts/simulations';
import type { Draft } from '../../../formats/nsfsim/editing/draft';
import { geqdskAmong, withShotWorker } from '../equilibria';
import { discardJsonAtom, draftAtom, editAtom, namesOf, readDraft, readInputFiles } from '../input-editor';
import { presetInput } from '../simulation-requests';
import { loadNoticeAtom, machineAtom, selectionAtom, type Session } from './atoms';
import { presetSuites } from './selection';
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

async function loadEquilibrium(session: Session, [file, ...others]: readonly File[]): Promise<void> {
  const { store, suites, workspaceId } = session;
  const [{ name }, machine] = [file, store.get(machineAtom)!];
  try {
    if (others.length > 0) throw new Error('A run starts from one G-EQDSK file, without other files.');
    const preset = await presetInput(workspaceId, presetSuites(suites, store.get(selectionAtom))[0]);
    const made = await withShotWorker(`Fitting the coils to ${name}…`, (api) =>
      api.input(file, { machine, preset }),
    );
    if (!made || store.get(machineAtom) !== machine) return;
    replaceInput(session, { ...(await readDraft(JSON.stringify(made.input), name)), origin: { name } });
    store.set(loadNoticeAtom, {
      kind: 'imported',
      name,
      lines: [...made.report, ...made.notes, ...made.warnings],
    });
  } catch (error) {
    store.set(loadNoticeAtom, { kind: 'not-imported', name, lines: [(error as Error).message] });
  }
}

/** Parameters or steps that come alone go with the other half of the present input. */
export async function loadFiles(session: Session, files: readonly File[]): Promise<void> {
  const { store } = session;
  if (files.length === 0) return;
  if ((await geqdskAmong(files)).length > 0) return loadEquilibrium(session, files);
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
