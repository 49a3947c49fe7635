import { Box, Button, Flex, IconButton, Stack, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { isPlainObject } from 'es-toolkit';
import { useAtom, useSetAtom, useStore } from 'jotai';
import { Cloud, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import { requiredLine } from '../../../../model/api/fields';
import { exportDrawing, importDrawing } from '../../../../model/replica/file';
import {
  isSameName,
  withoutReplica,
  withReplica,
  type SavedReplica,
} from '../../../../model/replica/savedList';
import { counted, formatDateTime } from '../../../ui/format';
import { InlineAlert } from '../../../ui/InlineAlert';
import { Modal } from '../../../ui/Modal';
import { Empty, Pending } from '../../../ui/states';
import { TextField } from '../../../ui/TextField';
import { notify } from '../../../ui/toaster';
import { useForm } from '../../../ui/useForm';
import { restingDrawingAtom, savedNameAtom, useAct } from '../atoms';
import { openDrawing } from '../editor/commands';
import { changeSavedReplicas, useSavedReplicas } from './cloud';

const SaveForm = z.object({ name: requiredLine('Name') });

export function SaveDialog({ onClose }: { onClose(): void }): ReactElement {
  const store = useStore();
  const [savedName, setSavedName] = useAtom(savedNameAtom);
  const replicas = useSavedReplicas().data;
  const form = useForm({
    schema: SaveForm,
    initial: { name: savedName },
    showsOwnError: true,
    async send({ name }) {
      const data = exportDrawing(store.get(restingDrawingAtom));
      await changeSavedReplicas((text) => withReplica(text, { name, data })).catch((error: Error) => {
        notify('error', 'Failed to save replica', error.message);
        throw error;
      });
      setSavedName(name);
      notify('success', 'Replica saved', name);
      onClose();
    },
  });
  const isTaken = replicas?.some(({ name }) => isSameName(name, form.field('name').value));
  const save = (
    <Button type="submit" size="sm" loading={form.isSending}>
      Save
    </Button>
  );
  return (
    <Modal title="Save to cloud" size="sm" actions={save} onSubmit={form.submit} onClose={onClose}>
      <TextField
        label="Name"
        autoComplete="off"
        help={
          isTaken
            ? 'This overwrites the replica saved under that name.'
            : 'It is kept with your account, for all workspaces.'
        }
        {...form.field('name')}
      />
    </Modal>
  );
}

function summaryOf({ data }: SavedReplica): string {
  const { shapes, exportedAt } = isPlainObject(data) ? data : ({} as Record<string, unknown>);
  const isDated = typeof exportedAt === 'string' && !Number.isNaN(Date.parse(exportedAt));
  return [Array.isArray(shapes) && counted(shapes.length, 'shape'), isDated && formatDateTime(exportedAt)]
    .filter(Boolean)
    .join(' · ');
}

function ReplicaRow({ replica, onLoad }: { replica: SavedReplica; onLoad(): void }): ReactElement {
  const [isAsking, setIsAsking] = useState(false);
  const deletion = useMutation({
    mutationFn: () => changeSavedReplicas((text) => withoutReplica(text, replica.name)),
  });
  return (
    <Flex as="li" align="center" gap="2">
      <Button
        variant="ghost"
        colorPalette="gray"
        flex="1"
        minW="0"
        h="auto"
        px="3"
        py="2"
        textAlign="start"
        onClick={onLoad}
      >
        <Box flex="1" minW="0">
          <Text truncate>{replica.name || 'Unnamed'}</Text>
          <Text fontSize="xs" fontWeight="normal" color="fg.muted" truncate>
            {summaryOf(replica)}
          </Text>
        </Box>
      </Button>
      {isAsking ? (
        <Button
          size="xs"
          colorPalette="red"
          autoFocus
          loading={deletion.isPending}
          onBlur={() => deletion.isIdle && setIsAsking(false)}
          onClick={() => deletion.mutate()}
        >
          Delete for good
        </Button>
      ) : (
        <IconButton
          aria-label={`Delete ${replica.name}`}
          size="xs"
          variant="ghost"
          colorPalette="gray"
          onClick={() => setIsAsking(true)}
        >
          <Trash2 />
        </IconButton>
      )}
    </Flex>
  );
}

export function LoadDialog({ onClose }: { onClose(): void }): ReactElement {
  const act = useAct();
  const setSavedName = useSetAtom(savedNameAtom);
  const query = useSavedReplicas();
  const [failure, setFailure] = useState<{ name: string; message: string }>();

  function load({ name, data }: SavedReplica): void {
    try {
      act(openDrawing(importDrawing(data)));
      setSavedName(name);
      onClose();
    } catch (error) {
      setFailure({ name, message: (error as Error).message });
    }
  }

  return (
    <Modal title="Load from cloud" onClose={onClose}>
      {failure && (
        <InlineAlert status="error" title={`Could not load ${failure.name}`}>
          {failure.message}
        </InlineAlert>
      )}
      {!query.data ? (
        <Pending query={query} subject="your replicas" />
      ) : query.data.length === 0 ? (
        <Empty icon={Cloud} title="No saved replicas">
          Press Save to cloud to keep a drawing with your account.
        </Empty>
      ) : (
        <Stack as="ul" gap="0.5" maxH="60dvh" mx="-3" p="1" overflowY="auto">
          {query.data.map((replica, index) => (
            <ReplicaRow key={`${index} ${replica.name}`} replica={replica} onLoad={() => load(replica)} />
          ))}
        </Stack>
      )}
    </Modal>
  );
}
