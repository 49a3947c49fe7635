import { Link, Stack } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import type { Steps } from '../../../model/simulation/draft';
import { PARAMETERS, STEP_FIELDS, type Parameter } from '../../../model/simulation/parameters';
import type { InputIssue } from '../../../model/simulation/problems';
import { showValue } from '../../ui/numberText';
import type { StepPart } from './stepColumns';

const MOST_SHOWN = 3;
const FIELDS: Readonly<Record<string, Parameter | undefined>> = { ...PARAMETERS, ...STEP_FIELDS };

export interface StepIssue {
  row: number;
  key: string;
  /** Of one number in a list. */
  index?: number;
  message: string;
}

function locate({ path, message }: InputIssue): StepIssue | undefined {
  const [, row, key, index] = /^steps\[(\d+)\]\.(\w+)(?:\[(\d+)\])?/.exec(path) ?? [];
  if (row === undefined) return undefined;
  return {
    row: Number(row),
    key,
    index: index ? Number(index) : undefined,
    message: message.replace(`steps[${row}].`, ''),
  };
}

/** The editor's section in which an issue is mended. */
export function sectionOf(issue: InputIssue): Parameter['section'] {
  return FIELDS[locate(issue)?.key ?? issue.path.replace(/\[.*/, '')]?.section ?? 'signals';
}

/** Those of one part, and of the steps' numbers. */
export function issuesOfPart(issues: readonly InputIssue[], { keys }: StepPart): StepIssue[] {
  return issues
    .flatMap((issue) => locate(issue) ?? [])
    .filter(({ key }) => key === 'step' || (keys as readonly string[]).includes(key));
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
  steps: Steps;
  onShow(issue: StepIssue): void;
}

/** The first few, each leading to its row. */
export function StepIssueList({ issues, steps, onShow }: StepIssueListProps): ReactElement | null {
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
          {`Step ${showValue(steps[issue.row]?.step)}: ${issue.message}`}
        </Link>
      ))}
    </Stack>
  );
}
