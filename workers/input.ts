// An input may list 30,000 steps, which take too long to read, check or even copy whole on the main thread.
// So the worker keeps a copy of the page's steps, and the two tell each other only what changes.
import { expose } from 'comlink';
import { isEqual } from 'es-toolkit';
import type { SimulationDetails } from '../src/contracts/simulations';
import { differences, type Differences } from '../src/formats/nsfsim/editing/differences';
import {
  draftText,
  EMPTY_DRAFT,
  judgeDraft,
  spliceBetween,
  toDraftParts,
  type Draft,
  type DraftVerdict,
  type Splice,
  type Steps,
} from '../src/formats/nsfsim/editing/draft';
import { markText } from '../src/formats/nsfsim/editing/textMarks';
import type { JsonObject } from '../src/formats/nsfsim/normalise';
import type { Machine } from '../src/model/machine';
import { checkInputSize, parseJsonText } from '../src/model/text/jsonText';
import { InputError, type InputIssue } from '../src/model/text/problems';

/** An error would lose its issue on the way out of the worker. */
export type Reading =
  | { ok: true; parameters?: JsonObject; steps?: Splice; warnings: string[] }
  | { ok: false; issue: InputIssue };

let steps: Steps = [];

async function parse(source: Blob | string, name: string, warnings: string[]): Promise<unknown> {
  // The editor marks a repeated key in its own text.
  if (typeof source === 'string') return parseJsonText(source, name);
  checkInputSize(source.size, name);
  return parseJsonText(new Uint8Array(await source.arrayBuffer()), name, warnings);
}

/** From the API's answer about a simulation. */
async function readStored(details: Blob): Promise<Draft & { machine: Machine }> {
  const { input, machine } = JSON.parse(await details.text()) as SimulationDetails;
  return { ...EMPTY_DRAFT, ...toDraftParts(input, 'The input'), machine };
}

const api = {
  /** Any steps that it holds replace the worker's, and the answer says which of them are new. */
  async read(source: Blob | string, name: string): Promise<Reading> {
    try {
      const warnings: string[] = [];
      const { parameters, steps: read } = toDraftParts(await parse(source, name, warnings), name);
      if (!read) return { ok: true, parameters, warnings };
      const splice = spliceBetween(steps, read, isEqual);
      api.splice(splice.start, splice.removed, read.slice(splice.start, splice.start + splice.added));
      return { ok: true, parameters, steps: splice, warnings };
    } catch (error) {
      if (error instanceof InputError) return { ok: false, issue: error.issues[0] };
      throw error;
    }
  },
  slice: (from: number, to: number): Steps => steps.slice(from, to),
  splice(start: number, removed: number, added: Steps): void {
    steps = steps.slice(0, start).concat(added, steps.slice(start + removed));
  },
  check(parameters: JsonObject, machine: Machine): DraftVerdict & { json: Blob } {
    const json = new Blob([draftText({ parameters, steps })], { type: 'application/json' });
    return { ...judgeDraft({ parameters, steps }, machine), json };
  },
  text: (parameters: JsonObject): string => draftText({ parameters, steps }),
  markText,
  format: async (details: Blob): Promise<string> => draftText(await readStored(details)),
  /** It names no coils where the machines' differ. */
  async compare(details: Blob[]): Promise<Differences & { coilNames: string[] }> {
    const inputs = await Promise.all(details.map(readStored));
    const [names, ...others] = inputs.map(({ machine }) => machine.coils.map(({ name }) => name));
    return { ...differences(inputs), coilNames: others.every((each) => isEqual(each, names)) ? names : [] };
  },
};

export type InputWorker = typeof api;
expose(api);
