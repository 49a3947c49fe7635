// What a card shows in place of its plot, or over it.
import { Button, Center, Flex, Spinner, Text } from '@chakra-ui/react';
import { useSetAtom } from 'jotai';
import type { ReactElement, ReactNode } from 'react';
import { isFreeGraph, type Graph } from '../../../graphs/freeGraph';
import { canWrite } from '../../../model/platform/roles';
import type { FileDescription } from '../graph-data';
import { useWorkspace } from '../workspaces';
import { dialogAtom } from './atoms';
import type { SelectedFile } from './files';

export type FileState = Pick<
  FileDescription<SelectedFile>,
  'file' | 'status' | 'error' | 'retries' | 'retry'
>;

const SMALL_BUTTON = { size: 'xs', variant: 'outline', bg: 'bg.panel' } as const;

function Message({ role, children }: { role?: string; children: ReactNode }): ReactElement {
  return (
    <Center
      role={role}
      position="absolute"
      inset="0"
      flexDirection="column"
      gap="2"
      p="4"
      textAlign="center"
      color="fg.muted"
    >
      {children}
    </Center>
  );
}

/** Empty unless the server has stopped answering. */
export function retryText(states: readonly FileState[]): string {
  const retrying = states.filter(({ retries }) => retries > 0);
  const attempt = Math.max(0, ...retrying.map(({ retries }) => retries));
  const files = `${retrying.length} file${retrying.length === 1 ? '' : 's'}`;
  return attempt > 0 ? `Failed to get data for ${files}, retrying... #${attempt}` : '';
}

export function failureLines(states: readonly FileState[]): string[] {
  return states.flatMap(({ status, file, error }) =>
    status === 'failed' ? `${file.label}: ${error?.message}` : [],
  );
}

export function noteLines(described: readonly FileDescription<SelectedFile>[]): string[] {
  return described.flatMap(({ file, description }) =>
    (description?.notes ?? []).map((note) => (described.length > 1 ? `${file.label}: ${note}` : note)),
  );
}

export function retryFailed(states: readonly FileState[]): void {
  for (const { status, retry } of states) if (status === 'failed') retry();
}

function Unmapped({ graph, fileCount }: { graph: Graph; fileCount: number }): ReactElement {
  const open = useSetAtom(dialogAtom);
  const { role } = useWorkspace();
  const subject = fileCount === 1 ? 'Selected file is' : 'Selected files are';
  if (isFreeGraph(graph)) {
    return (
      <Message>
        <Text>{subject} without this graph’s datasets</Text>
        <Text fontSize="xs" lineClamp="2" overflowWrap="anywhere">
          It plots {graph.value.source}.
        </Text>
      </Message>
    );
  }
  return (
    <Message>
      <Text>{subject} not mapped to this graph</Text>
      <Button
        {...SMALL_BUTTON}
        disabled={!canWrite(role)}
        onClick={() => open({ kind: 'mapping', template: graph })}
      >
        Open Mapping
      </Button>
      {!canWrite(role) && <Text fontSize="xs">An owner or editor can map it.</Text>}
    </Message>
  );
}

/** Says why no file has given anything to draw. */
export function NothingToDraw({
  graph,
  states,
}: {
  graph: Graph;
  states: readonly FileState[];
}): ReactElement {
  if (states.every(({ status }) => status === 'unmapped'))
    return <Unmapped graph={graph} fileCount={states.length} />;
  if (states.some(({ status }) => status === 'loading')) {
    return (
      <Message role="status">
        {/* It fades in late, so that a quick answer shows no flicker. */}
        <Flex align="center" gap="2" animation="fade-in 150ms 200ms backwards">
          <Spinner size="sm" flexShrink="0" /> {retryText(states) || 'Loading…'}
        </Flex>
      </Message>
    );
  }
  const causes = failureLines(states).join('\n');
  return (
    <Message role="alert">
      <Text color="fg.error">Failed to load any graph data.</Text>
      <Text fontSize="xs" lineClamp="3" whiteSpace="pre-line" overflowWrap="anywhere" title={causes}>
        {causes}
      </Text>
      <Button {...SMALL_BUTTON} onClick={() => retryFailed(states)}>
        Try again
      </Button>
    </Message>
  );
}
