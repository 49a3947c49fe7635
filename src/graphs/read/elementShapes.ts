// The six ways in which the IMAS data dictionary describes the cross-section of a coil's or a loop's element.
import { polygonArea } from 'd3-polygon';
import { range, zip } from 'es-toolkit';

export type Point = [r: number, z: number];

export interface ElementShape {
  /** Its `geometry_type`. */
  type: number;
  name: string;
  /** Below the name. The first two are an R and a Z. */
  nodes: string[];
  /** Whether each node is a list, and not one number. */
  isList?: true;
  /** The closed curves that the nodes' values give. */
  rings(values: number[][]): Point[][];
}

const STEPS_IN_CIRCLE = 48;

const parallelogram = ([r, z]: Point, [ar, az]: Point, [br, bz]: Point): Point[] => [
  [r, z],
  [r + ar, z + az],
  [r + ar + br, z + az + bz],
  [r + br, z + bz],
];

/** Without its end. */
function arc([r, z]: Point, radius: number, from: number, sweep: number): Point[] {
  const steps = Math.ceil((STEPS_IN_CIRCLE * Math.abs(sweep)) / (2 * Math.PI));
  return range(steps)
    .map((step) => from + (sweep * step) / steps)
    .map((angle) => [r + radius * Math.cos(angle), z + radius * Math.sin(angle)]);
}

/** The dictionary leaves open which way an arc bends. Here it is the shorter one, outward for a positive radius. */
function arcsOfCircle(starts: Point[], radii: number[]): Point[] {
  // d3 counts an area as positive where y runs downward.
  const direction = polygonArea(starts) > 0 ? -1 : 1;
  return starts.flatMap(([r, z], i): Point[] => {
    const next = starts[(i + 1) % starts.length];
    const [dr, dz] = [next[0] - r, next[1] - z];
    const chord = Math.hypot(dr, dz);
    if (!radii[i] || !chord) return [[r, z]];
    const [radius, turn] = [Math.max(Math.abs(radii[i]), chord / 2), direction * Math.sign(radii[i])];
    const inward = (turn * Math.sqrt(radius ** 2 - (chord / 2) ** 2)) / chord;
    const centre: Point = [r + dr / 2 - inward * dz, z + dz / 2 + inward * dr];
    const sweep = 2 * turn * Math.asin(chord / 2 / radius);
    return arc(centre, radius, Math.atan2(z - centre[1], r - centre[0]), sweep);
  });
}

export const ELEMENT_SHAPES: ElementShape[] = [
  { type: 1, name: 'outline', nodes: ['r', 'z'], isList: true, rings: ([r, z]) => [zip(r, z)] },
  {
    type: 2,
    name: 'rectangle',
    nodes: ['r', 'z', 'width', 'height'],
    rings: ([[r], [z], [width], [height]]) => [
      parallelogram([r - width / 2, z - height / 2], [width, 0], [0, height]),
    ],
  },
  {
    type: 3,
    name: 'oblique',
    nodes: ['r', 'z', 'length_alpha', 'length_beta', 'alpha', 'beta'],
    rings: ([[r], [z], [a], [b], [alpha], [beta]]) => [
      parallelogram(
        [r, z],
        [a * Math.cos(alpha), a * Math.sin(alpha)],
        [-b * Math.sin(beta), b * Math.cos(beta)],
      ),
    ],
  },
  {
    type: 4,
    name: 'arcs_of_circle',
    nodes: ['r', 'z', 'curvature_radii'],
    isList: true,
    rings: ([r, z, radii]) => [arcsOfCircle(zip(r, z), radii)],
  },
  {
    type: 5,
    name: 'annulus',
    nodes: ['r', 'z', 'radius_inner', 'radius_outer'],
    rings: ([[r], [z], [inner], [outer]]) =>
      (inner > 0 ? [outer, inner] : [outer]).map((radius) => arc([r, z], radius, 0, 2 * Math.PI)),
  },
  {
    type: 6,
    name: 'thick_line',
    nodes: ['first_point/r', 'first_point/z', 'second_point/r', 'second_point/z', 'thickness'],
    rings([[r], [z], [endR], [endZ], [thickness]]) {
      const [dr, dz] = [endR - r, endZ - z];
      const scale = thickness / Math.hypot(dr, dz);
      const across: Point = [-dz * scale, dr * scale];
      return [parallelogram([r - across[0] / 2, z - across[1] / 2], [dr, dz], across)];
    },
  },
];
