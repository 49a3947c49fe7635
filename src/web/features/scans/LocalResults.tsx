import { Button } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { Play, Save, Square } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { countRuns } from '../../../formats/scan';
import { canWrite } from '../../../model/platform/roles';
import { fingerprint } from '../../../model/text/fingerprint';
import { Notice } from '../../ui/Notice';
import { useWorkspace } from '../workspaces';
import { forgetLocalScan, runLocalScan, stopLocalScan, updateLocalScan, type LocalScan } from './localScan';
import { NEEDS_WRITE_ACCESS, scanAddress, storePoints, storeScan } from './queries';
import { Results } from './Results';
import { ResultsBar } from './ResultsBar';

export function LocalResults({ local }: { local: LocalScan }): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const navigate = useNavigate();
  const { job, points, isRunning, error } = local;
  const saving = useMutation({
    async mutationFn() {
      // A second try, after a failure halfway, adds to what the first has stored.
      const storedId = local.storedId ?? (await storeScan(workspaceId, job, false));
      updateLocalScan(job, { storedId });
      await storePoints(workspaceId, storedId, points);
      await navigate(scanAddress(workspaceId, storedId));
      forgetLocalScan(job);
    },
  });
  return (
    <>
      <ResultsBar job={job} points={points} activity={isRunning ? 'Running here' : undefined}>
        {isRunning ? (
          <Button size="xs" variant="outline" onClick={stopLocalScan}>
            <Square /> Stop
          </Button>
        ) : (
          points.length < countRuns(job.scan) && (
            <Button
              size="xs"
              variant="outline"
              disabled={saving.isPending}
              onClick={() => void runLocalScan(local)}
            >
              <Play /> Go on
            </Button>
          )
        )}
        <Button
          size="xs"
          title={canWrite(role) ? undefined : NEEDS_WRITE_ACCESS}
          disabled={isRunning || !canWrite(role)}
          loading={saving.isPending}
          onClick={() => saving.mutate()}
        >
          <Save /> Save
        </Button>
      </ResultsBar>
      {error && <Notice status="error" title="The scan stopped" lines={[error]} />}
      {/* What is shown stays as it was chosen while the same keys are run again. */}
      <Results key={fingerprint(job.scan.vary.map(({ key }) => key))} job={job} points={points} />
    </>
  );
}
