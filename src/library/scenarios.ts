import { z } from 'zod';
import {
  designScenario,
  starterScenario as starterOf,
  steeringOf,
  type Design,
  type DesignOptions as Watching,
} from '../design/scenario';
import { finishInSlices } from '../design/work';
import { readScenario, type Scenario } from '../formats/scenario';
import { withSettings, type Settings } from '../formats/settings';
import { Findings, InputError } from '../model/text/problems';
import { parseOrRefuse } from '../model/text/schemaIssues';
import { provideWeights } from '../solver/qlknn';
import { chooseMachine, type ChosenMachine } from './machines';
import { MachineOptions, type RunOptions } from './runs';
import { sharedSolvers } from './solvers';

export { TARGET_NAMES, TOLERANCES, type Target } from '../design/scenario/tolerances';

export interface DesignOptions extends Pick<RunOptions, 'twin' | 'machine' | 'qlknn' | 'set'>, Watching {
  /** The content of a scenario's file. `twin` or `machine` takes the place of its own twin. */
  scenario: object;
}

const Options = MachineOptions.extend({ scenario: z.unknown() });

export function withScenarioSettings(
  scenario: Scenario,
  chosen: ChosenMachine,
  settings: Settings = {},
): [Scenario, ChosenMachine] {
  const { machine, document } = withSettings({ machine: chosen.machine, document: scenario }, settings);
  return [readScenario(document), { ...chosen, machine }];
}

/** Whatever goes wrong becomes its reason. */
export async function reportOnDesign(
  prepare: () => Promise<[Scenario, ChosenMachine]>,
  watching: Watching,
): Promise<Design> {
  try {
    const [scenario, { machine, warnings, presetInput }] = await prepare();
    const solver = await sharedSolvers().get(machine);
    const given = [...warnings];
    const result = await designScenario(
      solver,
      scenario,
      steeringOf(solver, await presetInput(undefined)),
      watching,
    );
    return { ...result, warnings: [...given, ...result.warnings] };
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    const warnings = error instanceof InputError ? [...error.warnings] : [];
    return { status: 'failed', reason, time: null, warnings, keyframes: [], input: null, pulse: null };
  }
}

/** Like `separatrix design --json`, it reports a bad scenario as a failure with its reason. */
export function design({ signal, onProgress, onPlan, ...options }: DesignOptions): Promise<Design> {
  async function prepare(): Promise<[Scenario, ChosenMachine]> {
    parseOrRefuse(Options, options, new Findings(), 'options');
    provideWeights(options.qlknn);
    const scenario = readScenario(options.scenario);
    const chosen = await chooseMachine(options.machine ? options : { twin: options.twin ?? scenario.twin });
    return withScenarioSettings(scenario, chosen, options.set);
  }
  return reportOnDesign(prepare, { signal, onProgress, onPlan });
}

export async function starterFor({ machine, presetInput }: ChosenMachine): Promise<Scenario> {
  return finishInSlices(starterOf(await sharedSolvers().get(machine), await presetInput(undefined)), {});
}

/** A ramp to a machine's usual plasma and a flat top, to be edited. */
export async function starterScenario(options: Pick<RunOptions, 'twin' | 'machine'>): Promise<Scenario> {
  return starterFor(await chooseMachine(options));
}
