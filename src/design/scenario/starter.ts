// A first scenario for any machine, from the plasma of its preset.
import { omit, pick, sumBy } from 'es-toolkit';
import { EXTENSION_KEY } from '../../formats/nsfsim/input';
import type { JsonObject } from '../../formats/nsfsim/normalise';
import { readInput } from '../../formats/nsfsim/readInput';
import { toRunSpec } from '../../formats/nsfsim/toSpec';
import { readScenario, type Keyframe, type Scenario } from '../../formats/scenario';
import { MU0 } from '../../model/constants';
import { rounded } from '../../model/text/digits';
import type { Run } from '../../solver/run';
import type { Solver } from '../../solver/solver';
import { sampler } from '../../solver/waveform';
import { DesignError } from '../trial';
import { during, type Work } from '../work';
import { profileOf, tablesOf } from './baseInput';
import { designing, steeringOf } from './design';
import { scenarioOfRun, shapeOf } from './fromRun';

/** Of the preset's current, density and temperature at the first keyframe. */
const FIRST_SHARE = 0.9;
/** The ramp's length: a share of the plasma's L/R time, or of the preset's length if that is more. */
const RAMP = { ofDecay: 0.08, ofPreset: 0.4 };
/** Without a transformer, the length as a share of the L/R time. */
const DECAY = 0.05;

const decayTimeOf = (run: Run): number => (MU0 * run.read('rgeo')) / run.read('plasma_resistance');

function rampAndFlatTop(run: Run): Keyframe[] {
  const { sources, timeStep, steps } = run.spec;
  const [ip, ne_avg] = [rounded(run.read('ip'), 3), rounded(run.read('edens_avg') / 1e19, 2)];
  const length = rounded(Math.max(RAMP.ofDecay * decayTimeOf(run), RAMP.ofPreset * timeStep * steps), 1);
  const watts = sumBy(Object.values(sources), (source) =>
    'power' in source ? (sampler(source.power, timeStep)(steps >> 1) ?? 0) : 0,
  );
  const heater = (share: number): Partial<Keyframe> =>
    watts > 0 ? { ech1: [rounded((share * watts) / 1e6, 2), 0.2, 0.4, 2] } : {};
  return [
    { time: 0, ip: rounded(FIRST_SHARE * ip, 3), shape: 'main', ne_avg: rounded(FIRST_SHARE * ne_avg, 2) },
    { time: length, ip, shape: 'main', ne_avg, ...heater(0) },
    { time: rounded(1.5 * length), ip, ne_avg, ...heater(1) },
    { time: rounded(2 * length), ip, shape: 'main', ne_avg },
  ];
}

function ramped(run: Run): Scenario {
  const { machine, spec } = run;
  const [te, ti] = [run.read('etemp'), run.read('itemp')].map((profile) =>
    [FIRST_SHARE * profile[0], profile.at(-1)!].map((value) => rounded(value, 3)),
  );
  const start = pick(spec.start, ['densityProfile', 'electronTemperatureShape', 'ionTemperatureShape']);
  return readScenario({
    twin: machine.key,
    b_tor: spec.start.toroidalField,
    center: spec.start.fieldRadius,
    ...(spec.plasma.kind === 'kinetic' && { fuel: spec.plasma.fuel, zeff: spec.plasma.effectiveCharge.axis }),
    parameters: {
      ...tablesOf(profileOf(run)),
      t_e_axis: te[0],
      t_e_bndry: te[1],
      t_i_axis: ti[0],
      t_i_bndry: ti[1],
      [EXTENSION_KEY]: { start },
    },
    shapes: { main: shapeOf(run) },
    keyframes: rampAndFlatTop(run),
  });
}

/** The preset with its current left to fall, for as long as that takes a few per cent. */
function released(preset: JsonObject, first: Run): JsonObject {
  const [step] = preset.steps as JsonObject[];
  return {
    ...preset,
    ip_fixed_steps: 0,
    time_step: rounded((DECAY * decayTimeOf(first)) / 100, 1),
    steps_num: 101,
    steps: [omit(step, ['ip_evolution'])],
  };
}

/**
 * A ramp and a flat top, if the machine can do that, and otherwise what its preset does. A preset that imposes its
 * current has no transformer to drive it, and gives a short decay.
 */
export function* starterScenario(solver: Solver, preset: unknown): Work<Scenario> {
  const { input, document } = readInput(preset, solver.machine);
  const run = solver.start(toRunSpec(input, solver.machine));
  if (!run.step()) throw new DesignError(run.failure!.reason);
  const name = `${solver.machine.name}: starter`;
  if (run.spec.imposed.plasmaCurrent !== undefined)
    return { ...(yield* scenarioOfRun(solver, released(document, run))), name };
  const ramp = ramped(run);
  const { status } = yield* during(0, 0.8, designing(solver, ramp, steeringOf(solver, preset)));
  return { ...(status === 'done' ? ramp : yield* during(0.8, 1, scenarioOfRun(solver, preset))), name };
}
