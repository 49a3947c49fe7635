import type { Steps } from '../../../formats/nsfsim/editing/draft';
import type { JsonObject } from '../../../formats/nsfsim/normalise';
import { InputError } from '../../../model/text/problems';
import { readDraft } from './inputWorker';
import { sortSteps } from './stepEdits';

/** What some files hold, each part with the name of its file. */
export interface InputFiles {
  parameters?: { name: string; content: JsonObject };
  steps?: { name: string; content: Steps };
}

/** One input file, one file of steps, or both. A file of steps replaces those of the input file. */
export async function readInputFiles(files: readonly File[]): Promise<InputFiles> {
  const main: InputFiles = {};
  const apart: InputFiles = {};
  for (const file of files) {
    const { name } = file;
    const { parameters, steps } = await readDraft(file, name);
    const [role, into] = parameters ? (['parameters', main] as const) : (['steps', apart] as const);
    const rival = into[role];
    if (rival) {
      const message = `${rival.name} and ${name} both hold ${role}. Give one input file and at most one file of steps.`;
      throw new InputError([{ path: '', message }]);
    }
    if (parameters) into.parameters = { name, content: parameters };
    if (steps) into.steps = { name, content: sortSteps(steps) };
  }
  return { ...main, ...apart };
}

export function namesOf({ parameters, steps }: InputFiles): string {
  return [...new Set([parameters, steps].flatMap((part) => part?.name ?? []))].join(' + ');
}
