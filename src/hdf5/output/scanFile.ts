// For Node. A scan's results as HDF5, with one row for each run. docs/scans.md has the layout.
import { File, ready } from 'h5wasm/node';
import { TRACE_TIMES, type PointSummary, type Scan } from '../../formats/scan';
import { SCALARS } from '../../solver/quantities';
import { RESULT_UNITS, type ResultName } from '../../solver/results';
import { NewFile } from './newFile';

const FORMAT_VERSION = 1;
const ROWS_AT_ONCE = 256;

interface Column {
  path: string;
  unit?: string;
  /** Of a row that is not one number. Shorter ones end in NaN. */
  width?: number;
  read(run: PointSummary): readonly (number | null | undefined)[];
}

/** A slash would begin a group. */
const asName = (text: string): string => text.replaceAll('/', '_');

function columnsOf({ vary, traces }: Scan): Column[] {
  return [
    ...vary.map(({ key }): Column => ({
      path: `/values/${asName(key)}`,
      read: ({ values }) => [values[key]],
    })),
    { path: '/steps', read: ({ steps }) => [steps] },
    ...Object.values(SCALARS).map(({ name, unit }): Column => ({
      path: `/final/${name}`,
      unit,
      read: ({ final }) => [final?.[name]],
    })),
    { path: '/times', unit: 's', width: TRACE_TIMES, read: ({ times }) => times },
    ...traces.map((name): Column => ({
      path: `/traces/${asName(name)}`,
      unit: RESULT_UNITS[name.split('.')[0] as ResultName],
      width: TRACE_TIMES,
      read: (run) => run.traces[name],
    })),
  ];
}

/** Replaces any file at `path`. */
export async function writeScanFile(path: string, scan: Scan, runs: Iterable<PointSummary>): Promise<void> {
  const library = await ready;
  library.activate_throwing_error_handler();
  const file = new NewFile(library, new File(path, 'w'));
  file.root.create_attribute('format', 'separatrix-scan');
  file.root.create_attribute('format_version', FORMAT_VERSION, null, '<i4');
  file.addText('/scan', JSON.stringify(scan), {});
  for (const group of ['/values', '/final', '/traces']) file.addGroup(group);
  const columns = columnsOf(scan);
  const shapeOf = (rows: number, { width }: Column): number[] => (width ? [rows, width] : [rows]);
  for (const column of columns) {
    const units: Record<string, string> = column.unit ? { units: column.unit } : {};
    file.addNumbers(
      column.path,
      new Float64Array(),
      units,
      shapeOf(0, column),
      shapeOf(ROWS_AT_ONCE, column),
    );
  }

  const texts: Record<'status' | 'cause' | 'reason' | 'limits', string[]> = {
    status: [],
    cause: [],
    reason: [],
    limits: [],
  };
  let batch: PointSummary[] = [];
  function flush(): void {
    for (const column of columns) {
      const { width = 1 } = column;
      const numbers = new Float64Array(batch.length * width).fill(NaN);
      batch.forEach((run, row) =>
        column.read(run).forEach((value, i) => (numbers[row * width + i] = value ?? NaN)),
      );
      file.append(column.path, texts.status.length - batch.length, numbers, shapeOf(batch.length, column));
    }
    batch = [];
  }
  for (const run of runs) {
    for (const key of ['status', 'cause', 'reason'] as const) texts[key].push(run[key] ?? '');
    texts.limits.push(run.limits.join(' '));
    if (batch.push(run) === ROWS_AT_ONCE) flush();
  }
  if (batch.length > 0) flush();
  for (const [name, lines] of Object.entries(texts)) file.addText(`/${name}`, lines, {});
  file.root.close();
}
