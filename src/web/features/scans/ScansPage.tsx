import { Badge, Button, Link, Span, Table } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useAtomValue } from 'jotai';
import { Grid3x3, Plus, Upload } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link as RouterLink, useNavigate } from 'react-router-dom';
import { deleteScan, type ScanSummary } from '../../../contracts/scans';
import { isJsonObject } from '../../../formats/nsfsim/normalise';
import { readScan, SCAN_LIMITS, type Scan } from '../../../formats/scan';
import { canWrite } from '../../../model/platform/roles';
import { formatBytes } from '../../../model/text/bytes';
import { parseJsonText } from '../../../model/text/jsonText';
import { call } from '../../api/client';
import { ConfirmDialog } from '../../ui/ConfirmDialog';
import { FileButton } from '../../ui/FileButton';
import { formatDateTime } from '../../ui/format';
import { DeleteItem, RowMenu } from '../../ui/ListTable';
import { Notice } from '../../ui/Notice';
import { Page, Panel } from '../../ui/Page';
import { Empty, Pending } from '../../ui/states';
import { notify } from '../../ui/toaster';
import { weightsAtom } from '../input-editor';
import { useWorkspace } from '../workspaces';
import { localScanAtom, useOwner } from './localScan';
import { NEEDS_WRITE_ACCESS, refreshScans, scanAddress, scansQuery, storeScan } from './queries';

const HINT =
  'A scan runs an input or a scenario many times with some of its numbers varied, and shows what they do.';
const LOOKS = {
  running: ['Running', 'blue'],
  stopped: ['Stopped', 'orange'],
  done: ['Done', 'green'],
} as const;

async function readScanFile(file: File): Promise<Scan> {
  if (file.size > SCAN_LIMITS.bytes)
    throw new Error(
      `${file.name} is larger than the ${formatBytes(SCAN_LIMITS.bytes)} that a scan may have.`,
    );
  const warnings: string[] = [];
  const content = parseJsonText(new Uint8Array(await file.arrayBuffer()), file.name, warnings);
  if (!isJsonObject(content) || !('vary' in content))
    throw new Error(`${file.name} is not a scan, which would say what to vary.`);
  if (warnings.length > 0) notify('warning', file.name, warnings.join(' '));
  const scan = readScan(content);
  return { ...scan, name: scan.name || file.name.replace(/\.json$/i, '') };
}

function Row({ scan }: { scan: ScanSummary }): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const { id: scanId, name, status, runs, finished, failed, created_at } = scan;
  const [isDeleting, setIsDeleting] = useState(false);
  const [label, colour] = LOOKS[status];
  async function remove(): Promise<void> {
    await call(deleteScan, { params: { workspaceId, scanId } });
    await refreshScans(workspaceId);
  }
  return (
    <Table.Row bg="transparent">
      <Table.Cell overflowWrap="anywhere">
        <Link asChild fontWeight="medium">
          <RouterLink to={scanAddress(workspaceId, scanId)}>{name}</RouterLink>
        </Link>
      </Table.Cell>
      <Table.Cell>
        <Badge colorPalette={colour}>{label}</Badge>
      </Table.Cell>
      <Table.Cell>
        {finished < runs && `${finished.toLocaleString()} of `}
        {runs.toLocaleString()}
        {failed > 0 && <Span color="fg.muted">{` (${failed.toLocaleString()} failed)`}</Span>}
      </Table.Cell>
      <Table.Cell hideBelow="md">{formatDateTime(created_at)}</Table.Cell>
      <Table.Cell py="1" textAlign="end">
        <RowMenu subject={name}>
          <DeleteItem disabled={!canWrite(role)} onSelect={() => setIsDeleting(true)} />
        </RowMenu>
        {isDeleting && (
          <ConfirmDialog
            title="Delete this scan?"
            subject={name}
            confirmLabel="Delete"
            onConfirm={remove}
            onClose={() => setIsDeleting(false)}
          >
            It and its results cannot be had back.
          </ConfirmDialog>
        )}
      </Table.Cell>
    </Table.Row>
  );
}

export function ScansPage(): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const navigate = useNavigate();
  const query = useQuery(scansQuery(workspaceId));
  const [local, owner, weights] = [useAtomValue(localScanAtom), useOwner(), useAtomValue(weightsAtom)];
  const importing = useMutation({
    mutationFn: async (file: File) =>
      storeScan(workspaceId, { scan: await readScanFile(file), weights }, false),
    onSuccess: (id) => navigate(scanAddress(workspaceId, id)),
  });
  const toEditor = (content: ReactElement | string, size: 'sm' | '2xs' = 'sm'): ReactElement => (
    <Button asChild size={size}>
      <RouterLink to={scanAddress(workspaceId, 'new')}>{content}</RouterLink>
    </Button>
  );
  const actions = (
    <>
      <FileButton
        size="sm"
        variant="outline"
        accept=".json"
        disabled={!canWrite(role)}
        title={canWrite(role) ? undefined : NEEDS_WRITE_ACCESS}
        loading={importing.isPending}
        onFile={importing.mutate}
      >
        <Upload /> Import
      </FileButton>
      {toEditor(
        <>
          <Plus /> New Scan
        </>,
      )}
    </>
  );
  return (
    <Page title="Scans" hint={HINT} actions={actions}>
      {local?.owner === owner && (
        <Notice
          status="info"
          title={`This tab has a scan that is not saved: ${local.job.scan.name}`}
          actions={toEditor('Open it', '2xs')}
        />
      )}
      <Panel>
        {!query.data ? (
          <Pending query={query} subject="the scans" />
        ) : query.data.length === 0 ? (
          <Empty icon={Grid3x3} title="No scans yet" actions={toEditor('Run a first scan')}>
            {HINT}
          </Empty>
        ) : (
          <Table.Root size="sm" interactive>
            <Table.Header>
              <Table.Row bg="transparent" css={{ '& th': { color: 'fg.muted', fontSize: 'xs' } }}>
                <Table.ColumnHeader>Name</Table.ColumnHeader>
                <Table.ColumnHeader>Status</Table.ColumnHeader>
                <Table.ColumnHeader>Runs</Table.ColumnHeader>
                <Table.ColumnHeader hideBelow="md">Created</Table.ColumnHeader>
                <Table.ColumnHeader>
                  <Span srOnly>Actions</Span>
                </Table.ColumnHeader>
              </Table.Row>
            </Table.Header>
            <Table.Body>
              {query.data.map((scan) => (
                <Row key={scan.id} scan={scan} />
              ))}
            </Table.Body>
          </Table.Root>
        )}
      </Panel>
    </Page>
  );
}
