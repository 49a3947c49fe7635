import { eachLine, type Polylines } from '../model/geometry/polylines';
import { type Point } from '../model/geometry/curves';
import { cornersOf, type Machine } from '../model/machine';
import type { Field, Palette, PlotDescription, Series } from './description';
import { FLUX_BAR, FLUX_COLOURS, machineExtent, SECTION_AXES, type SectionLayer } from './sectionDescription';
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

type Curve = readonly (readonly number[])[];

function curves(all: readonly Curve[]): Pick<Series, 'x' | 'y'> {
  const along = (axis: number): number[] =>
    all.flatMap((curve) => [...curve.map((point) => point[axis]), NaN]);
  return { x: along(0), y: along(1) };
}

function lines(all: Polylines | undefined): Pick<Series, 'x' | 'y'> {
  const along = (axis: number): number[] =>
    (all ? eachLine(all) : []).flatMap((line) => [...line.filter((_, i) => i % 2 === axis), NaN]);
  return { x: along(0), y: along(1) };
}

const closed = (polygon: Curve): Curve => [...polygon, polygon[0]];

function rectangle(left: number, bottom: number, right: number, top: number): Curve {
  return closed([
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ]);
}

/** The grid's box less the limiter's inside, as one ring that runs round the two in opposite senses. */
function beyondWall({ domain, limiter }: Machine): Curve {
  const wall = closed(limiter);
  const area = limiter.reduce((sum, [r, z], i) => sum + r * wall[i + 1][1] - z * wall[i + 1][0], 0);
  const spare = (domain.r_max - domain.r_min) / 100;
  const box = rectangle(
    domain.r_min - spare,
    domain.z_min - spare,
    domain.r_max + spare,
    domain.z_max + spare,
  );
  return [...box, ...(area > 0 ? wall.toReversed() : wall)];
}

/** A cross-section as a plot, which needs no WebGL. */
export function sectionPlot(machine: Machine, scene: SectionScene, palette: Palette): PlotDescription {
  const { equilibrium, overlays, shown, highlightedCoil } = scene;
  const { map, lines: flux } = equilibrium ?? {};
  const hasField = map !== undefined && shown.has('field');
  const fields: Field[] = [];
  if (hasField) {
    const values = map.psi.values.map((psi) => (psi - map.psiAxis) / (map.psiSeparatrix - map.psiAxis));
    const { range, label } = FLUX_BAR;
    fields.push({
      grid: { ...map.psi, values },
      style: 'filled',
      width: 0,
      range,
      label,
      colourMap: FLUX_COLOURS,
    });
  }
  const points = (places: readonly Point[], size: number, symbol?: 'ring'): Omit<Series, 'colour'> => ({
    ...curves([places]),
    line: false,
    markers: { size, symbol },
  });
  const sensors = (list: Machine['flux_loops']): Omit<Series, 'colour'> =>
    points(
      list.map(({ r, z }) => [r, z]),
      5.5,
    );
  const layers: Record<SectionLayer, Series[]> = {
    field: hasField
      ? [{ ...curves([beyondWall(machine)]), fill: true, line: false, colour: 'background', readout: false }]
      : [],
    isolines: [
      { ...lines(flux?.open), ...OPEN_SURFACE, width: 1, readout: false },
      { ...lines(flux?.closed), ...(hasField ? CLOSED_SURFACE : OPEN_SURFACE), width: 1, readout: false },
    ],
    vessel: [
      {
        ...curves(machine.passives.map(({ polygon }) => closed(polygon))),
        name: 'Vessel',
        fill: true,
        width: 1,
        colour: steelOf(palette),
      },
    ],
    coils: machine.coils.map(({ name, parts }, index) => ({
      ...curves(parts.map((part) => closed(cornersOf(part)))),
      name: `Coil ${name}`,
      fill: true,
      width: 0.6,
      colour: index === highlightedCoil ? 0 : COPPER,
    })),
    limiter: [{ ...curves([closed(machine.limiter)]), name: 'Limiter', width: 1.25, colour: 'text' }],
    separatrix: [{ ...lines(flux?.separatrix), name: 'Separatrix', width: 2, colour: SEPARATRIX }],
    sensors: [
      { ...sensors(machine.flux_loops), name: 'Flux loop', colour: 0 },
      { ...sensors(machine.probes), name: 'Probe', colour: 2 },
    ],
    points: [
      {
        ...points(map ? [map.axis] : [], 6.5),
        name: 'Magnetic axis',
        colour: hasField ? MARKER_FILL : 'text',
      },
      {
        ...points(map?.xPoints ?? [], 12, 'ring'),
        name: 'X-point',
        colour: hasField ? [255, 255, 255] : 'text',
      },
    ],
  };
  const overlaid = overlays.flatMap((overlay): Series[] => {
    const ink = { colour: overlay.colour, opacity: overlayOpacity(overlay) };
    return [
      { ...lines(overlayLines(overlay, shown)), ...ink, width: 1.75, dashed: overlay.dashed },
      { ...points(overlayPoints(overlay, shown), 6), ...ink },
    ];
  });
  const { r, z } = machineExtent(machine);
  return {
    x: { ...SECTION_AXES.x, include: r },
    y: { ...SECTION_AXES.y, include: z },
    series: [
      ...Object.entries(layers).flatMap(([layer, series]) =>
        shown.has(layer as SectionLayer) ? series : [],
      ),
      ...overlaid,
    ],
    fields,
    grid: false,
    equalScales: true,
  };
}
