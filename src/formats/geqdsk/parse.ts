// The numbers of a G-EQDSK file, as they stand. Codes differ in widths, signs and spacing, so no columns are assumed.
import { chunk } from 'es-toolkit';
import type { Point } from '../../model/geometry/curves';
import { formatBytes } from '../../model/text/bytes';
import { InputError, quote } from '../../model/text/problems';

const MAX_GEQDSK_BYTES = 64_000_000;
const MOST_POINTS = { grid: 2049, curve: 20_000 };

/** Fortran drops the E from an exponent of three digits, and may leave no space before the next number. */
const NUMBER = /\s*([+-]?(?:\d+\.?\d*|\.\d+))(?:[ED]([+-]?\d{1,3})(?!\.)|([+-]\d{3})(?![\d.]))?/iy;

export interface GeqdskNumbers {
  title: string;
  columns: number;
  rows: number;
  /** The twenty of lines 2 to 5. */
  scalars: number[];
  tables: Record<'f' | 'pressure' | 'ffprime' | 'pprime' | 'q', number[]>;
  psi: number[];
  boundary: Point[];
  limiter: Point[];
}

export function refuseGeqdsk(name: string, problem: string): never {
  throw new InputError([{ path: '', message: `${name} ${problem}` }]);
}

export function checkGeqdskSize(bytes: number, name: string): void {
  if (bytes > MAX_GEQDSK_BYTES)
    refuseGeqdsk(name, `is larger than the ${formatBytes(MAX_GEQDSK_BYTES)} that a G-EQDSK file may have.`);
}

function gridSize(header: string): number[] {
  const [, idum, ...fixed] = /^.{48}([ \d]{3}\d)([ \d]{3}\d)([ \d]{3}\d)\s*$/.exec(header) ?? [];
  const free = /(\d+)\s+(\d+)\s*$/.exec(header)?.slice(1) ?? [];
  return (idum !== undefined && fixed.every((field) => /^ *\d+$/.test(field)) ? fixed : free).map(Number);
}

/** Throws an `InputError` that names the line at fault. What follows the limiter is ignored. */
export function parseGeqdsk(text: string, name: string): GeqdskNumbers {
  const lines = text.split(/\r\n?|\n/);
  let [line, column] = [1, 0];
  const refuse = (problem: string, at = line): never =>
    refuseGeqdsk(name, `is not a whole G-EQDSK file: line ${at + 1} ${problem}.`);
  function hasMore(): boolean {
    while (line < lines.length && lines[line].slice(column).trim() === '') [line, column] = [line + 1, 0];
    return line < lines.length;
  }
  function take(count: number, what: string, mayBeAbsent = false): number[] {
    const values: number[] = [];
    while (values.length < count) {
      if (!hasMore())
        refuse(
          `is its last, after ${values.length} of the ${count} numbers of ${what}`,
          lines.findLastIndex((each) => each.trim()),
        );
      const absent = mayBeAbsent && /^\s*[+-]?(?:NaN|Inf(?:inity)?)/i.exec(lines[line].slice(column));
      if (absent) {
        values.push(NaN);
        column += absent[0].length;
        continue;
      }
      NUMBER.lastIndex = column;
      const [, mantissa, exponent, bare] = NUMBER.exec(lines[line]) ?? [];
      const value = Number(`${mantissa}e${exponent ?? bare ?? 0}`);
      if (!Number.isFinite(value))
        refuse(
          `has ${quote(lines[line].slice(column).trim().slice(0, 16))} where a number of ${what} should be`,
        );
      // A number that was cut short has lost its exponent, or a digit of it.
      if (
        line === lines.length - 1 &&
        NUMBER.lastIndex >= lines[line].length - 2 &&
        (exponent ?? bare ?? '').length < 3
      )
        refuse(`ends within a number of ${what}`);
      values.push(value);
      column = NUMBER.lastIndex;
    }
    return values;
  }

  const [columns, rows] = gridSize(lines[0]);
  if (![columns, rows].every((size) => size >= 5 && size <= MOST_POINTS.grid))
    refuse(`must end in the grid's two sizes, each from 5 to ${MOST_POINTS.grid}`, 0);
  const scalars = take(20, 'the header');
  const [f, pressure, ffprime, pprime] = ['F', 'the pressure', 'FF′', 'p′'].map((what) =>
    take(columns, what),
  );
  const psi = take(columns * rows, 'the flux map');
  // Some codes give q no value on the axis or the separatrix.
  const q = take(columns, 'q', true).map((value, i, all) =>
    Number.isNaN(value) ? (all.slice(i).find(Number.isFinite) ?? all.findLast(Number.isFinite) ?? 0) : value,
  );
  if (!hasMore())
    refuse(
      "is its last, and the boundary's and the limiter's sizes are missing",
      lines.findLastIndex((each) => each.trim()),
    );
  const counts =
    (column === 0 &&
      (/^\s*(\d+)\s+(\d+)\s*$/.exec(lines[line]) ?? /^([ \d]{5})(\d{5})\s*$/.exec(lines[line]))) ||
    [];
  const sizes = counts.slice(1).map(Number);
  if (sizes.length < 2 || sizes.some((size) => size > MOST_POINTS.curve))
    refuse(
      "should hold the boundary's and the limiter's sizes, so numbers before it are missing or too many",
    );
  line++;
  const [boundary, limiter] = ['the boundary', 'the limiter'].map(
    (what, i) => chunk(take(2 * sizes[i], what), 2) as unknown as Point[],
  );
  return {
    title: lines[0],
    columns,
    rows,
    scalars,
    tables: { f, pressure, ffprime, pprime, q },
    psi,
    boundary,
    limiter,
  };
}
