// What the server stores of a simulation: all that a runner needs to repeat it, as one JSON object.
import type { Machine } from '../../model/machine';
import type { JsonObject } from './normalise';
import { readInput } from './readInput';
import type { RunRequest } from './runRequest';

interface Job {
  machine: Machine;
  /** A checked input's document. */
  input: JsonObject;
  weights?: string;
}

export function encodeJob(machine: Machine, input: JsonObject, weights?: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(JSON.stringify({ machine, input, weights } satisfies Job));
}

export function decodeJob(bytes: Uint8Array): RunRequest {
  const { machine, input, weights } = JSON.parse(new TextDecoder().decode(bytes)) as Job;
  // Whether its steps suffice was settled when it was submitted.
  return { ...readInput(input, machine, { stepwise: true }), machine, weights };
}
