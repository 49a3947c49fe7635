import {
  createController,
  deleteController,
  listControllers,
  readController,
} from '../../contracts/controllers';
import { invalid, notFound } from '../../contracts/errors';
import { ControllerSettings } from '../../formats/nsfsim/controllerSettings';
import { LIMITS } from '../../model/platform/limits';
import { Findings, InputError } from '../../model/text/problems';
import { parseOrRefuse } from '../../model/text/schemaIssues';
import { controllersOf, findController, insertController, removeController } from '../../store/controllers';
import type { Context } from '../context';
import type { Serve } from '../serve';
import { resolveSuite } from '../twinCatalogue';

/** Its names of coils and outputs are checked against a machine once a run uses it. */
function checkSettings(settings: unknown): void {
  try {
    parseOrRefuse(ControllerSettings, settings, new Findings(), 'settings');
  } catch (error) {
    throw error instanceof InputError ? invalid('settings', error.message) : error;
  }
}

export function serveControllers(serve: Serve, { store: { db } }: Context): void {
  serve(listControllers, ({ params }) => controllersOf(db, params.workspaceId));

  serve(createController, async ({ params: { workspaceId }, body }) => {
    checkSettings(body.settings);
    await resolveSuite(db, workspaceId, body);
    if ((await controllersOf(db, workspaceId)).length >= LIMITS.controllers)
      throw invalid(null, `A workspace keeps at most ${LIMITS.controllers} controllers. Delete some first.`);
    const saved = await insertController(db, workspaceId, body);
    if (!saved) throw invalid('name', 'This twin already has a controller of that name', 'unique');
    return saved;
  });

  serve(readController, async ({ params }) => {
    const controller = await findController(db, params.workspaceId, params.controllerId);
    if (!controller) throw notFound('Controller');
    return controller;
  });

  serve(deleteController, async ({ params }) => {
    if (!(await removeController(db, params.workspaceId, params.controllerId))) throw notFound('Controller');
  });
}
