// What a control engineer asks of a run at its last step.
import type { Run } from '../../solver/run';
import { marginsOf, type Margins } from './margins';
import { growthRateOf, polesOf, type Pole } from './modes';
import { recoverableHeight, type Recoverable } from './recoverable';
import { stepResponses, type StepResponse } from './stepResponses';

export type { Margins, Pole, Recoverable, StepResponse };

export interface LoopAnalysis extends Margins {
  coils: string[];
  /** Whether its present gains are stable, and the longest delay in all for which any would be [s]. */
  isStable: boolean;
  longestDelay: number;
}

export interface ControlAnalysis {
  time: number;
  /** Without feedback, the most unstable first. */
  poles: Pole[];
  loops: Partial<Record<'radial' | 'vertical', LoopAnalysis>>;
  /** Absent for a stable plasma, and without a built-in vertical loop. */
  recoverable?: Recoverable;
  stepResponses: StepResponse[];
}

/** It changes nothing. */
export function analyseControl(run: Run, { withStepResponses = true } = {}): ControlAnalysis {
  const plant = run.plant();
  const poles = polesOf(plant.A);
  const rate = growthRateOf(poles);
  const analysis: ControlAnalysis = { time: plant.time, poles, loops: {}, stepResponses: [] };
  const crossovers: Partial<Record<'radial' | 'vertical', number>> = {};
  for (const axis of ['vertical', 'radial'] as const) {
    const loop = run.positionLoop(axis);
    if (!loop) continue;
    const { response, pattern, isStable, longestDelay } = loop;
    const coils = pattern.flatMap((amperes, coil) => (amperes === 0 ? [] : coil));
    const margins = marginsOf(response);
    analysis.loops[axis] = {
      ...margins,
      isStable,
      longestDelay,
      coils: coils.map((coil) => run.machine.coils[coil].name),
    };
    crossovers[axis] = margins.crossover;
    if (axis === 'vertical' && rate)
      analysis.recoverable = recoverableHeight(run, plant, rate, coils, run.spec.sensors?.zmaxis?.delay ?? 0);
  }
  return withStepResponses ? { ...analysis, stepResponses: stepResponses(run, crossovers) } : analysis;
}
