// Node only. Each worker reads one file, a range at a time through its host, and answers one question at a time.
import { workerData, type MessagePort } from 'node:worker_threads';
import { GraphError } from '../src/graphs/data';
import { FileGraphs } from '../src/graphs/read/fileGraphs';
import { MAX_RANGE_BYTES, rangeSource } from '../src/graphs/read/rangeSource';
import { serverQuestions, type Questions } from '../src/graphs/read/serverQuestions';
import { DatasetError } from '../src/model/files/dataset';
import { NO_SURVEYS, type FileSurveys } from '../src/model/files/surveys';
import { exposeToHost } from './exposeToHost';
import { installedPlugins } from './installedPlugins';
import { limitWasmHeap } from './limitWasmHeap';

export type { Questions };

export interface GraphReaderTask {
  /** Takes a `RangeRequest`. */
  ranges: MessagePort;
  size: number;
  surveys: FileSurveys;
  /** For the questions that can give a partial answer. */
  searchMs: number;
}

/** The host fills `bytes`, which are shared, then sets `done[0]` and wakes the worker. */
export interface RangeRequest {
  start: number;
  bytes: Uint8Array;
  done: Int32Array;
}

export type Answer = ({ result: unknown } | { problem: string }) & { isReusable: boolean };

/** Room for the largest chunk, both packed and unpacked. */
const MAX_HEAP_BYTES = 800_000_000;
/** OMAS scatters its metadata over the file, and the survey of each series goes through all of it. */
const MAX_METADATA_BYTES = 200_000_000;

limitWasmHeap(MAX_HEAP_BYTES);
const { ranges, size, surveys, searchMs } = workerData as GraphReaderTask;
const [shared, done] = [new SharedArrayBuffer(MAX_RANGE_BYTES), new Int32Array(new SharedArrayBuffer(4))];

function fetchRange(start: number, end: number): Uint8Array {
  const bytes = new Uint8Array(shared, 0, end - start);
  Atomics.store(done, 0, 0);
  ranges.postMessage({ start, bytes, done } satisfies RangeRequest);
  Atomics.wait(done, 0, 0);
  return bytes;
}

let graphs: FileGraphs | undefined;
let questions: Questions | undefined;

const api = {
  async answer(name: keyof Questions, args: unknown[]): Promise<Answer> {
    const isReusable = (): boolean => graphs?.file.isSuspect === false;
    try {
      graphs ??= await FileGraphs.open(
        rangeSource(size, fetchRange, MAX_METADATA_BYTES),
        installedPlugins,
        (path) => (path ? NO_SURVEYS : surveys),
      );
      questions ??= serverQuestions(graphs, searchMs);
      return { result: Reflect.apply(questions[name], undefined, args), isReusable: isReusable() };
    } catch (error) {
      if (!(error instanceof GraphError || error instanceof DatasetError)) throw error;
      return { problem: error.message, isReusable: isReusable() };
    }
  },
};

export type GraphReaderWorker = typeof api;
exposeToHost(api);
