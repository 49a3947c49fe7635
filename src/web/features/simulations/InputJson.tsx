import { Box, Button, Clipboard, Flex, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Pending } from '../../ui/states';
import { inputWorker, JsonViewer } from '../input-editor';
import { useWorkspace } from '../workspaces';
import { BRIEFLY_KEPT, jsonOf } from './storedInput';

const COPIED_MS = 1000;

/** A stored input. A worker formats it, since it may be very long. */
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
