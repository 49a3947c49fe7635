import type { z } from 'zod';
import { type Findings, quote } from './problems';

const TYPE_NAMES: Record<string, string> = {
  number: 'a number',
  int: 'an integer',
  array: 'a list',
  tuple: 'a list',
  boolean: 'true or false',
  record: 'an object',
  object: 'an object',
};

function pathText(path: readonly PropertyKey[]): string {
  return path
    .map((part, i) => (typeof part === 'number' ? `[${part}]` : `${i > 0 ? '.' : ''}${String(part)}`))
    .join('');
}

function valueText(value: unknown): string {
  if (typeof value === 'string') return `the text ${quote(value)}`;
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** Completes "time_step must …". */
function requirement(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return 'be provided';
  const not = `, not ${valueText(issue.input)}`;
  switch (issue.code) {
    case 'invalid_type':
      return `be ${TYPE_NAMES[issue.expected] ?? issue.expected}${not}`;
    case 'invalid_value':
      return `be one of ${issue.values.join(', ')}${not}`;
    case 'too_small':
    case 'too_big': {
      const [bound, inclusive, exclusive] =
        issue.code === 'too_small'
          ? [issue.minimum, 'at least', 'above']
          : [issue.maximum, 'at most', 'below'];
      if (!Array.isArray(issue.input)) return `be ${issue.inclusive ? inclusive : exclusive} ${bound}${not}`;
      return `have ${issue.exact ? 'exactly' : inclusive} ${bound} numbers, not ${issue.input.length}`;
    }
    case 'unrecognized_keys':
      return `not have the key ${quote(issue.keys[0])}`;
    case 'custom':
      return String(issue.params?.must);
    default:
      return 'be valid';
  }
}

/**
 * Parses with a schema. Throws an `InputError` whose messages name the field and the value found.
 * @param within the path of the value itself, if it is part of something
 */
export function parseOrRefuse<T>(
  schema: z.ZodType<T>,
  value: unknown,
  findings: Findings,
  within?: string,
): T {
  const place = (path: PropertyKey[] = []): string => pathText(within ? [within, ...path] : path);
  const result = schema.safeParse(value, {
    error: (issue) => `${place(issue.path) || 'The input'} must ${requirement(issue)}`,
  });
  for (const { path, message } of result.error?.issues ?? []) findings.refuse(place(path), message);
  findings.throwIfRefused();
  return result.data as T;
}
