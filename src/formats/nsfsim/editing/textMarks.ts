// Where in an input's text its issues and its unknown or repeated keys lie.
import { visit, type JSONPath } from 'jsonc-parser';
import { LENIENT } from '../../../model/text/jsonText';
import type { InputIssue, TextSpan } from '../../../model/text/problems';
import { describeUnknownKey, isKnownKey, meantKey, STEP_GROUPS } from '../keys';

export interface TextMark extends TextSpan {
  severity: 'error' | 'warning';
  message: string;
  /** The key that should stand here. */
  meant?: string;
}

const MOST_WARNINGS = 200;

/** The path that a value has in the draft: outside any wrapper or group, and with one step as a list of one. */
function draftPath(path: JSONPath): JSONPath {
  const own = path[0] === 'input' ? path.slice(1) : path;
  if (own[0] !== 'steps' || own.length === 1) return own;
  const [index, ...rest] = typeof own[1] === 'number' ? own.slice(1) : [0, ...own.slice(1)];
  return [
    'steps',
    index,
    ...(rest.length > 1 && STEP_GROUPS.includes(String(rest[0])) ? rest.slice(1) : rest),
  ];
}

/** `steps[2].signals[3]`, `steps[2].signals`, `steps[2].step` and `steps`: where to look, best first. */
function placesOf(path: string): string[] {
  const step = /^steps\[\d+\]/.exec(path)?.[0];
  return [path.replace(/(?<!^steps)\[\d+\]$/, ''), ...(step ? [`${step}.step`, 'steps'] : [])];
}

/** Marks the key of each issue. An issue about a key that is missing marks the text's first character. */
export function markText(text: string, issues: readonly InputIssue[]): TextMark[] {
  const wanted = new Set(issues.flatMap(({ path }) => placesOf(path)));
  const spans = new Map<string, TextSpan>();
  const warnings: TextMark[] = [];
  const objects: Set<string>[] = [];
  visit(
    text,
    {
      onObjectBegin: () => void objects.push(new Set()),
      onObjectEnd: () => void objects.pop(),
      onObjectProperty(key, from, length, _line, _column, parentPath) {
        const span = { from, to: from + length };
        const keys = objects.at(-1)!;
        if (keys.has(key) && warnings.length < MOST_WARNINGS)
          warnings.push({
            ...span,
            severity: 'warning',
            message: 'This key is given twice. The later value counts.',
          });
        keys.add(key);
        const path = draftPath([...parentPath(), key]);
        const place = path.length === 1 ? 'input' : path.length === 3 && path[0] === 'steps' ? 'step' : null;
        if (!place) return;
        const name = place === 'step' ? `steps[${path[1]}].${key}` : key;
        if (wanted.has(name)) spans.set(name, span);
        if (isKnownKey(key, place) || warnings.length === MOST_WARNINGS) return;
        const message = describeUnknownKey(key, place);
        warnings.push({ ...span, severity: 'warning', message, meant: meantKey(key, place) });
      },
    },
    LENIENT,
  );
  const errors = issues.map(({ path, message }): TextMark => {
    const span = spans.get(placesOf(path).find((place) => spans.has(place)) ?? '');
    return { ...(span ?? { from: 0, to: 1 }), severity: 'error', message };
  });
  return [...errors, ...warnings];
}
