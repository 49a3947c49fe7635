import { Badge, Button, Link, Menu, Span, Table } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Copy, Download, Plus, Spline, Upload } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link as RouterLink, useNavigate, useSearchParams } from 'react-router-dom';
import { deleteScenario, type ScenarioSummary } from '../../../contracts/scenarios';
import { readScenario } from '../../../formats/scenario';
import { LIMITS } from '../../../model/platform/limits';
import { canWrite } from '../../../model/platform/roles';
import { call } from '../../api/client';
import { useUser } from '../../api/session';
import { ConfirmDialog } from '../../ui/ConfirmDialog';
import { FileButton } from '../../ui/FileButton';
import { formatDateTime } from '../../ui/format';
import { DeleteItem, RowMenu } from '../../ui/ListTable';
import { Page, Panel } from '../../ui/Page';
import { SearchField } from '../../ui/SearchField';
import { Empty, Pending } from '../../ui/states';
import { DropTarget } from '../files';
import { scenarioAddress, suitesQuery } from '../simulation-requests';
import { useWorkspace } from '../workspaces';
import { draftKey, keepDraft, recallDraft } from './editing/drafts';
import { readScenarioFile, saveJson } from './files';
import { NewDialog } from './NewDialog';
import {
  copyName,
  fetchScenario,
  NEEDS_WRITE_ACCESS,
  refreshScenarios,
  scenariosQuery,
  storeScenario,
} from './queries';

const HINT =
  'A scenario says what the plasma should do over a whole discharge. Separatrix finds the coil currents and the feedback that achieve it.';

function Row({ scenario, twinName }: { scenario: ScenarioSummary; twinName: string }): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const { id, name, updated_at } = scenario;
  const draft = draftKey(useUser()?.id, id);
  const [isDeleting, setIsDeleting] = useState(false);
  const action = useMutation({
    async mutationFn(kind: 'copy' | 'export') {
      const content = readScenario((await fetchScenario(workspaceId, id)).scenario);
      if (kind === 'export') saveJson(content, name);
      else await storeScenario(workspaceId, { ...content, name: copyName(name) });
    },
  });
  async function remove(): Promise<void> {
    await call(deleteScenario, { params: { workspaceId, scenarioId: id } });
    keepDraft(draft, undefined);
    await refreshScenarios(workspaceId);
  }
  return (
    <Table.Row bg="transparent">
      <Table.Cell overflowWrap="anywhere">
        <Link asChild fontWeight="medium" me="2">
          <RouterLink to={scenarioAddress(workspaceId, id)}>{name}</RouterLink>
        </Link>
        {recallDraft(draft) && <Badge colorPalette="orange">Unsaved changes</Badge>}
      </Table.Cell>
      <Table.Cell>{twinName}</Table.Cell>
      <Table.Cell hideBelow="md">{formatDateTime(updated_at)}</Table.Cell>
      <Table.Cell py="1" textAlign="end">
        <RowMenu subject={name} isBusy={action.isPending}>
          <Menu.Item value="export" onSelect={() => action.mutate('export')}>
            <Download size={16} /> Export
          </Menu.Item>
          <Menu.Item value="copy" disabled={!canWrite(role)} onSelect={() => action.mutate('copy')}>
            <Copy size={16} /> Duplicate
          </Menu.Item>
          <DeleteItem disabled={!canWrite(role)} onSelect={() => setIsDeleting(true)} />
        </RowMenu>
        {isDeleting && (
          <ConfirmDialog
            title="Delete this scenario?"
            subject={name}
            confirmLabel="Delete"
            onConfirm={remove}
            onClose={() => setIsDeleting(false)}
          >
            It cannot be had back. The simulations that were made from it stay.
          </ConfirmDialog>
        )}
      </Table.Cell>
    </Table.Row>
  );
}

export function ScenariosPage(): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const navigate = useNavigate();
  const [address, setAddress] = useSearchParams();
  const query = useQuery(scenariosQuery(workspaceId));
  const suites = useQuery(suitesQuery(workspaceId)).data ?? [];
  const [search, setSearch] = useState('');
  const importing = useMutation({
    mutationFn: async (file: File) => storeScenario(workspaceId, await readScenarioFile(file)),
    onSuccess: ({ id }) => navigate(scenarioAddress(workspaceId, id)),
  });
  const access = {
    size: 'sm',
    disabled: !canWrite(role),
    title: canWrite(role) ? undefined : NEEDS_WRITE_ACCESS,
  } as const;
  const create = (label: string): ReactElement => (
    <Button {...access} onClick={() => setAddress({ from: '' }, { replace: true })}>
      <Plus /> {label}
    </Button>
  );
  const twinName = ({ digital_twin: key }: ScenarioSummary): string =>
    suites.find(({ digital_twin }) => digital_twin.id === key)?.digital_twin.name ?? key;
  const found = query.data?.filter((each) =>
    `${each.name}\n${twinName(each)}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const actions = (
    <>
      <SearchField
        label="Search scenarios"
        maxLength={LIMITS.nameLength}
        value={search}
        onChange={setSearch}
      />
      <FileButton
        {...access}
        variant="outline"
        accept=".json"
        loading={importing.isPending}
        onFile={importing.mutate}
      >
        <Upload /> Import
      </FileButton>
      {create('New Scenario')}
    </>
  );
  return (
    <Page title="Scenarios" hint={HINT} actions={actions}>
      <Panel>
        {!found ? (
          <Pending query={query} subject="the scenarios" />
        ) : found.length > 0 ? (
          <Table.Root size="sm" interactive>
            <Table.Header>
              <Table.Row bg="transparent" css={{ '& th': { color: 'fg.muted', fontSize: 'xs' } }}>
                <Table.ColumnHeader>Name</Table.ColumnHeader>
                <Table.ColumnHeader>Twin</Table.ColumnHeader>
                <Table.ColumnHeader hideBelow="md">Saved</Table.ColumnHeader>
                <Table.ColumnHeader>
                  <Span srOnly>Actions</Span>
                </Table.ColumnHeader>
              </Table.Row>
            </Table.Header>
            <Table.Body>
              {found.map((scenario) => (
                <Row key={scenario.id} scenario={scenario} twinName={twinName(scenario)} />
              ))}
            </Table.Body>
          </Table.Root>
        ) : search ? (
          <Empty icon={Spline} title="No scenario matches" />
        ) : (
          <Empty icon={Spline} title="No scenarios yet" actions={create('Design a discharge')}>
            {HINT}
          </Empty>
        )}
      </Panel>
      {canWrite(role) && <DropTarget label="Drop a scenario" onFiles={([file]) => importing.mutate(file)} />}
      {address.has('from') && canWrite(role) && (
        <NewDialog run={address.get('from')!} onClose={() => setAddress({}, { replace: true })} />
      )}
    </Page>
  );
}
