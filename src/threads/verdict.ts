import { ApiError, type Problem } from '../contracts/errors';
import { InputError } from '../model/text/problems';

const PROBLEMS_IN_A_REPLY = 100;

/** An error would lose its fields on the way out of a worker. */
export type Verdict<T> = { ok: true; value: T } | { ok: false; problems: Problem[] };

function problemsOf({ issues, warnings }: InputError, field: string): Problem[] {
  const problems: Problem[] = issues.slice(0, PROBLEMS_IN_A_REPLY).map(({ path, message }) => ({
    code: 'invalid',
    attr: [field, path].filter(Boolean).join('.') || null,
    detail: message,
  }));
  const more = issues.length - problems.length;
  if (more > 0) problems.push({ code: 'invalid', attr: null, detail: `… and ${more} more` });
  // A warning often explains the rest, as when a key is misspelt.
  return [...problems, ...warnings.map((detail) => ({ code: 'warning', attr: null, detail }))];
}

/** `field` is where in the request's body the thing being read lies. */
export function judge<T>(read: () => T, field = ''): Verdict<T> {
  try {
    return { ok: true, value: read() };
  } catch (error) {
    if (error instanceof InputError) return { ok: false, problems: problemsOf(error, field) };
    if (error instanceof ApiError) return { ok: false, problems: error.body.errors };
    throw error;
  }
}
