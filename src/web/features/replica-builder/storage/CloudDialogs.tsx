import { Button } from '@chakra-ui/react';
import { useAtomValue, useSetAtom, useStore } from 'jotai';
import { Cloud } from 'lucide-react';
import type { ReactElement } from 'react';
import { z } from 'zod';
import { requiredLine } from '../../../../contracts/fields';
import { exportDrawing, importDrawing } from '../../../../model/replica/file';
import {
  isSameName,
  withoutReplica,
  withReplica,
  type SavedReplica,
} from '../../../../model/replica/savedList';
import { Modal } from '../../../ui/Modal';
import { Empty, Pending } from '../../../ui/states';
import { TextField } from '../../../ui/TextField';
import { notify } from '../../../ui/toaster';
import { useForm } from '../../../ui/useForm';
import { restingDrawingAtom } from '../atoms';
import { changeSavedReplicas, useSavedReplicas } from './cloud';
import { ReplicaList } from './ReplicaList';
import { noteSaveAtom, openAtom, savedNameAtom } from './saves';

const SaveForm = z.object({ name: requiredLine('Name') });

export function SaveDialog({ onClose }: { onClose(): void }): ReactElement {
  const store = useStore();
  const savedName = useAtomValue(savedNameAtom);
  const replicas = useSavedReplicas().data;
  const form = useForm({
    schema: SaveForm,
    initial: { name: savedName },
    showsOwnError: true,
    async send({ name }) {
      const drawing = store.get(restingDrawingAtom);
      const data = exportDrawing(drawing);
      await changeSavedReplicas((text) => withReplica(text, { name, data })).catch((error: Error) => {
        notify('error', 'Failed to save replica', error.message);
        throw error;
      });
      store.set(noteSaveAtom, drawing.id, { name, drawing });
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

export function LoadDialog({ onClose }: { onClose(): void }): ReactElement {
  const open = useSetAtom(openAtom);
  const query = useSavedReplicas();

  function load({ name, data }: SavedReplica): void {
    open(importDrawing(data), name);
    onClose();
  }

  return (
    <Modal title="Load from cloud" onClose={onClose}>
      {!query.data ? (
        <Pending query={query} subject="your replicas" />
      ) : query.data.length === 0 ? (
        <Empty icon={Cloud} title="No saved replicas">
          Press Save to cloud to keep a drawing with your account.
        </Empty>
      ) : (
        <ReplicaList
          replicas={query.data}
          onOpen={load}
          onDelete={({ name }) => changeSavedReplicas((text) => withoutReplica(text, name))}
        />
      )}
    </Modal>
  );
}
