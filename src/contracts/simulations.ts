import { z } from 'zod';
import { Machine } from '../model/machine';
import { MAX_INPUT_BYTES } from '../model/text/jsonText';
import { contract } from './contract';
import { line, PageQuery, requiredLine, Timestamp } from './fields';
import { StoredFile } from './files';

const ID_LENGTH = 200;
const id = (label: string): z.ZodString => requiredLine(label, ID_LENGTH);

/** Scripts write null, and MATLAB `[]`, for a value that they do not have. */
const optional = (
  label: string,
  given: z.ZodString,
): z.ZodType<string | undefined, string | null | never[] | undefined> =>
  z
    .union([given, z.null(), z.tuple([])], `${label} must be text`)
    .optional()
    .transform((value) => (typeof value === 'string' && value !== '' ? value : undefined));
const optionalId = (label: string): ReturnType<typeof optional> => optional(label, id(label));

const InputDocument = z.record(z.string(), z.unknown());

/** A choice in the wizard. Its `id` and `key` are the same text. */
export const SuitePart = z.object({
  id: z.string(),
  key: z.string(),
  name: z.string(),
  description: z.string().describe('Plain text, which may hold line breaks and addresses'),
});
export type SuitePart = z.infer<typeof SuitePart>;

export const DigitalTwin = SuitePart.extend({
  fidelity: Machine.shape.fidelity,
  built_in: z.boolean().describe('False for a machine that was drawn in the workspace'),
});
export type DigitalTwin = z.infer<typeof DigitalTwin>;

/** One for each preset of each twin. A preset's id is unique within its twin, whose default comes first. */
export const Suite = z.object({
  id: z.string(),
  available: z.boolean(),
  digital_twin: DigitalTwin,
  simulation_type: SuitePart,
  simulator: SuitePart,
  preset: SuitePart,
});
export type Suite = z.infer<typeof Suite>;

const InWorkspace = z.object({
  workspace_id: id('Workspace')
    .optional()
    .describe("Adds the machines drawn in this workspace. An API key implies the key's own"),
});

export const listSuites = contract({
  route: 'GET /dicts/simulation_suites/',
  summary: 'List the combinations of twin, simulation type, simulator and preset',
  access: 'anyone',
  query: InWorkspace,
  status: 200,
  reply: z.array(Suite),
});

export const readDefaultInput = contract({
  route: 'GET /dicts/simulation_suites/default_input/',
  aliases: ['GET /dicts/simulation_suites/default_input2/'],
  summary: "Read a preset's input, with its steps",
  access: 'anyone',
  query: InWorkspace.extend({
    digital_twin_id: id('Digital twin'),
    simulation_type_id: id('Simulation type'),
    simulator_id: id('Simulator'),
    preset_id: id('Preset'),
  }),
  status: 200,
  reply: z.object({ default_input: InputDocument }),
});

export const readTwin = contract({
  route: 'GET /dicts/digital_twins/:twinId/',
  summary: "Read a twin's coils, wall and sensors",
  access: 'anyone',
  query: InWorkspace,
  status: 200,
  reply: DigitalTwin.extend({ machine: Machine }),
});

export const SimulationStatus = z.enum(['new', 'running', 'done', 'failed', 'cancelled']);
export type SimulationStatus = z.infer<typeof SimulationStatus>;

export function isUnderWay(status: SimulationStatus): boolean {
  return status === 'new' || status === 'running';
}

/** What a simulation was started with. It stays as it was when the twin is later changed or removed. */
export const SimulationChoice = z.object({
  digital_twin: DigitalTwin,
  type: SuitePart,
  simulator: SuitePart,
  preset: SuitePart.nullable(),
});
export type SimulationChoice = z.infer<typeof SimulationChoice>;

