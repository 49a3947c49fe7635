// The format states neither its signs nor its unit of flux, and codes disagree. The content decides.
import { mapValues, minBy, range } from 'es-toolkit';
import type { Point } from '../../model/geometry/curves';
import { boundsOf, distance } from '../../model/geometry/outline';
import { evenlySpaced } from '../../model/geometry/polylines';
import { rounded } from '../../model/text/digits';
import type { Equilibrium } from '../../solver/equilibrium';
import { rescaleFlux, withOurSign } from '../cocos';
import { fluxAt, surfaceAlong, xPointsNear, type Flux } from './boundary';
import { tableAt } from './geqdsk';
import { parseGeqdsk, refuseGeqdsk, type GeqdskNumbers } from './parse';
import { surfaceIntegrals } from './surfaceIntegrals';

const TURN = 2 * Math.PI;
/** Of the header's current: what the map may hold inside ψN = 0.9. */
const INSIDE_90 = [0.6, 1.3];

/** What `separatrix inspect` reports. Fluxes and signs are as stored, and q is a magnitude. */
export interface GeqdskFacts {
  grid: [columns: number, rows: number];
  /** The least and greatest R, and then Z, as for the boundary's extent. */
  domain: number[];
  boundary_extent: number[];
  axis: Point;
  psi_axis: number;
  psi_boundary: number;
  ip_magnitude: number;
  f_boundary: number;
  signs: Record<'ip' | 'bcentr' | 'f' | 'psi_outward' | 'q', number>;
  per_radian: boolean;
  /** The current inside ψN = 0.9, taking the flux as per radian, over the header's. */
  ampere_90: number;
  q50_file: number;
  q95_file: number;
  q50_map: number;
  q95_map: number;
  boundary_points: number;
  limiter_points: number;
  /** From the title or the file's name [s]. */
  time: number | null;
  /** What was found and mended, in sentences. */
  notes: string[];
}

export interface GeqdskFile {
  equilibrium: Equilibrium<number[]>;
  facts: GeqdskFacts;
}

/** The header gives the axis and the two fluxes twice, and either copy may be wrong. */
function fluxOf(
  { scalars: s, columns, rows, psi: values }: GeqdskNumbers,
  name: string,
  notes: string[],
): Flux & { psi: { values: number[] } } {
  const psi = {
    values,
    x: evenlySpaced(s[3], s[3] + s[0], columns),
    y: evenlySpaced(s[4] - s[1] / 2, s[4] + s[1] / 2, rows),
  };
  const axes: Point[] = [
    [s[5], s[6]],
    [s[13], s[15]],
  ];
  const axis = axes.find((point) => s[0] > 0 && s[1] > 0 && Number.isFinite(fluxAt(psi, point)));
  if (!axis) refuseGeqdsk(name, 'has its magnetic axis, on line 3, outside the grid of line 2.');
  const copies = [
    [s[7], s[8]],
    [s[11], s[17]],
  ];
  const offBy = ([atAxis, atEdge]: number[]): number =>
    Math.abs((fluxAt(psi, axis) - atAxis) / (atEdge - atAxis)) + 0;
  const chosen = copies.find((copy) => offBy(copy) < 0.05);
  if (!chosen)
    refuseGeqdsk(name, 'has a flux on the axis, on lines 3 and 4, that its map does not have there.');
  if (chosen !== copies[0])
    notes.push("Line 3's fluxes do not fit the map, so those of lines 4 and 5 are taken.");
  return { psi, axis, psiAxis: chosen[0], psiSeparatrix: chosen[1] };
}

/** What makes a table the slope of another: ±1, ±2π or ±1/2π. Nothing where that one is too flat to tell. */
function slopeFactor(slopes: number[], values: number[], span: number): number | undefined {
  const stride = span / (slopes.length - 1);
  let [along, squares, integral] = [0, 0, 0];
  for (let i = 1; i < slopes.length; i++) {
    integral += ((slopes[i - 1] + slopes[i]) / 2) * stride;
    along += integral * (values[i] - values[0]);
    squares += integral * integral;
  }
  const factor = along / squares;
  return [1, TURN, 1 / TURN]
    .flatMap((size) => [size, -size])
    .find((known) => Math.abs(factor / known - 1) < 0.3);
}

/** EFIT writes the milliseconds in the title, and in the name after the shot's number. */
function timeOf(title: string, name: string): number | null {
  const [, milliseconds] =
    /(\d+(?:\.\d+)?) ?ms/i.exec(title) ?? /(?:^|[/\\])g\d{5,6}\.(\d{4,5})$/.exec(name) ?? [];
  return milliseconds === undefined ? null : rounded(Number(milliseconds) / 1e3);
}

