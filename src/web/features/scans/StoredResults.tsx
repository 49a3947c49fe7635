import { Button } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Server, Square } from 'lucide-react';
import type { ReactElement } from 'react';
import { cancelScan, resumeScan } from '../../../contracts/scans';
import type { ScanJob } from '../../../formats/scan/job';
import { canWrite } from '../../../model/platform/roles';
import { call } from '../../api/client';
import { Notice } from '../../ui/Notice';
import { Pending } from '../../ui/states';
import { useWorkspace } from '../workspaces';
import { NEEDS_WRITE_ACCESS, refreshScans, resultsQuery } from './queries';
import { Results } from './Results';
import { ResultsBar } from './ResultsBar';

export function StoredResults({ scanId, job }: { scanId: string; job: ScanJob }): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const query = useQuery(resultsQuery(workspaceId, scanId));
  const switching = useMutation({
    async mutationFn(route: typeof cancelScan | typeof resumeScan) {
      await call(route as typeof cancelScan, { params: { workspaceId, scanId } });
      await refreshScans(workspaceId);
    },
  });
  if (!query.data) return <Pending query={query} subject="the results" />;
  const { status, finished, points } = query.data;
  const isRunning = status === 'running';
  const activity = isRunning ? 'On the server' : points.length < finished ? 'Loading' : undefined;
  const retry = (
    <Button size="2xs" variant="outline" onClick={() => void query.refetch()}>
      Try again
    </Button>
  );
  return (
    <>
      <ResultsBar {...{ job, points, activity }}>
        {status !== 'done' && (
          <Button
            size="xs"
            variant="outline"
            title={canWrite(role) ? undefined : NEEDS_WRITE_ACCESS}
            disabled={!canWrite(role)}
            loading={switching.isPending}
            onClick={({ detail }) => detail < 2 && switching.mutate(isRunning ? cancelScan : resumeScan)}
          >
            {isRunning ? <Square /> : <Server />} {isRunning ? 'Stop' : 'Run the rest on the server'}
          </Button>
        )}
      </ResultsBar>
      {query.error && (
        <Notice
          status="error"
          title="The results could not be renewed"
          lines={[query.error.message]}
          actions={retry}
        />
      )}
      <Results job={job} points={points} />
    </>
  );
}
