import { range } from 'es-toolkit/math';
import type { Machine } from '../model/machine';
import { partChannels, type FrameLayout } from './frame';
import { PART_LISTS, PROFILES, rowsOf, SCALARS } from './quantities';

/** A number of the frame, under its name and in its unit in `out_params`. An item of a list is like `loops.PSF1A`. */
export interface Output {
  name: string;
  unit: string;
  offset: number;
  scale: number;
  isNoState?: true;
}

/** An outline's points have no fixed meaning, and are left out. */
export function namedOutputs(machine: Machine, layout: FrameLayout): Output[] {
  return [
    ...rowsOf(PART_LISTS).flatMap(([slot, { name, unit, isNoState }]) =>
      partChannels(slot, machine, layout).map((part) => ({
        ...part,
        name: `${name}.${part.name}`,
        unit,
        isNoState,
      })),
    ),
    ...rowsOf(SCALARS).map(([slot, { name, unit, isNoState }]) => ({
      name,
      unit,
      offset: layout[slot].offset,
      scale: 1,
      isNoState,
    })),
    ...rowsOf(PROFILES).flatMap(([slot, { name, unit, isNoState }]) =>
      range(layout[slot].length).map((i) => ({
        name: `${name}.${i}`,
        unit,
        offset: layout[slot].offset + i,
        scale: 1,
        isNoState,
      })),
    ),
  ];
}

export const outputsByName = (machine: Machine, layout: FrameLayout): Map<string, Output> =>
  new Map(namedOutputs(machine, layout).map((output) => [output.name, output]));

/** Where a controller finds an output: what its sensor reads, if it has one. */
export function asMeasured(name: string, outputs: ReadonlyMap<string, Output>): Output {
  const own = outputs.get(name)!;
  return { ...own, offset: (outputs.get(`measured.${name}`) ?? own).offset };
}