/** Throws an `InputError` for a file that is damaged, or whose unit of flux cannot be told. */
export function readGeqdsk(text: string, name: string): GeqdskFile {
  const numbers = parseGeqdsk(text, name);
  const { scalars, tables, limiter } = numbers;
  const notes: string[] = [];
  const flux = fluxOf(numbers, name, notes);
  const [fieldRadius, bcentr, ip] = [scalars[2], scalars[9], scalars[10]];
  const [span, edgeF] = [flux.psiSeparatrix - flux.psiAxis, tables.f.at(-1)!];

  const ampere = surfaceIntegrals(flux, 0.9).current / Math.abs(ip);
  const unit = [1, TURN].find((each) => ampere / each > INSIDE_90[0] && ampere / each < INSIDE_90[1]);
  if (!unit)
    refuseGeqdsk(
      name,
      `has a flux map that holds ${rounded(ampere, 2)} times the current of line 4, which fits neither Wb/rad nor Wb.`,
    );
  const isClockwise = /COCOS *[=:]? *[01]?[2468]\b/i.test(numbers.title);
  const sense = isClockwise ? -1 : 1;
  notes.unshift(
    `The flux is in ${unit === 1 ? 'Wb/rad' : 'Wb'} and ${span > 0 ? 'rises' : 'falls'} outward, for a ${ip > 0 ? 'positive' : 'negative'} current. ${isClockwise ? 'By the COCOS in its title, the toroidal angle runs clockwise from above.' : 'The toroidal angle is taken as anticlockwise from above, which its numbers cannot tell.'}`,
  );
  if (bcentr * edgeF < 0) notes.push('The field of line 3 and F differ in sign. F is taken.');

  const halfSquares = tables.f.map((f) => (f * f) / 2);
  const factors = [
    slopeFactor(tables.pprime, tables.pressure, span),
    slopeFactor(tables.ffprime, halfSquares, span),
  ];
  const [ofPressure, ofField] = factors.map((factor, i) => factor ?? factors[1 - i] ?? 1);
  for (const [table, factor] of [
    ['p′', ofPressure],
    ['FF′', ofField],
  ] as const)
    if (factor !== 1)
      notes.push(`${table} is multiplied by ${rounded(factor, 3)}, to be the slope by the file's own flux.`);

  const boundary =
    numbers.boundary.length >= 6
      ? numbers.boundary
      : range(129).map((ray) => surfaceAlong(flux, (TURN * ray) / 128, 1));
  const { left, right, bottom, top } = boundsOf(boundary);
  const xPoints = xPointsNear(flux, boundary);
  const isOnBoundary = (point: Point): boolean =>
    distance(
      point,
      minBy(boundary, (each) => distance(each, point))!,
    ) <
    0.05 * (right - left);
  const radius = fieldRadius > left && fieldRadius < right ? fieldRadius : (left + right) / 2;
  const scaled = {
    ...tables,
    pprime: tables.pprime.map((value) => value * ofPressure),
    ffprime: tables.ffprime.map((value) => value * ofField),
    q: tables.q.map(Math.abs),
    f: tables.f.map((f) => sense * f),
  };
  const time = timeOf(numbers.title, name);
  const stored: Equilibrium<number[]> = {
    ...flux,
    ...{ boundary, limiter, xPoints },
    ip: sense * ip,
    time: time ?? 0,
    toroidalField: (sense * edgeF) / radius,
    fieldRadius: radius,
    diverted: xPoints.length > 0 && isOnBoundary(xPoints[0]),
    tables: mapValues(scaled, (table) => Float64Array.from(table)),
  };
  const qOfMap = (psiNorm: number): number =>
    unit * surfaceIntegrals(flux, psiNorm).qPerF * Math.abs(tableAt(tables.f, psiNorm));
  const { x, y } = flux.psi;
  return {
    equilibrium: withOurSign(rescaleFlux(stored, 1 / unit)),
    facts: {
      grid: [numbers.columns, numbers.rows],
      domain: [x[0], x[x.length - 1], y[0], y[y.length - 1]],
      boundary_extent: [left, right, bottom, top],
      axis: flux.axis,
      psi_axis: flux.psiAxis,
      psi_boundary: flux.psiSeparatrix,
      ip_magnitude: Math.abs(ip),
      f_boundary: edgeF,
      signs: mapValues({ ip, bcentr, f: edgeF, psi_outward: span, q: tableAt(tables.q, 0.5) }, (value) =>
        Math.sign(value),
      ),
      per_radian: unit === 1,
      ampere_90: ampere,
      q50_file: tableAt(scaled.q, 0.5),
      q95_file: tableAt(scaled.q, 0.95),
      q50_map: qOfMap(0.5),
      q95_map: qOfMap(0.95),
      boundary_points: numbers.boundary.length,
      limiter_points: limiter.length,
      time,
      notes,
    },
  };
}
