import type { Machine } from '../../model/machine';
import { readInput } from './readInput';
import type { RunRequest } from './runRequest';

/** A run whose input is JSON in a blob, which passes between threads without a copy however long it is. */
export interface PackedRun {
  machine: Machine;
  json: Blob;
  /** The same, where it is short. Reading a blob waits for another process. */
  text?: string;
  weights?: string;
}

/** Reads it as the server reads the same bytes, so the two solve the same input to the bit. */
export async function unpackRun({ machine, json, text, weights }: PackedRun): Promise<RunRequest> {
  return { ...readInput(JSON.parse(text ?? (await json.text())), machine), machine, weights };
}
