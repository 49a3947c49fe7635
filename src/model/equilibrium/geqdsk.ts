// EFIT's G-EQDSK format, in COCOS 1 (Sauter and Medvedev, Comput. Phys. Commun. 184 (2013) 293).
// The solver's ψ falls outward for ip > 0 and COCOS 1's rises, so ψ and the derivatives by it change sign.
import { traceBoundary } from './boundary';
import type { Equilibrium, Point } from './equilibrium';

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

/** The format has as many points in a table as in a row of the grid. */
function resample(table: ArrayLike<number>, points: number): number[] {
  return Array.from({ length: points }, (_, i) => {
    const position = (i * (table.length - 1)) / (points - 1);
    const below = Math.min(Math.floor(position), table.length - 2);
    return table[below] + (table[below + 1] - table[below]) * (position - below);
  });
}

/** What a file holds, in COCOS 1 and SI units. */
export interface GeqdskContent extends Pick<
  Equilibrium,
  'time' | 'domain' | 'ip' | 'toroidalField' | 'fieldRadius' | 'axis' | 'limiter'
> {
  origin: string;
  /** Indexed [Z][R], with as many points in a row as each table has [Wb/rad]. */
  psi: number[];
  psiAxis: number;
  psiBoundary: number;
  /** Uniform in flux, from the axis to the boundary. The sign of q is not read. */
  tables: Record<keyof Equilibrium['tables'], number[]>;
  boundary: readonly Point[];
}

export function writeGeqdsk(content: GeqdskContent): string {
  const { origin, time, domain, psi, psiAxis, psiBoundary, ip, toroidalField, tables, boundary, limiter } =
    content;
  const [axisR, axisZ] = content.axis;
  const milliseconds = Number((time * 1e3).toPrecision(7));
  const title = `Separatrix COCOS=${GEQDSK_COCOS} ${milliseconds}ms ${origin.replace(/[^!-~]/g, '_')}`;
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
    tables.q.map((q) => Math.abs(q) * Math.sign(ip * toroidalField)),
  ];
  return [
    title.slice(0, 48).padEnd(48) + integers(4, [0, tables.f.length, psi.length / tables.f.length]),
    ...blocks.flatMap(block),
    integers(5, [boundary.length, limiter.length]),
    ...block(boundary.flat()),
    ...block(limiter.flat()),
    '',
  ].join('\n');
}

export function formatGeqdsk(equilibrium: Equilibrium): string {
  const table = (name: keyof Equilibrium['tables'], factor = 1): number[] =>
    resample(equilibrium.tables[name], equilibrium.size).map((value) => value * factor);
  return writeGeqdsk({
    ...equilibrium,
    origin: equilibrium.twin,
    psi: Array.from(equilibrium.psi, (psi) => -psi),
    psiAxis: -equilibrium.psiAxis,
    psiBoundary: -equilibrium.psiSeparatrix,
    tables: {
      f: table('f'),
      pressure: table('pressure'),
      ffprime: table('ffprime', -1),
      pprime: table('pprime', -1),
      q: table('q'),
    },
    boundary: traceBoundary(equilibrium),
  });
}
