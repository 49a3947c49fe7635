import { Flex, IconButton, Link, Text } from '@chakra-ui/react';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Archive, Download } from 'lucide-react';
import { memo, useState, type ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { readStoredMachine, retireMachine, type MachineSummary } from '../../../contracts/machines';
import { canWrite } from '../../../model/platform/roles';
import { call } from '../../api/client';
import { ConfirmDialog } from '../../ui/ConfirmDialog';
import { formatDateTime } from '../../ui/format';
import { Hint } from '../../ui/Hint';
import { Pending } from '../../ui/states';
import { useWorkspace } from '../workspaces';
import { Section } from './fields';
import { machinesKey, saveMachine, useStoredMachines, wizardAddress } from './queries';

const SMALL = { size: '2xs', variant: 'ghost', colorPalette: 'gray' } as const;

/** The workspace's own twins, each to simulate, download or retire. */
export const StoredMachines = memo(function StoredMachines(): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const queryClient = useQueryClient();
  const machines = useStoredMachines(workspaceId);
  const [retiring, setRetiring] = useState<MachineSummary>();
  const download = useMutation({
    mutationFn: (machineKey: string) => call(readStoredMachine, { params: { workspaceId, machineKey } }),
    onSuccess: saveMachine,
  });
  async function retire(machineKey: string): Promise<void> {
    await call(retireMachine, { params: { workspaceId, machineKey } });
    await queryClient.invalidateQueries({ queryKey: machinesKey(workspaceId) });
  }

  return (
    <Section title="Machines of this workspace">
      {!machines.data && <Pending query={machines} subject="the machines" />}
      {machines.data?.length === 0 && (
        <Text fontSize="xs" color="fg.muted">
          None yet. "Use in simulations" stores one.
        </Text>
      )}
      {machines.data?.map((machine) => (
        <Flex key={machine.key} align="center" gap="0.5" fontSize="xs">
          <Text flex="1" truncate title={`${machine.name}, stored ${formatDateTime(machine.created_at)}`}>
            {machine.name}
          </Text>
          {canWrite(role) && (
            <Link asChild mx="1">
              <RouterLink
                to={wizardAddress(workspaceId, machine.key)}
                aria-label={`Simulate ${machine.name}`}
              >
                Simulate
              </RouterLink>
            </Link>
          )}
          <Hint text="Download, for separatrix run --machine">
            <IconButton
              {...SMALL}
              aria-label={`Download ${machine.name}`}
              onClick={() => download.mutate(machine.key)}
            >
              <Download />
            </IconButton>
          </Hint>
          {canWrite(role) && (
            <Hint text="Retire">
              <IconButton
                {...SMALL}
                aria-label={`Retire ${machine.name}`}
                onClick={() => setRetiring(machine)}
              >
                <Archive />
              </IconButton>
            </Hint>
          )}
        </Flex>
      ))}
      {retiring && (
        <ConfirmDialog
          title="Retire this machine?"
          subject={retiring.name}
          confirmLabel="Retire"
          onConfirm={() => retire(retiring.key)}
          onClose={() => setRetiring(undefined)}
        >
          It is no longer offered for new simulations. Its runs and their files stay as they are.
        </ConfirmDialog>
      )}
    </Section>
  );
});
