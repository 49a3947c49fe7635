// The routes for simulations that need a worker. Those that only read or delete are the API's.
import type { FastifyRequest } from 'fastify';
import { authorize } from '../api/access';
import { simulationAt } from '../api/routes/simulations';
import { Serialised, type Routes } from '../api/serve';
import type { ReplyOf } from '../contracts/contract';
import { invalid } from '../contracts/errors';
import { abortSimulation, createSimulation } from '../contracts/simulations';
import { initSimulation, readLinearModel, stepSimulation } from '../contracts/stepping';
import { EXTRA_UNITS } from '../formats/nsfsim/outParams';
import { signalUnit } from '../model/machine';
import { RESULT_UNITS } from '../solver/results';
import { lockRows } from '../store/locks';
import { withNewBlob } from '../store/looseBlobs';
import { findScenario } from '../store/scenarios';
import {
  describeSimulations,
  findSimulation,
  insertSimulation,
  type SimulationRow,
} from '../store/simulations';
import { insertSession } from '../store/stepSessions';
import type { Store } from '../store/store';
import type { Database } from '../store/tables';
import { checkRoomForSession, checkRoomInQueue } from './admission';
import { storeBlob } from './host';
import type { Runner } from './runner';
import type { Submission } from './submissions';

const GRID_POINTS = 65;

async function checkParent(db: Database, workspace_id: string, id: string): Promise<void> {
  await lockRows(
    db,
    db.selectFrom('simulations').where((where) => where.and({ workspace_id, id })),
  );
  if (await findSimulation(db, workspace_id, id)) return;
  throw invalid('parent_id', 'This workspace has no such simulation. It may have been deleted.');
}

/** Stores the job, and its row in one transaction with `admit`, which may still refuse it. */
function save(
  store: Store,
  request: FastifyRequest,
  { job, name, parentId, scenarioId, choice, warnings, stepsNum }: Submission,
  placing: Pick<SimulationRow, 'workspace_id' | 'kind' | 'is_saved'>,
  admit: (db: Database, row: SimulationRow) => Promise<void>,
): Promise<SimulationRow> {
  return withNewBlob(store, async (key) => {
    await storeBlob(store.blobs, key, job);
    return store.transaction(async (db) => {
      // Seconds may have passed, and the caller's role with them.
      const { user } = await authorize(db, request, 'editor');
      if (parentId !== undefined) await checkParent(db, placing.workspace_id, parentId);
      if (
        scenarioId !== undefined &&
        !(await findScenario(db, { workspace_id: placing.workspace_id, id: scenarioId }))
      )
        throw invalid('scenario_id', 'This workspace has no such scenario. It may have been deleted.');
      const given = {
        name,
        job_key: key,
        parent_id: parentId ?? null,
        scenario_id: scenarioId,
        steps_num: stepsNum,
        choice,
        warnings,
      };
      const row = await insertSimulation(db, { ...placing, ...given, submitted_by: user!.id });
      await admit(db, row);
      return row;
    });
  });
}

function describeSession(id: string, submission: Submission): ReplyOf<typeof initSimulation> {
  const { machine, warnings, usesVoltages } = submission;
  const { r_min, r_max, z_min, z_max } = machine.domain;
  const names = (parts: { name: string }[]): string[] => parts.map(({ name }) => name);
  const axis = (from: number, to: number): number[] =>
    Array.from({ length: GRID_POINTS }, (_, i) => from + ((to - from) * i) / (GRID_POINTS - 1));
  return {
    id,
    warnings,
    coil_names: names(machine.coils),
    signal_units: machine.coils.map((coil) => signalUnit(coil, usesVoltages)),
    loop_names: names(machine.flux_loops),
    probe_names: names(machine.probes),
    passive_names: names(machine.passives),
    units: { ...RESULT_UNITS, ...EXTRA_UNITS },
    grid: { r: axis(r_min, r_max), z: axis(z_min, z_max) },
  };
}

export function simulationRoutes(runner: Runner): Routes {
  return (serve, { store, settings }) => {
    serve(createSimulation, async ({ params: { workspaceId }, body, request }) => {
      const submission = await runner.submissions.read(workspaceId, body, false);
      const placing = { workspace_id: workspaceId, kind: 'queued', is_saved: 1 } as const;
      const row = await save(store, request, submission, placing, async (db, row) => {
        await checkRoomInQueue(db, workspaceId);
        await store.queue.add(db, 'runs', row);
      });
      runner.wake();
      return (await describeSimulations(store.db, [row]))[0];
    });

    serve(initSimulation, async ({ params: { workspaceId }, query, body, request }) => {
      const submission = await runner.submissions.read(workspaceId, body, true);
      const placing = { workspace_id: workspaceId, kind: 'stepped', is_saved: query.save ? 1 : 0 } as const;
      const { id } = await save(store, request, submission, placing, async (db, row) => {
        await checkRoomForSession(db, row, settings);
        await insertSession(db, row);
      });
      runner.stepping.warmUp({ workspaceId, simulationId: id });
      return describeSession(id, submission);
    });

    serve(stepSimulation, async ({ params, query, body }) => {
      const { json, concludes } = await runner.stepping.step(params, body, query);
      if (concludes) await runner.settled(params.simulationId);
      return new Serialised(json);
    });

    serve(readLinearModel, async ({ params }) => new Serialised(await runner.stepping.linearModel(params)));

    serve(abortSimulation, async ({ params }) => runner.abort(await simulationAt(store.db, params)));
  };
}
