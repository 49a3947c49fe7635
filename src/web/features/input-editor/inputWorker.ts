// Drafts go to the input worker and come from it in small slices, and only as far as they have changed.
import type { Remote } from 'comlink';
import pLimit from 'p-limit';
import type { InputWorker } from '../../../../workers/input';
import {
  draftText,
  judgeDraft,
  spliceBetween,
  type Draft,
  type DraftVerdict,
  type Steps,
} from '../../../formats/nsfsim/editing/draft';
import type { Machine } from '../../../model/machine';
import { InputError } from '../../../model/text/problems';
import { guarded } from '../../ui/guardedWorker';
import { notify } from '../../ui/toaster';

/** Copying this many steps takes a few milliseconds. */
const SLICE = 500;
/** Checking this much takes as long. */
const SHORT = { steps: 100, characters: 50_000 };

let worker: Remote<InputWorker> | undefined;
/** What the worker holds. */
let mirrored: Steps = [];
/** Whatever uses the worker's steps must have them to itself. */
const inTurn = pLimit(1);

export function inputWorker(): Remote<InputWorker> {
  return (worker ??= guarded<InputWorker>(
    new Worker(new URL('../../../../workers/input.ts', import.meta.url), { type: 'module' }),
    'input',
  ));
}

async function mirror(steps: Steps): Promise<void> {
  const { start, removed, added } = spliceBetween(mirrored, steps);
  for (let sent = 0; sent < added || (sent === 0 && removed > 0); sent += SLICE) {
    const slice = steps.slice(start + sent, start + Math.min(added, sent + SLICE));
    const spliced = inputWorker().splice(start + sent, sent === 0 ? removed : 0, slice);
    // The worker takes its messages in order, so the next can follow the last slice at once, and fails if that does.
    if (sent + SLICE < added) await spliced;
    else spliced.catch(() => {});
  }
  mirrored = steps;
}

export interface DraftCheck extends DraftVerdict {
  draft: Draft;
  /** The draft as it is saved, solved and submitted. */
  json: Blob | string;
}

/** Nothing, unless the page can check it in less time than it takes to ask the worker. */
export function checkShortDraft(draft: Draft, machine: Machine): DraftCheck | undefined {
  if (draft.steps.length > SHORT.steps) return undefined;
  const json = draftText(draft);
  return json.length > SHORT.characters ? undefined : { ...judgeDraft(draft, machine), json, draft };
}

/** Null if `isWanted` has turned false by the time that its turn comes. */
export function checkDraft(
  draft: Draft,
  machine: Machine,
  isWanted = () => true,
): Promise<DraftCheck | null> {
  return inTurn(async () => {
    if (!isWanted()) return null;
    await mirror(draft.steps);
    return { ...(await inputWorker().check(draft.parameters, machine)), draft };
  });
}

export function writeDraft({ parameters, steps }: Draft): Promise<string> {
  return inTurn(async () => {
    await mirror(steps);
    return inputWorker().text(parameters);
  });
}

/** The parameters, the steps or both that some JSON holds. `name` opens the message of an `InputError`. */
export function readDraft(source: Blob | string, name: string): Promise<Partial<Draft>> {
  return inTurn(async () => {
    const reading = await inputWorker().read(source, name);
    if (!reading.ok) throw new InputError([reading.issue]);
    if (reading.warnings.length > 0) notify('warning', name, reading.warnings.join(' '));
    const parameters = reading.parameters && { parameters: reading.parameters };
    if (!reading.steps) return { ...parameters };
    const { start, removed, added } = reading.steps;
    const slices: Steps[] = [];
    for (let got = 0; got < added; got += SLICE)
      slices.push(await inputWorker().slice(start + got, start + Math.min(added, got + SLICE)));
    if (added + removed > 0)
      mirrored = mirrored.slice(0, start).concat(...slices, mirrored.slice(start + removed));
    return { ...parameters, steps: mirrored };
  });
}
