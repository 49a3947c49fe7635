// Submitting the draft.
import { ApiError } from '../../../contracts/errors';
import { inTableWords } from '../../../formats/nsfsim/editing/issueWording';
import { notify } from '../../ui/toaster';
import { awaitCheckAtom, draftAtom, weightsAtom, weightsFor } from '../input-editor';
import { submitSimulation } from '../simulation-requests';
import { machineAtom, nameAtom, parentAtom, selectionAtom, type Session } from './atoms';
import { presetSuites } from './selection';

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
    name: store.get(nameAtom),
    qlknn: weightsFor(check.outline, store.get(weightsAtom)),
    digital_twin: selection.digital_twin,
    type: selection.simulation_type,
    simulator: selection.simulator,
    preset: matching.find(({ preset }) => preset.id === check.draft.origin?.preset)?.preset.id,
  };
  try {
    await submitSimulation(workspaceId, { ...request, parent_id: store.get(parentAtom)?.id }, check.json);
  } catch (error) {
    if (!(error instanceof ApiError && error.body.errors.some(({ attr }) => attr === 'parent_id')))
      throw error;
    await submitSimulation(workspaceId, request, check.json);
    notify('info', 'Started as a new simulation', 'The run that it was copied from has been deleted.');
  }
  return true;
}

/** Why the server refused the draft, in the page's words. */
export function refusalLines({ store }: Session, error: Error): string[] {
  const [draft, machine] = [store.get(draftAtom), store.get(machineAtom)];
  if (!(error instanceof ApiError && draft && machine)) return [error.message];
  const coilNames = machine.coils.map(({ name }) => name);
  return error.body.errors.map(({ attr, detail: message }) =>
    attr?.startsWith('input.')
      ? inTableWords({ path: attr.slice('input.'.length), message }, draft, coilNames).message
      : message,
  );
}
