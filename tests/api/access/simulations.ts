import { resolveSuite } from '../../../src/api/twinCatalogue';
import { encodeJob } from '../../../src/formats/nsfsim/job';
import { storeBlob } from '../../../src/runner/host';
import { claimBlob } from '../../../src/store/looseBlobs';
import { insertSimulation } from '../../../src/store/simulations';
import { insertSession } from '../../../src/store/stepSessions';
import type { Store } from '../../../src/store/store';
import { presetInput } from '../../support/simulations';

const digital_twin = 'isttok2024';
const input = await presetInput(digital_twin);
const SIMULATIONS = '/workspaces/:workspaceId/simulations';

/** The 400s and the 409 show that the route was reached. */
export const rules = {
  'GET /dicts/simulation_suites/': ['anyone', 200],
  'GET /dicts/simulation_suites/default_input/': ['anyone', 400],
  'GET /dicts/simulation_suites/default_input2/': ['anyone', 400],
  'GET /dicts/digital_twins/:twinId/': ['anyone', 200],
  [`GET ${SIMULATIONS}/`]: ['reader', 200],
  [`POST ${SIMULATIONS}/`]: ['editor', 201, () => ({ digital_twin, input })],
  [`GET ${SIMULATIONS}/:simulationId/`]: ['reader', 200],
  [`GET ${SIMULATIONS}/:simulationId/status/`]: ['reader', 200],
  [`PATCH ${SIMULATIONS}/:simulationId/`]: ['editor', 200, () => ({ name: 'Renamed' })],
  [`DELETE ${SIMULATIONS}/:simulationId/`]: ['editor', 204],
  [`POST ${SIMULATIONS}/init/`]: ['editor', 400],
  [`POST ${SIMULATIONS}/step/:simulationId/`]: ['editor', 201, () => ({ step: 0 })],
  [`GET ${SIMULATIONS}/step/:simulationId/linear/`]: ['member', 409],
  [`DELETE ${SIMULATIONS}/abort/:simulationId/`]: ['editor', 204],
};

export async function seed({ db, blobs }: Store, { workspaceId, ownerId }: Record<string, string>) {
  const { choice, machine } = await resolveSuite(db, workspaceId, { digital_twin });
  const key = await claimBlob(db);
  await storeBlob(blobs, key, encodeJob(machine, input));
  const row = await insertSimulation(db, {
    workspace_id: workspaceId,
    submitted_by: ownerId,
    kind: 'stepped',
    is_saved: 1,
    steps_num: input.steps_num,
    parent_id: null,
    job_key: key,
    choice,
    warnings: [],
  });
  await insertSession(db, row);
  return { simulationId: row.id, twinId: digital_twin };
}
