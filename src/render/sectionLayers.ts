// The deck.gl layers of a poloidal cross-section, in metres, from the bottom up.
import { ScatterplotLayer, SolidPolygonLayer, type Color, type Layer } from 'deck.gl';
import { joinLines, type FluxMap, type Polylines } from '../model/geometry/polylines';
import { type Point } from '../model/geometry/curves';
import { cornersOf, type Machine } from '../model/machine';
import { colourOf, sampleColourMap, seriesColour } from './colours';
import type { Palette } from './description';
import { WASH_SHADER, washShading, type Shading } from './mapShader';
import type { Ink } from './marks';
import { FLUX_BAR, FLUX_COLOURS, type SectionPart } from './sectionDescription';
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
import { ShaderLayer } from './shaderLayer';
import { cutDashes } from './strip';
import { StripLayer } from './stripLayer';

interface Shape {
  part: SectionPart;
  polygon: number[][];
}

interface Marker {
  part: SectionPart;
  position: Point;
}

/** deck.gl rebuilds a layer whose data is a new object, so these are made once for a machine. */
export interface MachineShapes {
  bounds: [left: number, bottom: number, right: number, top: number];
  centre: Point;
  /** The part of the grid that lies beyond the limiter. */
  beyondWall: { polygon: number[][][] }[];
  limiter: Polylines;
  vessel: Shape[];
  /** Smooths the vessel's edges, and keeps a thin wall visible. */
  vesselOutline: Polylines;
  coils: Shape[];
  /** Keeps windings visible that are smaller than a pixel. */
  coilOutline: Polylines;
  sensors: Marker[];
}

const MARKER_RING: Color = [255, 255, 255];
const FLUX_WASH = sampleColourMap(FLUX_COLOURS, 256);
const NO_FLUX = washShading(new Float32Array(4).fill(NaN), 2, [0, 1], FLUX_WASH);
const NO_LINES = joinLines([]);

function rectangle(left: number, bottom: number, right: number, top: number): number[][] {
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
}

function outlines(polygons: readonly number[][][]): Polylines {
  return joinLines(polygons.map((polygon) => [...polygon, polygon[0]].flat()));
}

export function machineShapes(machine: Machine): MachineShapes {
  const { r_min, r_max, z_min, z_max } = machine.domain;
  const spare = (r_max - r_min) / 10;
  const sensors = (kind: 'loop' | 'probe', list: Machine['flux_loops']): Marker[] =>
    list.map(({ r, z }, index) => ({ part: { kind, index }, position: [r, z] }));
  const coils = machine.coils.flatMap(({ parts }, index) =>
    parts.map((part) => ({ part: { kind: 'coil' as const, index }, polygon: cornersOf(part) })),
  );
  return {
    bounds: [r_min, z_min, r_max, z_max],
    centre: [(r_min + r_max) / 2, (z_min + z_max) / 2],
    beyondWall: [
      { polygon: [rectangle(r_min - spare, z_min - spare, r_max + spare, z_max + spare), machine.limiter] },
    ],
    limiter: outlines([machine.limiter]),
    vesselOutline: outlines(machine.passives.map(({ polygon }) => polygon)),
    vessel: machine.passives.map(({ polygon }, index) => ({ part: { kind: 'passive', index }, polygon })),
    coils,
    coilOutline: outlines(coils.map(({ polygon }) => polygon)),
    sensors: [...sensors('loop', machine.flux_loops), ...sensors('probe', machine.probes)],
  };
}

function lineLayer(id: string, lines: Polylines, ink: Ink, width: number, visible: boolean): Layer {
  return new StripLayer({ id, strokes: [{ kind: 'stroke', lines, width, ...ink }], visible });
}

function fluxShading({ psi, psiAxis, psiSeparatrix }: FluxMap): Shading {
  const [first, last] = FLUX_BAR.range.map((normalised) => psiAxis + normalised * (psiSeparatrix - psiAxis));
  return washShading(psi.values, psi.x.length, [first, last], FLUX_WASH);
}

export interface Scene extends SectionScene {
  shapes: MachineShapes;
  palette: Palette;
}

/**
 * Drivers finish compiling a shader at its first draw, which can take a second. So before there is a plasma,
 * its layers already draw something invisible.
 */
