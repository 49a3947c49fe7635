// What a cross-section shows. It is kept apart from the drawing, so that using it loads none of that.
import { extent } from 'd3-array';
import type { FluxMap } from '../model/geometry/polylines';
import type { Point } from '../model/geometry/curves';
import { cornersOf, type Machine } from '../model/machine';
import type { ColourBar } from './colourBar';
import { sampleColourMap } from './colours';
import type { Colour, Range } from './description';

export const SECTION_LAYERS = {
  field: 'Flux colours',
  isolines: 'Flux surfaces',
  separatrix: 'Separatrix',
  points: 'Axis and X-points',
  limiter: 'Limiter',
  vessel: 'Vessel',
  coils: 'Coils',
  sensors: 'Flux loops and probes',
} as const;
export type SectionLayer = keyof typeof SECTION_LAYERS;

/** Drawn over a section in one colour: an earlier run, another file, or the shape that a fit aims at. */
export interface SectionOverlay {
  colour: Colour;
  /** Its separatrix, axis and X-points, which hide with the layers of those names. */
  map?: FluxMap | null;
  /** R and Z [m]. A closed curve repeats its first point. */
  curves?: readonly (readonly Point[])[];
  points?: readonly Point[];
  dashed?: boolean;
  /** For comparison: drawn pale, beneath the plasma's own separatrix. */
  faint?: boolean;
}

/** A thing under the pointer, by its index in the machine's or the flux map's list. */
export interface SectionPart {
  kind: 'coil' | 'passive' | 'loop' | 'probe' | 'axis' | 'xPoint';
  index: number;
}

export const SECTION_AXES = { x: { label: 'R (m)' }, y: { label: 'Z (m)' } };
export const FLUX_COLOURS = 'viridis-reversed';

/** Scaled to the plasma: the flux in the coils is many times its span. */
export const FLUX_BAR: ColourBar = {
  label: 'ψN',
  range: [0, 1.4],
  levels: Array.from({ length: 69 }, (_, i) => (i + 1) / 50),
  bands: sampleColourMap(FLUX_COLOURS, 70),
};

/** ψN, 0 on the axis and 1 on the separatrix, interpolated bilinearly; NaN off the grid. */
export function normalisedFluxAt({ psi, psiAxis, psiSeparatrix }: FluxMap, [r, z]: Point): number {
  const locate = (axis: ArrayLike<number>, value: number): [cell: number, share: number] => {
    const cells = axis.length - 1;
    const position = (cells * (value - axis[0])) / (axis[cells] - axis[0]);
    const cell = Math.min(Math.floor(position), cells - 1);
    return position >= 0 && position <= cells ? [cell, position - cell] : [0, NaN];
  };
  const [i, u] = locate(psi.x, r);
  const [j, v] = locate(psi.y, z);
  const along = (row: number): number => {
    const node = row * psi.x.length + i;
    return (1 - u) * psi.values[node] + u * psi.values[node + 1];
  };
  return ((1 - v) * along(j) + v * along(j + 1) - psiAxis) / (psiSeparatrix - psiAxis);
}

/** The R and Z that the limiter, the vessel and the coils take up. */
export function machineExtent({ limiter, passives, coils }: Machine): { r: Range; z: Range } {
  const points = [
    ...limiter,
    ...passives.flatMap(({ polygon }) => polygon),
    ...coils.flatMap(({ parts }) => parts.flatMap(cornersOf)),
  ];
  const along = (axis: number): Range => extent(points, (point) => point[axis]) as [number, number];
  return { r: along(0), z: along(1) };
}
