import { Button, Field, List } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { proxy } from 'comlink';
import { useEffect, useId, useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { isUnderWay, type Suite } from '../../../contracts/simulations';
import { LIMITS } from '../../../model/platform/limits';
import { canWrite } from '../../../model/platform/roles';
import { formatJson } from '../../../model/text/json';
import { InlineAlert } from '../../ui/InlineAlert';
import { Modal } from '../../ui/Modal';
import { NumberField } from '../../ui/NumberField';
import { RefusalScope, useRefusals } from '../../ui/refusals';
import { saveFile } from '../../ui/saveFile';
import { Select } from '../../ui/Select';
import { Pending } from '../../ui/states';
import { inShotWorker } from '../equilibria';
import {
  fetchMachine,
  presetInput,
  refreshSimulations,
  statusQuery,
  submitSimulation,
  suitesQuery,
} from '../simulation-requests';
import { useWorkspace } from '../workspaces';
import { overlayAddress, twinOptions, twinsOf } from './twins';
import { WorkProgress } from './WorkProgress';

const ONCE = { staleTime: Infinity, gcTime: 0, retry: false } as const;
/** [s] */
const DURATION = 0.2;

interface SimulateProps {
  /** The stored file, to compare the run with. */
  file: { id: string; label: string };
  /** Gives its equilibrium as G-EQDSK. */
  read(cancelled: AbortSignal): Promise<string>;
  onClose(): void;
}

export function SimulateDialog({ file, read, onClose }: SimulateProps): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const [visit, navigate] = [useId(), useNavigate()];
  const suites = useQuery(suitesQuery(workspaceId));
  const twins = twinsOf(suites.data);
  const machineOf = ({ digital_twin }: Suite): ReturnType<typeof fetchMachine> =>
    fetchMachine(workspaceId, digital_twin.id);
  const source = useQuery({
    ...ONCE,
    queryKey: ['equilibrium', visit],
    enabled: suites.isSuccess,
    async queryFn({ signal }) {
      const [text, machines] = await Promise.all([read(signal), Promise.all(twins.map(machineOf))]);
      const geqdsk = new File([text], file.label);
      const { possible, known } = await inShotWorker(signal, (api) => api.match(geqdsk, machines));
      return { geqdsk, fitsAny: possible.length > 0, twinId: twins[known ?? -1]?.digital_twin.id };
    },
  });
  const [chosen, choose] = useState<string>();
  const [duration, setDuration] = useState(DURATION);
  const [share, setShare] = useState(0);
  const suite = twins.find(({ digital_twin }) => digital_twin.id === (chosen ?? source.data?.twinId));
  const imported = useQuery({
    ...ONCE,
    queryKey: ['imported equilibrium', visit, suite?.id, duration],
    enabled: source.isSuccess && suite !== undefined,
    async queryFn({ signal }) {
      setShare(0);
      const [machine, preset] = await Promise.all([machineOf(suite!), presetInput(workspaceId, suite!)]);
      return inShotWorker(signal, (api) =>
        api.input(source.data!.geqdsk, { machine, preset }, duration, proxy(setShare)),
      );
    },
  });
  const start = useMutation({
    mutationFn: () =>
      submitSimulation(
        workspaceId,
        { digital_twin: suite!.digital_twin.id, name: `From ${file.label}`.slice(0, LIMITS.nameLength) },
        JSON.stringify(imported.data!.input),
      ),
  });
  const run = useQuery({ ...statusQuery(workspaceId, start.data?.id ?? ''), enabled: start.isSuccess });
  const hasEnded = run.data !== undefined && !isUnderWay(run.data.status.name);
  const outputId = hasEnded && run.data.status.name === 'done' ? run.data.file?.id : undefined;
  useEffect(() => {
    if (!outputId) return;
    void refreshSimulations(workspaceId);
    onClose();
    void navigate(overlayAddress(workspaceId, [outputId, file.id]));
  }, [outputId, file.id, workspaceId, navigate, onClose]);

  const refusals = useRefusals();
  const isReady = imported.data !== undefined && !refusals.isBlocking;
  const isRunning = start.isPending || (start.isSuccess && !hasEnded);
  const problem = imported.error?.message ?? run.error?.message ?? (hasEnded ? run.data.reason : undefined);
  const actions = (
    <>
      <Button
        size="sm"
        variant="outline"
        disabled={!isReady}
        onClick={() =>
          saveFile(new Blob([formatJson(imported.data!.input)]), `${suite!.digital_twin.key}-input.json`)
        }
      >
        Download the input
      </Button>
      <Button
        size="sm"
        loading={isRunning}
        disabled={!isReady || !canWrite(role)}
        title={canWrite(role) ? undefined : 'Only the owner and editors can simulate.'}
        onClick={() => start.mutate()}
      >
        Simulate and compare
      </Button>
    </>
  );
  return (
    <Modal title="Simulate from here" size="lg" actions={actions} onClose={onClose}>
      {!source.data ? (
        <Pending query={suites.data ? source : suites} subject="the equilibrium" />
      ) : (
        <RefusalScope value={refusals}>
          <Field.Root>
            <Field.Label>Twin</Field.Label>
            <Select
              value={suite?.digital_twin.id}
              options={twinOptions(twins)}
              placeholder={source.data.fitsAny ? 'Choose the twin' : 'None of the twins has this shape'}
              disabled={isRunning}
              onChange={(id) => (start.reset(), choose(id))}
            />
            {source.data.fitsAny && !suite && (
              <Field.HelperText>The file has no limiter to tell its machine by.</Field.HelperText>
            )}
          </Field.Root>
          <NumberField
            label="Length of the run"
            unit="s"
            value={duration}
            least={1e-4}
            most={1000}
            step={0.1}
            waits
            disabled={isRunning}
            onChange={(seconds) => (start.reset(), setDuration(seconds))}
          />
        </RefusalScope>
      )}
      {imported.isLoading && <WorkProgress label="Fitting the coils and the feedback" share={share} />}
      {imported.data && (
        <List.Root gap="1" ps="4" color="fg.muted">
          {[...imported.data.report, ...imported.data.warnings].map((line) => (
            <List.Item key={line}>{line}</List.Item>
          ))}
        </List.Root>
      )}
      {isRunning && (
        <WorkProgress
          label="Simulating. If you close this, it goes on among the simulations."
          share={run.data ? run.data.progress.steps / run.data.progress.steps_num : null}
        />
      )}
      {problem && (
        <InlineAlert status="error" title="It cannot be simulated">
          {problem}
        </InlineAlert>
      )}
    </Modal>
  );
}
