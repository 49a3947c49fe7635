import { MessageChannel } from 'node:worker_threads';
import pLimit from 'p-limit';
import type {
  Answer,
  GraphReaderTask,
  GraphReaderWorker,
  Questions,
  RangeRequest,
} from '../../workers/graphReader';
import { invalid, notFound, refusal } from '../contracts/errors';
import type { BlobStore } from '../store/blobStore';
import { isMissingFile } from '../store/failures';
import type { FileRow } from '../store/files';
import { searchOf } from '../store/graphMappings';
import type { Store } from '../store/store';
import { Thread, WorkerTimeout } from './workerPool';

const READS_AT_ONCE = 2;
const MAX_WAITING = 200;
/** A script asks for one graph after another. */
const IDLE_MS = 20_000;
/** A search stops well before it could pass for a hang. */
const SHARE_FOR_SEARCH = 0.4;

export type AskFile = <Name extends keyof Questions>(
  file: FileRow,
  name: Name,
  ...args: Parameters<Questions[Name]>
) => Promise<ReturnType<Questions[Name]>>;

interface Reader {
  blobKey: string;
  thread: Thread<GraphReaderWorker>;
  timer?: NodeJS.Timeout;
}

async function fill(blobs: BlobStore, key: string, { start, bytes, done }: RangeRequest): Promise<void> {
  let length = 0;
  for await (const part of await blobs.read(key, { start, end: start + bytes.length - 1 })) {
    bytes.set(part, length);
    length += part.length;
  }
  if (length < bytes.length) throw new Error(`The blob ${key} is shorter than its file's size.`);
  Atomics.store(done, 0, 1);
  Atomics.notify(done, 0);
}

/** Asks each question of a worker that holds just that file, and ends the worker at the deadline or after errors. */
export function fileReaders(script: URL, { db, blobs }: Store, deadlineMs: number): AskFile {
  const inTurn = pLimit(READS_AT_ONCE);
  const idle = new Set<Reader>();

  async function start({ id, blob_key, size }: FileRow): Promise<Reader> {
    const { surveys } = await searchOf(db, id);
    const { port1, port2 } = new MessageChannel();
    const task: GraphReaderTask = {
      ranges: port2,
      size: Number(size),
      surveys,
      searchMs: deadlineMs * SHARE_FOR_SEARCH,
    };
    const thread = new Thread<GraphReaderWorker>(script, { workerData: task, transferList: [port2] });
    port1.on('message', (request: RangeRequest) => {
      fill(blobs, blob_key, request).catch((error: unknown) => thread.end(error));
    });
    port1.unref();
    return { blobKey: blob_key, thread };
  }

  function take(reader: Reader): Reader {
    clearTimeout(reader.timer);
    idle.delete(reader);
    return reader;
  }

  function keep(reader: Reader): void {
    reader.thread.unref();
    reader.timer = setTimeout(() => void take(reader).thread.end(), IDLE_MS).unref();
    idle.add(reader);
    if (idle.size > READS_AT_ONCE) void take([...idle][0]).thread.end();
  }

  async function ask(file: FileRow, name: keyof Questions, args: unknown[]): Promise<unknown> {
    const waiting = [...idle].find(({ blobKey, thread }) => blobKey === file.blob_key && thread.isAlive);
    const reader = waiting ? take(waiting) : await start(file);
    let answer: Answer | undefined;
    try {
      answer = await reader.thread.call((api) => api.answer(name, args), deadlineMs);
    } catch (error) {
      if (!(error instanceof WorkerTimeout)) throw isMissingFile(error) ? notFound('File') : error;
      const detail = `The file could not be read within ${deadlineMs / 1000} s. Ask for less of it; it may also be damaged.`;
      throw invalid(null, detail, 'read_timed_out');
    } finally {
      if (answer?.isReusable) keep(reader);
      else await reader.thread.end();
    }
    if ('problem' in answer) throw invalid(null, answer.problem, 'cannot_read');
    return answer.result;
  }

  return async (file, name, ...args) => {
    if (inTurn.pendingCount >= MAX_WAITING) {
      throw refusal(429, 'throttled', 'Too many files are being read. Try again in a moment.', {
        'retry-after': '5',
      });
    }
    return inTurn(() => ask(file, name, args)) as Promise<ReturnType<Questions[typeof name]>>;
  };
}
