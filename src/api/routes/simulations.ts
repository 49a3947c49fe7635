import { Readable } from 'node:stream';
import { notFound } from '../../contracts/errors';
import {
  deleteSimulation,
  listSimulations,
  readSimulation,
  readSimulationStatus,
  renameSimulation,
  type Simulation,
} from '../../contracts/simulations';
import { isMissingFile } from '../../store/failures';
import { removeFile } from '../../store/files';
import {
  describeSimulations,
  findSimulation,
  pageOfSimulations,
  removeSimulations,
  setRunName,
  type SimulationRow,
} from '../../store/simulations';
import type { Database } from '../../store/tables';
import type { Context } from '../context';
import { Serialised, type Serve } from '../serve';

type Address = { workspaceId: string; simulationId: string };

export async function simulationAt(db: Database, address: Address): Promise<SimulationRow> {
  const simulation = await findSimulation(db, address.workspaceId, address.simulationId);
  if (!simulation) throw notFound('Simulation');
  return simulation;
}

/** One JSON object with the members of both. A job can be too large to parse here. */
async function* joined(simulation: Simulation, job: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let head: Buffer | undefined = Buffer.from(`${JSON.stringify(simulation).slice(0, -1)},`);
  for await (const bytes of job) {
    yield head ? Buffer.concat([head, bytes.subarray('{'.length)]) : bytes;
    head = undefined;
  }
}

export function serveSimulations(serve: Serve, { store }: Context): void {
  const { db, blobs } = store;
  const describe = async (row: SimulationRow): Promise<Simulation> =>
    (await describeSimulations(db, [row]))[0];

  async function details(address: Address): Promise<Serialised> {
    const row = await simulationAt(db, address);
    const simulation = await describe(row);
    const job = await blobs.read(row.posted_key ?? row.job_key);
    return new Serialised(Readable.from(joined(simulation, job)).once('close', () => job.destroy()));
  }

  serve(listSimulations, ({ params, query }) => pageOfSimulations(db, params.workspaceId, query));

  serve(readSimulation, ({ params }) =>
    // Its blob may have been deleted or replaced this very moment.
    details(params).catch((error: unknown) => {
      if (!isMissingFile(error)) throw error;
      return details(params);
    }),
  );

  serve(readSimulationStatus, async ({ params }) => describe(await simulationAt(db, params)));

  serve(renameSimulation, async ({ params, body }) => {
    const row = await store.transaction(async (db) =>
      setRunName(db, await simulationAt(db, params), body.name),
    );
    if (!row) throw notFound('Simulation');
    return describe(row);
  });

  serve(deleteSimulation, ({ params: { workspaceId, simulationId }, query }) =>
    store.deletion(async (db) => {
      const [removed] = await removeSimulations(db, (where) =>
        where.and({ workspace_id: workspaceId, id: simulationId }),
      );
      if (!removed) throw notFound('Simulation');
      if (query.with_file && removed.file_id) await removeFile(db, workspaceId, removed.file_id);
    }),
  );
}
