import { Button } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { z } from 'zod';
import { ControllerName, createController, type ControllerSummary } from '../../../contracts/controllers';
import type { JsonObject } from '../../../formats/nsfsim/normalise';
import { call } from '../../api/client';
import { Modal } from '../../ui/Modal';
import { TextField } from '../../ui/TextField';
import { useForm } from '../../ui/useForm';
import { useWorkspace } from '../workspaces';
import { refreshControllers } from './queries';

const Named = z.object({ name: ControllerName });

interface SaveDialogProps {
  twin: string;
  settings: JsonObject;
  onSaved(saved: ControllerSummary): void;
  onClose(): void;
}

export function SaveDialog({ twin, settings, onSaved, onClose }: SaveDialogProps): ReactElement {
  const { id: workspaceId } = useWorkspace();
  const form = useForm({
    schema: Named,
    initial: { name: '' },
    async send({ name }) {
      const saved = await call(createController, {
        params: { workspaceId },
        body: { name, digital_twin: twin, settings },
      });
      await refreshControllers(workspaceId);
      onSaved(saved);
      onClose();
    },
  });
  const save = (
    <Button type="submit" size="sm" loading={form.isSending}>
      Save
    </Button>
  );
  return (
    <Modal title="Save the controller" actions={save} onSubmit={form.submit} onClose={onClose}>
      <TextField
        label="Name"
        help="It keeps the loops, supplies and sensors, for any run on this twin."
        {...form.field('name')}
      />
    </Modal>
  );
}
