import { queryOptions, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { ReplyOf } from '../../../contracts/contract';
import type { Machine } from '../../../model/machine';
import { printable } from '../../../model/text/printable';
import {
  abortSimulation,
  createSimulation,
  isUnderWay,
  listSimulations,
  listSuites,
  readDefaultInput,
  readSimulation,
  readSimulationStatus,
  readTwin,
  type Simulation,
  type SimulationRequest,
  type Suite,
} from '../../../contracts/simulations';
import type { JsonObject } from '../../../formats/nsfsim/normalise';
import { addressOf, call, request } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';

export const PAGE_SIZE = 10;
/** The list is read again this often while a run on it is under way, and that run's progress more often [ms]. */
const POLLING = { list: 10_000, new: 2000, running: 1000 };

type Options<T> = ReturnType<typeof queryOptions<T>>;
type SimulationList = ReplyOf<typeof listSimulations>;

const allOf = (workspaceId: string): string[] => ['simulations', workspaceId];

export const suitesQuery = (workspaceId: string): Options<Suite[]> =>
  queryOptions<Suite[]>({
    queryKey: ['suites', workspaceId],
    queryFn: ({ signal }) => call(listSuites, { query: { workspace_id: workspaceId }, signal }),
  });

export const listQuery = (workspaceId: string, page: number, search = ''): Options<SimulationList> =>
  queryOptions<SimulationList>({
    queryKey: [...allOf(workspaceId), 'page', page, search],
    queryFn: ({ signal }) =>
      call(listSimulations, {
        params: { workspaceId },
        query: { page, page_size: PAGE_SIZE, search: printable(search) },
        signal,
      }),
    refetchInterval: ({ state }) =>
      state.data?.results.some(({ status }) => isUnderWay(status.name)) ? POLLING.list : false,
  });

export const statusQuery = (workspaceId: string, simulationId: string): Options<Simulation> =>
  queryOptions<Simulation>({
    queryKey: [...allOf(workspaceId), 'one', simulationId],
    queryFn: ({ signal }) => call(readSimulationStatus, { params: { workspaceId, simulationId }, signal }),
    refetchInterval({ state }) {
      const status = state.data?.status.name;
      return !state.error && (status === 'new' || status === 'running') && POLLING[status];
    },
  });

/** Null for a file that was uploaded, or whose simulation has been deleted. */
export const runOfFileQuery = (workspaceId: string, file_id: string): Options<Simulation | null> =>
  queryOptions<Simulation | null>({
    queryKey: [...allOf(workspaceId), 'of file', file_id],
    queryFn: async ({ signal }) =>
      (await call(listSimulations, { params: { workspaceId }, query: { file_id }, signal })).results[0] ??
      null,
  });

export async function refreshSimulations(workspaceId: string): Promise<void> {
  void queryClient.invalidateQueries({ queryKey: queryKeys.files(workspaceId) });
  await queryClient.invalidateQueries({ queryKey: allOf(workspaceId) });
}

/** A listed simulation, followed closely for as long as it is under way. */
export function useFollowed(workspaceId: string, listed: Simulation): Simulation {
  const enabled = isUnderWay(listed.status.name);
  const { data } = useQuery({ ...statusQuery(workspaceId, listed.id), enabled });
  const hasEnded = enabled && data !== undefined && !isUnderWay(data.status.name);
  useEffect(() => {
    if (hasEnded) void refreshSimulations(workspaceId);
  }, [hasEnded, workspaceId]);
  return (enabled && data) || listed;
}

export async function cancelSimulation(workspaceId: string, simulationId: string): Promise<void> {
  await call(abortSimulation, { params: { workspaceId, simulationId } });
  await refreshSimulations(workspaceId);
}

export async function presetInput(workspaceId: string, suite: Suite): Promise<JsonObject> {
  const query = {
    workspace_id: workspaceId,
    digital_twin_id: suite.digital_twin.id,
    simulation_type_id: suite.simulation_type.id,
    simulator_id: suite.simulator.id,
    preset_id: suite.preset.id,
  };
  return (await call(readDefaultInput, { query })).default_input;
}

export async function fetchMachine(workspaceId: string, twinId: string): Promise<Machine> {
  return (await call(readTwin, { params: { twinId }, query: { workspace_id: workspaceId } })).machine;
}

/** A simulation with its input, left unparsed for a worker, since it may be a hundred megabytes. */
export async function fetchSimulationJson(workspaceId: string, simulationId: string): Promise<Blob> {
  return (await request(addressOf(readSimulation, { params: { workspaceId, simulationId } }))).blob();
}

/** `input` is JSON, and goes out byte for byte. */
export async function submitSimulation(
  workspaceId: string,
  choice: Partial<SimulationRequest> & { qlknn?: string },
  input: Blob | string,
): Promise<Simulation> {
  const answer = await request(addressOf(createSimulation, { params: { workspaceId } }), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: new Blob([JSON.stringify(choice).slice(0, -1), ',"input":', input, '}']),
  });
  // Or the list would first show itself without the new run.
  queryClient.removeQueries({ queryKey: allOf(workspaceId), type: 'inactive' });
  await refreshSimulations(workspaceId);
  return answer.json();
}
