import { partChannels } from './frame';
import { PART_LISTS, PROFILES, rowsOf, SCALARS } from './quantities';
import type { FrameKey } from './results';

/** A number of the frame, under its name and in its unit in `out_params`. */
export interface Output {
  name: string;
  unit: string;
  offset: number;
  scale: number;
}

/** Every number that depends on the state alone. An outline's points have no fixed meaning, and are left out. */
export function linearOutputs({ machine, layout, rho }: FrameKey): Output[] {
  return [
    ...rowsOf(PART_LISTS).flatMap(([slot, { name, unit, isNoState }]) =>
      isNoState
        ? []
        : partChannels(slot, machine, layout).map((part) => ({
            ...part,
            name: `${name}.${part.name}`,
            unit,
          })),
    ),
    ...rowsOf(SCALARS).flatMap(([slot, { name, unit, isNoState }]) =>
      isNoState ? [] : { name, unit, offset: layout[slot].offset, scale: 1 },
    ),
    ...rowsOf(PROFILES).flatMap(([slot, { name, unit, isNoState }]) =>
      isNoState
        ? []
        : Array.from(rho, (_, i) => ({
            name: `${name}.${i}`,
            unit,
            offset: layout[slot].offset + i,
            scale: 1,
          })),
    ),
  ];
}
