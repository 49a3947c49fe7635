// A card's data as a table with one row for each value, so that files of any lengths go one below the other.
import { GraphError, type Units } from '../../model/graphs/data';
import { GRAPH_LIMITS } from '../../model/graphs/limits';
import { withUnit } from '../../model/graphs/template';
import { axisFacts, type Plan } from './plan';
import { frameSize } from './quantity';
import { frameCount, readFrame } from './readFrame';

const ROWS_IN_PART = 50_000;

/** A spreadsheet would run a text that begins like a formula. */
function text(value: string): string {
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

const number = (value: number | null): string => (value === null || Number.isNaN(value) ? '' : String(value));

export function csvHeader(plan: Plan, units: Units): string {
  const axes = [
    plan.frame && axisFacts(plan.frame),
    axisFacts(plan.x, units.x),
    axisFacts(plan.y, units.y),
    plan.value && axisFacts(plan.value, units.value),
  ];
  const names = axes.flatMap((axis) => (axis ? withUnit(axis.label, axis.unit) : []));
  return ['File', ...(plan.value ? [] : ['Trace']), ...names].map(text).join() + '\r\n';
}

/** The rows of one frame, or with null of all, some thousands at a time. */
export function* csvRows(plan: Plan, fileName: string, only: number | null, units: Units): Generator<string> {
  const [first, end] = only === null || plan.kind === 'point' ? [0, frameCount(plan)] : [only, only + 1];
  const rowCount = (end - first) * frameSize((plan.value ?? plan.y).quantity);
  if (rowCount > GRAPH_LIMITS.csvRows) {
    const [count, limit] = [rowCount, GRAPH_LIMITS.csvRows].map((rows) => rows.toLocaleString('en'));
    throw new GraphError(
      `It would take ${count} rows, and a table may have ${limit}. Download the file itself.`,
    );
  }
  let rows: string[] = [];
  for (let index = first; index < end; index++) {
    const frame = readFrame(plan, index, units);
    const time = plan.frame ? `${number(frame.time)},` : '';
    const series =
      frame.kind === 'lines'
        ? frame.lines.map(({ name, x, y }) => ({ start: `${text(name)},${time}`, x, middle: '', y }))
        : Array.from(frame.grid.y, (height, row) => {
            const { x, values } = frame.grid;
            return { start: time, x, middle: `${height},`, y: values.subarray(row * x.length) };
          });
    for (const { start, x, middle, y } of series) {
      const lead = `${text(fileName)},${start}`;
      for (let i = 0; i < x.length; i++) {
        if (rows.push(`${lead}${number(x[i])},${middle}${number(y[i])}\r\n`) < ROWS_IN_PART) continue;
        yield rows.join('');
        rows = [];
      }
    }
  }
  yield rows.join('');
}
