// What a scan starts from, named as `preset:SUITE`, `scenario:ID`, `example:KEY`, `run:ID` or `scan:ID`.
import { queryOptions, useQuery } from '@tanstack/react-query';
import { groupBy } from 'es-toolkit';
import { listScenarios, readStoredScenario } from '../../../contracts/scenarios';
import type { Suite } from '../../../contracts/simulations';
import type { JsonObject } from '../../../formats/nsfsim/normalise';
import { SCAN_LIMITS } from '../../../formats/scan';
import type { Subject } from '../../../formats/settings';
import { formatBytes } from '../../../model/text/bytes';
import { EXAMPLE_SCENARIOS, loadExampleScenario } from '../../../twins/scenarios';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import {
  fetchMachine,
  fetchSimulationJson,
  listQuery,
  presetInput,
  suitesQuery,
} from '../simulation-requests';
import { jobQuery, type Options } from './queries';

export interface Source extends Subject {
  name: string;
  twin: string;
  /** The input of the twin's first preset. */
  preset: JsonObject;
}

type Found = Pick<Source, 'name' | 'twin' | 'document'>;

async function find(workspaceId: string, source: string, suites: Suite[]): Promise<Found> {
  const [, kind, id] = /^(\w*):?(.*)$/s.exec(source)!;
  if (kind === 'scan') {
    const { scan } = await queryClient.fetchQuery(jobQuery(workspaceId, id));
    return { name: `That of ${scan.name}`, twin: scan.twin!, document: (scan.input ?? scan.scenario)! };
  }
  if (kind === 'scenario') {
    const stored = await call(readStoredScenario, { params: { workspaceId, scenarioId: id } });
    return { name: stored.name, twin: stored.digital_twin, document: stored.scenario };
  }
  if (kind === 'run') {
    const json = await fetchSimulationJson(workspaceId, id);
    if (json.size > SCAN_LIMITS.bytes)
      throw new Error(`Its input is larger than the ${formatBytes(SCAN_LIMITS.bytes)} that a scan may have.`);
    const { name, digital_twin, input } = JSON.parse(await json.text());
    return { name, twin: digital_twin.id, document: input };
  }
  const example = EXAMPLE_SCENARIOS.find(({ key }) => kind === 'example' && key === id);
  if (example) return { ...example, document: (await loadExampleScenario(id)) as JsonObject };
  const suite = suites.find((each) => each.id === id);
  if (!suite) throw new Error('It is no longer in this workspace. Choose another.');
  const { digital_twin: twin, preset } = suite;
  return {
    name: `${twin.name}: ${preset.name}`,
    twin: twin.id,
    document: await presetInput(workspaceId, suite),
  };
}

export const sourceQuery = (workspaceId: string, source: string): Options<Source> =>
  queryOptions<Source>({
    queryKey: ['scan source', workspaceId, source],
    async queryFn() {
      const suites = await queryClient.fetchQuery(suitesQuery(workspaceId));
      const found = await find(workspaceId, source, suites);
      const first = suites.find(({ digital_twin }) => digital_twin.id === found.twin);
      if (!first) throw new Error("Its machine is no longer among this workspace's twins.");
      const [machine, preset] = await Promise.all([
        fetchMachine(workspaceId, found.twin),
        presetInput(workspaceId, first),
      ]);
      return { ...found, machine, preset };
    },
    // A scenario or a twin may have been edited by the next visit.
    staleTime: 'static',
    gcTime: 0,
    retry: false,
    structuralSharing: false,
  });

type Choice = readonly [source: string, name: string];

export function useSourceChoices(workspaceId: string): { heading: string; options: Choice[] }[] {
  const suites = useQuery(suitesQuery(workspaceId)).data ?? [];
  const runs = useQuery(listQuery(workspaceId, 1)).data?.results ?? [];
  const scenarios = useQuery({
    queryKey: ['scenarios', workspaceId],
    queryFn: ({ signal }) => call(listScenarios, { params: { workspaceId }, signal }),
  }).data;
  return [
    {
      heading: 'Your scenarios',
      options: (scenarios ?? []).map(({ id, name }): Choice => [`scenario:${id}`, name]),
    },
    { heading: 'Your newest simulations', options: runs.map(({ id, name }): Choice => [`run:${id}`, name]) },
    {
      heading: 'Example scenarios',
      options: EXAMPLE_SCENARIOS.map(({ key, name }): Choice => [`example:${key}`, name]),
    },
    ...Object.values(groupBy(suites, ({ digital_twin }) => digital_twin.id)).map((own) => ({
      heading: own[0].digital_twin.name,
      options: own.map(({ id, digital_twin, preset }): Choice => [
        `preset:${id}`,
        `${digital_twin.name}: ${preset.name}`,
      ]),
    })),
  ];
}
