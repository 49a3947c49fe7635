// The reconstructions that are timed, which the command line and the /bench page share.
import { range } from 'es-toolkit';
import { reconstructShot } from '../src/design/shot/reconstruct';
import { readSignals } from '../src/design/shot/signals';
import { finish } from '../src/design/work';
import type { Timing } from '../src/model/platform/benchmark';
import type { Magnetics, Measured } from '../src/solver/magnetics';
import type { Solver } from '../src/solver/solver';
import { EXAMPLE_SHOT } from '../src/twins/shots';
import { fastest } from './timing';

const SLICES = 300;

/** Linear between the measured times. */
function blended(times: Magnetics[], share: number): Magnetics {
  const position = share * (times.length - 1);
  const [before, after] = [0, 1].map((next) => times[Math.floor(position) + next]);
  const mix = ([from, sigma]: Measured, [to]: Measured): Measured => [
    from + (position % 1) * (to - from),
    sigma,
  ];
  const groups = (['coil_currents', 'flux_loops', 'probes'] as const).map((key) => [
    key,
    Object.fromEntries(
      Object.entries(before[key]).map(([name, each]) => [name, mix(each, after[key][name])]),
    ),
  ]);
  return { ...before, ip: mix(before.ip, after.ip), ...Object.fromEntries(groups) };
}

/** For each time of the example shot. @param msOf the milliseconds that some work takes */
export async function timeReconstructions(
  solver: Solver,
  msOf: (work: () => void) => number,
): Promise<Timing[]> {
  const measured = readSignals(await EXAMPLE_SHOT.load(), solver.machine);
  const shot = range(SLICES).map((i) => blended(measured, i / SLICES));
  const time = async (slices: Magnetics[], withErrors: boolean): Promise<number> =>
    (await fastest(() => msOf(() => finish(reconstructShot(solver, slices, withErrors))))) / slices.length;
  const along = await time(shot, false);
  return [
    { work: 'From cold', ms: await time(measured.slice(0, 1), false) },
    { work: `Along ${SLICES} times, interpolated a millisecond apart`, ms: along },
    { work: 'With error bars', ms: await time(measured, true) },
  ];
}
