import { queryOptions } from '@tanstack/react-query';
import type { Twin } from '../../../../workers/scenario';
import {
  createScenario,
  listScenarios,
  readStoredScenario,
  type ScenarioSummary,
  type StoredScenario,
} from '../../../contracts/scenarios';
import type { Scenario } from '../../../formats/scenario';
import { LIMITS } from '../../../model/platform/limits';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { fetchMachine, presetInput, suitesQuery } from '../simulation-requests';

type Options<T> = ReturnType<typeof queryOptions<T>>;

export const NEEDS_WRITE_ACCESS = 'Only the owner and editors can save, simulate or delete scenarios.';

export const copyName = (name: string): string => `${name.slice(0, LIMITS.nameLength - 7)} (copy)`;

export const scenariosQuery = (workspaceId: string): Options<ScenarioSummary[]> =>
  queryOptions<ScenarioSummary[]>({
    queryKey: ['scenarios', workspaceId],
    queryFn: ({ signal }) => call(listScenarios, { params: { workspaceId }, signal }),
  });

export const refreshScenarios = (workspaceId: string): Promise<void> =>
  queryClient.invalidateQueries({ queryKey: scenariosQuery(workspaceId).queryKey });

export const fetchScenario = (workspaceId: string, scenarioId: string): Promise<StoredScenario> =>
  call(readStoredScenario, { params: { workspaceId, scenarioId } });

export async function storeScenario(workspaceId: string, scenario: Scenario): Promise<ScenarioSummary> {
  const stored = await call(createScenario, { params: { workspaceId }, body: { scenario } });
  await refreshScenarios(workspaceId);
  return stored;
}

export async function fetchTwin(workspaceId: string, twin: string): Promise<Twin> {
  const [machine, suites] = await Promise.all([
    fetchMachine(workspaceId, twin),
    queryClient.fetchQuery(suitesQuery(workspaceId)),
  ]);
  const suite = suites.find(({ digital_twin }) => digital_twin.id === twin);
  if (!suite) throw new Error(`${machine.name} is no longer among this workspace's twins.`);
  return { machine: { ...machine, key: twin }, preset: await presetInput(workspaceId, suite) };
}

/** It is read once for each visit: the editor then holds it, and a save finds what others have done. */
export const openedQuery = (
  workspaceId: string,
  scenarioId: string,
): Options<{ stored: StoredScenario; twin: Twin }> =>
  queryOptions<{ stored: StoredScenario; twin: Twin }>({
    queryKey: ['opened scenario', workspaceId, scenarioId],
    async queryFn() {
      const stored = await fetchScenario(workspaceId, scenarioId);
      return { stored, twin: await fetchTwin(workspaceId, stored.digital_twin) };
    },
    staleTime: 'static',
    gcTime: 0,
    structuralSharing: false,
  });
