// How the inputs of some runs differ. A worker compares them, since they may be very long.
import { Collapsible, Span, Stack, Table, Text } from '@chakra-ui/react';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Difference, Differences } from '../../../formats/nsfsim/editing/differences';
import { fieldName, HEATER_PARTS, isHeaterKey } from '../../../formats/nsfsim/editing/fieldNames';
import { PARAMETERS, STEP_FIELDS, type Parameter } from '../../../formats/nsfsim/parameters';
import { showValue } from '../../ui/numberText';
import { Pending } from '../../ui/states';
import { inputWorker, showUnit } from '../input-editor';
import { useWorkspace } from '../workspaces';
import { jsonOf } from './storedInput';

const NUMBERS_SHOWN = 4;
const NAMED_IN_A_LINE = 3;
const FIELDS: Record<string, Parameter | undefined> = { ...PARAMETERS, ...STEP_FIELDS };

interface Runs {
  runs: readonly { id: string; label: string }[];
}
type Comparison = Differences & { coilNames: string[] };

function useComparison({ runs }: Runs): UseQueryResult<Comparison> {
  const workspaceId = useWorkspace().id;
  const ids = runs.map(({ id }) => id);
  return useQuery({
    queryKey: ['simulation changes', ...ids],
    queryFn: async () => inputWorker().compare(await Promise.all(ids.map((id) => jsonOf(workspaceId, id)))),
    staleTime: Infinity,
  });
}

function nameOf({ key, index, step }: Difference, coilNames: readonly string[]): string {
  const isPart = isHeaterKey(key) && index !== undefined;
  const unit = isPart ? HEATER_PARTS[index].unit : key === 'signals' ? '' : showUnit(FIELDS[key]?.unit ?? '');
  return `${fieldName(key, index, coilNames)}${step === undefined ? '' : ` at step ${step}`}${unit && ` (${unit})`}`;
}

function valueOf(value: unknown, show: (value: unknown) => string): string {
  if (!Array.isArray(value)) return value === undefined ? 'not given' : show(value);
  return value.length > NUMBERS_SHOWN ? `${value.length} values` : value.join(', ');
}

/** Briefly, unless that would hide a difference. */
function textsOf({ values }: Difference): string[] {
  const [brief, whole] = [showValue, String].map((show) => values.map((value) => valueOf(value, show)));
  return new Set(brief).size < new Set(whole).size ? whole : brief;
}

function ChangesTable({ runs, listed, count, coilNames }: Runs & Comparison): ReactElement {
  return (
    <>
      <Table.ScrollArea maxH="14rem" borderWidth="1px" rounded="md" tabIndex={0} focusVisibleRing="outside">
        <Table.Root size="sm" stickyHeader fontSize="xs" css={{ '& :is(th, td)': { py: '1.5' } }}>
          <Table.Header>
            <Table.Row bg="bg.subtle">
              <Table.ColumnHeader>Parameter</Table.ColumnHeader>
              {runs.map(({ id, label }) => (
                <Table.ColumnHeader key={id} textAlign="end" maxW="14rem" truncate title={label}>
                  {label}
                </Table.ColumnHeader>
              ))}
            </Table.Row>
          </Table.Header>
          <Table.Body>
            {listed.map((difference, row) => (
              <Table.Row key={row} bg="transparent">
                <Table.Cell>{nameOf(difference, coilNames)}</Table.Cell>
                {textsOf(difference).map((text, run) => (
                  <Table.Cell
                    key={run}
                    textAlign="end"
                    {...(run > 0 ? { fontWeight: 'medium' } : { color: 'fg.muted' })}
                  >
                    {text}
                  </Table.Cell>
                ))}
              </Table.Row>
            ))}
          </Table.Body>
        </Table.Root>
      </Table.ScrollArea>
      {count > listed.length && (
        <Text
          fontSize="xs"
          color="fg.muted"
        >{`These are the first ${listed.length} of ${count.toLocaleString()} changes.`}</Text>
      )}
    </>
  );
}

export function Changes({
  simulationId,
  parentId,
}: {
  simulationId: string;
  parentId: string;
}): ReactElement {
  const runs = [
    { id: parentId, label: 'Parent' },
    { id: simulationId, label: 'This run' },
  ];
  const query = useComparison({ runs });
  if (!query.data) return <Pending query={query} subject="the changes" />;
  if (query.data.count === 0) return <Text color="fg.muted">The input is the same as its parent's.</Text>;
  return <ChangesTable runs={runs} {...query.data} />;
}

/** The first few in one line, which opens to the table. */
export function ChangesLine({ runs }: Runs): ReactElement {
  const { data, error } = useComparison({ runs });
  if (!data || data.count === 0) {
    const remark = error ? `The inputs could not be compared. ${error.message}` : 'Comparing the inputs…';
    return (
      <Text fontSize="xs" color="fg.muted">
        {data ? 'These runs have the same input.' : remark}
      </Text>
    );
  }
  const named = data.listed
    .slice(0, NAMED_IN_A_LINE)
    .map((each) => `${nameOf(each, data.coilNames)} ${textsOf(each).join(' → ')}`);
  const more = data.count - named.length;
  return (
    <Collapsible.Root as="section" aria-label="Inputs that differ" lazyMount fontSize="xs" minW="0">
      <Collapsible.Trigger
        display="flex"
        alignItems="center"
        gap="1"
        maxW="full"
        cursor="pointer"
        focusVisibleRing="outside"
      >
        <Collapsible.Indicator _open={{ rotate: '90deg' }}>
          <ChevronRight size={14} />
        </Collapsible.Indicator>
        <Span fontWeight="medium" whiteSpace="nowrap">
          Inputs that differ:
        </Span>
        <Span truncate>
          {[...named, ...(more > 0 ? [`and ${more.toLocaleString()} more`] : [])].join('; ')}
        </Span>
      </Collapsible.Trigger>
      <Collapsible.Content>
        <Stack gap="1" pt="1.5" maxW="4xl">
          <ChangesTable runs={runs} {...data} />
        </Stack>
      </Collapsible.Content>
    </Collapsible.Root>
  );
}
