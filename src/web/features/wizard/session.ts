// What the wizard does: how it opens, moves on and ends.
import type { createStore } from 'jotai';
import { readSimulationStatus, readTwin, type Suite } from '../../../model/api/simulations';
import type { Machine } from '../../../model/machine';
import { EMPTY_DRAFT, type Draft } from '../../../model/simulation/draft';
import { call } from '../../api/client';
import { notify } from '../../ui/toaster';
import {
  awaitCheckAtom,
  discardJsonAtom,
  draftAtom,
  editorTabAtom,
  leaveEditorAtom,
  openDraftAtom,
  readDraft,
  sortSteps,
  typedJsonAtom,
} from '../input-editor';
import { fetchSimulationJson, presetInput, submitSimulation } from '../simulation-requests';
import { isFinishedAtom, loadNoticeAtom, machineAtom, parentIdAtom, selectionAtom, stageAtom } from './atoms';
import { forgetDraft, loadDraft, type DraftOwner, type SavedDraft } from './savedDraft';
import { choose, presetSuites, type Selection } from './selection';

export interface Session extends DraftOwner {
  store: ReturnType<typeof createStore>;
  suites: readonly Suite[];
}

export async function fetchMachine(workspaceId: string, twinId: string): Promise<Machine> {
  return (await call(readTwin, { params: { twinId }, query: { workspace_id: workspaceId } })).machine;
}

async function toDraft(json: Blob | string, origin: Draft['origin']): Promise<Draft> {
  const { parameters, steps } = { ...EMPTY_DRAFT, ...(await readDraft(json, 'The input')) };
  return { parameters, steps: sortSteps(steps), origin };
}

export async function presetDraft({ workspaceId }: Session, suite: Suite): Promise<Draft> {
  const { id, name } = suite.preset;
  return toDraft(JSON.stringify(await presetInput(workspaceId, suite)), { name, preset: id });
}

async function open(
  { store, workspaceId }: Session,
  selection: Selection,
  draft: Draft | Promise<Draft>,
): Promise<void> {
  const [machine, ready] = await Promise.all([fetchMachine(workspaceId, selection.digital_twin!), draft]);
  store.set(selectionAtom, selection);
  store.set(machineAtom, machine);
  void store.set(openDraftAtom, machine, ready);
}

/** False, after saying why, if what was saved can no longer be read. */
async function restore(session: Session, saved: SavedDraft): Promise<boolean> {
  const { store, suites } = session;
  const draft = await toDraft(saved.json, saved.origin).catch(({ message }: Error) =>
    notify('error', 'Your draft could not be restored', message),
  );
  if (!draft) return false;
  await open(session, choose(suites, {}, saved.selection), draft);
  store.set(parentIdAtom, saved.parentId);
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
    const { digital_twin, type, simulator, preset } = await call(readSimulationStatus, {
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
    const origin = { name: preset?.name ?? 'the parent run', preset: preset?.id };
    const draft = fetchSimulationJson(workspaceId, simulationId).then((json) => toDraft(json, origin));
    await open(session, choose(suites, {}, selection), draft);
  } catch (error) {
    notify('error', 'Failed to re-run simulation.', (error as Error).message);
    return false;
  }
  store.set(parentIdAtom, simulationId);
  store.set(stageAtom, 2);
  store.set(loadNoticeAtom, { kind: 'rerun' });
  return true;
}

/** Takes up a saved draft, or else clones the parent or starts at the twin. It throws if the server fails. */
export async function begin(session: Session, parentId: string | null, twin: string | null): Promise<void> {
  const { store, suites } = session;
  const saved = twin ? undefined : await loadDraft(session, parentId);
  if (saved && presetSuites(suites, saved.selection).length > 0 && (await restore(session, saved))) return;
  if (parentId && (await clone(session, parentId))) return;
  const twinId = suites.find(({ digital_twin }) => digital_twin.key === twin)?.digital_twin.id;
  if (twin && !twinId) notify('error', 'There is no such digital replica in this workspace.', twin);
  store.set(selectionAtom, choose(suites, {}, { digital_twin: twinId }));
}

/** Drops the input, here and in storage. */
export async function discard(session: Session): Promise<void> {
  const { store } = session;
  const forgotten = store.get(draftAtom) && forgetDraft(session, store.get(parentIdAtom));
  store.set(stageAtom, 1);
  store.set(parentIdAtom, null);
  store.set(machineAtom, null);
  store.set(loadNoticeAtom, null);
  store.set(discardJsonAtom);
  await Promise.all([store.set(openDraftAtom, null, null), forgotten]);
}

/** Starts again from the parent's input, or from the first stage. */
export async function startAfresh(session: Session): Promise<void> {
  const parentId = session.store.get(parentIdAtom);
  if (!parentId) return discard(session);
  session.store.set(discardJsonAtom);
  await clone(session, parentId);
}

export function select(session: Session, change: Selection): void {
  void discard(session);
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

/** Submits the very bytes that the preview solved. False, after saying so, if they cannot run. */
export async function start({ store, suites, workspaceId }: Session): Promise<boolean> {
  const selection = store.get(selectionAtom);
  const matching = presetSuites(suites, selection);
  const check = await store.set(awaitCheckAtom);
  if (matching.length === 0 || !check?.outline) {
    notify('error', 'Please select simulation suite and enter valid parameters');
    return false;
  }
  const request = {
    digital_twin: selection.digital_twin,
    type: selection.simulation_type,
    simulator: selection.simulator,
    preset: matching.find(({ preset }) => preset.id === check.draft.origin?.preset)?.preset.id,
    parent_id: store.get(parentIdAtom) ?? undefined,
  };
  await submitSimulation(workspaceId, request, check.json);
  return true;
}

export async function finish(session: Session): Promise<void> {
  const { store } = session;
  store.set(isFinishedAtom, true);
  if (store.get(draftAtom)) await forgetDraft(session, store.get(parentIdAtom));
}
