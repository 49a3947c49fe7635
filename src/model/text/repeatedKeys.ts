import { visit, type ParseOptions } from 'jsonc-parser';
import { quote } from './problems';

const KEYS_NAMED = 20;

function countKeys(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const members = Array.isArray(value) ? value : Object.values(value);
  let count = Array.isArray(value) ? 0 : members.length;
  for (const member of members) count += countKeys(member);
  return count;
}

/**
 * A warning for each key that one object has twice. Only a text with more keys than its value is read again.
 * @param keysInText counted by their colons
 */
export function repeatedKeys(
  text: string,
  value: unknown,
  keysInText: number,
  options: ParseOptions,
): string[] {
  if (countKeys(value) === keysInText) return [];
  const warnings: string[] = [];
  const objects: Set<string>[] = [];
  visit(
    text,
    {
      onObjectBegin: () => void objects.push(new Set()),
      onObjectEnd: () => void objects.pop(),
      onObjectProperty(key, _offset, _length, line) {
        const keys = objects.at(-1)!;
        if (keys.has(key) && warnings.length < KEYS_NAMED)
          warnings.push(`${quote(key)} is given twice. The later value, on line ${line + 1}, counts.`);
        keys.add(key);
      },
    },
    options,
  );
  return warnings;
}
