// The coil currents that the designer finds for a real shot's boundaries, against those that were measured.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { minBy, range } from 'es-toolkit';
import type { ProfileTables } from '../../src/design/presetSpec';
import type { Sample } from '../../src/design/scenario';
import { tablesOf } from '../../src/design/scenario/baseInput';
import { readScenario } from '../../src/formats/scenario';
import type { Point } from '../../src/model/geometry/curves';
import { isInsideLimiter } from '../../src/model/geometry/limiter';
import { rangeOf } from '../../src/model/supply';
import { sampler } from '../../src/solver/waveform';
import { SHARED } from '../settings';
import { solverFor } from '../solvers';
import type { Check, Findings } from './check';
import { designed } from './scenarios';

interface Replay {
  input: Record<'b_tor' | 'b_tor_radius', number> &
    Record<'times' | 'ip' | 'profile_times' | 'psi_norm', number[]> &
    Record<'coil_currents' | 'pprime' | 'ffprime', number[][]>;
  expected: { boundary: Point[][] };
}

const UNUSED = /^PF(1B|1C|4)/;
const SHORTFALL = 'See above for why';

/** The shot was in L-mode. No temperatures were published, so its current diffuses through our own ohmic plasma. */
export async function designedShot(): Promise<Findings> {
  const path = join(SHARED, 'reference/replay-nstxu-204660.json');
  if (!existsSync(path))
    return { checks: [], skipped: 'The measured shot is in ../shared, which is absent.' };
  const { input, expected }: Replay = JSON.parse(readFileSync(path, 'utf8'));
  const solver = await solverFor('nstxu');
  const { coils } = solver.machine;
  const measured = (values: number[], time: number): number =>
    sampler({ times: input.times, values }, 1e-3)(Math.round(1e3 * time))!;
  const slices = range(0, input.profile_times.length, 2).map((k) => ({
    time: input.profile_times[k],
    outline: expected.boundary[k],
    profile: {
      kind: 'tables' as const,
      psiNorm: input.psi_norm,
      pprime: input.pprime[k],
      ffprime: input.ffprime[k],
    },
  }));
  const scenario = readScenario({
    twin: 'nstxu',
    b_tor: input.b_tor,
    center: input.b_tor_radius,
    first_currents: { OH: input.coil_currents[0][0] },
    locked: Object.fromEntries(coils.filter(({ name }) => UNUSED.test(name)).map(({ name }) => [name, 0])),
    parameters: { ...tablesOf(slices[0].profile), separatrix: { plasma: { mode: 'L' } } },
    shapes: Object.fromEntries(slices.map(({ time, outline }) => [time, { outline }])),
    keyframes: slices.map(({ time }) => ({ time, ip: measured(input.ip, time), shape: String(time) })),
  });
  const { pulse } = await designed(scenario);
  const lavish = (await designed({ ...scenario, economy: 0.1 })).pulse!.samples;
  const { samples, profiles } = pulse!;

  function fitted(outline: Point[], { ip, currents }: Sample, currentProfile: ProfileTables): number[] {
    const limits = coils.map(({ name, supply }, i) => {
      const [min, max] =
        /^(OH|PF2)/.test(name) || UNUSED.test(name) ? [currents[i], currents[i]] : rangeOf(supply?.current);
      return { min, max };
    });
    const plasma = { plasmaCurrent: ip, toroidalField: input.b_tor, fieldRadius: input.b_tor_radius };
    const fit = solver.fitShape({
      outline: outline.filter((point) => isInsideLimiter(solver.machine, ...point)),
      xPoints: [],
      ...plasma,
      currentProfile,
      limits,
    });
    return fit.ok ? fit.coilCurrents : coils.map(() => NaN);
  }
  // What EFIT's profile changes in a static fit of the same boundary.
  const corrected = slices.map(({ time, outline, profile }, k): Sample => {
    const sample = minBy(samples, (each) => Math.abs(each.time - time))!;
    const [theirs, ours] = [profile, profiles[k].profile].map((each) => fitted(outline, sample, each));
    return { ...sample, time, currents: sample.currents.map((current, i) => current + theirs[i] - ours[i]) };
  });

  const compared = ['OH', 'PF3U', 'PF3L', 'PF5'].map((name) => ({
    name,
    i: coils.findIndex((coil) => coil.name === name),
  }));
  const check = (name: string, i: number, of: Sample[]): Check => {
    const worst = Math.max(
      ...of.map(({ time, currents }) => Math.abs(currents[i] - measured(input.coil_currents[i], time))),
    );
    return {
      name,
      value: (100 * worst) / Math.max(...input.coil_currents[i].map(Math.abs)),
      unit: '%',
      atMost: 15,
      detail: 'The worst time, as a share of the measured peak',
      ...(i > 0 && { shortfall: SHORTFALL }),
    };
  };
  const pf3 = compared[1].i;
  const series = compared.flatMap(({ name, i }) => [
    { label: name, x: samples.map(({ time }) => time), y: samples.map(({ currents }) => currents[i] / 1e3) },
    {
      label: `${name} measured`,
      x: input.times,
      y: input.coil_currents[i].map((current) => current / 1e3),
      points: true,
    },
  ]);
  return {
    checks: [
      ...compared.map(({ name, i }) => check(`NSTX-U 204660: ${name}`, i, samples)),
      ...compared
        .slice(1)
        .map(({ name, i }) => check(`The same with EFIT's later profiles: ${name}`, i, corrected)),
      {
        name: 'The same boundaries with an economy of 0.1: the change in PF3U',
        value:
          (100 *
            Math.max(
              ...samples.map(({ currents }, k) => Math.abs(currents[pf3] - lavish[k].currents[pf3])),
            )) /
          Math.max(...input.coil_currents[pf3].map(Math.abs)),
        unit: '%',
        atLeast: 15,
        detail: 'The worst time, as a share of the measured peak',
        shortfall:
          'It lies between 11 and 19 % after any slight change of the solver, so it explains only part of the miss',
      },
    ],
    plots: [
      {
        key: 'nstxu-scenario',
        title: 'Coil currents designed from the boundaries of NSTX-U 204660',
        xLabel: 't (s)',
        yLabel: 'kA',
        series,
      },
    ],
  };
}
