import { Scalar } from '../../src/solver/frame';
import { strictStep } from '../runInput';
import { currentSignals, plainSpec, powerLawProfile, type PowerLaw } from '../settings';
import { solverFor } from '../solvers';
import { percentOff, type Check, type Findings } from './check';

/** An equilibrium that another code solved when the machine file was made. */
interface Start {
  ip: number;
  b_tor: number;
  b_tor_radius: number;
  coil_currents: number[];
  profile: PowerLaw;
  axis: [number, number];
  a: number;
  kappa: number;
  q95: number;
  li3: number;
}

const MACHINES = import.meta.glob<{ key: string; start?: Start }>('../../src/twins/machines/*.json', {
  import: 'default',
});

export async function startEquilibria(): Promise<Findings> {
  const checks: Check[] = [];
  for (const load of Object.values(MACHINES)) {
    const { key, start } = await load();
    if (!start) continue;
    const solver = await solverFor(key);
    const [r, z] = start.axis;
    const spec = plainSpec(currentSignals(solver.machine, start.coil_currents), {
      plasmaCurrent: start.ip,
      toroidalField: start.b_tor,
      fieldRadius: start.b_tor_radius,
      // Off the answer, so that the solver has to find it.
      guess: { r: r - 0.05 * start.a, z: z + 0.03 * start.a },
      currentProfile: powerLawProfile(start.profile),
    });
    const frame = strictStep(solver.start(spec));
    const axisError = Math.hypot(frame[Scalar.axisR] - r, frame[Scalar.axisZ] - z);
    const [worst, error] = Object.entries({
      elongation: percentOff(frame[Scalar.elongation], start.kappa),
      q95: percentOff(frame[Scalar.q95], start.q95),
      li: percentOff(frame[Scalar.internalInductance], start.li3),
    }).reduce((a, b) => (b[1] <= a[1] ? a : b));
    checks.push(
      {
        name: `${key}: axis error over the minor radius`,
        value: (100 * axisError) / start.a,
        unit: '%',
        atMost: 1,
      },
      {
        name: `${key}: elongation, q95 and li`,
        value: error,
        unit: '%',
        atMost: 3,
        detail: `worst in ${worst}`,
      },
    );
  }
  return { checks };
}
