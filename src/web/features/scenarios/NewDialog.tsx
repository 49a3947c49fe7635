import { Button, Field, Progress } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { proxy } from 'comlink';
import { uniqBy } from 'es-toolkit';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { z } from 'zod';
import { requiredLine } from '../../../contracts/fields';
import { readScenario, type Scenario } from '../../../formats/scenario';
import { LIMITS } from '../../../model/platform/limits';
import { EXAMPLE_SCENARIOS, loadExampleScenario } from '../../../twins/scenarios';
import { InlineAlert } from '../../ui/InlineAlert';
import { Modal } from '../../ui/Modal';
import { Select } from '../../ui/Select';
import { Pending } from '../../ui/states';
import { TextField } from '../../ui/TextField';
import { useForm } from '../../ui/useForm';
import {
  fetchSimulationJson,
  listQuery,
  scenarioAddress,
  statusQuery,
  suitesQuery,
} from '../simulation-requests';
import { useWorkspace } from '../workspaces';
import { startDesigner, type Designer } from './designer';
import { fetchTwin, storeScenario } from './queries';

const Named = z.object({ name: requiredLine('Name') });

interface Origin {
  kind: 'example' | 'starter' | 'run';
  id: string;
  name: string;
  twin: string;
}

const HEADINGS: Record<Origin['kind'], string> = {
  example: 'Whole discharges',
  run: 'Finished simulations',
  starter: 'A starter for',
};

/** @param run the id of a simulation to start from, or nothing */
export function NewDialog({ run, onClose }: { run: string; onClose(): void }): ReactElement {
  const { id: workspaceId } = useWorkspace();
  const navigate = useNavigate();
  const suites = useQuery(suitesQuery(workspaceId));
  const newest = useQuery(listQuery(workspaceId, 1)).data?.results ?? [];
  const named = useQuery({ ...statusQuery(workspaceId, run), enabled: run !== '' }).data;
  const [chosen, choose] = useState(run || EXAMPLE_SCENARIOS[0].key);
  const [share, setShare] = useState<number | null>(null);
  const designer = useRef<Designer>(null);
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    return () => {
      isOpen.current = false;
      designer.current?.end();
    };
  }, []);

  const origins = uniqBy<Origin, string>(
    [
      ...EXAMPLE_SCENARIOS.map(({ key, ...example }) => ({ kind: 'example' as const, id: key, ...example })),
      ...[...(named ? [named] : []), ...newest]
        .filter(({ status }) => status.name === 'done')
        .map(({ id, name, digital_twin }) => ({ kind: 'run' as const, id, name, twin: digital_twin.id })),
      ...(suites.data ?? []).map(({ digital_twin: { id, name } }) => ({
        kind: 'starter' as const,
        id,
        name,
        twin: id,
      })),
    ],
    ({ id }) => id,
  );
  const origin = origins.find(({ id }) => id === chosen);

  async function make({ kind, id, twin }: Origin): Promise<Scenario> {
    if (kind === 'example') return readScenario(await loadExampleScenario(id));
    const { api, end } = (designer.current = startDesigner(await fetchTwin(workspaceId, twin)));
    try {
      return await (kind === 'starter'
        ? api.starter(proxy(setShare))
        : api.fromRun(await fetchSimulationJson(workspaceId, id), proxy(setShare)));
    } finally {
      end();
      setShare(null);
    }
  }
  const form = useForm({
    schema: Named,
    initial: {
      name: (origin?.kind === 'starter' ? `${origin.name}: starter` : (origin?.name ?? '')).slice(
        0,
        LIMITS.nameLength,
      ),
    },
    showsOwnError: true,
    async send({ name }) {
      const scenario = await make(origin!);
      if (!isOpen.current) return;
      const { id } = await storeScenario(workspaceId, { ...scenario, name });
      await navigate(scenarioAddress(workspaceId, id), { replace: true });
    },
  });
  const create = (
    <Button type="submit" size="sm" loading={form.isSending} disabled={!origin}>
      Create
    </Button>
  );
  const options = Object.entries(HEADINGS).map(([kind, heading]) => ({
    heading,
    options: origins.filter((each) => each.kind === kind).map(({ id, name }) => [id, name] as const),
  }));
  return (
    <Modal title="New Scenario" actions={create} onSubmit={form.submit} onClose={onClose}>
      {!suites.data && <Pending query={suites} subject="the twins" />}
      <Field.Root>
        <Field.Label>Start from</Field.Label>
        <Select value={chosen} options={options} disabled={form.isSending} onChange={choose} />
      </Field.Root>
      <TextField label="Name" {...form.field('name')} />
      {share !== null && (
        <Progress.Root value={100 * share} size="xs">
          <Progress.Label fontSize="xs" mb="1">
            {origin?.kind === 'run' ? 'Running it again, for its shapes' : 'Trying what the machine can do'}
          </Progress.Label>
          <Progress.Track>
            <Progress.Range />
          </Progress.Track>
        </Progress.Root>
      )}
      {form.failure && (
        <InlineAlert status="error" title="The scenario could not be made">
          {form.failure.message}
        </InlineAlert>
      )}
    </Modal>
  );
}
