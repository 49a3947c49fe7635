// The run of a designed input, which alone decides whether a scenario is met.
import { rangeOf } from '../../model/supply';
import { quantity } from '../../model/text/digits';
import { slice } from '../../solver/frame';
import type { Run } from '../../solver/run';
import type { Work } from '../work';
import { limitsOf } from './baseInput';
import type { Brief } from './brief';
import { errorsAt, type KeyframeErrors } from './misses';
import type { Obstacle } from './obstacles';
import { sampleOf, type Sample } from './samples';

const MOST_SAMPLES = 400;

export interface Proof {
  keyframes: KeyframeErrors[];
  samples: Sample[];
  /** The first limit that a coil passed, or else the loss of the plasma. */
  obstacle?: Obstacle;
}

/** Sees the run after each step, with the scenario's own time [s]. */
export type StepWatcher = (run: Run, time: number) => void;

export function* prove(
  { scenario, targets, keySteps, timeOf }: Brief,
  run: Run,
  onStep?: StepWatcher,
): Work<Proof> {
  const { machine, layout, spec, frame } = run;
  const ranges = limitsOf(scenario, machine).map(({ current, voltage }) => ({
    A: rangeOf(current),
    V: rangeOf(voltage),
  }));
  const stride = Math.ceil(spec.steps / MOST_SAMPLES);
  const proof: Proof = { keyframes: [], samples: [] };
  for (const step of run) {
    const values = { A: slice(frame, layout.coilCurrents), V: slice(frame, layout.coilVoltages) };
    const time = timeOf(step);
    onStep?.(run, time);
    for (const unit of ['A', 'V'] as const) {
      const coil = values[unit].findIndex(
        (value, i) => value < ranges[i][unit][0] - 1e-6 || value > ranges[i][unit][1] + 1e-6,
      );
      if (coil < 0) continue;
      const [value, name] = [values[unit][coil], machine.coils[coil].name];
      const limit = ranges[coil][unit][value > 0 ? 1 : 0];
      proof.obstacle ??= {
        time,
        reason: `At ${quantity(time, 's')} ${name} reaches ${quantity(value, unit, 4)}, beyond its limit of ${quantity(limit, unit, 4)}.`,
      };
    }
    if (keySteps.includes(step)) proof.keyframes.push(errorsAt(run, targets, time));
    if (step % stride === 0 || keySteps.includes(step)) proof.samples.push(sampleOf(run, time));
    yield step / spec.steps;
  }
  if (run.failure) proof.obstacle = { time: timeOf(run.steps), reason: run.failure.reason };
  return proof;
}
