// An input may list 30,000 steps, which take too long to read and check on the main thread.
import { expose } from 'comlink';
import type { Machine } from '../src/model/machine';
import { checkInputSize, parseJsonText } from '../src/model/simulation/jsonText';
import { InputError, type InputIssue } from '../src/model/simulation/problems';
import { readInput, type CheckedInput } from '../src/model/simulation/readInput';

/** An error would lose its issues on the way out of the worker. */
export type Verdict<T> =
  { ok: true; value: T } | { ok: false; issues: readonly InputIssue[]; warnings: readonly string[] };

async function judge<T>(read: () => T | Promise<T>): Promise<Verdict<T>> {
  try {
    return { ok: true, value: await read() };
  } catch (error) {
    if (error instanceof InputError) return { ok: false, issues: error.issues, warnings: error.warnings };
    throw error;
  }
}

const api = {
  parse: (file: File): Promise<Verdict<unknown>> =>
    judge(async () => {
      checkInputSize(file.size, file.name);
      return parseJsonText(new Uint8Array(await file.arrayBuffer()), file.name);
    }),
  check: (input: unknown, machine: Machine, steps?: unknown): Promise<Verdict<CheckedInput>> =>
    judge(() => readInput(input, machine, { steps })),
};

export type InputWorker = typeof api;
expose(api);