export function sectionLayers(scene: Scene): Layer[] {
  const { shapes, equilibrium, overlays, shown, highlightedCoil, palette } = scene;
  const { map, lines } = equilibrium ?? {};
  const markers: Marker[] = map
    ? [
        { part: { kind: 'axis', index: 0 }, position: map.axis },
        ...map.xPoints.map((position, index) => ({ part: { kind: 'xPoint' as const, index }, position })),
      ]
    : [{ part: { kind: 'axis', index: 0 }, position: shapes.centre }];
  const isAxis = ({ part }: Marker): boolean => part.kind === 'axis';
  const steel = steelOf(palette);
  const dashes = [0.012, 0.009].map((share) => share * (shapes.bounds[3] - shapes.bounds[1]));
  const hasField = map !== undefined && shown.has('field');
  const overlayLayer = (faint: boolean): Layer =>
    new StripLayer({
      id: faint ? 'faint-overlays' : 'overlays',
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
  return [
    new ShaderLayer({
      id: 'field',
      shader: WASH_SHADER,
      shading: map ? fluxShading(map) : NO_FLUX,
      bounds: shapes.bounds,
      visible: hasField || !map,
    }),
    new SolidPolygonLayer({
      id: 'beyond-wall',
      data: shapes.beyondWall,
      visible: hasField || !map,
      getFillColor: palette.background,
    }),
    lineLayer('open', lines?.open ?? NO_LINES, OPEN_SURFACE, 1, shown.has('isolines')),
    lineLayer(
      'closed',
      lines?.closed ?? NO_LINES,
      hasField ? CLOSED_SURFACE : OPEN_SURFACE,
      1,
      shown.has('isolines'),
    ),
    new SolidPolygonLayer<Shape>({
      id: 'vessel',
      data: shapes.vessel,
      visible: shown.has('vessel'),
      pickable: true,
      getFillColor: steel,
    }),
    lineLayer('vessel-outline', shapes.vesselOutline, { colour: steel }, 1, shown.has('vessel')),
    lineLayer('coil-outline', shapes.coilOutline, { colour: COPPER }, 0.6, shown.has('coils')),
    new SolidPolygonLayer<Shape>({
      id: 'coils',
      data: shapes.coils,
      visible: shown.has('coils'),
      pickable: true,
      getFillColor: ({ part }) => (part.index === highlightedCoil ? seriesColour(palette, 0) : COPPER),
      updateTriggers: { getFillColor: [highlightedCoil, palette] },
    }),
    lineLayer('limiter', shapes.limiter, { colour: palette.text }, 1.25, shown.has('limiter')),
    overlayLayer(true),
    lineLayer(
      'separatrix',
      lines?.separatrix ?? NO_LINES,
      { colour: SEPARATRIX },
      2,
      shown.has('separatrix'),
    ),
    overlayLayer(false),
    new ScatterplotLayer({
      id: 'overlay-points',
      data: overlays.flatMap((overlay) =>
        overlayPoints(overlay, shown).map((position) => ({
          position,
          colour: [...colourOf(palette, { colour: overlay.colour }), 255 * overlayOpacity(overlay)],
        })),
      ),
      radiusUnits: 'pixels',
      getRadius: 3,
      getFillColor: ({ colour }) => colour,
    }),
    new ScatterplotLayer<Marker>({
      id: 'sensors',
      data: shapes.sensors,
      visible: shown.has('sensors'),
      pickable: true,
      radiusUnits: 'pixels',
      getRadius: 2.75,
      getPosition: ({ position }) => [...position],
      getFillColor: ({ part }) => seriesColour(palette, part.kind === 'loop' ? 0 : 2),
      updateTriggers: { getFillColor: palette },
    }),
    new ScatterplotLayer<Marker>({
      id: 'points',
      data: markers,
      visible: shown.has('points'),
      opacity: map ? 1 : 0,
      pickable: map !== undefined,
      stroked: true,
      radiusUnits: 'pixels',
      lineWidthUnits: 'pixels',
      getLineWidth: 1.25,
      getPosition: ({ position }) => [...position],
      getRadius: (marker) => (isAxis(marker) ? 3.25 : 6),
      // A ring leaves the crossing in view. Its faint fill makes all of it pickable.
      getFillColor: (marker) => (isAxis(marker) ? MARKER_FILL : [255, 255, 255, 1]),
      getLineColor: hasField ? MARKER_RING : palette.text,
    }),
  ];
}
