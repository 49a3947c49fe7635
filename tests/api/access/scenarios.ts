import { insertScenario } from '../../../src/store/scenarios';
import type { Store } from '../../../src/store/store';
import { SHORT_SCENARIO } from '../../support/scenarios';

const SCENARIOS = '/workspaces/:workspaceId/scenarios';

export const rules = {
  [`GET ${SCENARIOS}/`]: ['reader', 200],
  [`POST ${SCENARIOS}/`]: ['editor', 201, () => ({ scenario: SHORT_SCENARIO })],
  [`GET ${SCENARIOS}/:scenarioId/`]: ['reader', 200],
  [`PUT ${SCENARIOS}/:scenarioId/`]: ['editor', 200, () => ({ scenario: SHORT_SCENARIO, revision: 1 })],
  [`DELETE ${SCENARIOS}/:scenarioId/`]: ['editor', 204],
};

export async function seed({ db }: Store, { workspaceId }: { workspaceId: string }) {
  const content = { name: 'Short', digital_twin: 'd3d2024', document: JSON.stringify(SHORT_SCENARIO) };
  return { scenarioId: (await insertScenario(db, workspaceId, content)).id };
}
