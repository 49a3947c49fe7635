import { z } from 'zod';
import { invalid, notFound, refusal, validate } from '../../contracts/errors';
import { requiredLine } from '../../contracts/fields';
import {
  createScenario,
  deleteScenario,
  listScenarios,
  readStoredScenario,
  saveScenario,
} from '../../contracts/scenarios';
import { readScenario, type Scenario } from '../../formats/scenario';
import { LIMITS } from '../../model/platform/limits';
import { InputError } from '../../model/text/problems';
import {
  findScenario,
  insertScenario,
  removeScenario,
  replaceScenario,
  scenariosOf,
  type ScenarioContent,
  type ScenarioKey,
} from '../../store/scenarios';
import type { Database } from '../../store/tables';
import type { Context } from '../context';
import type { Serve } from '../serve';
import { resolveSuite } from '../twinCatalogue';

const Named = z.object({ scenario: z.object({ name: requiredLine('Name'), twin: requiredLine('Twin') }) });

/** One that does not yet fit its machine is stored too, since it may be unfinished. */
function readOrRefuse(raw: unknown): Scenario {
  try {
    return readScenario(raw);
  } catch (error) {
    throw error instanceof InputError ? invalid('scenario', error.message) : error;
  }
}

async function contentOf(
  db: Database,
  workspaceId: string,
  body: { scenario: unknown },
): Promise<ScenarioContent> {
  const { name, twin } = validate(Named, body).scenario;
  const document = JSON.stringify({ ...readOrRefuse(body.scenario), name, twin });
  await resolveSuite(db, workspaceId, { digital_twin: twin }, { digital_twin: 'scenario.twin' });
  return { name, digital_twin: twin, document };
}

const keyOf = (params: { workspaceId: string; scenarioId: string }): ScenarioKey => ({
  workspace_id: params.workspaceId,
  id: params.scenarioId,
});

export function serveScenarios(serve: Serve, { store: { db } }: Context): void {
  serve(listScenarios, ({ params }) => scenariosOf(db, params.workspaceId));

  serve(createScenario, async ({ params: { workspaceId }, body }) => {
    const content = await contentOf(db, workspaceId, body);
    if ((await scenariosOf(db, workspaceId)).length >= LIMITS.scenarios)
      throw invalid(null, `A workspace keeps at most ${LIMITS.scenarios} scenarios. Delete some first.`);
    return insertScenario(db, workspaceId, content);
  });

  serve(readStoredScenario, async ({ params }) => {
    const stored = await findScenario(db, keyOf(params));
    if (!stored) throw notFound('Scenario');
    return stored;
  });

  serve(saveScenario, async ({ params, body }) => {
    const saved = await replaceScenario(
      db,
      keyOf(params),
      body.revision,
      await contentOf(db, params.workspaceId, body),
    );
    if (saved) return saved;
    if (!(await findScenario(db, keyOf(params)))) throw notFound('Scenario');
    throw refusal(409, 'changed', 'This scenario was saved elsewhere since you opened it.');
  });

  serve(deleteScenario, async ({ params }) => {
    if (!(await removeScenario(db, keyOf(params)))) throw notFound('Scenario');
  });
}
