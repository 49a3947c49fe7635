import { notFound } from '../../contracts/errors';
import { listSuites, readDefaultInput, readTwin } from '../../contracts/simulations';
import { checkWorkspace, type Caller } from '../access';
import type { Context } from '../context';
import type { Serve } from '../serve';
import { findTwin, resolveSuite, suitesOf } from '../twinCatalogue';

const QUERY_NAMES = {
  digital_twin: 'digital_twin_id',
  type: 'simulation_type_id',
  simulator: 'simulator_id',
  preset: 'preset_id',
};

export function serveSuites(serve: Serve, { store: { db } }: Context): void {
  async function workspaceOf(
    call: Caller & { query: { workspace_id?: string } },
  ): Promise<string | undefined> {
    const named = call.query.workspace_id;
    if (named !== undefined) await checkWorkspace(db, call, 'reader', named);
    return named ?? call.keyWorkspaceId;
  }

  serve(listSuites, async (call) => suitesOf(db, await workspaceOf(call)));

  serve(readDefaultInput, async (call) => {
    const { query } = call;
    const ids = {
      digital_twin: query.digital_twin_id,
      type: query.simulation_type_id,
      simulator: query.simulator_id,
      preset: query.preset_id,
    };
    const { presetInput } = await resolveSuite(db, await workspaceOf(call), ids, QUERY_NAMES);
    return { default_input: presetInput! };
  });

  serve(readTwin, async (call) => {
    const twin = await findTwin(db, await workspaceOf(call), call.params.twinId);
    if (!twin) throw notFound('Digital twin');
    return twin;
  });
}
