import { ApiError, invalid, notFound } from '../../contracts/errors';
import { createMachine, listMachines, readStoredMachine, retireMachine } from '../../contracts/machines';
import { MACHINE_FORMAT_VERSION, readMachine, type MachineFile } from '../../formats/machine';
import { describeIssue, InputError } from '../../model/text/problems';
import {
  findWorkspaceTwin,
  insertWorkspaceTwin,
  listWorkspaceTwins,
  retireWorkspaceTwin,
} from '../../store/workspaceTwins';
import type { Context } from '../context';
import type { Serve } from '../serve';

const MOST_ERRORS = 50;

function readBody(body: unknown): MachineFile {
  try {
    return readMachine(body);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const errors = error.issues
      .slice(0, MOST_ERRORS)
      .map((issue) => ({ code: 'invalid', attr: issue.path || null, detail: describeIssue(issue) }));
    throw new ApiError(400, { type: 'validation_error', errors });
  }
}

export function serveMachines(serve: Serve, { store: { db } }: Context): void {
  serve(listMachines, ({ params }) => listWorkspaceTwins(db, params.workspaceId));

  serve(createMachine, async ({ params, body }) => {
    const { machine, presets, warnings } = readBody(body);
    if (presets.length === 0) {
      const detail = 'presets must hold at least one {key, name, input}, which simulations start from.';
      throw invalid('presets', detail, 'required');
    }
    return { ...(await insertWorkspaceTwin(db, params.workspaceId, machine, presets)), warnings };
  });

  serve(readStoredMachine, async ({ params }) => {
    const twin = await findWorkspaceTwin(db, params.workspaceId, params.machineKey);
    if (!twin) throw notFound('Machine');
    return { format_version: MACHINE_FORMAT_VERSION, ...twin, ...twin.machine };
  });

  serve(retireMachine, async ({ params }) => {
    if (!(await retireWorkspaceTwin(db, params.workspaceId, params.machineKey))) throw notFound('Machine');
  });
}
