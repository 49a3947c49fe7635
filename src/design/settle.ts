// Finds feedback that holds a plasma, and lets its profiles relax under the transport model.
import { clamp, range } from 'es-toolkit';
import type { WasmField } from '../engine/field';
import { rounded } from '../model/text/digits';
import { FLUX_TABLE_POINTS, MAX_GROWTH_RATE } from '../solver/bridge/codes';
import { Scalar, slice } from '../solver/frame';
import type { PROFILES } from '../solver/quantities';
import type { Solver } from '../solver/solver';
import { resample, type RadialTable } from '../solver/track';
import { scaled } from '../solver/waveform';
import { feedbackChoices } from './coilRoles';
import type { CoilLimit, SolvedPlasma } from './goals';
import {
  FIRST_STEP,
  specOf,
  TABLE_POINTS,
  UNSTEERED,
  type Kinetics,
  type Plan,
  type FirstPlasma,
  type Steering,
} from './presetSpec';
import { attempt, DesignError, runTrial, type Trial } from './trial';

/** A first plasma, and a coarse run of it with the current held. */
export interface Settled {
  start: FirstPlasma;
  plan: Plan;
  trial: Trial;
}

export const COARSE_STEPS = 100;
const LEEWAY = 0.25;
/** Of the best choices for a loop, how many are asked for stable gains, and how many of those are run. */
const ASKED = 8;
const RUN = 2;

const RADII = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1];

/** From 1 on the axis to 0 at the edge. */
const asShape = (value: number, all: number[]): number =>
  clamp((value - all.at(-1)!) / (all[0] - all.at(-1)!), 0, 10);

export function tryPlasma(solver: Solver, start: FirstPlasma, plan: Plan): Settled | DesignError {
  const spec = specOf(solver.machine, start, plan);
  return attempt(() => ({ start, plan, trial: runTrial(solver, spec, { leeway: LEEWAY }) }));
}

/** The most promising first. The solver says at the first step whether it finds stable gains for a loop. */
export function* steerings(
  solver: Solver,
  field: WasmField,
  start: FirstPlasma,
  plasma: SolvedPlasma,
  limits: readonly CoilLimit[],
): Generator<Steering> {
  const choices = feedbackChoices(field, solver.machine, plasma, limits);
  function* engaging(candidates: Steering[]): Generator<Steering> {
    let found = 0;
    for (const steering of candidates.slice(0, ASKED)) {
      if (tryPlasma(solver, start, { ...FIRST_STEP, steering }) instanceof DesignError) continue;
      yield steering;
      if (++found === RUN) return;
    }
  }
  const withRadial = (steering: Steering): Generator<Steering> =>
    engaging(choices.radial.map((radial) => ({ ...steering, radial })));

  const verticals = plasma.growthRate < MAX_GROWTH_RATE ? choices.vertical : [];
  for (const steering of engaging(verticals.map((vertical) => ({ ...UNSTEERED, vertical })))) {
    yield* withRadial(steering);
    yield steering;
  }
  if (plasma.growthRate === 0) yield UNSTEERED;
}

/** The profiles at the end of a run, as the start of another. */
export function relaxedKinetics({ start, trial: { flux, frames, layout, rho } }: Settled): Kinetics {
  const last = frames[frames.length - 1];
  const stride = (FLUX_TABLE_POINTS - 1) / (TABLE_POINTS - 1);
  const sampled = (table: Float64Array): number[] =>
    range(TABLE_POINTS).map((i) => Math.sign(start.current) * table[i * stride]);
  function table(
    slot: keyof typeof PROFILES,
    convert: (value: number, all: number[]) => number,
  ): RadialTable {
    const all = Array.from(resample({ rho, values: Array.from(slice(last, layout[slot])) }, RADII));
    return { rho: RADII, values: all.map((value) => rounded(convert(value, all), 3)) };
  }
  return {
    profile: { ...start.profile, pprime: sampled(flux.pprime), ffprime: sampled(flux.ffprime) },
    electronTemperature: last[layout.electronTemperature.offset],
    ionTemperature: last[layout.ionTemperature.offset],
    edgeTemperature: start.edgeTemperature,
    profiles: {
      density: rounded(last[Scalar.averageDensity], 3),
      densityProfile: table('electronDensity', (value) => value),
      electronTemperatureShape: table('electronTemperature', asShape),
      ionTemperatureShape: table('ionTemperature', asShape),
    },
  };
}

/** With p′ and FF′ at the size to which the solver scales them, so that the preset states what it runs. */
export function withTrueTables({ start, trial }: Settled): FirstPlasma {
  const { profile } = start;
  const factor = Math.abs(trial.plasma.map.tables.pprime[0] / profile.pprime[0]) || 1;
  return {
    ...start,
    profile: { ...profile, pprime: scaled(profile.pprime, factor), ffprime: scaled(profile.ffprime, factor) },
  };
}
