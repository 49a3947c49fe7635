// A poloidal cross-section from the bottom up, for deck.gl or a canvas to draw. Places are in metres, and widths
// and radii in CSS pixels.
import { distanceToCurve, type Point } from '../model/geometry/curves';
import { distance, encloses } from '../model/geometry/outline';
import { joinLines, type Grid, type Polylines } from '../model/geometry/polylines';
import { cornersOf, type Machine } from '../model/machine';
import { minBy } from 'es-toolkit';
import { colourOf, sampleColourMap, seriesColour } from './colours';
import type { Palette, PlotArea, Range, Rgb } from './description';
import type { Ink, Stroke } from './marks';
import { FLUX_BAR, FLUX_COLOURS, type SectionLayer, type SectionPart } from './sectionDescription';
import {
  CLOSED_SURFACE,
  COPPER,
  MARKER_FILL,
  OPEN_SURFACE,
  overlayLines,
  overlayOpacity,
  overlayPoints,
  SEPARATRIX,
  steelOf,
  type SectionScene,
} from './sectionScene';
import { cutDashes } from './strip';

export interface Shape {
  /** The outline, and then any holes. */
  polygon: Point[][];
  part?: SectionPart;
}

export interface Marker {
  position: Point;
  radius: number;
  fill?: Ink;
  ring?: Rgb;
  part?: SectionPart;
}

export interface Wash {
  /** On evenly spaced axes. */
  grid: Grid;
  /** The values at the two ends of `FLUX_WASH`, in either order. */
  range: Range;
}

/** Each id is there in every picture, with nothing in it while it is hidden. */
export type SectionMark = { id: string } & (
  | { kind: 'wash'; wash: Wash | null; bounds: MachineShapes['bounds'] }
  | { kind: 'shapes'; shapes: readonly Shape[]; colour: Rgb }
  | { kind: 'strokes'; strokes: readonly Stroke[] }
  | { kind: 'markers'; markers: readonly Marker[] }
);

export interface SectionPainter {
  /** Draws at the next frame, and then calls `onDrawn`, unless a later picture overtakes it. */
  show(marks: readonly SectionMark[], area: PlotArea, pixelRatio: number, onDrawn: () => void): void;
  dispose(): void;
}

/** Both painters keep what they made of an object, so these are made once for a machine. */
export interface MachineShapes {
  bounds: [left: number, bottom: number, right: number, top: number];
  /** The part of the grid that lies beyond the limiter. */
  beyondWall: Shape[];
  limiter: Polylines;
  vessel: Shape[];
  /** Smooths the vessel's edges, and keeps a thin wall visible. */
  vesselOutline: Polylines;
  coils: Shape[];
  /** Keeps windings visible that are smaller than a pixel. */
  coilOutline: Polylines;
  sensors: { position: Point; part: SectionPart }[];
}

export const FLUX_WASH = sampleColourMap(FLUX_COLOURS, 256);
export const RING_WIDTH = 1.25;
const MARKER_RING: Rgb = [255, 255, 255];
/** The pointer finds what is this near [px]. */
const PICKING_REACH = 4;
const NONE: never[] = [];

function outlines(polygons: readonly Point[][]): Polylines {
  return joinLines(polygons.map((polygon) => [...polygon, polygon[0]].flat()));
}

export function machineShapes(machine: Machine): MachineShapes {
  const { r_min, r_max, z_min, z_max } = machine.domain;
  const spare = (r_max - r_min) / 10;
  const [left, bottom, right, top] = [r_min - spare, z_min - spare, r_max + spare, z_max + spare];
  const box: Point[] = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  const sensors = (kind: 'loop' | 'probe', list: Machine['flux_loops']): MachineShapes['sensors'] =>
    list.map(({ r, z }, index) => ({ part: { kind, index }, position: [r, z] }));
  const coils = machine.coils.flatMap(({ parts }, index) =>
    parts.map((part): Shape => ({ part: { kind: 'coil', index }, polygon: [cornersOf(part)] })),
  );
  return {
    bounds: [r_min, z_min, r_max, z_max],
    beyondWall: [{ polygon: [box, machine.limiter] }],
    limiter: outlines([machine.limiter]),
    vesselOutline: outlines(machine.passives.map(({ polygon }) => polygon)),
    vessel: machine.passives.map(({ polygon }, index) => ({
      part: { kind: 'passive', index },
      polygon: [polygon],
    })),
    coils,
    coilOutline: outlines(coils.map(({ polygon }) => polygon[0])),
    sensors: [...sensors('loop', machine.flux_loops), ...sensors('probe', machine.probes)],
  };
}

