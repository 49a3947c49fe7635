// Unsaved changes outlast a reload and a closed tab. A tab prefers its own to those that another has made since.
import { z } from 'zod';
import { readScenario, type Scenario } from '../../../../formats/scenario';
import { parseJson } from '../../../../model/text/json';
import { InputError } from '../../../../model/text/problems';
import { recall, remember } from '../../../ui/browserStorage';

export interface Draft {
  scenario: Scenario;
  /** The saved one that it changes. */
  revision: number;
}

const Kept = z.object({ scenario: z.unknown(), revision: z.int() });

export const draftKey = (userId: string | undefined, scenarioId: string): string =>
  `scenarioDraft.1/${userId ?? 'visitor'}/${scenarioId}`;

export function recallDraft(key: string): Draft | undefined {
  const kept = Kept.safeParse(parseJson(recall(key, 'sessionStorage') ?? recall(key))).data;
  try {
    return kept && { ...kept, scenario: readScenario(kept.scenario) };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function keepDraft(key: string, draft: Draft | undefined): void {
  const isAnothers = recall(key) !== (recall(key, 'sessionStorage') ?? recall(key));
  const text = draft && JSON.stringify(draft);
  if (text || !isAnothers) remember(key, text);
  remember(key, text, 'sessionStorage');
}
