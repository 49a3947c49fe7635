// Makes a preset for a machine that has none, and proves it by running it.
import type { WasmField } from '../engine/field';
import { toInput } from '../formats/nsfsim/fromSpec';
import { inputSpec } from '../formats/nsfsim/inputSpec';
import type { Preset } from '../model/machine';
import { rounded } from '../model/text/digits';
import { InputError } from '../model/text/problems';
import type { Solver } from '../solver/solver';
import { fitOrExplain, fitFirstPlasma, shortcomings, type Fitted } from './fitPlasma';
import { flatTop } from './flatTop';
import type { CoilLimit, OnProgress, PlasmaGoal, ProvenPreset, SolvedPlasma } from './goals';
import { describePlan, describeProof, exceededLimits } from './report';
import { specOf } from './presetSpec';
import { COARSE_STEPS, relaxedKinetics, steerings, tryPlasma, withTrueTables, type Settled } from './settle';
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
    const fitted = attempt(() => fitFirstPlasma(solver, goal, relaxedKinetics(latest)));
    if (fitted instanceof DesignError || fitted.error > error + 0.05 * fitted.plasma.minorRadius) break;
    const next = tryPlasma(solver, fitted.start, first.plan);
    if (next instanceof DesignError) break;
    latest = next;
  }
  return latest;
}

function prove(
  { solver, onProgress }: Workbench,
  settled: Settled,
  limits?: readonly CoilLimit[],
): ProvenPreset {
  const { machine } = solver;
  const plan = { ...settled.plan, steps: STEPS };
  const run = (input: Preset['input'], holdsCurrent: boolean, warnings: string[]): ProvenPreset => {
    const onStep = (share: number): void => onProgress?.('Running the preset', 0.6 + 0.4 * share);
    const trial = runTrial(solver, inputSpec(machine, input), { leeway: LEEWAY, onStep });
    const description = describePlan(machine, trial, { ...plan, holdsCurrent });
    return {
      preset: { key: 'fitted-plasma', name: 'Fitted plasma', description, input },
      proof: describeProof(trial),
      warnings: [...warnings, ...exceededLimits(machine, trial, limits ?? [])],
    };
  };
  const held = specOf(machine, withTrueTables(settled), plan);

  onProgress?.('Designing the flat top', 0.45);
  const driven = attempt(() => run(flatTop(solver, held, plan.steering, limits), false, []));
  if (!(driven instanceof DesignError)) return driven;
  return run(toInput(held), true, [
    `An artificial loop voltage holds the current, since the coils cannot. ${driven.message}`,
  ]);
}

/** @param goal lets the currents be fitted anew; without it they stay as they are */
export function presetFrom(
  bench: Workbench,
  { start, plasma, error }: Fitted,
  goal?: PlasmaGoal,
): ProvenPreset {
  const { solver, field, onProgress } = bench;
  const limits = goal?.limits ?? [];
  let failure: DesignError | undefined;
  let tried = 0;
  onProgress?.('Choosing feedback coils', 0.15);
  for (const steering of steerings(solver, field, start, plasma, limits)) {
    if (++tried > MOST_STEERINGS && steering.vertical.length > 0) continue;
    // A plasma far from its steady state may not last the whole time at first.
    for (const duration of [durationFor(plasma), rounded(durationFor(plasma) / 5, 1)]) {
      const first = tryPlasma(solver, start, {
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
      const proven = attempt(() => prove(bench, relax(solver, first, error, goal), goal?.limits));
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
