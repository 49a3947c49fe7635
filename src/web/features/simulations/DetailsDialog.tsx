import { Button, Code, Flex, Heading, IconButton, Link, Stack, Text } from '@chakra-ui/react';
import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { ChartLine, CircleStop, GitCompareArrows, Pencil, Grid3x3, RotateCw, Spline } from 'lucide-react';
import { lazy, Suspense, useState, type ReactElement, type ReactNode } from 'react';
import { Link as RouterLink, useNavigate } from 'react-router-dom';
import { downloadFile } from '../../../contracts/files';
import { isUnderWay, type Simulation, type SuitePart } from '../../../contracts/simulations';
import { canWrite } from '../../../model/platform/roles';
import { formatBytes } from '../../../model/text/bytes';
import { addressOf, hasStatus } from '../../api/client';
import { FidelityBadge } from '../../ui/FidelityBadge';
import { formatDateTime } from '../../ui/format';
import { Hint } from '../../ui/Hint';
import { Modal } from '../../ui/Modal';
import { Notice } from '../../ui/Notice';
import { Loading, Pending } from '../../ui/states';
import { cancelSimulation, scenarioAddress, statusQuery, wizardAddress } from '../simulation-requests';
import { useWorkspace } from '../workspaces';
import { Description } from './Description';
import { Facts } from './Facts';
import { graphsAddress, NEEDS_WRITE_ACCESS } from './links';
import { RenameDialog } from './RenameDialog';
import { StatusBadge, stepsText } from './StatusBadge';

// They need the input editor's worker and code view, which the list and the dashboard do without.
const InputJson = lazy(async () => ({ default: (await import('./InputJson')).InputJson }));
const Changes = lazy(async () => ({ default: (await import('./changes')).Changes }));

interface DetailsDialogProps {
  simulationId: string;
  /** What the list knows of it, to show at once. */
  listed: Simulation | undefined;
  onOpen(simulationId: string): void;
  onClose(): void;
}

export function DetailsDialog({ simulationId, listed, onOpen, onClose }: DetailsDialogProps): ReactElement {
  const query = useQuery(statusQuery(useWorkspace().id, simulationId));
  // Another tab may have deleted it.
  const simulation = hasStatus(query.error, 404) ? undefined : (query.data ?? listed);
  return (
    <Modal title="Simulation Details" size="lg" onClose={onClose}>
      {simulation ? (
        <Details key={simulationId} {...{ simulation, onOpen }} />
      ) : (
        <Pending query={query} subject="the simulation" />
      )}
    </Modal>
  );
}

function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <Stack as="section" aria-label={title} gap="2" pt="4" borderTopWidth="1px">
      <Flex align="center" justify="space-between" gap="2">
        <Heading as="h3" size="sm">
          {title}
        </Heading>
        {aside}
      </Flex>
      <Suspense fallback={<Loading />}>{children}</Suspense>
    </Stack>
  );
}

function Part({ part, badge }: { part: SuitePart; badge?: ReactNode }): ReactElement {
  return (
    <>
      <Flex align="center" gap="2" wrap="wrap" fontWeight="medium">
        {part.name} {badge}
      </Flex>
      <Description text={part.description} />
    </>
  );
}

function OutputFile({
  simulation: { file, file_deleted, status },
}: {
  simulation: Simulation;
}): ReactElement {
  const workspaceId = useWorkspace().id;
  if (!file) {
    const absence = isUnderWay(status.name)
      ? 'The file will appear here as soon as the simulation is completed.'
      : file_deleted || status.name === 'done'
        ? 'The file has been deleted.'
        : 'The run ended before its first step, so there is no file.';
    return <Text color="fg.muted">{absence}</Text>;
  }
  const name = (
    <Link
      href={addressOf(downloadFile, { params: { workspaceId, fileId: file.id } })}
      target="_blank"
      rel="noreferrer"
      title="Download"
    >
      {file.original_name}
    </Link>
  );
  return (
    <Facts
      facts={{
        Name: name,
        Uploaded: formatDateTime(file.uploaded_on),
        Size: formatBytes(file.original_size),
        'Mapped graphs': file.graphs.length,
      }}
    />
  );
}

