// From what a discharge should do to what the coils must do. docs/scenarios.md has the method.
import { minBy } from 'es-toolkit';
import { inputSpec } from '../../formats/nsfsim/inputSpec';
import type { JsonObject } from '../../formats/nsfsim/normalise';
import type { Scenario } from '../../formats/scenario';
import type { Solver } from '../../solver/solver';
import type { ProfileTables, Steering } from '../presetSpec';
import { during, finishInSlices, type Slicing, type Work } from '../work';
import { limitsOf } from './baseInput';
import { briefOf, type Brief } from './brief';
import { guide, startGuided, type Guided } from './guidedPass';
import { designedInput } from './input';
import type { KeyframeErrors } from './misses';
import { coilsAtLimits, lackOfDrive, missedKeyframe, type Obstacle } from './obstacles';
import { planWaveforms, type Waveforms } from './planning';
import { prove, type StepWatcher } from './proof';
import type { Sample } from './samples';
import { solenoidOf, type Solenoid } from './solenoid';
import { knotSteps } from './timing';

/** A discharge over time, as far as it goes. */
export interface Pulse {
  samples: Sample[];
  solenoid: Solenoid;
  /** The current's profile at the keyframes. */
  profiles: { time: number; profile: ProfileTables }[];
}

export interface Design {
  /** `done` only if the input's own run met every target. */
  status: 'done' | 'failed';
  reason: string | null;
  /** At which the reason arose, in the scenario's own time [s]. */
  time: number | null;
  warnings: string[];
  /** Those that the run reached. */
  keyframes: KeyframeErrors[];
  /** Of a failed design, they go as far as the designer got, if anywhere. */
  input: JsonObject | null;
  pulse: Pulse | null;
}

export interface DesignOptions extends Slicing {
  /** Called with the planned pulse, long before its run has proved it. */
  onPlan?(pulse: Pulse): void;
}

type Hooks = Pick<DesignOptions, 'onPlan'> & { onStep?: StepWatcher; knotsOf?: typeof knotSteps };

const GUIDED_SHARE = 0.25;

/** The coils that hold the axis in a machine's preset. */
export function steeringOf({ machine }: Solver, preset: unknown): Steering {
  const { radial, vertical } = inputSpec(machine, preset).controllers;
  const coilsOf = (loop: typeof radial): number[] => (loop?.kind === 'feedback' ? loop.coils : []);
  return { radial: coilsOf(radial), vertical: coilsOf(vertical) };
}

function firstMiss(
  { solver: { machine }, targets, keySteps, allowances }: Brief,
  guided: Guided,
  { knots, planned }: Waveforms,
  proved: KeyframeErrors[],
): Obstacle | undefined {
  const miss = proved.findIndex(({ met }) => !met);
  if (miss < 0) return undefined;
  const knot = knots.findIndex(({ step }) => step === keySteps[miss]);
  const limits = coilsAtLimits(machine, allowances, planned.slice(Math.max(0, knot - 1), knot + 1));
  return missedKeyframe(
    proved[miss],
    targets.shape(proved[miss].time),
    machine,
    limits,
    guided.keyframes[miss].met,
  );
}

/** Throws an `InputError` for a scenario that does not fit the machine. */
export function* designing(
  solver: Solver,
  scenario: Scenario,
  usual: Steering,
  { onPlan, onStep, knotsOf = knotSteps }: Hooks = {},
): Work<Design> {
  const { machine } = solver;
  const brief = briefOf(solver, scenario, usual);
  const { allowances, warnings } = brief;
  const steps = knotsOf(brief.keySteps);
  const ideal = startGuided(brief, steps);
  const guided = yield* during(0, GUIDED_SHARE, guide(brief, ideal, steps));
  const reached = guided.knots.length;
  const opening =
    reached > 0
      ? 'Even with ideal control the plasma does not last.'
      : 'The first keyframe has no equilibrium.';
  const lost = ideal.failure && {
    time: brief.timeOf(steps[reached]),
    reason: `${opening} ${ideal.failure.reason}`,
  };
  if (reached === 0) return { status: 'failed', ...lost!, warnings, keyframes: [], input: null, pulse: null };

  const waveforms = yield* during(GUIDED_SHARE, GUIDED_SHARE, planWaveforms(brief, ideal, guided));
  const { knots, planned, beyond } = waveforms;
  const middle = planned.length >> 1;
  const pulse = {
    samples: knots.map(({ sample }) => sample),
    solenoid: solenoidOf(
      machine,
      limitsOf(scenario, machine),
      allowances,
      planned[middle],
      knots[middle].sample.ip,
    ),
    profiles: guided.keyframes.map(({ time, profile }) => ({ time, profile })),
  };
  onPlan?.(pulse);

  const input = designedInput(brief, waveforms, pulse.profiles[0].profile);
  const run = solver.start(inputSpec(machine, input), warnings);
  const proof = yield* during(GUIDED_SHARE, 1, prove(brief, run, onStep));
  const obstacle = beyond
    ? lackOfDrive(
        machine,
        allowances,
        pulse.solenoid.coils,
        pulse.samples.at(-1)!,
        beyond,
        guided.knots.map(({ sample }) => sample),
      )
    : minBy(
        [firstMiss(brief, guided, waveforms, proof.keyframes), proof.obstacle, lost].filter(
          (each) => each !== undefined,
        ),
        ({ time }) => time,
      );
  return {
    status: obstacle ? 'failed' : 'done',
    reason: obstacle?.reason ?? null,
    time: obstacle?.time ?? null,
    warnings: run.warnings,
    keyframes: proof.keyframes,
    input,
    pulse: proof.samples.length > 0 ? { ...pulse, samples: proof.samples } : pulse,
  };
}

export function designScenario(
  solver: Solver,
  scenario: Scenario,
  steering: Steering,
  options: DesignOptions = {},
): Promise<Design> {
  return finishInSlices(designing(solver, scenario, steering, options), options);
}
