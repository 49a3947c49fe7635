// The twins, suites and presets that a workspace can use: the built-in ones, then those drawn in it.
import { once } from 'es-toolkit/function';
import { invalid } from '../contracts/errors';
import type { DigitalTwin, SimulationChoice, Suite, SuitePart } from '../contracts/simulations';
import type { Machine } from '../model/machine';
import { quote } from '../model/text/problems';
import type { Database } from '../store/tables';
import {
  findWorkspaceTwin,
  listWorkspaceTwins,
  type WorkspaceTwin,
  type WorkspaceTwinSummary,
} from '../store/workspaceTwins';
import { describeTwin, loadMachine, loadPresets, TWINS } from '../twins';

const part = ({ key, name, description }: Omit<SuitePart, 'id'>): SuitePart => ({
  id: key,
  key,
  name,
  description,
});

/** Existing clients look the simulator up by this key. */
const SIMULATOR = part({
  key: 'NSFS',
  name: 'Separatrix',
  description:
    "Separatrix's own free-boundary solver, with circuits, transport and position feedback. It reads NSFsim's input, and is not NSFsim.",
});

const SIMULATION_TYPE = part({
  key: 'forward',
  name: 'Step-wise forward simulation',
  description:
    'Evolves the plasma from its first equilibrium, step by step, under the given coil signals and heating.',
});

const builtInTwins = once((): Promise<WorkspaceTwin[]> =>
  Promise.all(
    TWINS.map(async ({ key, name }) => {
      const machine = await loadMachine(key);
      const presets = await loadPresets(key);
      return { key, name, fidelity: machine.fidelity, description: describeTwin(machine), machine, presets };
    }),
  ),
);

function digitalTwin(twin: WorkspaceTwinSummary): DigitalTwin {
  return { ...part(twin), fidelity: twin.fidelity, built_in: TWINS.some(({ key }) => key === twin.key) };
}

export async function suitesOf(db: Database, workspaceId: string | undefined): Promise<Suite[]> {
  const drawn = workspaceId === undefined ? [] : await listWorkspaceTwins(db, workspaceId);
  const twins: WorkspaceTwinSummary[] = [...(await builtInTwins()), ...drawn];
  return twins.flatMap((twin) =>
    twin.presets.map((preset) => ({
      id: `${twin.key}.${preset.key}`,
      available: true,
      digital_twin: digitalTwin(twin),
      simulation_type: SIMULATION_TYPE,
      simulator: SIMULATOR,
      preset: part(preset),
    })),
  );
}

async function lookUp(
  db: Database,
  workspaceId: string | undefined,
  id: string,
): Promise<WorkspaceTwin | undefined> {
  const builtIn = (await builtInTwins()).find(({ key }) => key === id);
  return builtIn || workspaceId === undefined ? builtIn : findWorkspaceTwin(db, workspaceId, id);
}

export async function findTwin(
  db: Database,
  workspaceId: string | undefined,
  id: string,
): Promise<(DigitalTwin & { machine: Machine }) | undefined> {
  const twin = await lookUp(db, workspaceId, id);
  return twin && { ...digitalTwin(twin), machine: twin.machine };
}

type PartName = keyof SimulationChoice;
export type SuiteIds = { digital_twin: string } & Partial<Record<PartName, string>>;

export interface ResolvedSuite {
  choice: SimulationChoice;
  machine: Machine;
  presetInput?: Record<string, unknown>;
  firstPresetInput?: Record<string, unknown>;
}

/** Refuses an id that is in no suite. `attrs` has the caller's names for its fields, where they differ. */
export async function resolveSuite(
  db: Database,
  workspaceId: string | undefined,
  ids: SuiteIds,
  attrs: Partial<Record<PartName, string>> = {},
): Promise<ResolvedSuite> {
  function refuse(name: PartName, label: string, advice: string): never {
    throw invalid(attrs[name] ?? name, `There is no ${label} ${quote(ids[name] ?? '')}. ${advice}`);
  }
  const twin = await lookUp(db, workspaceId, ids.digital_twin);
  if (!twin) refuse('digital_twin', 'digital twin', '/dicts/simulation_suites/ lists the twins.');
  if ((ids.simulator ?? SIMULATOR.id) !== SIMULATOR.id)
    refuse('simulator', 'simulator', `The only one is ${SIMULATOR.id}.`);
  if ((ids.type ?? SIMULATION_TYPE.id) !== SIMULATION_TYPE.id)
    refuse('type', 'simulation type', `The only one is ${SIMULATION_TYPE.id}.`);
  const preset = twin.presets.find(({ key }) => key === ids.preset);
  if (!preset && ids.preset !== undefined)
    refuse(
      'preset',
      'preset',
      `Those of ${twin.name} are: ${twin.presets.map(({ key }) => key).join(', ')}.`,
    );
  return {
    choice: {
      digital_twin: digitalTwin(twin),
      type: SIMULATION_TYPE,
      simulator: SIMULATOR,
      preset: preset ? part(preset) : null,
    },
    machine: twin.machine,
    presetInput: preset?.input,
    firstPresetInput: twin.presets[0]?.input,
  };
}