function Details({
  simulation,
  onOpen,
}: { simulation: Simulation } & Pick<DetailsDialogProps, 'onOpen'>): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const { id, status, reason, warnings, digital_twin, type, simulator, preset, parent_id, file } = simulation;
  const navigate = useNavigate();
  const cancel = useMutation({ mutationFn: () => cancelSimulation(workspaceId, id) });
  const parent = useQuery({
    ...statusQuery(workspaceId, parent_id ?? ''),
    ...(!parent_id && { queryFn: skipToken }),
  }).data;
  const [graphs, overlay] = [
    graphsAddress(workspaceId, simulation),
    graphsAddress(workspaceId, parent, simulation),
  ];
  const mayWrite = canWrite(role);
  const [isRenaming, setIsRenaming] = useState(false);
  return (
    <>
      <Facts
        facts={{
          Name: (
            <Flex align="center" gap="1" fontWeight="medium" overflowWrap="anywhere">
              {simulation.name}
              {mayWrite && (
                <IconButton
                  aria-label="Rename"
                  size="2xs"
                  my="-1"
                  variant="ghost"
                  colorPalette="gray"
                  onClick={() => setIsRenaming(true)}
                >
                  <Pencil />
                </IconButton>
              )}
            </Flex>
          ),
          'Simulation ID': (
            <Code colorPalette="gray" userSelect="all">
              {id}
            </Code>
          ),
          Created: formatDateTime(simulation.created_at),
          Status: <StatusBadge simulation={simulation} />,
          Steps: stepsText(simulation),
          Scenario: simulation.scenario_id !== null && (
            <Link asChild>
              <RouterLink to={scenarioAddress(workspaceId, simulation.scenario_id)}>
                Open its scenario
              </RouterLink>
            </Link>
          ),
        }}
      />
      {isRenaming && <RenameDialog simulation={simulation} onClose={() => setIsRenaming(false)} />}
      {reason && (
        <Notice
          status={status.name === 'failed' ? 'error' : 'info'}
          title={status.name === 'failed' ? 'The run failed' : 'The run was stopped'}
          lines={[file ? `${reason} Its file holds the steps until then.` : reason]}
        />
      )}
      {warnings.length > 0 && (
        <Notice
          status="warning"
          title={warnings.length === 1 ? 'Warning' : `${warnings.length} warnings`}
          lines={warnings}
        />
      )}
      <Flex gap="2" wrap="wrap">
        {graphs && (
          <Button asChild size="sm">
            <RouterLink to={graphs}>
              <ChartLine /> Open Graphs
            </RouterLink>
          </Button>
        )}
        {overlay && (
          <Button asChild size="sm" variant="outline">
            <RouterLink to={overlay}>
              <GitCompareArrows /> Overlay with its parent
            </RouterLink>
          </Button>
        )}
        <Hint text={mayWrite ? 'Creates a copy that you can modify before running.' : NEEDS_WRITE_ACCESS}>
          <Button
            size="sm"
            variant="outline"
            disabled={!mayWrite}
            onClick={() => navigate(wizardAddress(workspaceId, { rerun: id }))}
          >
            <RotateCw /> Re-run with modifications
          </Button>
        </Hint>
        {mayWrite && status.name === 'done' && (
          <Button asChild size="sm" variant="outline">
            <RouterLink to={`${scenarioAddress(workspaceId)}?from=${id}`}>
              <Spline /> Make a scenario
            </RouterLink>
          </Button>
        )}
        {status.name === 'done' && (
          <Button asChild size="sm" variant="outline">
            <RouterLink to={`/app/${workspaceId}/scans/new?from=run:${id}`}>
              <Grid3x3 /> Scan it
            </RouterLink>
          </Button>
        )}
        {isUnderWay(status.name) && (
          <Button
            size="sm"
            variant="outline"
            colorPalette="gray"
            disabled={!mayWrite}
            loading={cancel.isPending}
            onClick={() => cancel.mutate()}
          >
            <CircleStop /> Cancel run
          </Button>
        )}
      </Flex>
      {parent_id && (
        <Section
          title="Changes from its parent"
          aside={
            <Link as="button" fontSize="xs" onClick={() => onOpen(parent_id)}>
              Show the parent
            </Link>
          }
        >
          <Changes simulationId={id} parentId={parent_id} />
        </Section>
      )}
      <Section title="Configuration">
        <Facts
          areLong
          facts={{
            'Digital Replica': (
              <Part
                part={digital_twin}
                badge={<FidelityBadge machine={{ fidelity: digital_twin.fidelity, notes: '' }} />}
              />
            ),
            'Simulation Type': <Part part={type} />,
            Simulator: <Part part={simulator} />,
            Preset: preset ? <Part part={preset} /> : 'None: an input of its own',
          }}
        />
      </Section>
      <Section title="Output file">
        <OutputFile simulation={simulation} />
      </Section>
      <Section title="Input JSON">
        <InputJson simulationId={id} />
      </Section>
    </>
  );
}
