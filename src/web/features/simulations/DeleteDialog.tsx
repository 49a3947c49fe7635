import { Checkbox } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { deleteSimulation, isUnderWay, type Simulation } from '../../../contracts/simulations';
import { call } from '../../api/client';
import { ConfirmDialog } from '../../ui/ConfirmDialog';
import { formatDateTime } from '../../ui/format';
import { refreshSimulations, statusQuery } from '../simulation-requests';
import { useWorkspace } from '../workspaces';

export function DeleteDialog({
  simulation,
  onClose,
}: {
  simulation: Simulation;
  onClose(): void;
}): ReactElement {
  const workspaceId = useWorkspace().id;
  const [withFile, setWithFile] = useState(false);
  // It may have ended or been renamed since the list was read.
  const fresh = useQuery(statusQuery(workspaceId, simulation.id)).data;
  const { id: simulationId, name, created_at, status, file } = fresh ?? simulation;
  return (
    <ConfirmDialog
      title="Delete simulation"
      subject={`${name}, ${formatDateTime(created_at)}`}
      confirmLabel="Delete"
      onConfirm={() =>
        call(deleteSimulation, {
          params: { workspaceId, simulationId },
          query: { with_file: String(withFile) },
        }).finally(() => refreshSimulations(workspaceId))
      }
      onClose={onClose}
    >
      {isUnderWay(status.name) && 'The run will be stopped. '}
      Its input will be deleted, so it can no longer be re-run.
      {file && (
        <Checkbox.Root
          display="flex"
          mt="3"
          checked={withFile}
          onCheckedChange={({ checked }) => setWithFile(checked === true)}
        >
          <Checkbox.HiddenInput />
          <Checkbox.Control as="span" />
          <Checkbox.Label fontWeight="normal">Delete its output file too</Checkbox.Label>
        </Checkbox.Root>
      )}
    </ConfirmDialog>
  );
}