export const Simulation = z.object({
  id: z.string(),
  name: z.string().describe('Also that of its output file'),
  kind: z.enum(['queued', 'stepped']).describe('Run as a whole, or stepped by a client of the API'),
  status: z.object({ name: SimulationStatus }),
  progress: z.object({
    steps: z.number().describe('Steps completed, counting step 0'),
    steps_num: z.number().describe('Steps asked for. A stepped simulation may go past it'),
  }),
  reason: z.string().nullable().describe('Why it failed or was cancelled'),
  warnings: z.array(z.string()),
  created_at: Timestamp,
  started_at: Timestamp.nullable(),
  finished_at: Timestamp.nullable(),
  ...SimulationChoice.shape,
  parent_id: z.string().nullable().describe('The simulation that this one re-runs, while that exists'),
  scenario_id: z.string().nullable().describe('The scenario that it was designed from, which may be gone'),
  file: StoredFile.nullable().describe('The output, which is partial if the run failed or was cancelled'),
  file_deleted: z.boolean().describe('There was an output, and somebody has deleted it'),
});
export type Simulation = z.infer<typeof Simulation>;

export const SimulationDetails = Simulation.extend({
  machine: Machine,
  input: InputDocument.describe('With its comments, and its steps flat'),
});
export type SimulationDetails = z.infer<typeof SimulationDetails>;

/** The ids of a suite. The type and the simulator default to the only ones that there are. */
export const SimulationRequest = z.object({
  digital_twin: id('Digital twin'),
  simulator: optionalId('Simulator'),
  type: optionalId('Simulation type'),
  preset: optionalId('Preset'),
  parent_id: optionalId('Parent'),
  scenario_id: optionalId('Scenario'),
  name: optional('Name', line('Name')).describe("By default the twin's name and the start of the run's id"),
});
export type SimulationRequest = z.output<typeof SimulationRequest>;

export const Weights = z
  .base64('qlknn must be the file of weights in base 64')
  .max(400_000, 'qlknn is longer than the published file of weights')
  .optional()
  .describe(
    "The published file of QLKNN's weights in base 64, for an input with that model. The server may have its own",
  );

export const Submission = SimulationRequest.extend({
  qlknn: Weights,
  input: InputDocument.describe('The parameters and steps, as the Help page on inputs lists them'),
});

/** `False` is Python's spelling, and 0 that of a MATLAB user who typed a number. */
export const queryFlag = (label: string): z.ZodType<boolean, string | undefined> =>
  z.stringbool({ error: `${label} must be true or false` }).default(false);

export const listSimulations = contract({
  route: 'GET /workspaces/:workspaceId/simulations/',
  summary: 'List simulations, newest first',
  access: 'reader',
  query: PageQuery.extend({
    search: line('Search')
      .optional()
      .describe("Part of its name, or of its twin's or preset's, in any letter case"),
    file_id: id('File').optional().describe('Only the simulation whose output this is'),
  }),
  status: 200,
  reply: z.object({ count: z.number(), results: z.array(Simulation) }),
});

export const readSimulation = contract({
  route: 'GET /workspaces/:workspaceId/simulations/:simulationId/',
  summary: 'Read a simulation with its input and machine',
  access: 'reader',
  status: 200,
  reply: SimulationDetails,
});

export const readSimulationStatus = contract({
  route: 'GET /workspaces/:workspaceId/simulations/:simulationId/status/',
  summary: 'Read a simulation without its input, for polling',
  access: 'reader',
  status: 200,
  reply: Simulation,
});

export const createSimulation = contract({
  route: 'POST /workspaces/:workspaceId/simulations/',
  summary: "Queue a run. A refusal's attr is a path in the body, such as input.steps[2].signals",
  access: 'editor',
  body: Submission,
  bodyBytes: MAX_INPUT_BYTES,
  unparsed: true,
  status: 201,
  reply: Simulation,
});

export const renameSimulation = contract({
  route: 'PATCH /workspaces/:workspaceId/simulations/:simulationId/',
  summary: 'Rename a simulation and its output file',
  access: 'editor',
  body: z.object({ name: requiredLine('Name') }),
  status: 200,
  reply: Simulation,
});

export const abortSimulation = contract({
  route: 'DELETE /workspaces/:workspaceId/simulations/abort/:simulationId/',
  summary: 'Stop a simulation, keeping the steps so far. One that has ended stays as it is',
  access: 'editor',
  status: 204,
});

export const deleteSimulation = contract({
  route: 'DELETE /workspaces/:workspaceId/simulations/:simulationId/',
  summary: 'Delete a simulation, stopping it if it is running',
  access: 'editor',
  query: z.object({
    with_file: queryFlag('with_file').describe(
      'Deletes its output too, which otherwise stays among the files',
    ),
  }),
  status: 204,
});
