// Magnetic signals from a file's traces, whose times and names are the file's own.
import { mean, range } from 'es-toolkit';
import type { Machine } from '../../model/machine';
import { rounded } from '../../model/text/digits';
import type { MagneticsInput, Measured } from '../../solver/magnetics';
import { resample } from '../../solver/track';

/** In SI units, with a loop's flux in Wb. */
export interface Trace {
  name: string;
  x: ArrayLike<number>;
  y: ArrayLike<number>;
}

export type Traces = Record<'ip' | 'coils' | 'walls' | 'loops' | 'probes', Trace[]>;

export interface Sampling {
  from: number;
  to: number;
  count: number;
  /** Each standard error, of the signal or of its kind's root mean square, whichever is greater. */
  share: number;
  b_tor: number;
  b_tor_radius: number;
  /** IMAS 3's conventions: amperes per turn, and loops that face downward. Otherwise those of an output file. */
  isImas: boolean;
}

/** From the first to the last time at which the current is over half of its greatest. */
export function plasmaTimes({ x, y }: Trace): [from: number, to: number] {
  const sizes = Array.from(y, (current) => Math.abs(current) || 0);
  const most = sizes.reduce((a, b) => Math.max(a, b), 0);
  return [x[sizes.findIndex((size) => size > most / 2)], x[sizes.findLastIndex((size) => size > most / 2)]];
}

/** NaN outside its times. */
function sampled({ x, y }: Trace, times: number[]): number[] {
  const slack = 1e-9 * Math.max(Math.abs(x[0]), Math.abs(x[x.length - 1]));
  return resample({ rho: x as number[], values: y as number[] }, times).map((value, i) =>
    times[i] >= x[0] - slack && times[i] <= x[x.length - 1] + slack ? value : NaN,
  );
}

/** @param partnersOf gives, for each part's name, the index of its trace or −1. A trace is left out where it has a gap. */
export function sampleSignals(
  machine: Machine,
  traces: Traces,
  { from, to, count, share, isImas, ...field }: Sampling,
  partnersOf: (parts: string[], traces: string[]) => number[],
): MagneticsInput[] {
  const times = range(to > from ? count : 1).map((i) =>
    rounded(from + ((to - from) * i) / Math.max(1, count - 1), 12),
  );
  function measured(
    parts: readonly { name: string }[],
    given: Trace[],
    scale: (part: number) => number,
  ): Record<string, Measured>[] {
    const partners = partnersOf(
      parts.map(({ name }) => name),
      given.map(({ name }) => name),
    );
    const columns = parts.flatMap(({ name }, i) =>
      partners[i] < 0
        ? []
        : { name, values: sampled(given[partners[i]], times).map((value) => value * scale(i)) },
    );
    return times.map((_, k) => {
      const present = columns
        .map(({ name, values }) => [name, values[k]] as const)
        .filter(([, value]) => Number.isFinite(value));
      const usual = Math.sqrt(mean(present.map(([, value]) => value * value)));
      // Signals that are all 0, as a wall's may be, give no error to weigh them by.
      return usual > 0
        ? Object.fromEntries(
            present.map(([name, value]) => [name, [value, share * Math.max(usual, Math.abs(value))]]),
          )
        : {};
    });
  }
  const { coils, passives, flux_loops, probes } = machine;
  const all = {
    coil_currents: measured(coils, traces.coils, (i) => (isImas ? 1 : 1 / coils[i].signal_turns)),
    passive_currents: measured(passives, traces.walls, () => 1),
    flux_loops: measured(flux_loops, traces.loops, () => (isImas ? -1 : 1) / (2 * Math.PI)),
    probes: measured(probes, traces.probes, () => 1),
  };
  return sampled(traces.ip[0], times).map((ip, k) => {
    if (!(Math.abs(ip) > 0)) throw new Error(`The file has no plasma current at ${times[k]} s.`);
    return {
      time: times[k],
      ...field,
      ip: [ip, share * Math.abs(ip)],
      ...Object.fromEntries(Object.entries(all).map(([key, each]) => [key, each[k]])),
    };
  });
}
