// A scenario in the terms that every pass works with.
import type { JsonObject } from '../../formats/nsfsim/normalise';
import { readInput } from '../../formats/nsfsim/readInput';
import { toRunSpec } from '../../formats/nsfsim/toSpec';
import { checkScenario, type Scenario } from '../../formats/scenario';
import type { RunSpec } from '../../solver/runSpec';
import type { Solver } from '../../solver/solver';
import type { Steering } from '../presetSpec';
import { baseInput } from './baseInput';
import { allowancesOf, type Allowance } from './programme';
import { targetsOf, type Targets } from './targets';
import { keyframeSteps, timeStepFor } from './timing';

export interface Brief {
  solver: Solver;
  scenario: Scenario;
  targets: Targets;
  /** The step of each keyframe. */
  keySteps: number[];
  /** In the scenario's own time [s]. */
  timeOf(step: number): number;
  /** The input without its coils' waveforms and their control, and the same as a spec. */
  base: JsonObject;
  spec: RunSpec;
  warnings: string[];
  steering: Steering;
  allowances: Allowance[];
}

/** Throws an `InputError` for a scenario that does not fit the machine. @param usual the coils of the machine's preset */
export function briefOf(solver: Solver, scenario: Scenario, usual: Steering): Brief {
  const { machine } = solver;
  const { keyframes, locked = {} } = scenario;
  checkScenario(scenario, machine);
  const targets = targetsOf(scenario);
  const timeStep = scenario.time_step ?? timeStepFor(keyframes);
  const keySteps = keyframeSteps(keyframes, timeStep);
  const base = baseInput(scenario, machine, targets, { timeStep, keySteps });
  const { input, warnings } = readInput(base, machine);
  const chosen = (key: keyof Steering): number[] =>
    scenario[`${key}_coils`]?.map((name) => machine.coils.findIndex((coil) => coil.name === name)) ??
    usual[key].filter((i) => !Object.hasOwn(locked, machine.coils[i].name));
  const steering = { radial: chosen('radial'), vertical: chosen('vertical') };
  return {
    ...{ solver, scenario, targets, keySteps, base, warnings, steering },
    timeOf: (step) => keyframes[keySteps.indexOf(step)]?.time ?? keyframes[0].time + step * timeStep,
    spec: toRunSpec(input, machine),
    allowances: allowancesOf(scenario, solver, steering.vertical),
  };
}
