// A run to work on is a twin's preset, `twin/preset`, or a simulation's id.
import { queryOptions } from '@tanstack/react-query';
import { readSimulationStatus, type Suite } from '../../../contracts/simulations';
import { EMPTY_DRAFT, type Draft } from '../../../formats/nsfsim/editing/draft';
import type { Machine } from '../../../model/machine';
import { call } from '../../api/client';
import { readDraft } from '../input-editor';
import { fetchMachine, fetchSimulationJson, presetInput } from '../simulation-requests';

export const FIRST_RUN = 'd3d2024/heating-pulse';

export const keyOfSuite = ({ digital_twin, preset }: Suite): string => `${digital_twin.id}/${preset.id}`;

export interface OpenedRun {
  name: string;
  machine: Machine;
  draft: Draft;
}

async function openRun(workspaceId: string, suites: readonly Suite[], key: string): Promise<OpenedRun> {
  const suite = suites.find((each) => keyOfSuite(each) === key);
  if (!suite && key.includes('/')) throw new Error('This workspace has no such preset.');
  const { digital_twin: twin, ...about } =
    suite ?? (await call(readSimulationStatus, { params: { workspaceId, simulationId: key } }));
  const [machine, json] = await Promise.all([
    fetchMachine(workspaceId, twin.id),
    suite
      ? presetInput(workspaceId, suite).then((input) => JSON.stringify(input))
      : fetchSimulationJson(workspaceId, key),
  ]);
  const name = 'name' in about ? about.name : about.preset.name;
  return { name, machine, draft: { ...EMPTY_DRAFT, ...(await readDraft(json, name)) } };
}

export const runQuery = (
  workspaceId: string,
  suites: readonly Suite[],
  key: string,
): ReturnType<typeof queryOptions<OpenedRun>> =>
  queryOptions<OpenedRun>({
    queryKey: ['control run', workspaceId, key],
    queryFn: () => openRun(workspaceId, suites, key),
    staleTime: 'static',
    structuralSharing: false,
    retry: false,
  });
