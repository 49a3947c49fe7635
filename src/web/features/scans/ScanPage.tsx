import { Flex, Grid, Heading, IconButton, Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useAtomValue } from 'jotai';
import { ArrowLeft, Grid3x3 } from 'lucide-react';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { Link as RouterLink, useNavigate, useParams, useSearchParams } from 'react-router-dom';
import type { ScanJob } from '../../../formats/scan/job';
import { useTitle } from '../../ui/Page';
import { Empty, Pending } from '../../ui/states';
import { useWorkspace } from '../workspaces';
import { formOf, keepForm, NEW_FORM, NEW_ROW, recallForm, type ScanForm } from './form';
import { FormPanel } from './FormPanel';
import { LocalResults } from './LocalResults';
import { localScanAtom, runLocalScan, useOwner } from './localScan';
import { jobQuery, scanAddress } from './queries';
import { StoredResults } from './StoredResults';

function Frame({
  title,
  form,
  children,
}: {
  title: string;
  form: ReactNode;
  children: ReactNode;
}): ReactElement {
  const { id: workspaceId } = useWorkspace();
  useTitle(title);
  return (
    <Grid
      p="3"
      gap="3"
      templateColumns={{ base: 'minmax(0, 1fr)', lg: '19rem minmax(0, 1fr)' }}
      alignItems="start"
      flexShrink="0"
    >
      <Stack
        gap="2"
        position={{ lg: 'sticky' }}
        top="3"
        maxH={{ lg: 'calc(100dvh - {sizes.topBar} - 1.5rem)' }}
      >
        <Flex align="center" gap="1">
          <IconButton asChild aria-label="All scans" size="xs" variant="ghost" colorPalette="gray">
            <RouterLink to={scanAddress(workspaceId)}>
              <ArrowLeft />
            </RouterLink>
          </IconButton>
          <Heading as="h1" size="md">
            Scan
          </Heading>
        </Flex>
        {form}
      </Stack>
      <Stack gap="2">{children}</Stack>
    </Grid>
  );
}

/** `?from=` names what to start from. */
export function NewScanPage(): ReactElement {
  const owner = useOwner();
  const [address, setAddress] = useSearchParams();
  const source = address.get('from');
  const [form, setForm] = useState((): ScanForm =>
    source ? { ...NEW_FORM, source, rows: [NEW_ROW] } : recallForm(owner),
  );
  useEffect(() => keepForm(owner, form), [owner, form]);
  // Or a reload would begin again.
  useEffect(() => void (source && setAddress({}, { replace: true })), [source, setAddress]);
  const local = useAtomValue(localScanAtom);
  const panel = (
    <FormPanel
      form={form}
      onChange={setForm}
      onRun={(job) => void runLocalScan({ owner, job, points: [] })}
    />
  );
  return (
    <Frame title="New scan" form={panel}>
      {local?.owner === owner ? (
        <LocalResults local={local} />
      ) : (
        <Empty icon={Grid3x3} title="Nothing has run yet">
          Choose what to start from and which of its numbers to vary, then press Run here. The plots fill in
          as the runs end.
        </Empty>
      )}
    </Frame>
  );
}

/** Its form begins a new scan, and leaves the stored one as it is. */
function StoredScan({ scanId, job }: { scanId: string; job: ScanJob }): ReactElement {
  const { id: workspaceId } = useWorkspace();
  const [owner, navigate] = [useOwner(), useNavigate()];
  const [form, setForm] = useState(() => formOf(job.scan, `scan:${scanId}`));
  function run(changed: ScanJob): void {
    keepForm(owner, form);
    void runLocalScan({ owner, job: changed, points: [] });
    void navigate(scanAddress(workspaceId, 'new'));
  }
  return (
    <Frame title={job.scan.name} form={<FormPanel form={form} onChange={setForm} onRun={run} />}>
      <StoredResults scanId={scanId} job={job} />
    </Frame>
  );
}

export function StoredScanPage(): ReactElement {
  const scanId = useParams().scanId!;
  const query = useQuery(jobQuery(useWorkspace().id, scanId));
  return query.data ? (
    <StoredScan key={scanId} scanId={scanId} job={query.data} />
  ) : (
    <Pending query={query} subject="the scan" />
  );
}
