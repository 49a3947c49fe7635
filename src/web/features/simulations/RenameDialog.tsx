import { Button } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { renameSimulation, type Simulation } from '../../../contracts/simulations';
import { call } from '../../api/client';
import { Modal } from '../../ui/Modal';
import { TextField } from '../../ui/TextField';
import { useForm } from '../../ui/useForm';
import { refreshSimulations, statusQuery } from '../simulation-requests';
import { useWorkspace } from '../workspaces';

export function RenameDialog({
  simulation,
  onClose,
}: {
  simulation: Simulation;
  onClose(): void;
}): ReactElement {
  const workspaceId = useWorkspace().id;
  // Another tab may have changed the name since the list was read.
  const { id: simulationId, name } = useQuery(statusQuery(workspaceId, simulation.id)).data ?? simulation;
  const form = useForm({
    schema: renameSimulation.body,
    initial: { name },
    async send(body) {
      if (body.name !== name) await call(renameSimulation, { params: { workspaceId, simulationId }, body });
      await refreshSimulations(workspaceId);
      onClose();
    },
  });
  const save = (
    <Button type="submit" size="sm" loading={form.isSending}>
      Save
    </Button>
  );
  return (
    <Modal title="Rename simulation" actions={save} onSubmit={form.submit} onClose={onClose}>
      <TextField
        label="Name"
        help="Its output file takes the name too, and so do its lines in graphs."
        autoComplete="off"
        {...form.field('name')}
      />
    </Modal>
  );
}
