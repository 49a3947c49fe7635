import { Link, Stack } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { placeOf, type IssuePlace } from '../../../formats/nsfsim/editing/issueWording';
import { EXTENSION_KEY } from '../../../formats/nsfsim/input';
import { PARAMETERS, STEP_FIELDS, type Parameter } from '../../../formats/nsfsim/parameters';
import type { InputIssue } from '../../../model/text/problems';
import type { StepPart } from './stepColumns';

const MOST_SHOWN = 3;
const FIELDS: Readonly<Record<string, Parameter | undefined>> = { ...PARAMETERS, ...STEP_FIELDS };
const OWN_SECTIONS = new Map<string, Parameter['section']>([
  ['start', 'firstState'],
  ['sources', 'sources'],
  ['controllers', 'loops'],
  ['supplies', 'supplies'],
  ['sensors', 'supplies'],
]);

export type StepIssue = IssuePlace & { row: number; message: string };

/** The editor's section in which an issue is mended. */
export function sectionOf({ path }: InputIssue): Parameter['section'] {
  const [holder, part] = path.split('.');
  if (holder === EXTENSION_KEY) return OWN_SECTIONS.get(part) ?? 'models';
  return FIELDS[placeOf(path).key]?.section ?? 'signals';
}

/** Those of one part, and of the steps' numbers. */
export function issuesOfPart(issues: readonly InputIssue[], { keys }: StepPart): StepIssue[] {
  return issues.flatMap(({ path, message }) => {
    const { row, key, index } = placeOf(path);
    const isOfPart = key === 'step' || (keys as readonly string[]).includes(key);
    return row !== undefined && isOfPart ? [{ row, key, index, message }] : [];
  });
}

export function errorAt(
  issues: readonly StepIssue[],
  row: number,
  key: string,
  index?: number,
): string | undefined {
  return issues.find((issue) => issue.row === row && issue.key === key && (issue.index ?? index) === index)
    ?.message;
}

interface StepIssueListProps {
  issues: readonly StepIssue[];
  onShow(issue: StepIssue): void;
}

/** The first few, each leading to its row. */
export function StepIssueList({ issues, onShow }: StepIssueListProps): ReactElement | null {
  if (issues.length === 0) return null;
  return (
    <Stack gap="0.5" align="start">
      {issues.slice(0, MOST_SHOWN).map((issue, i) => (
        <Link
          key={i}
          as="button"
          fontSize="xs"
          color="fg.error"
          textAlign="start"
          onClick={() => onShow(issue)}
        >
          {issue.message}
        </Link>
      ))}
    </Stack>
  );
}
