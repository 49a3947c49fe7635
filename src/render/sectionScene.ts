// A cross-section's plasmas and colours.
import {
  eachLine,
  joinLines,
  type FluxLines,
  type FluxMap,
  type Polylines,
} from '../model/geometry/polylines';
import type { Point } from '../model/geometry/curves';
import { mix } from './colours';
import type { Palette, Rgb } from './description';
import type { Ink } from './marks';
import type { SectionLayer, SectionOverlay } from './sectionDescription';

/** A flux map with the lines that the worker traced in it. */
export interface DrawnEquilibrium {
  map: FluxMap;
  lines: FluxLines;
}

export interface DrawnOverlay extends SectionOverlay {
  separatrix: Polylines | null;
}

export interface SectionScene {
  equilibrium: DrawnEquilibrium | null;
  overlays: readonly DrawnOverlay[];
  shown: ReadonlySet<SectionLayer>;
  highlightedCoil: number | null;
}

// These lie on the colour map, which is the same in both themes.
export const SEPARATRIX: Rgb = [255, 92, 92];
export const MARKER_FILL: Rgb = [20, 20, 40];
export const CLOSED_SURFACE: Ink = { colour: [20, 20, 40], opacity: 0.47 };
export const OPEN_SURFACE: Ink = { colour: [145, 148, 165], opacity: 0.6 };
export const COPPER: Rgb = [205, 127, 62];

export function steelOf(palette: Palette): Rgb {
  return mix(palette.background, palette.mutedText, 0.55);
}

export function overlayLines(
  { separatrix, curves = [] }: DrawnOverlay,
  shown: SectionScene['shown'],
): Polylines {
  const edge = separatrix && shown.has('separatrix') ? eachLine(separatrix) : [];
  return joinLines([...edge, ...curves.filter((curve) => curve.length > 1).map((curve) => curve.flat())]);
}

export function overlayPoints({ map, points = [] }: DrawnOverlay, shown: SectionScene['shown']): Point[] {
  return [...(map && shown.has('points') ? [map.axis, ...map.xPoints] : []), ...points];
}

/** Paling toward the card's colour would not look faint on the colour map. */
export function overlayOpacity({ faint }: SectionOverlay): number {
  return faint ? 0.55 : 1;
}
