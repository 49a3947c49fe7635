import { Button } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { renameSimulation, type Simulation } from '../../../model/api/simulations';
import { call } from '../../api/client';
import { Modal } from '../../ui/Modal';
import { Pending } from '../../ui/states';
import { TextField } from '../../ui/TextField';
import { useForm } from '../../ui/useForm';
import { refreshSimulations, statusQuery } from '../simulation-requests';
import { useWorkspace } from '../workspaces';

const TITLE = 'Rename simulation';

interface RenameDialogProps {
  simulationId: string;
  onClose(): void;
}

/** It reads the name afresh, since another tab may have changed it. */
export function RenameDialog({ simulationId, onClose }: RenameDialogProps): ReactElement {
  const query = useQuery(statusQuery(useWorkspace().id, simulationId));
  const isFresh = query.isFetchedAfterMount && !query.error;
  if (isFresh && query.data) return <RenameForm simulation={query.data} onClose={onClose} />;
  return (
    <Modal title={TITLE} onClose={onClose}>
      <Pending query={query} subject="the simulation" />
    </Modal>
  );
}

function RenameForm({ simulation, onClose }: { simulation: Simulation; onClose(): void }): ReactElement {
  const workspaceId = useWorkspace().id;
  const [opened] = useState(simulation.name);
  const form = useForm({
    schema: renameSimulation.body,
    initial: { name: opened },
    async send(body) {
      if (body.name !== opened)
        await call(renameSimulation, { params: { workspaceId, simulationId: simulation.id }, body });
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
    <Modal title={TITLE} actions={save} onSubmit={form.submit} onClose={onClose}>
      <TextField
        label="Name"
        help="Its output file takes the name too, and so do its lines in graphs."
        autoComplete="off"
        {...form.field('name')}
      />
    </Modal>
  );
}
