import { Button, Flex, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CirclePlay, Plus } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { listSimulations, type Simulation } from '../../../model/api/simulations';
import { canWrite } from '../../../model/roles';
import { counted } from '../../ui/format';
import { Page, Panel } from '../../ui/Page';
import { Pager } from '../../ui/Pager';
import { Empty, Pending } from '../../ui/states';
import { useWorkspace } from '../workspaces';
import { DeleteDialog } from './DeleteDialog';
import { DetailsDialog } from './DetailsDialog';
import { NEEDS_WRITE_ACCESS, wizardAddress } from './links';
import { ExampleButton, listQuery, PAGE_SIZE } from '../simulation-requests';
import { SimulationTable } from './SimulationTable';

const HINT =
  'Runs of a plasma on a digital replica. Separatrix solves each step by step, and keeps its output among the files, ready to plot.';
const IN_PLACE = { replace: true, preventScrollReset: true };

function NewButton({ children }: { children: string }): ReactElement {
  const { id, role } = useWorkspace();
  const navigate = useNavigate();
  return (
    <Button
      size="sm"
      disabled={!canWrite(role)}
      title={canWrite(role) ? undefined : NEEDS_WRITE_ACCESS}
      onClick={() => navigate(wizardAddress(id))}
    >
      <Plus /> {children}
    </Button>
  );
}

export function SimulationsPage(): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  // The page and the open simulation are in the address, so a link restores them.
  const [address, setAddress] = useSearchParams();
  const page = listSimulations.query.shape.page.safeParse(address.get('page')).data ?? 1;
  const openId = address.get('id');
  const query = useQuery({ ...listQuery(workspaceId, page), placeholderData: keepPreviousData });
  const [doomed, setDoomed] = useState<Simulation>();

  const show = (newPage: number, id?: string): void =>
    setAddress({ ...(newPage > 1 && { page: String(newPage) }), ...(id && { id }) }, IN_PLACE);

  // Deleting the only simulation of the last page leaves that page behind.
  const lastPage =
    query.data && !query.isPlaceholderData ? Math.max(1, Math.ceil(query.data.count / PAGE_SIZE)) : page;
  useEffect(() => {
    if (page > lastPage) setAddress({ page: String(lastPage) }, IN_PLACE);
  }, [page, lastPage, setAddress]);

  return (
    <Page title="Simulations" hint={HINT} actions={<NewButton>New Simulation</NewButton>}>
      <Panel overflowX="auto" position="relative">
        {!query.data ? (
          <Pending query={query} subject="the simulations" />
        ) : query.data.count === 0 ? (
          <Empty
            icon={CirclePlay}
            title="No simulations found in this workspace"
            actions={
              <>
                <NewButton>Create New Simulation</NewButton>
                {canWrite(role) && <ExampleButton variant="outline" />}
              </>
            }
          >
            {canWrite(role)
              ? 'Choose a machine and watch its plasma respond while you edit the input.'
              : NEEDS_WRITE_ACCESS}
          </Empty>
        ) : (
          <>
            <SimulationTable
              simulations={query.data.results}
              onOpen={({ id }) => show(page, id)}
              onDelete={setDoomed}
            />
            <Flex px="3" py="2" gap="2" align="center" justify="space-between" wrap="wrap">
              <Text fontSize="xs" color="fg.muted">
                {counted(query.data.count, 'simulation')}
              </Text>
              <Pager count={query.data.count} pageSize={PAGE_SIZE} page={page} onChange={show} />
            </Flex>
          </>
        )}
      </Panel>
      {openId && (
        <DetailsDialog
          simulationId={openId}
          listed={query.data?.results.find(({ id }) => id === openId)}
          onOpen={(id) => show(page, id)}
          onClose={() => show(page)}
        />
      )}
      {doomed && <DeleteDialog simulation={doomed} onClose={() => setDoomed(undefined)} />}
    </Page>
  );
}
