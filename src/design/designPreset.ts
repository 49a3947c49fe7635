// Makes a preset for a machine that has none, and proves it by running it.
import type { WasmField } from '../engine/field';
import { toInput } from '../formats/nsfsim/fromSpec';
import { inputSpec } from '../formats/nsfsim/inputSpec';
import type { Preset } from '../model/machine';
import { rounded } from '../model/text/digits';
import { InputError } from '../model/text/problems';
import type { Solver } from '../solver/solver';
import { fitOrExplain, fitScenario, shortcomings, type Fitted } from './fitPlasma';
import type { CoilLimit, OnProgress, PlasmaGoal, ProvenPreset, SolvedPlasma } from './goals';
import { describePlan, describeProof, exceededLimits } from './report';
import { specOf, type Plan } from './presetSpec';
import {
  COARSE_STEPS,
  relaxedKinetics,
  steerings,
  tryScenario,
  withTrueTables,
  type Settled,
} from './settle';
import { transformerRamp } from './transformer';
import { attempt, DesignError, runTrial } from './trial';

export interface Workbench {
  solver: Solver;
  field: WasmField;
  onProgress?: OnProgress;
}

const STEPS = 1000;
/** How far the plasma's place, shape and current may stray in a preset that works. */
const LEEWAY = 0.1;
const RELAXATIONS = 2;
/** Choices of feedback coils that may fail before the plasma is taken as beyond them. */
const MOST_STEERINGS = 4;

/** [s] About as long as the twins' presets: 16 ms for ISTTOK's size, and 1.3 s for ITER's. */
function durationFor({ minorRadius, growthRate }: SolvedPlasma): number {
  const typical = 0.5 * minorRadius ** 1.4;
  // Five growth times show that the feedback works.
  return rounded(Math.min(3 * typical, Math.max(typical, growthRate > 0 ? 5 / growthRate : 0)), 1);
}

/** Refits the relaxed profiles, so that the preset starts near its steady state. */
function relax(solver: Solver, first: Settled, error: number, goal?: PlasmaGoal): Settled {
  let latest = first;
  for (let round = 0; goal && round < RELAXATIONS; round++) {
    const fitted = attempt(() => fitScenario(solver, goal, relaxedKinetics(latest)));
    if (fitted instanceof DesignError || fitted.error > error + 0.05 * fitted.plasma.minorRadius) break;
    const next = tryScenario(solver, fitted.scenario, first.plan);
    if (next instanceof DesignError) break;
    latest = next;
  }
  return latest;
}

function prove(bench: Workbench, settled: Settled, limits: readonly CoilLimit[]): ProvenPreset {
  const { solver, field, onProgress } = bench;
  const { machine } = solver;
  const run = (plan: Plan, warnings: string[]): ProvenPreset => {
    const input = toInput(specOf(machine, withTrueTables(settled), plan));
    const onStep = (share: number): void => onProgress?.('Running the preset', 0.6 + 0.4 * share);
    const trial = runTrial(solver, inputSpec(machine, input), { leeway: LEEWAY, onStep });
    const { currents, voltages } = exceededLimits(machine, trial, limits);
    if (plan.ramp && currents.length > 0) throw new DesignError(`With a ramp, ${currents[0]}`);
    const description = describePlan(machine, trial, plan);
    return {
      preset: { key: 'fitted-plasma', name: 'Fitted plasma', description, input },
      proof: describeProof(trial),
      warnings: [...warnings, ...currents, ...voltages],
    };
  };
  const plan = { ...settled.plan, steps: STEPS };

  onProgress?.('Programming the transformer', 0.45);
  const ramp = transformerRamp(solver, field, settled);
  const ramped = ramp && attempt(() => run({ ...plan, ramp, holdsCurrent: false }, []));
  if (ramped && !(ramped instanceof DesignError)) return ramped;
  const why = ramped?.message.startsWith('With a ramp')
    ? ramped.message
    : 'The coils cannot ramp without upsetting the plasma; a tall solenoid near the axis could.';
  return run(plan, [`An artificial loop voltage holds the current. ${why}`]);
}

/** @param goal lets the currents be fitted anew; without it they stay as they are */
export function presetFrom(
  bench: Workbench,
  { scenario, plasma, error }: Fitted,
  goal?: PlasmaGoal,
): ProvenPreset {
  const { solver, field, onProgress } = bench;
  const limits = goal?.limits ?? [];
  let failure: DesignError | undefined;
  let tried = 0;
  onProgress?.('Choosing feedback coils', 0.15);
  for (const steering of steerings(solver, field, scenario, plasma, limits)) {
    if (++tried > MOST_STEERINGS && steering.vertical.length > 0) continue;
    // A plasma far from its steady state may not last the whole time at first.
    for (const duration of [durationFor(plasma), rounded(durationFor(plasma) / 5, 1)]) {
      const first = tryScenario(solver, scenario, {
        steering,
        steps: COARSE_STEPS,
        duration,
        holdsCurrent: true,
      });
      if (first instanceof DesignError) {
        failure ??= first;
        continue;
      }
      onProgress?.('Relaxing the profiles', 0.3);
      const proven = attempt(() => prove(bench, relax(solver, first, error, goal), limits));
      if (!(proven instanceof DesignError)) return proven;
      failure = proven;
    }
  }
  if (!failure)
    throw new DesignError(
      'No coils can hold this plasma vertically. It needs a closer wall, less elongation, or separate circuits above and below it.',
    );
  throw new DesignError(
    `The plasma has an equilibrium, but no feedback on these coils keeps it. ${failure.message} Try a rounder plasma, or coils nearer its outer side.`,
  );
}

export function designPreset(bench: Workbench, goal: PlasmaGoal): ProvenPreset {
  bench.onProgress?.('Fitting the plasma', 0.05);
  const fitted = fitOrExplain(bench.solver, goal);
  const proven = presetFrom(bench, fitted, goal);
  return { ...proven, warnings: [...shortcomings(bench.solver, goal, fitted), ...proven.warnings] };
}

/** Another machine's preset, if it runs on this one to its end with nothing artificial. */
export function provePreset({ solver, onProgress }: Workbench, preset: Preset): ProvenPreset | undefined {
  const onStep = (share: number): void => onProgress?.("Running the twin's preset", share);
  try {
    return {
      preset,
      proof: describeProof(runTrial(solver, inputSpec(solver.machine, preset.input), { onStep })),
      warnings: [],
    };
  } catch (error) {
    if (error instanceof DesignError || error instanceof InputError) return undefined;
    throw error;
  }
}
