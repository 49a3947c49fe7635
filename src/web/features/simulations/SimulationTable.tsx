import { Badge, Flex, Link, Menu, Span, Table, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { ChartLine, CircleStop, GitCompareArrows, Pencil, RotateCw } from 'lucide-react';
import type { MouseEvent, ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { isUnderWay, type Simulation } from '../../../contracts/simulations';
import { canWrite } from '../../../model/platform/roles';
import { formatDateTime } from '../../ui/format';
import { DeleteItem, LastCells, ListTable, RowMenu } from '../../ui/ListTable';
import { cancelSimulation, useFollowed, wizardAddress } from '../simulation-requests';
import { useWorkspace } from '../workspaces';
import { graphsAddress } from './links';
import { StatusBadge } from './StatusBadge';

const GRAPHS_FROM = 'lg';

interface RowActions {
  onOpen(simulation: Simulation): void;
  onRename(simulation: Simulation): void;
  onDelete(simulation: Simulation): void;
}

interface RowProps extends RowActions {
  simulation: Simulation;
  /** If it is on the same page. */
  parent: Simulation | undefined;
}

function SimulationMenu({ simulation, parent, onRename, onDelete }: RowProps): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const navigate = useNavigate();
  const cancel = useMutation({ mutationFn: () => cancelSimulation(workspaceId, simulation.id) });
  const [graphs, overlay] = [
    graphsAddress(workspaceId, simulation),
    graphsAddress(workspaceId, parent, simulation),
  ];
  const disabled = !canWrite(role);
  return (
    <RowMenu subject={simulation.name} isBusy={cancel.isPending}>
      {graphs && (
        <Menu.Item value="graphs" onSelect={() => navigate(graphs)}>
          <ChartLine size={16} /> Open Graphs
        </Menu.Item>
      )}
      {overlay && (
        <Menu.Item value="overlay" onSelect={() => navigate(overlay)}>
          <GitCompareArrows size={16} /> Overlay with its parent
        </Menu.Item>
      )}
      <Menu.Item
        value="rerun"
        disabled={disabled}
        onSelect={() => navigate(wizardAddress(workspaceId, { rerun: simulation.id }))}
      >
        <RotateCw size={16} /> Re-run with modifications
      </Menu.Item>
      <Menu.Item value="rename" disabled={disabled} onSelect={() => onRename(simulation)}>
        <Pencil size={16} /> Rename
      </Menu.Item>
      {isUnderWay(simulation.status.name) && (
        <Menu.Item value="cancel" disabled={disabled} onSelect={() => cancel.mutate()}>
          <CircleStop size={16} /> Cancel run
        </Menu.Item>
      )}
      <DeleteItem disabled={disabled} onSelect={() => onDelete(simulation)} />
    </RowMenu>
  );
}

function Row(props: RowProps): ReactElement {
  const workspaceId = useWorkspace().id;
  const simulation = useFollowed(workspaceId, props.simulation);
  const { name, digital_twin, type, simulator, preset, created_at, file, parent_id } = simulation;
  const graphs = graphsAddress(workspaceId, simulation);
  const presetName = preset?.name ?? 'Own input';

  // Clicks in the menu reach the row through its portal.
  function onClick({ target, currentTarget }: MouseEvent): void {
    const clicked = target as Element;
    if (currentTarget.contains(clicked) && !clicked.closest('a, button')) props.onOpen(simulation);
  }

  return (
    <Table.Row cursor="pointer" onClick={onClick}>
      <Table.Cell>
        <Flex align="center" gap="2">
          <Link
            as="button"
            display="block"
            maxW={{ base: parent_id ? '7rem' : '10rem', sm: '14rem', xl: '18rem' }}
            truncate
            title={name}
            color="fg"
            fontWeight="medium"
            onClick={() => props.onOpen(simulation)}
          >
            {name}
          </Link>
          {parent_id && (
            <Badge colorPalette="gray" variant="outline">
              Re-run
            </Badge>
          )}
        </Flex>
        <Text hideFrom="md" maxW="10rem" fontSize="xs" truncate>
          {digital_twin.name} · {presetName}
        </Text>
        <Span hideFrom="sm" fontSize="xs" color="fg.muted">
          {formatDateTime(created_at)}
        </Span>
      </Table.Cell>
      <Table.Cell maxW="10rem" truncate title={digital_twin.name} hideBelow="md">
        {digital_twin.name}
      </Table.Cell>
      <Table.Cell color="fg.muted" maxW="14.5rem" truncate title={type.name} hideBelow="2xl">
        {type.name}
      </Table.Cell>
      <Table.Cell color="fg.muted" hideBelow="2xl">
        {simulator.name}
      </Table.Cell>
      <Table.Cell
        maxW="0"
        truncate
        title={preset?.name}
        color={preset ? undefined : 'fg.muted'}
        hideBelow="md"
      >
        {presetName}
      </Table.Cell>
      <Table.Cell color="fg.muted" hideBelow="sm">
        {formatDateTime(created_at)}
      </Table.Cell>
      <Table.Cell>
        <StatusBadge simulation={simulation} />
      </Table.Cell>
      <LastCells
        graphsFrom={GRAPHS_FROM}
        graphCount={file?.graphs.length}
        graphsLink={graphs ? { to: graphs } : undefined}
      >
        <SimulationMenu {...props} simulation={simulation} />
      </LastCells>
    </Table.Row>
  );
}

export function SimulationTable({
  simulations,
  ...actions
}: RowActions & { simulations: Simulation[] }): ReactElement {
  const headers = (
    <>
      <Table.ColumnHeader>Name</Table.ColumnHeader>
      <Table.ColumnHeader hideBelow="md">Digital Replica</Table.ColumnHeader>
      <Table.ColumnHeader hideBelow="2xl">Simulation Type</Table.ColumnHeader>
      <Table.ColumnHeader hideBelow="2xl">Simulator</Table.ColumnHeader>
      <Table.ColumnHeader w="full" hideBelow="md">
        Preset
      </Table.ColumnHeader>
      <Table.ColumnHeader hideBelow="sm">Created</Table.ColumnHeader>
      <Table.ColumnHeader>Status</Table.ColumnHeader>
    </>
  );
  return (
    <ListTable headers={headers} graphsFrom={GRAPHS_FROM}>
      {simulations.map((simulation) => (
        <Row
          key={simulation.id}
          simulation={simulation}
          parent={simulations.find(({ id }) => id === simulation.parent_id)}
          {...actions}
        />
      ))}
    </ListTable>
  );
}
