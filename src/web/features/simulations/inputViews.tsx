// A stored input, and how it differs from its parent's. A worker reads both, since they may be very long.
import { Box, Button, Clipboard, Flex, Table, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Difference } from '../../../model/simulation/differences';
import { PARAMETERS, STEP_FIELDS } from '../../../model/simulation/parameters';
import { queryClient } from '../../api/queryClient';
import { Pending } from '../../ui/states';
import { HEATER_PARTS, heaterName, inputWorker, JsonViewer, showUnit } from '../input-editor';
import { useWorkspace } from '../workspaces';
import { fetchSimulationJson } from '../simulation-requests';

const COPIED_MS = 1000;
const NUMBERS_SHOWN = 4;
/** An input never changes, but it is too large to keep for long. */
const BRIEFLY_KEPT = { staleTime: Infinity, gcTime: 10_000 };
const FIELDS = { ...PARAMETERS, ...STEP_FIELDS };

const jsonOf = (workspaceId: string, id: string): Promise<Blob> =>
  queryClient.fetchQuery({
    queryKey: ['simulation json', id],
    queryFn: () => fetchSimulationJson(workspaceId, id),
    retry: false,
    ...BRIEFLY_KEPT,
  });

export function InputJson({ simulationId }: { simulationId: string }): ReactElement {
  const workspaceId = useWorkspace().id;
  const query = useQuery({
    queryKey: ['simulation text', simulationId],
    queryFn: async () => inputWorker().format(await jsonOf(workspaceId, simulationId)),
    ...BRIEFLY_KEPT,
  });
  if (query.data === undefined) return <Pending query={query} subject="the input" />;
  return (
    <>
      <Flex align="center" justify="space-between" gap="2">
        <Text fontSize="xs" color="fg.muted">
          Copy it, and paste it into the JSON Editor as a template for a new simulation.
        </Text>
        <Clipboard.Root value={query.data} timeout={COPIED_MS}>
          <Clipboard.Trigger asChild aria-label="Copy the input">
            <Button size="2xs" variant="outline" colorPalette="gray" aria-live="polite">
              <Clipboard.Indicator />
              <Clipboard.CopyText copied="Copied!">Copy</Clipboard.CopyText>
            </Button>
          </Clipboard.Trigger>
        </Clipboard.Root>
      </Flex>
      <Box h="18rem" borderWidth="1px" rounded="md" overflow="hidden">
        <JsonViewer text={query.data} label="Input JSON" />
      </Box>
    </>
  );
}

function nameOf({ key, index, step }: Difference, coilNames: readonly string[]): string {
  const { section, unit } = FIELDS[key];
  const at = step === undefined ? '' : ` at step ${step}`;
  const withUnit = (name: string, own: string): string => `${name}${at}${own && ` (${showUnit(own)})`}`;
  if (section === 'heating') {
    if (index === undefined) return withUnit(heaterName(key), unit);
    return withUnit(`${HEATER_PARTS[index].label} of ${heaterName(key)}`, HEATER_PARTS[index].unit);
  }
  if (key === 'signals')
    return withUnit(index === undefined ? 'Signals' : `Signal of ${coilNames[index]}`, '');
  return withUnit(index === undefined ? key : `${key}[${index}]`, unit);
}

function valueOf(value: unknown): string {
  if (!Array.isArray(value)) return value === undefined ? 'not given' : String(value);
  return value.length > NUMBERS_SHOWN ? `${value.length} values` : value.join(', ');
}

export function Changes({
  simulationId,
  parentId,
}: {
  simulationId: string;
  parentId: string;
}): ReactElement {
  const workspaceId = useWorkspace().id;
  const query = useQuery({
    queryKey: ['simulation changes', simulationId],
    queryFn: async () =>
      inputWorker().compare(
        ...(await Promise.all([jsonOf(workspaceId, parentId), jsonOf(workspaceId, simulationId)])),
      ),
    staleTime: Infinity,
  });
  if (!query.data) return <Pending query={query} subject="the changes" />;
  const { listed, count, coilNames } = query.data;
  if (count === 0) return <Text color="fg.muted">The input is the same as its parent's.</Text>;
  return (
    <>
      <Table.ScrollArea maxH="14rem" borderWidth="1px" rounded="md" tabIndex={0} focusVisibleRing="outside">
        <Table.Root size="sm" stickyHeader fontSize="xs" css={{ '& :is(th, td)': { py: '1.5' } }}>
          <Table.Header>
            <Table.Row bg="bg.subtle">
              <Table.ColumnHeader>Parameter</Table.ColumnHeader>
              <Table.ColumnHeader textAlign="end">Parent</Table.ColumnHeader>
              <Table.ColumnHeader textAlign="end">This run</Table.ColumnHeader>
            </Table.Row>
          </Table.Header>
          <Table.Body>
            {listed.map((difference, index) => (
              <Table.Row key={index} bg="transparent">
                <Table.Cell>{nameOf(difference, coilNames)}</Table.Cell>
                <Table.Cell textAlign="end" color="fg.muted">
                  {valueOf(difference.before)}
                </Table.Cell>
                <Table.Cell textAlign="end" fontWeight="medium">
                  {valueOf(difference.after)}
                </Table.Cell>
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
