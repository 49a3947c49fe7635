import type { Recipe, Units } from '../../../graphs/data';
import { patiently } from '../../ui/patiently';
import { saveFile } from '../../ui/saveFile';
import { notify } from '../../ui/toaster';
import type { LabelledFile } from './queries';
import { newReader } from './readers';
import type { ReaderWorker } from './readerWorker';

/** Without it, Excel does not take the table for UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

/** The label without its extension. It may end in a number that tells it from a namesake. */
const stemOf = ({ label }: LabelledFile): string => label.replace(/\.\w+(?=( \(\d+\))?$)/, '');

/** Shows its own progress and failure, and never rejects. */
async function download(
  what: string,
  make: (cancelled: AbortSignal) => Promise<[Blob, string]>,
): Promise<void> {
  try {
    const made = await patiently(`Making the ${what}…`, make);
    if (made) saveFile(...made);
  } catch (error) {
    notify('error', `The ${what} cannot be made`, (error as Error).message);
  }
}

/** With a worker of its own, so that playback goes on and cancelling can end it. */
async function readApart<Result>(
  workspaceId: string,
  file: LabelledFile,
  cancelled: AbortSignal,
  work: (reader: ReaderWorker) => Promise<Result>,
): Promise<Result> {
  cancelled.throwIfAborted();
  const reader = newReader(workspaceId, file);
  cancelled.onabort = () => reader.close();
  try {
    return await work(reader);
  } catch (error) {
    throw new Error(`${file.label}: ${(error as Error).message}`, { cause: error });
  } finally {
    reader.close();
  }
}

/** Saves the rows that `make` gives as a CSV file. */
export function downloadTable(
  title: string,
  make: (cancelled: AbortSignal) => Promise<BlobPart[]>,
): Promise<void> {
  return download('CSV file', async (cancelled) => [
    new Blob([BYTE_ORDER_MARK, ...(await make(cancelled))], { type: 'text/csv' }),
    `${title.replaceAll(':', '')}.csv`,
  ]);
}

/** What a table holds of one file. */
export interface CsvPart {
  file: LabelledFile;
  recipe: Recipe;
  /** Null for all. A `point` always gives its whole track. */
  frame: number | null;
  lines: readonly number[];
}

export function downloadCsv(
  workspaceId: string,
  title: string,
  parts: readonly CsvPart[],
  units: Units,
): Promise<void> {
  return downloadTable(
    parts.length === 1 ? `${stemOf(parts[0].file)} ${title}` : title,
    async (cancelled) => {
      if (parts.length === 0) throw new Error('The card plots nothing. Show a series in its legend first.');
      const pieces: BlobPart[] = [];
      let lastHeader: string | undefined;
      for (const { file, recipe, frame, lines } of parts) {
        const { header, rows } = await readApart(workspaceId, file, cancelled, (reader) =>
          reader.ask('csv', recipe, file.label, frame, units, lines),
        );
        // A file that has other columns or units, such as one without times, must not pass under the last one's.
        pieces.push(header === lastHeader ? '' : header, rows);
        lastHeader = header;
      }
      return pieces;
    },
  );
}

export const readGeqdskText = async (
  workspaceId: string,
  file: LabelledFile,
  time: number,
  cancelled: AbortSignal,
): Promise<string> =>
  (await readApart(workspaceId, file, cancelled, (reader) => reader.ask('geqdsk', time))).text;

/** IMAS netCDF, OMAS, or G-EQDSK files in the COCOS of that index. */
export type RunFormat = 'netcdf' | 'omas' | number;

/** Saves a run's whole output. */
export function downloadRun(workspaceId: string, file: LabelledFile, format: RunFormat): Promise<void> {
  const isSeries = typeof format === 'number';
  return download('export', async (cancelled) => [
    await readApart(workspaceId, file, cancelled, (reader) =>
      isSeries ? reader.ask('series', format) : reader.ask('imas', format),
    ),
    stemOf(file) + (isSeries ? ` COCOS ${format}.zip` : format === 'omas' ? ' OMAS.h5' : '.nc'),
  ]);
}

/** Saves the equilibrium nearest a time [s], for the MEP card. If the file lacks something, a toast says what. */
export function downloadGeqdsk(workspaceId: string, file: LabelledFile, time: number): Promise<void> {
  return download('G-EQDSK file', async (cancelled) => {
    const made = await readApart(workspaceId, file, cancelled, (reader) => reader.ask('geqdsk', time));
    const milliseconds = Number((made.time * 1e3).toPrecision(7));
    return [
      new Blob([made.text], { type: 'application/octet-stream' }),
      `${stemOf(file)} ${milliseconds}ms.geqdsk`,
    ];
  });
}
