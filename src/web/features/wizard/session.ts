// What the wizard does: how it opens and moves on.
import { readSimulationStatus, type Suite } from '../../../contracts/simulations';
import { EMPTY_DRAFT, type Draft } from '../../../formats/nsfsim/editing/draft';
import { call } from '../../api/client';
import { notify } from '../../ui/toaster';
import {
  discardJsonAtom,
  draftAtom,
  editorTabAtom,
  leaveEditorAtom,
  openDraftAtom,
  readDraft,
  sortSteps,
  typedJsonAtom,
} from '../input-editor';
import { listDrafts, newDraftId, type ListedDraft } from '../simulation-drafts';
import { fetchMachine, fetchSimulationJson, presetInput, type WizardWish } from '../simulation-requests';
import {
  loadNoticeAtom,
  machineAtom,
  nameAtom,
  parentAtom,
  placeAtom,
  selectionAtom,
  stageAtom,
  type Session,
} from './atoms';
import { choose, presetSuites, type Selection } from './selection';

async function toDraft(json: Blob | string, origin: Draft['origin']): Promise<Draft> {
  const { parameters, steps } = { ...EMPTY_DRAFT, ...(await readDraft(json, 'The input')) };
  return { parameters, steps: sortSteps(steps), origin };
}

export async function presetDraft({ workspaceId }: Session, suite: Suite): Promise<Draft> {
  const { id, name } = suite.preset;
  return toDraft(JSON.stringify(await presetInput(workspaceId, suite)), { name, preset: id });
}

/** As a new draft, unless it is one that was `saved`. */
async function open(
  { store, workspaceId }: Session,
  selection: Selection,
  draft: Draft | Promise<Draft>,
  saved?: ListedDraft,
): Promise<void> {
  const [machine, ready] = await Promise.all([fetchMachine(workspaceId, selection.digital_twin!), draft]);
  // First, so that nothing of the draft before is saved in this one's place.
  void store.set(openDraftAtom, machine, ready);
  const { id = newDraftId(), revision = 0, name = '', unparsed, hasWork = false } = saved ?? {};
  store.set(placeAtom, { id, revision, content: [ready, name, unparsed], hadWork: hasWork });
  store.set(nameAtom, name);
  store.set(selectionAtom, selection);
  store.set(machineAtom, machine);
}

/** False, after saying why, if what was saved can no longer be used. It stays among the drafts. */
async function restore(session: Session, saved: ListedDraft): Promise<boolean> {
  const { store, suites } = session;
  const refuse = (reason: string): void =>
    notify(
      'error',
      'Your draft could not be restored',
      `${reason} The list of drafts can still save it as a file.`,
    );
  const draft =
    presetSuites(suites, saved.selection).length === 0
      ? refuse('Its digital replica is not available anymore.')
      : await toDraft(saved.json, saved.origin).catch(({ message }: Error) => refuse(message));
  if (!draft) return false;
  await open(session, choose(suites, {}, saved.selection), draft, saved);
  store.set(parentAtom, saved.parentId ? { id: saved.parentId, name: saved.parentName } : null);
  store.set(editorTabAtom, saved.tab);
  store.set(typedJsonAtom, saved.unparsed ?? null);
  store.set(stageAtom, saved.stage);
  store.set(loadNoticeAtom, { kind: 'restored' });
  return true;
}

/** False, after saying why, if it cannot be done. */
async function clone(session: Session, simulationId: string): Promise<boolean> {
  const { store, suites, workspaceId } = session;
  try {
    const { name, digital_twin, type, simulator, preset } = await call(readSimulationStatus, {
      params: { workspaceId, simulationId },
    });
    const selection = {
      digital_twin: digital_twin.id,
      simulation_type: type.id,
      simulator: simulator.id,
      preset: preset?.id,
    };
    if (presetSuites(suites, selection).length === 0) {
      notify('error', 'Failed to re-run simulation. Simulation suite is not available anymore.');
      return false;
    }
    const origin = { name: preset?.name ?? name, preset: preset?.id };
    const draft = fetchSimulationJson(workspaceId, simulationId).then((json) => toDraft(json, origin));
    await open(session, choose(suites, {}, selection), draft);
    store.set(discardJsonAtom);
    store.set(parentAtom, { id: simulationId, name });
  } catch (error) {
    notify('error', 'Failed to re-run simulation.', (error as Error).message);
    return false;
  }
  store.set(stageAtom, 2);
  store.set(loadNoticeAtom, { kind: 'rerun' });
  return true;
}

/** The one asked for, or else the newest work on that re-run, or on a new simulation. */
async function findDraft(
  session: Session,
  { draft, rerun, twin }: WizardWish,
): Promise<ListedDraft | undefined> {
  const drafts = await listDrafts(session);
  if (draft) return drafts.find(({ id }) => id === draft);
  if (twin) return undefined;
  return drafts.find(
    ({ hasWork, parentId, selection }) =>
      hasWork && parentId === (rerun ?? null) && presetSuites(session.suites, selection).length > 0,
  );
}

/** Takes up a saved draft, or else clones the parent or starts at the twin. It throws if the server fails. */
export async function begin(session: Session, wish: WizardWish): Promise<void> {
  const { store, suites } = session;
  const { draft, rerun, twin } = wish;
  const saved = await findDraft(session, wish);
  if (draft && !saved)
    notify('info', 'That draft is not in this browser', 'It may have been started or deleted.');
  if (saved && (await restore(session, saved))) return;
  if (rerun && (await clone(session, rerun))) return;
  const twinId = suites.find(({ digital_twin }) => digital_twin.key === twin)?.digital_twin.id;
  if (twin && !twinId) notify('error', 'There is no such digital replica in this workspace.', twin);
  store.set(selectionAtom, choose(suites, {}, { digital_twin: twinId }));
}

/** Goes back to having no input. A draft that holds work stays among the saved ones. */
function putAside({ store }: Session): void {
  void store.set(openDraftAtom, null, null);
  store.set(placeAtom, null);
  store.set(stageAtom, 1);
  store.set(parentAtom, null);
  store.set(nameAtom, '');
  store.set(machineAtom, null);
  store.set(loadNoticeAtom, null);
  store.set(discardJsonAtom);
}

/** Starts another draft from the parent's input, or from the first stage. */
export async function startAfresh(session: Session): Promise<void> {
  const parent = session.store.get(parentAtom);
  if (parent) await clone(session, parent.id);
  else putAside(session);
}

export function select(session: Session, change: Selection): void {
  putAside(session);
  session.store.set(selectionAtom, (before) => choose(session.suites, before, change));
}

export function showPresetError(): void {
  notify('error', 'Error loading preset', 'Something went wrong while loading the preset. Please try again.');
}

export async function goOn(session: Session): Promise<void> {
  const { store, suites } = session;
  if (store.get(stageAtom) === 2) {
    if (await store.set(leaveEditorAtom)) store.set(stageAtom, 3);
    return;
  }
  const selection = store.get(selectionAtom);
  const suite = presetSuites(suites, selection).find(({ preset }) => preset.id === selection.preset)!;
  if (!store.get(draftAtom)) {
    const draft = presetDraft(session, suite).catch(() => {
      showPresetError();
      return EMPTY_DRAFT;
    });
    await open(session, selection, draft);
  }
  store.set(stageAtom, 2);
}

export async function goBack({ store }: Session): Promise<void> {
  if (await store.set(leaveEditorAtom)) store.set(stageAtom, (stage) => (stage === 3 ? 2 : 1));
}
