// Stepping a simulation from outside. Every reply has the same keys each time, which MATLAB's decoder needs.
import { z } from 'zod';
import { InputStep } from '../formats/nsfsim/input';
import { EXTRA_FIELDS, OUT_FIELDS, OutParams } from '../formats/nsfsim/outParams';
import { MAX_INPUT_BYTES } from '../model/text/jsonText';
import { LinearModel } from '../solver/linearModel';
import { contract } from './contract';
import { queryFlag, Submission } from './simulations';

const Names = z.array(z.string());

export const initSimulation = contract({
  route: 'POST /workspaces/:workspaceId/simulations/init/',
  summary: 'Begin a simulation whose steps you will post. The input need not list any, and none is run yet',
  access: 'editor',
  query: z.object({
    save: queryFlag('save').describe('Lists the simulation in the workspace and stores its output file'),
  }),
  body: Submission,
  bodyBytes: MAX_INPUT_BYTES,
  unparsed: true,
  status: 201,
  reply: z.object({
    id: z.string(),
    warnings: Names,
    coil_names: Names.describe('In the order of signals, coil_currents and coil_voltages'),
    signal_units: Names.describe('One for each coil'),
    loop_names: Names,
    probe_names: Names,
    passive_names: Names,
    units: z.record(z.string(), z.string()).describe('Of each of out_params'),
    grid: z
      .object({ r: z.array(z.number()), z: z.array(z.number()) })
      .describe('The columns and rows of psirz [m]'),
  }),
});

export const StepOutput = z.object({
  ok: z.boolean(),
  reason: z.string().nullable().describe('Why the step failed'),
  cause: z.string().nullable().describe('The same as a code, such as wall-contact'),
  out_params: OutParams.describe('Those of the last good step, if this one failed'),
});

/** Names with commas between them, or the parameter repeated. */
const nameList = <Name extends string>(
  key: string,
  names: readonly Name[],
): z.ZodType<Name[], string | string[]> =>
  z
    .union([z.string(), z.array(z.string())])
    .transform((given) => [given].flat().flatMap((list) => list.split(',').map((name) => name.trim())))
    .pipe(z.array(z.enum(names as Name[], `${key} must name some of: ${names.join(', ')}`)));

export const stepSimulation = contract({
  route: 'POST /workspaces/:workspaceId/simulations/step/:simulationId/',
  summary: 'Take the next step. A field that is absent or null keeps its value, and a repeated step is safe',
  access: 'editor',
  query: z.object({
    fields: nameList('fields', EXTRA_FIELDS).default([]).describe('psirz adds the flux map to out_params'),
    only: nameList('only', OUT_FIELDS)
      .optional()
      .describe('The names to give in out_params, in place of the usual ones'),
  }),
  body: InputStep,
  unparsed: true,
  status: 201,
  reply: z.object({ id: z.string(), step: z.number(), warnings: Names, output: StepOutput }),
});

export const readLinearModel = contract({
  route: 'GET /workspaces/:workspaceId/simulations/step/:simulationId/linear/',
  summary: 'Read the open-loop state-space model about the last step, for designing a controller',
  access: 'member',
  status: 200,
  reply: LinearModel,
});
