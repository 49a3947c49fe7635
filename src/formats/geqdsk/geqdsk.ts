// EFIT's G-EQDSK format, by default in COCOS 1 (Sauter and Medvedev, Comput. Phys. Commun. 184 (2013) 293).
import { mapValues } from 'es-toolkit/object';
import type { Equilibrium } from '../../solver/equilibrium';
import { inCocos } from '../cocos';

export const GEQDSK_COCOS = 1;

/** Fortran's E16.9. Its exponent has two digits, so anything smaller than they reach is written as 0. */
function field(value: number): string {
  if (!(Math.abs(value) < 1e99))
    throw new Error('The equilibrium holds a value that is not a finite number.');
  const [mantissa, exponent] = (Math.abs(value) < 1e-99 ? 0 : value).toExponential(9).split('e');
  return `${mantissa}E${exponent[0]}${exponent.slice(1).padStart(2, '0')}`.padStart(16);
}

/** Five numbers a line; each array begins a new line. */
function block(values: readonly number[]): string[] {
  return Array.from({ length: Math.ceil(values.length / 5) }, (_, line) =>
    values
      .slice(5 * line, 5 * line + 5)
      .map(field)
      .join(''),
  );
}

const integers = (width: number, values: number[]): string =>
  values.map((value) => String(value).padStart(width)).join('');

/** Of a table on even steps of normalised flux. */
export function tableAt(table: ArrayLike<number>, psiNorm: number): number {
  const position = psiNorm * (table.length - 1);
  const below = Math.min(Math.floor(position), table.length - 2);
  return table[below] + (table[below + 1] - table[below]) * (position - below);
}

/** The format has as many points in a table as in a row of the grid. */
const resample = (table: ArrayLike<number>, points: number): number[] =>
  Array.from({ length: points }, (_, i) => tableAt(table, i / (points - 1)));

/** @param origin the machine or the source, for the title */
export function formatGeqdsk(
  equilibrium: Equilibrium<ArrayLike<number>>,
  origin: string,
  cocos = GEQDSK_COCOS,
): string {
  const content = inCocos(equilibrium, cocos);
  const { time, psiAxis, psiSeparatrix: psiBoundary, ip, toroidalField, boundary, limiter } = content;
  const { values: psi, x, y } = content.psi;
  const domain = { r_min: x[0], r_max: x[x.length - 1], z_min: y[0], z_max: y[y.length - 1] };
  const tables = mapValues(content.tables, (table) => resample(table, x.length));
  const [axisR, axisZ] = content.axis;
  const milliseconds = Number((time * 1e3).toPrecision(7));
  const title = `Separatrix COCOS=${cocos} ${milliseconds}ms ${origin.replace(/[^!-~]/g, '_')}`;
  const blocks = [
    [
      domain.r_max - domain.r_min,
      domain.z_max - domain.z_min,
      content.fieldRadius,
      domain.r_min,
      (domain.z_min + domain.z_max) / 2,
    ],
    [axisR, axisZ, psiAxis, psiBoundary, toroidalField],
    [ip, psiAxis, 0, axisR, 0],
    [axisZ, 0, psiBoundary, 0, 0],
    tables.f,
    tables.pressure,
    tables.ffprime,
    tables.pprime,
    psi,
    tables.q,
  ];
  return [
    title.slice(0, 48).padEnd(48) + integers(4, [0, x.length, y.length]),
    ...blocks.flatMap(block),
    integers(5, [boundary.length, limiter.length]),
    ...block(boundary.flat()),
    ...block(limiter.flat()),
    '',
  ].join('\n');
}
