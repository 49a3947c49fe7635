// Which keys an input and its steps may have, and what an unknown one was meant to be.
import { distance } from 'fastest-levenshtein';
import { quote } from '../../model/text/problems';
import { EXTENSION_KEY } from './input';
import { PARAMETERS, STEP_FIELDS } from './parameters';

export type KeyPlace = 'input' | 'step';

/** An editor's export groups a step's fields; on the wire they are flat. */
export const STEP_GROUPS: readonly string[] = ['heating', 'average_parameters', 'external_profiles'];

const KEYS: Record<KeyPlace, ReadonlySet<string>> = {
  input: new Set([...Object.keys(PARAMETERS), EXTENSION_KEY, 'steps']),
  step: new Set([...Object.keys(STEP_FIELDS), 'step', ...STEP_GROUPS]),
};
/** Nothing longer is a slip of the hand. */
const LONGEST_KEY = 64;

export function isComment(key: string): boolean {
  return key.endsWith('_comment');
}

export function isKnownKey(key: string, place: KeyPlace): boolean {
  return KEYS[place].has(key) || isComment(key);
}

const letters = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '');

/** The known key that lies within a few slips of this one. A short key allows none, or "id" would be "ip". */
export function meantKey(key: string, place: KeyPlace): string | undefined {
  if (key.length > LONGEST_KEY) return undefined;
  const typed = letters(key);
  let best: string | undefined;
  let bound = Math.min(3, Math.floor(typed.length / 3)) + 1;
  for (const known of KEYS[place]) {
    const slips = distance(typed, letters(known));
    if (slips < bound) [best, bound] = [known, slips];
  }
  return best;
}

export function describeUnknownKey(key: string, place: KeyPlace): string {
  const ignored = `The unknown key ${quote(key)}${place === 'step' ? ' in the steps' : ''} is ignored.`;
  if (place === 'input' && Object.hasOwn(STEP_FIELDS, key)) return `${ignored} It belongs in a step.`;
  if (place === 'step' && Object.hasOwn(PARAMETERS, key)) return `${ignored} It belongs outside the steps.`;
  const meant = meantKey(key, place);
  return meant ? `${ignored} Did you mean "${meant}"?` : ignored;
}
