import type { Units } from '../../../model/graphs/data';
import { isFreeGraph, type Graph } from '../../../model/graphs/freeGraph';
import { queryClient } from '../../api/queryClient';
import { saveFile } from '../../ui/saveFile';
import { notify, toaster } from '../../ui/toaster';
import { mappingsQuery, recipeOf, type GraphFile } from './queries';
import { newReader } from './readers';
import type { ReaderWorker } from './readerWorker';
import { indexOf, type FrameChoice } from './useGraphData';

export interface CsvOptions extends FrameChoice {
  units?: Units;
  /** Every frame instead of the chosen one. A `point` always gives its whole track. */
  allFrames?: boolean;
}

/** A download that is ready sooner needs no message. */
const PATIENCE_MS = 1500;
/** Without it, Excel does not take the table for UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

const stemOf = ({ original_name }: GraphFile): string => original_name.replace(/\.\w+$/, '');

type Read = <Result>(file: GraphFile, work: (reader: ReaderWorker) => Promise<Result>) => Promise<Result>;

/** Each file is read by a worker of its own, so that playback goes on and cancelling can end it. */
async function download(
  workspaceId: string,
  what: string,
  make: (read: Read) => Promise<[Blob, string]>,
): Promise<void> {
  const cancelled = new AbortController();
  const read: Read = async (file, work) => {
    cancelled.signal.throwIfAborted();
    const reader = newReader(workspaceId, file);
    cancelled.signal.onabort = () => reader.close();
    try {
      return await work(reader);
    } catch (error) {
      throw new Error(`${file.original_name}: ${(error as Error).message}`, { cause: error });
    } finally {
      reader.close();
    }
  };
  let toast: string | undefined;
  const timer = setTimeout(() => {
    toast = toaster.create({
      type: 'loading',
      title: `Making the ${what}…`,
      description: 'Close this message to cancel.',
      onStatusChange: ({ status }) => status === 'dismissing' && cancelled.abort(),
    });
  }, PATIENCE_MS);
  try {
    saveFile(...(await make(read)));
  } catch (error) {
    if (!cancelled.signal.aborted) notify('error', `The ${what} cannot be made`, (error as Error).message);
  } finally {
    clearTimeout(timer);
    if (toast) toaster.dismiss(toast);
  }
}

/** Saves a card's data of all mapped files as one table. It shows its own progress and failure, and never rejects. */
export function downloadCsv(
  workspaceId: string,
  graph: Graph,
  files: readonly GraphFile[],
  options: CsvOptions = {},
): Promise<void> {
  const { units = {}, allFrames } = options;
  return download(workspaceId, 'CSV file', async (read) => {
    const parts: BlobPart[] = [];
    let lastHeader: string | undefined;
    for (const file of files) {
      const mappings = isFreeGraph(graph)
        ? undefined
        : await queryClient.fetchQuery(mappingsQuery(workspaceId, file.id));
      const recipe = recipeOf(graph, mappings);
      if (!recipe) continue;
      const { header, rows } = await read(file, async (reader) => {
        const index = allFrames ? null : indexOf(await reader.ask('describe', recipe, units), options);
        return reader.ask('csv', recipe, file.original_name, index, units);
      });
      // A file that has other columns or units, such as one without times, must not pass under the last one's.
      parts.push(header === lastHeader ? '' : header, rows);
      lastHeader = header;
    }
    if (parts.length === 0) throw new Error('None of the files is mapped to this graph.');
    const name = files.length === 1 ? `${stemOf(files[0])} ${graph.name}` : graph.name;
    return [new Blob([BYTE_ORDER_MARK, ...parts], { type: 'text/csv' }), `${name.replaceAll(':', '')}.csv`];
  });
}

/** Saves the equilibrium nearest a time [s], for the MEP card. If the file lacks something, a toast says what. */
export function downloadGeqdsk(workspaceId: string, file: GraphFile, time: number): Promise<void> {
  return download(workspaceId, 'G-EQDSK file', async (read) => {
    const made = await read(file, (reader) => reader.ask('geqdsk', time));
    const milliseconds = Number((made.time * 1e3).toPrecision(7));
    return [
      new Blob([made.text], { type: 'application/octet-stream' }),
      `${stemOf(file)} ${milliseconds}ms.geqdsk`,
    ];
  });
}
