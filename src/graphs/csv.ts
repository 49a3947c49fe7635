// Tables with one row for each value, so that files of any lengths go one below the other.
import { GraphError } from './data';
import type { Curve } from './differences';
import { GRAPH_LIMITS } from './limits';

const ROWS_IN_PART = 50_000;

/** A number that is missing is an empty cell. */
export type Cell = string | number | null;

function cellText(cell: Cell): string {
  if (typeof cell !== 'string') return cell === null || Number.isNaN(cell) ? '' : String(cell);
  // A spreadsheet would run a text that begins like a formula.
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export const csvRow = (cells: readonly Cell[]): string => `${cells.map(cellText).join()}\r\n`;

/** One row for each sample: the cells of `lead`, x, the `height` of a map's row, and y. */
export interface CsvSeries extends Curve {
  lead: readonly Cell[];
  height?: number;
}

export function mapSeries(
  lead: readonly Cell[],
  { x, y, values }: Curve & { values: Float32Array | Float64Array },
): CsvSeries[] {
  return Array.from(y, (height, row) => ({ lead, x, height, y: values.subarray(row * x.length) }));
}

/** The rows, some thousands at a time. */
export function* seriesRows(series: Iterable<CsvSeries>): Generator<string> {
  let rows: string[] = [];
  for (const { lead, x, height, y } of series) {
    const [start, middle] = [lead.map(cellText).join(), height === undefined ? '' : `${height},`];
    for (let i = 0; i < x.length; i++) {
      if (rows.push(`${start},${cellText(x[i])},${middle}${cellText(y[i])}\r\n`) < ROWS_IN_PART) continue;
      yield rows.join('');
      rows = [];
    }
  }
  yield rows.join('');
}

export function checkRowCount(rowCount: number): void {
  if (rowCount <= GRAPH_LIMITS.csvRows) return;
  const [count, limit] = [rowCount, GRAPH_LIMITS.csvRows].map((rows) => rows.toLocaleString('en'));
  throw new GraphError(
    `It would take ${count} rows, and a table may have ${limit}. Download the file itself.`,
  );
}
