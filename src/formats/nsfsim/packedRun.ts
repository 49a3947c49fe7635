import type { Machine } from '../../model/machine';
import { readInput } from './readInput';
import type { RunRequest } from './runRequest';

/** A run whose input is JSON. */
export interface PackedRun {
  machine: Machine;
  /** A blob passes between threads without a copy, but reading it waits for another process. So short JSON is text. */
  json: Blob | string;
  weights?: string;
}

/** Reads it as the server reads the same bytes, so the two solve the same input to the bit. */
export async function unpackRun({ machine, json, weights }: PackedRun): Promise<RunRequest> {
  const text = typeof json === 'string' ? json : await json.text();
  return { ...readInput(JSON.parse(text), machine), machine, weights };
}