export function sectionMarks(
  { equilibrium, overlays, shown, highlightedCoil }: SectionScene,
  machine: MachineShapes,
  palette: Palette,
): SectionMark[] {
  const { map, lines: flux } = equilibrium ?? {};
  const steel = steelOf(palette);
  const dashes = [0.012, 0.009].map((share) => share * (machine.bounds[3] - machine.bounds[1]));
  const fluxAt = (normalised: number): number =>
    map!.psiAxis + normalised * (map!.psiSeparatrix - map!.psiAxis);
  const wash: Wash | null =
    map && shown.has('field')
      ? { grid: map.psi, range: [fluxAt(FLUX_BAR.range[0]), fluxAt(FLUX_BAR.range[1])] }
      : null;

  const stroked = (
    id: string,
    layer: SectionLayer,
    lines: Polylines | undefined,
    ink: Ink,
    width: number,
  ): SectionMark => ({
    id,
    kind: 'strokes',
    strokes: lines && shown.has(layer) ? [{ kind: 'stroke', lines, width, ...ink }] : NONE,
  });
  const filled = (id: string, layer: SectionLayer, shapes: readonly Shape[], colour: Rgb): SectionMark => ({
    id,
    kind: 'shapes',
    shapes: shown.has(layer) && shapes.length > 0 ? shapes : NONE,
    colour,
  });
  const overlaid = (faint: boolean): SectionMark => ({
    id: faint ? 'faint-overlays' : 'overlays',
    kind: 'strokes',
    strokes: overlays
      .filter((overlay) => (overlay.faint ?? false) === faint)
      .map((overlay) => ({
        kind: 'stroke',
        lines: cutDashes(overlayLines(overlay, shown), overlay.dashed ? dashes : []),
        width: 1.75,
        colour: colourOf(palette, { colour: overlay.colour }),
        opacity: overlayOpacity(overlay),
      })),
  });

  const markers = overlays.flatMap((overlay) => {
    const fill = { colour: colourOf(palette, { colour: overlay.colour }), opacity: overlayOpacity(overlay) };
    return overlayPoints(overlay, shown).map((position): Marker => ({ position, radius: 3, fill }));
  });
  for (const sensor of shown.has('sensors') ? machine.sensors : [])
    markers.push({
      ...sensor,
      radius: 2.75,
      fill: { colour: seriesColour(palette, sensor.part.kind === 'loop' ? 0 : 2) },
    });
  if (map && shown.has('points')) {
    const ring = wash ? MARKER_RING : palette.text;
    markers.push(
      {
        part: { kind: 'axis', index: 0 },
        position: map.axis,
        radius: 3.25,
        fill: { colour: MARKER_FILL },
        ring,
      },
      // A ring leaves the crossing in view.
      ...map.xPoints.map((position, index): Marker => ({
        part: { kind: 'xPoint', index },
        position,
        radius: 6,
        ring,
      })),
    );
  }

  const highlighted =
    highlightedCoil === null ? NONE : machine.coils.filter(({ part }) => part!.index === highlightedCoil);
  return [
    { id: 'field', kind: 'wash', wash, bounds: machine.bounds },
    filled('beyond-wall', 'field', wash ? machine.beyondWall : NONE, palette.background),
    stroked('open', 'isolines', flux?.open, OPEN_SURFACE, 1),
    stroked('closed', 'isolines', flux?.closed, wash ? CLOSED_SURFACE : OPEN_SURFACE, 1),
    filled('vessel', 'vessel', machine.vessel, steel),
    stroked('vessel-outline', 'vessel', machine.vesselOutline, { colour: steel }, 1),
    stroked('coil-outline', 'coils', machine.coilOutline, { colour: COPPER }, 0.6),
    filled('coils', 'coils', machine.coils, COPPER),
    filled('highlighted', 'coils', highlighted, seriesColour(palette, 0)),
    stroked('limiter', 'limiter', machine.limiter, { colour: palette.text }, 1.25),
    overlaid(true),
    stroked('separatrix', 'separatrix', flux?.separatrix, { colour: SEPARATRIX }, 2),
    overlaid(false),
    { id: 'markers', kind: 'markers', markers },
  ];
}

/** The topmost part at a place, or else the nearest within reach. It asks the geometry, and so reads no pixels. */
export function partAt(
  marks: readonly SectionMark[],
  place: Point,
  pixelsPerMetre: number,
): SectionPart | null {
  const gaps = marks.flatMap((mark) => {
    if (mark.kind === 'markers')
      return mark.markers.map(({ part, position, radius }) => ({
        part,
        gap: Math.max(0, pixelsPerMetre * distance(place, position) - radius),
      }));
    return (mark.kind === 'shapes' ? mark.shapes : []).map(({ part, polygon: [outline] }) => ({
      part,
      gap: encloses(outline, place) ? 0 : pixelsPerMetre * distanceToCurve(place, outline),
    }));
  });
  const near = gaps.filter(({ part, gap }) => part && gap <= PICKING_REACH);
  return minBy(near.toReversed(), ({ gap }) => gap)?.part ?? null;
}
