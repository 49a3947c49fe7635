// Input files: one with parameters and steps, or two that come together or one after the other.
import { atom } from 'jotai';
import { isJsonObject } from '../../../model/simulation/normalise';
import { describeIssue } from '../../../model/simulation/problems';
import { loadMachine, TWINS, type Twin } from '../../../twins';
import { draftAtom, openAtom, runAtom, twinAtom } from './draft';
import { inputWorker } from './inputWorker';
import type { LoadedTwin } from './queries';

interface ParsedFile {
  name: string;
  content: unknown;
}

interface Files {
  parameters?: ParsedFile;
  steps?: ParsedFile;
}

/** Why files have not become the draft, which stays as it was. */
export type FileProblem =
  | { kind: 'unreadable'; lines: string[] }
  | { kind: 'needs-steps'; name: string }
  | { kind: 'refused'; name: string; lines: string[]; fittingTwins: Twin[] };

export const fileProblemAtom = atom<FileProblem | null>(null);
/** Read, but waiting for their other half or for the right twin. */
const heldFilesAtom = atom<Files>({});

export const discardFilesAtom = atom(null, (_get, set) => {
  set(heldFilesAtom, {});
  set(fileProblemAtom, null);
});

/** A list of steps, one step, or an object with nothing but steps and comments. */
function holdsOnlySteps(content: unknown): boolean {
  if (!isJsonObject(content)) return Array.isArray(content);
  const keys = Object.keys(content).filter((key) => !key.endsWith('_comment'));
  return keys.includes('step') || keys.includes('signals') || keys.join() === 'steps';
}

function lacksSteps(content: unknown): boolean {
  if (!isJsonObject(content)) return false;
  const { steps } = isJsonObject(content.input) ? content.input : content;
  return steps === undefined || steps === null || (Array.isArray(steps) && steps.length === 0);
}

async function readFiles(files: readonly File[]): Promise<Files | string[]> {
  const read: Files = {};
  for (const file of files) {
    const verdict = await inputWorker().parse(file);
    if (!verdict.ok) return verdict.issues.map(describeIssue);
    const role = holdsOnlySteps(verdict.value) ? 'steps' : 'parameters';
    const rival = read[role];
    if (rival)
      return [
        `${rival.name} and ${file.name} both hold ${role}. Give one input file and at most one file of steps.`,
      ];
    read[role] = { name: file.name, content: verdict.value };
  }
  return read;
}

/** Input files do not name their machine, so a refused one may only be meant for another. */
async function twinsThatAccept(parameters: unknown, steps: unknown): Promise<Twin[]> {
  const verdicts = await Promise.all(
    TWINS.map(async ({ key }) => inputWorker().check(parameters, await loadMachine(key), steps)),
  );
  return TWINS.filter((_, index) => verdicts[index].ok);
}

/** Makes the held files the draft, on the given twin, and runs it. Steps alone go with the present parameters. */
export const applyHeldFilesAtom = atom(null, async (get, set, twin: LoadedTwin) => {
  const held = get(heldFilesAtom);
  const draft = get(draftAtom);
  const { steps } = held;
  // Names join with a plus, and the steps' comes last.
  const present = draft && {
    name: draft.name.split(' + ')[0],
    content: { ...draft.document, steps: undefined },
  };
  const parameters = held.parameters ?? present;
  if (!parameters) {
    const lines = [`${steps?.name} holds only steps. Add the input file with the parameters.`];
    return set(fileProblemAtom, { kind: 'unreadable', lines });
  }
  if (!steps && lacksSteps(parameters.content))
    return set(fileProblemAtom, { kind: 'needs-steps', name: parameters.name });

  const verdict = await inputWorker().check(parameters.content, twin.machine, steps?.content);
  const fittingTwins = verdict.ok ? [] : await twinsThatAccept(parameters.content, steps?.content);
  if (get(heldFilesAtom) !== held) return;
  if (!verdict.ok) {
    const name = [held.parameters, steps].flatMap((file) => file?.name ?? []).join(' + ');
    const lines = [...verdict.issues.map(describeIssue), ...verdict.warnings];
    return set(fileProblemAtom, { kind: 'refused', name, lines, fittingTwins });
  }
  const name = steps ? `${parameters.name} + ${steps.name}` : parameters.name;
  // Steps that came first may still be joined by their parameters.
  set(heldFilesAtom, held.parameters ? {} : { steps });
  set(fileProblemAtom, null);
  set(openAtom, twin, { preset: null, name, original: verdict.value });
  set(runAtom);
});

/** For held parameters that lack steps. */
export const keepPresentStepsAtom = atom(null, async (get, set) => {
  const steps = { name: 'the earlier steps', content: get(draftAtom)?.document.steps };
  set(heldFilesAtom, (held) => ({ ...held, steps }));
  await set(applyHeldFilesAtom, get(twinAtom)!);
});

export const loadFilesAtom = atom(null, async (get, set, files: readonly File[]) => {
  const twin = get(twinAtom);
  if (!twin || files.length === 0) return;
  try {
    const read = await readFiles(files);
    if (Array.isArray(read)) return set(fileProblemAtom, { kind: 'unreadable', lines: read });
    const isWhole = read.parameters && !lacksSteps(read.parameters.content);
    set(heldFilesAtom, (held) => (isWhole ? read : { ...held, ...read }));
    await set(applyHeldFilesAtom, twin);
  } catch (error) {
    const names = files.map(({ name }) => name).join(', ');
    set(fileProblemAtom, { kind: 'unreadable', lines: [`${names}: ${(error as Error).message}`] });
  }
});
