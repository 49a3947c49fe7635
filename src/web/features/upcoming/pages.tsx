// The pages of tools that this release does not have. Each says so, and what to do meanwhile.
import { Button, Link } from '@chakra-ui/react';
import { ChartLine, CirclePlay, Construction, PencilRuler, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { Navigate, Link as RouterLink, useLocation } from 'react-router-dom';
import { canWrite } from '../../../model/roles';
import { useSite } from '../../api/session';
import { InlineAlert } from '../../ui/InlineAlert';
import { useOutsideLinks } from '../../ui/outsideLinks';
import { Page, Panel } from '../../ui/Page';
import { Empty } from '../../ui/states';
import { TryButton } from '../../ui/TryOffer';
import { FileContents } from '../files';
import { useWorkspace } from '../workspaces';

function FilesButton(): ReactElement {
  return (
    <Button asChild size="sm" variant="outline">
      <RouterLink to={`/app/${useWorkspace().id}/files`}>Go to Files</RouterLink>
    </Button>
  );
}

export function GraphsPage(): ReactElement {
  const fileId = useLocation().hash.slice(1);
  const title = 'Graphs are not available yet';
  return (
    <Page title="Graphs">
      {fileId ? (
        <>
          <InlineAlert status="info" title={title}>
            Meanwhile, this is what the file holds. Download it to plot it with your own tools.
          </InlineAlert>
          <FileContents key={fileId} fileId={fileId} />
        </>
      ) : (
        <Panel>
          <Empty icon={ChartLine} title={title} actions={<FilesButton />}>
            Meanwhile, click a file's name to see the datasets in it, or download it to plot it with your own
            tools.
          </Empty>
        </Panel>
      )}
    </Page>
  );
}

export function SimulationsPage({ title = 'Simulations' }: { title?: string }): ReactElement {
  const actions = (
    <>
      <TryButton />
      <FilesButton />
    </>
  );
  return (
    <Page title={title}>
      <Panel>
        <Empty icon={CirclePlay} title="Simulations in a workspace are not available yet" actions={actions}>
          Meanwhile, run the simulator in your browser, download its result as HDF5, and upload that to Files.
        </Empty>
      </Panel>
    </Page>
  );
}

export function NewSimulationPage(): ReactElement {
  const { id, role } = useWorkspace();
  return canWrite(role) ? (
    <SimulationsPage title="New simulation" />
  ) : (
    <Navigate to={`/app/${id}/simulations`} replace />
  );
}

export function ReplicaBuilderPage(): ReactElement {
  return (
    <Page title="Replica Builder">
      <Panel>
        <Empty icon={PencilRuler} title="The replica builder is not available yet" actions={<TryButton />}>
          Meanwhile, the simulator has ready-made replicas of existing and planned tokamaks.
        </Empty>
      </Panel>
    </Page>
  );
}

export function ScenariosPage(): ReactElement {
  const email = useSite()?.contact_email;
  const { feedback } = useOutsideLinks();
  const create = (
    <Button size="sm" disabled>
      <Plus /> New Scenario
    </Button>
  );
  return (
    <Page title="Scenarios" actions={create}>
      <Panel>
        <Empty icon={Construction} title="The discharge scenario builder is under construction">
          If you need it,{' '}
          <Link variant="underline" href={email ? `mailto:${email}` : feedback}>
            {email ? `write to ${email}` : 'get in touch'}
          </Link>
          .
        </Empty>
      </Panel>
    </Page>
  );
}
