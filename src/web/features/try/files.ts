// Input files: one with parameters and steps, or two that come together or one after the other.
import { atom } from 'jotai';
import type { Draft } from '../../../formats/nsfsim/editing/draft';
import { loadMachine, TWINS, type Twin } from '../../../twins';
import { geqdskAmong } from '../equilibria';
import { checkDraft, draftAtom, namesOf, readInputFiles, type InputFiles } from '../input-editor';
import { openAtom, runAtom, sourceAtom, twinAtom, type Source } from './draft';
import { draftOfEquilibrium } from './equilibrium';
import type { LoadedTwin } from './queries';

/** Why files have not become the draft, which stays as it was. */
export type FileProblem =
  | { kind: 'unreadable'; lines: string[] }
  | { kind: 'needs-steps'; name: string }
  | { kind: 'refused'; name: string; lines: string[]; fittingTwins: Twin[] };

/** What an input that was made from an equilibrium misses and assumes. */
export const importReportAtom = atom<{ source: Source; lines: string[] } | null>(null);
export const fileProblemAtom = atom<FileProblem | null>(null);
/** Read, but waiting for their other half or for the right twin. */
const heldFilesAtom = atom<InputFiles>({});

export const discardFilesAtom = atom(null, (_get, set) => {
  set(heldFilesAtom, {});
  set(fileProblemAtom, null);
});

/** Input files do not name their machine, so a refused one may only be meant for another. */
async function twinsThatAccept(draft: Draft): Promise<Twin[]> {
  const checks = await Promise.all(TWINS.map(async ({ key }) => checkDraft(draft, await loadMachine(key))));
  return TWINS.filter((_, index) => checks[index]?.outline);
}

/** Makes the held files the draft, on the given twin, and runs it. Steps alone go with the present parameters. */
export const applyHeldFilesAtom = atom(null, async (get, set, twin: LoadedTwin) => {
  const held = get(heldFilesAtom);
  const [draft, source] = [get(draftAtom), get(sourceAtom)];
  const { steps } = held;
  // Names join with a plus, and the steps' comes last.
  const present = draft && source && { name: source.name.split(' + ')[0], content: draft.parameters };
  const parameters = held.parameters ?? present;
  if (!parameters) {
    const lines = [`${steps?.name} holds only steps. Add the input file with the parameters.`];
    return set(fileProblemAtom, { kind: 'unreadable', lines });
  }
  if (!steps) return set(fileProblemAtom, { kind: 'needs-steps', name: parameters.name });

  const original = { parameters: parameters.content, steps: steps.content };
  const { outline, issues, warnings } = (await checkDraft(original, twin.machine))!;
  const fittingTwins = outline ? [] : await twinsThatAccept(original);
  if (get(heldFilesAtom) !== held) return;
  if (!outline) {
    const lines = [...issues.map(({ message }) => message), ...warnings];
    return set(fileProblemAtom, { kind: 'refused', name: namesOf(held), lines, fittingTwins });
  }
  // Steps that came first may still be joined by their parameters.
  set(heldFilesAtom, held.parameters ? {} : { steps });
  set(fileProblemAtom, null);
  await set(openAtom, twin, { preset: null, name: namesOf({ parameters, steps }), original });
  set(runAtom);
});

/** For held parameters that lack steps. */
export const keepPresentStepsAtom = atom(null, async (get, set) => {
  const steps = { name: 'the earlier steps', content: get(draftAtom)?.steps ?? [] };
  set(heldFilesAtom, (held) => ({ ...held, steps }));
  await set(applyHeldFilesAtom, get(twinAtom)!);
});

const loadEquilibriumAtom = atom(null, async (get, set, [file, ...others]: readonly File[]) => {
  if (others.length > 0) throw new Error('A run starts from one G-EQDSK file, without other files.');
  const before = get(sourceAtom);
  const made = await draftOfEquilibrium(file, get(twinAtom)!.machine.key);
  if (!made || get(sourceAtom) !== before) return;
  const source = { preset: null, name: file.name, original: made.draft };
  set(discardFilesAtom);
  set(importReportAtom, { source, lines: made.lines });
  await set(openAtom, made.twin, source);
  set(runAtom);
});

export const loadFilesAtom = atom(null, async (get, set, files: readonly File[]) => {
  const twin = get(twinAtom);
  if (!twin || files.length === 0) return;
  try {
    if ((await geqdskAmong(files)).length > 0) return await set(loadEquilibriumAtom, files);
    const read = await readInputFiles(files);
    set(heldFilesAtom, (held) => ({ ...held, ...read }));
    await set(applyHeldFilesAtom, twin);
  } catch (error) {
    const names =
      (error as Error).name === 'InputError' ? '' : `${files.map(({ name }) => name).join(', ')}: `;
    set(fileProblemAtom, { kind: 'unreadable', lines: [names + (error as Error).message] });
  }
});
