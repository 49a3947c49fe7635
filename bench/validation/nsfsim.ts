import { greatestDistance } from '../../src/model/geometry/curves';
import { pointsOf, Scalar, slice } from '../../src/solver/frame';
import peer from '../reference/nsfsim-nsfntt.json';
import { strictStep } from '../runInput';
import { kineticPlasma, plainSpec, powerLawProfile } from '../settings';
import { solverFor } from '../solvers';
import type { Findings } from './check';

/** NSFsim's one published run: a limited 1 MA plasma that drifts upward without feedback. */
export async function nsfsimRun(): Promise<Findings> {
  const solver = await solverFor(peer.key);
  const { inputs, traces, first_profiles: profiles } = peer;
  const signalsAt = (step: number): number[] => Object.values(peer.input_signals).map((trace) => trace[step]);
  const spec = plainSpec(
    signalsAt(0),
    {
      plasmaCurrent: inputs.ip,
      toroidalField: inputs.b_tor,
      fieldRadius: inputs.center,
      guess: { r: inputs.r_mag, z: inputs.z_mag },
      currentProfile: powerLawProfile(peer.our_check.profile),
    },
    {
      timeStep: inputs.time_step,
      plasma: kineticPlasma(profiles.ETEMP[0], profiles.ETEMP.at(-1)!, {
        ionTemperature: { axis: profiles.ITEMP[0], edge: profiles.ITEMP.at(-1)! },
      }),
    },
  );

  const run = solver.start(spec);
  const frames = peer.time_ms.map((_, step) => strictStep(run, { signals: signalsAt(step) }).slice());
  const outline = pointsOf(slice(frames[0], run.layout.outline));
  const axisError = Math.hypot(
    frames[0][Scalar.axisR] - traces.r_axis[0],
    frames[0][Scalar.axisZ] - traces.z_axis[0],
  );
  const theirOutline = pointsOf(peer.boundary_first.flat());
  return {
    checks: [
      { name: 'First axis', value: 1e3 * axisError, unit: 'mm', atMost: 5 },
      {
        name: 'First boundary',
        value: 1e3 * greatestDistance(theirOutline, outline),
        unit: 'mm',
        atMost: 10,
      },
    ],
    plots: [
      {
        key: 'nsfsim-drift',
        title: "NSFsim's drifting plasma",
        xLabel: 'time (ms)',
        yLabel: 'axis height (m)',
        series: [
          {
            label: 'Separatrix',
            x: frames.map((frame) => 1e3 * frame[Scalar.time]),
            y: frames.map((frame) => frame[Scalar.axisZ]),
          },
          { label: 'NSFsim', x: peer.time_ms, y: traces.z_axis, points: true },
        ],
      },
    ],
  };
}
