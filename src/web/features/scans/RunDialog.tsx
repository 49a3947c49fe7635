import { Button, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Provider, useStore } from 'jotai';
import { useEffect, useId, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import type { PointSummary } from '../../../formats/scan';
import type { ScanJob } from '../../../formats/scan/job';
import { changesMachine } from '../../../formats/settings';
import { LIMITS } from '../../../model/platform/limits';
import { canWrite } from '../../../model/platform/roles';
import { formatJson } from '../../../model/text/json';
import { InlineAlert } from '../../ui/InlineAlert';
import { Modal } from '../../ui/Modal';
import { saveFile } from '../../ui/saveFile';
import { Loading } from '../../ui/states';
import { checkDraft, readDraft } from '../input-editor';
import { clearRunAtom, PreviewPane, startRunAtom } from '../preview';
import { submitSimulation } from '../simulation-requests';
import { useWorkspace } from '../workspaces';
import { short } from './numbers';
import { withWorkers } from './workers';

type Request = Parameters<typeof startRunAtom.write>[2];

async function requestOf(
  job: ScanJob,
  index: number,
  signal: AbortSignal,
): Promise<Request & { text: string }> {
  const { machine, input } = await withWorkers(1, signal, async ([api]) => {
    await api.open(job);
    return api.inputOf(index);
  });
  const text = formatJson(input);
  const draft = { parameters: {}, steps: [], ...(await readDraft(text, 'The input')) };
  const { json, outline, warnings } = (await checkDraft(draft, machine))!;
  return { machine, json, input: outline!, warnings, weights: job.weights, text };
}

function Preview({ request }: { request: Request }): ReactElement {
  const store = useStore();
  useEffect(() => {
    void store.set(startRunAtom, request);
    return () => store.set(clearRunAtom);
  }, [store, request]);
  return (
    <PreviewPane
      machine={request.machine}
      onRun={() => void store.set(startRunAtom, request)}
      minH={{ lg: 'min(38rem, 100dvh - 19rem)' }}
    />
  );
}

/** A scan keeps only summaries, so the run is solved again. */
export function RunDialog({
  job,
  point,
  onClose,
}: {
  job: ScanJob;
  point: PointSummary;
  onClose(): void;
}): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const navigate = useNavigate();
  const { scan, weights } = job;
  const title = `Run ${point.index + 1}`;
  const { data: request, error } = useQuery({
    queryKey: ['scan run', useId()],
    queryFn: ({ signal }) => requestOf(job, point.index, signal),
    staleTime: 'static',
    gcTime: 0,
    retry: false,
    networkMode: 'always',
    structuralSharing: false,
  });
  const keeping = useMutation({
    mutationFn() {
      const name = `${title} of ${scan.name}`.slice(0, LIMITS.nameLength);
      return submitSimulation(workspaceId, { digital_twin: scan.twin, name, qlknn: weights }, request!.json);
    },
    onSuccess: () => navigate(`/app/${workspaceId}/simulations`),
  });
  const isOwnMachine = [...Object.keys(scan.set), ...Object.keys(point.values)].some(changesMachine);
  const save = (text: string, what: string): void =>
    saveFile(new Blob([text]), `run-${point.index + 1}-${what}.json`);
  const actions = (
    <>
      <Button size="sm" variant="outline" disabled={!request} onClick={() => save(request!.text, 'input')}>
        Download the input
      </Button>
      {isOwnMachine ? (
        <Button size="sm" disabled={!request} onClick={() => save(formatJson(request!.machine), 'machine')}>
          Download its machine
        </Button>
      ) : (
        <Button
          size="sm"
          disabled={!request || !canWrite(role)}
          loading={keeping.isPending}
          onClick={() => keeping.mutate()}
        >
          Keep as a simulation
        </Button>
      )}
    </>
  );
  return (
    <Modal title={title} size="xl" actions={actions} onClose={onClose}>
      <Text fontSize="xs" fontFamily="mono" overflowWrap="anywhere">
        {Object.entries(point.values)
          .map(([key, value]) => `${key} = ${short(value, 17)}`)
          .join(', ')}
      </Text>
      {scan.grid !== 65 && (
        <InlineAlert
          status="info"
          title={`The scan ran on ${scan.grid} points a side, and this runs on 65.`}
        />
      )}
      {point.cause === 'scenario-missed' && (
        <InlineAlert status="warning" title="The scenario is not met">
          {point.reason}
        </InlineAlert>
      )}
      {error ? (
        <InlineAlert status="error" title="This run cannot start">
          {error.message}
        </InlineAlert>
      ) : request ? (
        // A store of its own, so that the wizard's run is not this one.
        <Provider>
          <Preview request={request} />
        </Provider>
      ) : (
        <Loading label={scan.scenario ? 'Designing it again…' : undefined} />
      )}
    </Modal>
  );
}
