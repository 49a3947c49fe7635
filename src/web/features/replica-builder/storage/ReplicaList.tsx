import { Box, Button, Flex, IconButton, Stack, Text } from '@chakra-ui/react';
import { isPlainObject } from 'es-toolkit';
import { Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { SavedReplica } from '../../../../model/replica/savedList';
import { ConfirmDialog } from '../../../ui/ConfirmDialog';
import { counted, formatDateTime } from '../../../ui/format';
import { InlineAlert } from '../../../ui/InlineAlert';

function summaryOf({ data }: SavedReplica): string {
  const { shapes, exportedAt } = isPlainObject(data) ? data : ({} as Record<string, unknown>);
  const isDated = typeof exportedAt === 'string' && !Number.isNaN(Date.parse(exportedAt));
  return [Array.isArray(shapes) && counted(shapes.length, 'shape'), isDated && formatDateTime(exportedAt)]
    .filter(Boolean)
    .join(' · ');
}

const nameOf = ({ name }: SavedReplica): string => name || 'Unnamed';

interface ReplicaListProps<Replica> {
  replicas: readonly Replica[];
  /** Throws if it cannot be read. */
  onOpen(replica: Replica): void;
  onDelete(replica: Replica): Promise<void> | void;
}

/** Replicas to open or delete. */
export function ReplicaList<Replica extends SavedReplica>({
  replicas,
  onOpen,
  onDelete,
}: ReplicaListProps<Replica>): ReactElement {
  const [failure, setFailure] = useState<{ name: string; message: string }>();
  const [doomed, setDoomed] = useState<Replica>();

  function open(replica: Replica): void {
    try {
      onOpen(replica);
    } catch (error) {
      setFailure({ name: nameOf(replica), message: (error as Error).message });
    }
  }

  return (
    <>
      {failure && (
        <InlineAlert status="error" title={`Could not load ${failure.name}`}>
          {failure.message}
        </InlineAlert>
      )}
      <Stack as="ul" gap="0.5" maxH="60dvh" mx="-3" p="1" overflowY="auto">
        {replicas.map((replica, index) => (
          <Flex as="li" key={`${index} ${replica.name}`} align="center" gap="2">
            <Button
              variant="ghost"
              colorPalette="gray"
              flex="1"
              minW="0"
              h="auto"
              px="3"
              py="2"
              textAlign="start"
              onClick={() => open(replica)}
            >
              <Box flex="1" minW="0">
                <Text truncate>{nameOf(replica)}</Text>
                <Text fontSize="xs" fontWeight="normal" color="fg.muted" truncate>
                  {summaryOf(replica)}
                </Text>
              </Box>
            </Button>
            <IconButton
              aria-label={`Delete ${nameOf(replica)}`}
              size="xs"
              variant="ghost"
              colorPalette="gray"
              onClick={() => setDoomed(replica)}
            >
              <Trash2 />
            </IconButton>
          </Flex>
        ))}
      </Stack>
      {doomed && (
        <ConfirmDialog
          title="Delete this replica?"
          subject={[nameOf(doomed), summaryOf(doomed)].filter(Boolean).join(' · ')}
          confirmLabel="Delete for good"
          onConfirm={async () => onDelete(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          The drawing on the canvas stays as it is.
        </ConfirmDialog>
      )}
    </>
  );
}
