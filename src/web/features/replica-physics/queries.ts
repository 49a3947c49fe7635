import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { listMachines, readStoredMachine, type MachineSummary } from '../../../contracts/machines';
import { Machine, type Preset } from '../../../model/machine';
import { loadMachine, loadPresets, TWINS } from '../../../twins';
import { call } from '../../api/client';
import { saveFile } from '../../ui/saveFile';

export const machinesKey = (workspaceId: string): string[] => ['machines', workspaceId];

export function useStoredMachines(workspaceId: string): UseQueryResult<MachineSummary[]> {
  return useQuery({
    queryKey: machinesKey(workspaceId),
    queryFn: ({ signal }) => call(listMachines, { params: { workspaceId }, signal }),
  });
}

/** A built-in twin, or one of the workspace's. */
export async function loadTwin(
  workspaceId: string,
  key: string,
): Promise<{ machine: Machine; presets: Preset[] }> {
  if (TWINS.some((twin) => twin.key === key)) {
    const [machine, presets] = await Promise.all([loadMachine(key), loadPresets(key)]);
    return { machine, presets };
  }
  const stored = await call(readStoredMachine, { params: { workspaceId, machineKey: key } });
  return { machine: Machine.parse(stored), presets: stored.presets };
}

type MachineWithPresets = Machine & { presets: Preset[] };

export const machineFileOf = (file: MachineWithPresets): Blob =>
  new Blob([JSON.stringify(file, null, 1)], { type: 'application/json' });

export function saveMachine(file: MachineWithPresets): void {
  saveFile(machineFileOf(file), `${file.key}.json`);
}

export const wizardAddress = (workspaceId: string, key: string): string =>
  `/app/${workspaceId}/simulations/new?${new URLSearchParams({ twin: key })}`;
