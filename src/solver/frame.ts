// A frame is one step's results as a flat `Float64Array`, so that a batch of them crosses a worker boundary as one
// transferable. It holds the quantities in the order of their table.
import { mapValues } from 'es-toolkit/object';
import type { Point } from '../model/geometry/curves';
import type { Machine } from '../model/machine';
import { STANDARD_GAPS } from './control';
import { OUTLINES, PART_LISTS, PROFILES, rowsOf, SCALARS, type Slot } from './quantities';
import type { RunSpec } from './runSpec';

export interface Span {
  offset: number;
  length: number;
  /** Of its items, where the run names them. */
  names?: string[];
}

export type FrameLayout = Record<Slot, Span> & {
  /** Numbers in a frame. */
  size: number;
};

/** Where each scalar lies, which is the same in every frame. */
export const Scalar = mapValues(SCALARS, (_, slot) => Object.keys(SCALARS).indexOf(slot));

/** Loops and probes are sensors themselves, so their readings take their own place. */
export const isMagneticSensor = (output: string): boolean => /^(loops|probes)(\.|$)/.test(output);

type Named = Pick<RunSpec, 'gaps' | 'fluxPoints' | 'sensors'> & { mesh: Omit<RunSpec['mesh'], 'ratio'> };

export function frameLayout(machine: Machine, { mesh, gaps, fluxPoints, sensors }: Named): FrameLayout {
  let size = 0;
  const take = (length: number): Span => ({ offset: (size += length) - length, length });
  const ownNames: Partial<Record<Slot, string[]>> = {
    gaps: Object.keys({ ...STANDARD_GAPS, ...gaps }),
    pointFluxes: Object.keys({ ...fluxPoints }),
    measured: Object.keys({ ...sensors }).filter((name) => !isMagneticSensor(name)),
  };
  const spans = {
    ...mapValues(SCALARS, () => take(1)),
    ...mapValues(PROFILES, () => take(mesh.profilePoints)),
    ...mapValues(OUTLINES, () => take(2 * mesh.outlinePoints)),
    ...mapValues(PART_LISTS, ({ parts }, slot) =>
      parts ? take(machine[parts].length) : { ...take(ownNames[slot]!.length), names: ownNames[slot] },
    ),
  };
  return { ...spans, size };
}

export function slice(frame: Float64Array, { offset, length }: Span): Float64Array {
  return frame.subarray(offset, offset + length);
}

export function pointsOf(pairs: ArrayLike<number>): Point[] {
  const points: Point[] = [];
  for (let i = 0; i < pairs.length; i += 2) points.push([pairs[i], pairs[i + 1]]);
  return points;
}

/** One number of a list that has one for each part of the machine. */
export interface PartChannel {
  name: string;
  offset: number;
  /** Takes the frame's number to the unit that users see. */
  scale: number;
}

export function partChannels(
  slot: keyof typeof PART_LISTS,
  machine: Machine,
  layout: FrameLayout,
): PartChannel[] {
  const { parts } = PART_LISTS[slot];
  const names = parts ? machine[parts].map(({ name }) => name) : layout[slot].names!;
  const coilOf = (name: string, i: number): Machine['coils'][number] | undefined =>
    slot === 'coilCurrents'
      ? machine.coils[i]
      : slot === 'measured'
        ? machine.coils.find((coil) => name === `coil_currents.${coil.name}`)
        : undefined;
  return names.map((name, i) => ({
    name,
    offset: layout[slot].offset + i,
    scale: coilOf(name, i)?.signal_turns ?? 1,
  }));
}

/** Frames that were stored with another table of quantities, in the present one. What they lack is NaN. */
export function frameConverter(
  stored: Partial<FrameLayout>,
  layout: FrameLayout,
): (frame: Float64Array) => Float64Array {
  const moves = rowsOf(layout).flatMap(([slot, to]) => {
    const from = stored[slot];
    return typeof to === 'object' && typeof from === 'object' && from.length === to.length
      ? [{ from, to }]
      : [];
  });
  return (frame) => {
    const converted = new Float64Array(layout.size).fill(NaN);
    for (const { from, to } of moves) converted.set(slice(frame, from), to.offset);
    return converted;
  };
}
