// Reconstructions from a run's own sensors, with noise added. The run's profiles are not of the fitted form.
import { mean, range } from 'es-toolkit';
import { reconstructShot, withNoise, type Figures } from '../../src/design/shot/reconstruct';
import { finish } from '../../src/design/work';
import { inputSpec } from '../../src/formats/nsfsim/inputSpec';
import { greatestDistance } from '../../src/model/geometry/curves';
import { normalNumbers } from '../../src/model/random';
import { slice } from '../../src/solver/frame';
import type { Magnetics, Measured } from '../../src/solver/magnetics';
import type { Run } from '../../src/solver/run';
import { loadPreset } from '../../src/twins';
import { solverFor } from '../solvers';
import type { Check, Findings } from './check';

const TWINS = ['d3d2024', 'nstxu', 'mastu', 'dtt'];
const DRAWS = 20;
/** Of the root mean square of each kind of signal. */
const NOISE = 0.005;

/** Of a run's last step, without noise but with its size. */
export function signalsOf(run: Run): Magnetics {
  const { machine, frame, layout, spec } = run;
  function named(parts: readonly { name: string }[], values: Float64Array): Record<string, Measured> {
    const sigma = NOISE * Math.sqrt(mean([...values].map((value) => value * value)));
    return Object.fromEntries(parts.map(({ name }, i) => [name, [values[i], sigma]]));
  }
  return {
    time: run.read('time'),
    b_tor: spec.start.toroidalField,
    b_tor_radius: spec.start.fieldRadius,
    ip: [run.read('ip'), NOISE * Math.abs(run.read('ip'))],
    coil_currents: named(machine.coils, slice(frame, layout.coilCurrents)),
    passive_currents: {},
    flux_loops: named(
      machine.flux_loops,
      slice(frame, layout.loops).map((flux) => flux / (2 * Math.PI)),
    ),
    probes: named(machine.probes, slice(frame, layout.probes)),
  };
}

/** At step 0 of a twin's first preset, with no current in the wall. */
export async function quietRun(twin: string): Promise<Run> {
  const solver = await solverFor(twin);
  const spec = inputSpec(solver.machine, (await loadPreset(twin)).input);
  const run = solver.start({ ...spec, start: { ...spec.start, wallCurrents: undefined } });
  run.step();
  return run;
}

export async function noisySensors(): Promise<Findings> {
  const checks: Check[] = [];
  const misses: number[] = [];
  for (const twin of TWINS) {
    const run = await quietRun(twin);
    const [exact, { outline }, normal] = [signalsOf(run), run.boundary(), normalNumbers(7)];
    const truth: Partial<Figures> = {
      ...{ ip: run.read('ip'), rgeo: run.read('rgeo'), aminor: run.read('aminor'), kappa: run.read('kappa') },
      betap_plus_half_li: run.read('betap') + run.read('li') / 2,
    };
    const fits = finish(
      reconstructShot(
        await solverFor(twin),
        range(DRAWS).map(() => withNoise(exact, normal)),
        true,
      ),
    );
    const distances = fits.map((fit) => {
      if ('reason' in fit) return Infinity;
      for (const name of Object.keys(truth) as (keyof Figures)[])
        misses.push(Math.abs(fit.figures[name] - truth[name]!) / fit.errors![name]);
      return (100 * greatestDistance(fit.boundary, outline)) / truth.aminor!;
    });
    checks.push({
      name: `${twin}: the boundary's worst point, of the minor radius`,
      value: mean(distances),
      unit: '%',
      atMost: 1,
      detail: `mean of ${DRAWS} draws`,
    });
  }
  const within = (errors: number): number => 100 * mean(misses.map((miss) => Number(miss <= errors)));
  checks.push(
    {
      name: 'Figures within one standard error',
      value: within(1),
      unit: '%',
      atLeast: 58,
      atMost: 78,
      detail: '68 % is claimed',
    },
    { name: 'Figures within two', value: within(2), unit: '%', atLeast: 90, detail: '95 % is claimed' },
  );
  return { checks };
}
