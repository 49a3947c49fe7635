import { Button, Flex, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CirclePlay, Plus, Search } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import type { Simulation } from '../../../contracts/simulations';
import { LIMITS } from '../../../model/platform/limits';
import { canWrite } from '../../../model/platform/roles';
import { useUser } from '../../api/session';
import { counted } from '../../ui/format';
import { Page, Panel } from '../../ui/Page';
import { Pager } from '../../ui/Pager';
import { SearchField } from '../../ui/SearchField';
import { Empty, Pending } from '../../ui/states';
import { useLastPage, useListAddress } from '../../ui/useListAddress';
import { DraftList } from '../simulation-drafts';
import { ExampleButton, listQuery, PAGE_SIZE, wizardAddress } from '../simulation-requests';
import { useWorkspace } from '../workspaces';
import { DeleteDialog } from './DeleteDialog';
import { DetailsDialog } from './DetailsDialog';
import { NEEDS_WRITE_ACCESS } from './links';
import { RenameDialog } from './RenameDialog';
import { SimulationTable } from './SimulationTable';

const HINT =
  'Runs of a plasma on a digital replica. Separatrix solves each step by step, and keeps its output among the files, ready to plot.';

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
  const userId = useUser()?.id;
  const address = useListAddress();
  const { page, search } = address;
  const openId = useSearchParams()[0].get('id');
  const query = useQuery({ ...listQuery(workspaceId, page, search), placeholderData: keepPreviousData });
  useLastPage(address, query.isPlaceholderData ? undefined : query.data?.count, PAGE_SIZE);
  const [doomed, setDoomed] = useState<Simulation>();
  const [renamed, setRenamed] = useState<Simulation>();
  const show = (newPage: number, id?: string): void => address.show(newPage, search, id ? { id } : undefined);

  const actions = (
    <>
      <SearchField
        label="Search simulations"
        maxLength={LIMITS.nameLength}
        value={search}
        onChange={(text) => address.show(1, text)}
      />
      <NewButton>New Simulation</NewButton>
    </>
  );
  const clearSearch = (
    <Button size="sm" variant="outline" onClick={() => address.show(1, '')}>
      Clear the search
    </Button>
  );
  return (
    <Page title="Simulations" hint={HINT} actions={actions}>
      {userId && canWrite(role) && <DraftList owner={{ userId, workspaceId }} />}
      <Panel overflowX="auto" position="relative">
        {!query.data ? (
          <Pending query={query} subject="the simulations" />
        ) : query.data.count === 0 && search ? (
          <Empty icon={Search} title="Nothing found" actions={clearSearch} />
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
              onRename={setRenamed}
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
      {renamed && <RenameDialog simulation={renamed} onClose={() => setRenamed(undefined)} />}
      {doomed && <DeleteDialog simulation={doomed} onClose={() => setDoomed(undefined)} />}
    </Page>
  );
}
