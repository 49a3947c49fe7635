// A file of magnetic signals: one time's, or a list of them.
import { mapValues, omit } from 'es-toolkit';
import { z } from 'zod';
import type { Machine } from '../../model/machine';
import { Findings, quote } from '../../model/text/problems';
import { parseOrRefuse } from '../../model/text/schemaIssues';
import { readMagnetics, type Magnetics } from '../../solver/magnetics';

const MOST_TIMES = 10_000;

/** Throws an `InputError`. @param without the names of measurements to leave out */
export function readSignals(
  signals: unknown,
  machine: Machine,
  without: readonly string[] = [],
): Magnetics[] {
  const findings = new Findings();
  const isList = Array.isArray(signals);
  const list = parseOrRefuse(
    z.array(z.unknown()).min(1).max(MOST_TIMES),
    isList ? signals : [signals],
    findings,
    'signals',
  );
  const read = (slice: unknown, i: number): Magnetics =>
    readMagnetics(slice, machine, isList ? `signals[${i}]` : '');
  const slices = list.map(read);
  const late = slices.findIndex(({ time }, i) => i > 0 && time <= slices[i - 1].time);
  if (late > 0)
    findings.refuse(
      `signals[${late}].time`,
      `signals[${late}].time must be later than ${slices[late - 1].time} s`,
    );
  const namedOf = ({
    coil_currents,
    passive_currents,
    flux_loops,
    probes,
  }: Magnetics): Record<string, Magnetics['probes']> => ({
    coil_currents,
    passive_currents,
    flux_loops,
    probes,
  });
  for (const name of without) {
    if (!slices.some((slice) => Object.values(namedOf(slice)).some((group) => Object.hasOwn(group, name))))
      findings.refuse('without', `The signals have no ${quote(name)} to leave out`);
  }
  findings.throwIfRefused();
  return without.length === 0
    ? slices
    : slices.map((slice, i) =>
        read({ ...slice, ...mapValues(namedOf(slice), (group) => omit(group, without)) }, i),
      );
}
