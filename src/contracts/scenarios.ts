import { z } from 'zod';
import { LIMITS } from '../model/platform/limits';
import { contract } from './contract';
import { Timestamp } from './fields';

const Document = z
  .record(z.string(), z.unknown())
  .describe("A scenario's file, as the Help page on scenarios describes it. It needs a `name` and a `twin`");

export const ScenarioSummary = z.object({
  id: z.string(),
  name: z.string(),
  digital_twin: z.string(),
  revision: z.int().describe('Rises by one with each save'),
  updated_at: Timestamp,
});
export type ScenarioSummary = z.infer<typeof ScenarioSummary>;

export const StoredScenario = ScenarioSummary.extend({ scenario: Document });
export type StoredScenario = z.infer<typeof StoredScenario>;

export const listScenarios = contract({
  route: 'GET /workspaces/:workspaceId/scenarios/',
  summary: "List a workspace's scenarios, the last saved first",
  access: 'reader',
  status: 200,
  reply: z.array(ScenarioSummary),
});

export const createScenario = contract({
  route: 'POST /workspaces/:workspaceId/scenarios/',
  summary: `Store a scenario, without designing it; a workspace keeps ${LIMITS.scenarios}`,
  access: 'editor',
  body: z.object({ scenario: Document }),
  status: 201,
  reply: ScenarioSummary,
});

export const readStoredScenario = contract({
  route: 'GET /workspaces/:workspaceId/scenarios/:scenarioId/',
  summary: 'Read a scenario',
  access: 'reader',
  status: 200,
  reply: StoredScenario,
});

export const saveScenario = contract({
  route: 'PUT /workspaces/:workspaceId/scenarios/:scenarioId/',
  summary: 'Replace a scenario. It answers 409 if another save has come between',
  access: 'editor',
  body: z.object({
    scenario: Document,
    revision: z
      .int()
      .min(1)
      .max(2 ** 30)
      .describe('The one that was read'),
  }),
  status: 200,
  reply: ScenarioSummary,
});

export const deleteScenario = contract({
  route: 'DELETE /workspaces/:workspaceId/scenarios/:scenarioId/',
  summary: 'Delete a scenario; its runs stay',
  access: 'editor',
  status: 204,
});
