// Reads one stored file in the browser. Links reach any file that is mounted, so each file has a worker of its own.
import { expose, transfer } from 'comlink';
import {
  FetchError,
  type GraphDescription,
  type GraphFrame,
  type Recipe,
  type Units,
} from '../src/graphs/data';
import { describeGraph } from '../src/graphs/read/describeGraph';
import { FileGraphs } from '../src/graphs/read/fileGraphs';
import { csvHeader, csvRows } from '../src/graphs/read/graphCsv';
import { imasGeqdsk } from '../src/graphs/read/imasGeqdsk';
import { Prefetcher } from '../src/graphs/read/prefetcher';
import { rangeSource } from '../src/graphs/read/rangeSource';
import { readFrame } from '../src/graphs/read/readFrame';
import { detailsOf } from '../src/graphs/read/sourceArray';
import { loadReader, type ByteSource } from '../src/hdf5/openDataFile';
import type { ImasForm } from '../src/hdf5/output/imas';
import type { SourceDetails } from '../src/model/files/source';
import { httpPlugins, httpRanges, httpSurveys } from './httpBytes';
import { limitWasmHeap } from './limitWasmHeap';

/** Sent beside the replies. The host's deadline rests while the worker is `waiting` for the server. */
export type DataSignal = { signal: 'waiting' | 'working' | 'replace me' };

const MAX_HEAP_BYTES = 800_000_000;

const say = (signal: DataSignal['signal']): void => postMessage({ signal });

limitWasmHeap(MAX_HEAP_BYTES);
const prefetcher = new Prefetcher();
let source: ByteSource;
let opened: Promise<FileGraphs>;
/** The library takes a failed request for damage, and may remember it. So nothing that follows one is believed. */
let fetchFailure: unknown;

function watched<Args extends unknown[], Result>(
  fetch: (...args: Args) => Result,
): (...args: Args) => Result {
  return (...args) => {
    if (fetchFailure) throw fetchFailure;
    say('waiting');
    try {
      return fetch(...args);
    } catch (error) {
      throw (fetchFailure = error);
    } finally {
      say('working');
    }
  };
}

say('waiting');
const library = loadReader()
  .catch(() => void (fetchFailure = new FetchError('The HDF5 reader could not be loaded.')))
  .finally(() => say('working'));

async function withFile<Result>(work: (graphs: FileGraphs) => Result | Promise<Result>): Promise<Result> {
  let graphs: FileGraphs | undefined;
  try {
    const result = await work((graphs = await opened));
    if (fetchFailure) throw fetchFailure;
    return result;
  } catch (error) {
    throw fetchFailure ?? error;
  } finally {
    // After the reply, which is still good.
    if (fetchFailure || graphs?.file.isSuspect) setTimeout(() => say('replace me'));
  }
}

function transferred(frame: GraphFrame<Float64Array>): GraphFrame {
  if (frame.kind === 'lines') {
    return transfer(frame, [...new Set(frame.lines.flatMap(({ x, y }) => [x.buffer, y.buffer]))]);
  }
  const values = new Float32Array(frame.grid.values);
  return transfer({ ...frame, grid: { ...frame.grid, values } }, [values.buffer]);
}

const api = {
  open(url: string, size: number): void {
    source = rangeSource(size, watched(httpRanges(url)));
    opened = library.then(() =>
      FileGraphs.open(source, watched(httpPlugins), watched(httpSurveys(url, size))),
    );
    // Each call reports it.
    opened.catch(() => {});
  },

  describe: (recipe: Recipe, units: Units): Promise<GraphDescription> =>
    withFile((graphs) => describeGraph(graphs.plan(recipe), units)),

  frame: (recipe: Recipe, index: number, units: Units): Promise<GraphFrame> =>
    withFile((graphs) => {
      const plan = graphs.plan(recipe);
      const frame = readFrame(plan, index, units);
      prefetcher.follow(plan, index);
      return transferred(frame);
    }),

  details: (name: string): Promise<SourceDetails> => withFile(({ file }) => detailsOf(file, name)),

  /** Of the frame `index`, or with null of all. `lines` are indices of the graph's traces. */
  csv: (
    recipe: Recipe,
    fileName: string,
    index: number | null,
    units: Units,
    lines?: readonly number[],
  ): Promise<{ header: string; rows: Blob }> =>
    withFile((graphs) => {
      const plan = graphs.plan(recipe);
      const parts: Blob[] = [];
      for (const text of csvRows(plan, fileName, index, units, lines)) {
        parts.push(new Blob([text]));
        say('working');
      }
      return { header: csvHeader(plan, units), rows: new Blob(parts) };
    }),

  geqdsk: (time: number): Promise<{ text: string; time: number }> =>
    withFile(
      async (graphs) =>
        imasGeqdsk(graphs, time) ?? (await import('../src/hdf5/output/exports')).exportGeqdsk(source, time),
    ),

  /** As a ZIP archive. */
  series: (cocos: number): Promise<Blob> =>
    withFile(async () => {
      const [{ exportGeqdskSeries }, { strToU8, zipSync }] = await Promise.all([
        import('../src/hdf5/output/exports'),
        import('fflate'),
      ]);
      const files = await exportGeqdskSeries(source, cocos, () => say('working'));
      return new Blob([
        zipSync(Object.fromEntries(files.map(([name, text]) => [name, strToU8(text)])), {
          level: 0,
        }) as Uint8Array<ArrayBuffer>,
      ]);
    }),

  imas: (form: ImasForm): Promise<Blob> =>
    withFile(
      async () =>
        new Blob([
          await (await import('../src/hdf5/output/exports')).exportImas(source, form, () => say('working')),
        ]),
    ),
};

export type DataWorker = typeof api;
expose(api);
