// What a reconstruction is given, in SI units. docs/shots.md describes it.
import { z } from 'zod';
import type { Machine } from '../model/machine';
import { asSchemaAsks } from '../model/text/asSchemaAsks';
import { Findings, quote } from '../model/text/problems';
import { parseOrRefuse } from '../model/text/schemaIssues';
import { Field } from './specValues';

const Size = z.number().min(-1e12).max(1e12);
/** A value and its standard error. */
const Measured = z.tuple([Size, Size.positive()]);
export type Measured = z.infer<typeof Measured>;
const ByName = z.record(z.string(), Measured);

export const Magnetics = z.strictObject({
  time: z.number().default(0),
  b_tor: Field,
  b_tor_radius: z.number().positive(),
  ip: Measured,
  /** Amperes per turn. A coil that is left out is free. */
  coil_currents: ByName.default({}),
  /** Of a wall segment, or of those named `GROUP.n` together. One that is left out carries nothing. */
  passive_currents: ByName.default({}),
  /** [Wb/rad] With a reference, every other loop reads its flux less that one's. */
  flux_loops: ByName.default({}),
  flux_reference: z.string().optional(),
  probes: ByName.default({}),
});
export type Magnetics = z.infer<typeof Magnetics>;
export type MagneticsInput = z.input<typeof Magnetics>;

/** One more than the plasma has unknowns. */
const LEAST_SENSORS = 7;

export const isInGroup = (segment: string, group: string): boolean =>
  segment === group || segment.startsWith(`${group}.`);

/** Throws an `InputError` that names each field at fault. */
export function readMagnetics(raw: unknown, machine: Machine, path = ''): Magnetics {
  const findings = new Findings();
  const magnetics = parseOrRefuse(Magnetics, asSchemaAsks(raw, Magnetics), findings, path);
  const refuse = (key: string, problem: string): void => {
    const field = path ? `${path}.${key}` : key;
    findings.refuse(field, `${field} ${problem}`);
  };
  const parts = [
    ['coil_currents', 'coil', machine.coils],
    ['passive_currents', 'wall segment', machine.passives],
    ['flux_loops', 'loop', machine.flux_loops],
    ['probes', 'probe', machine.probes],
  ] as const;
  for (const [key, kind, known] of parts) {
    for (const name of Object.keys(magnetics[key])) {
      if (
        !known.some((part) => (key === 'passive_currents' ? isInGroup(part.name, name) : part.name === name))
      )
        refuse(key, `names ${quote(name)}, which is no ${kind} of ${machine.name}`);
    }
  }
  const { ip, flux_reference: reference, flux_loops, probes } = magnetics;
  if (reference !== undefined && !machine.flux_loops.some(({ name }) => name === reference))
    refuse('flux_reference', `names ${quote(reference)}, which is no loop of ${machine.name}`);
  if (ip[0] === 0) refuse('ip', 'must not be 0');
  if (Object.keys(flux_loops).length + Object.keys(probes).length < LEAST_SENSORS)
    refuse('probes', `and flux_loops must number at least ${LEAST_SENSORS} together`);
  findings.throwIfRefused();
  return magnetics;
}
