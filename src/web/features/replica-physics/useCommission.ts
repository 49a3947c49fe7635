import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import { proxy } from 'comlink';
import { useState } from 'react';
import { createMachine, type MachineSummary } from '../../../contracts/machines';
import type { Commissioned, OnProgress } from '../../../design/goals';
import { drawingSettings } from '../../../design/replica';
import { withDrawing } from '../../../formats/machine/drawing';
import { MACHINE_LIMITS } from '../../../formats/machine/limits';
import { canWrite } from '../../../model/platform/roles';
import type { Drawing } from '../../../model/replica/drawing';
import { call, hasStatus } from '../../api/client';
import { useWorkspace } from '../workspaces';
import { inDesignWorker, useCancellation } from './designTask';
import { loadTwin, machineFileOf, machinesKey } from './queries';

export interface Outcome extends Commissioned {
  /** Absent for someone who may not change the workspace. */
  stored?: MachineSummary;
}

export interface Progress {
  stage: string;
  share: number;
}

const STARTING: Progress = { stage: 'Building the machine', share: 0 };

/** So that the machine reopens as it was drawn, if a machine file has room for that. */
function withItsDrawing(built: Commissioned, drawing: Drawing): Commissioned {
  const machine = withDrawing(built.machine, drawing);
  if (machineFileOf({ ...machine, presets: built.presets }).size <= MACHINE_LIMITS.bytes)
    return { ...built, machine };
  const warning = 'The drawing is too large to be kept in the machine. Save it to the cloud or export it.';
  return { ...built, warnings: [...built.warnings, warning] };
}

/** Makes a drawing's presets, proves them and stores the machine. Closing the dialog cancels it. */
export function useCommission(): [UseMutationResult<Outcome, Error, Drawing>, Progress] {
  const { id: workspaceId, role } = useWorkspace();
  const queryClient = useQueryClient();
  const cancellation = useCancellation();
  const [progress, setProgress] = useState(STARTING);
  // A search that starts over would otherwise move the bar back.
  const onProgress: OnProgress = (stage, share) =>
    setProgress((before) => ({ stage, share: Math.max(before.share, share) }));

  const mutation = useMutation({
    async mutationFn(drawing: Drawing): Promise<Outcome> {
      const signal = cancellation.start();
      setProgress(STARTING);
      const { origin } = drawingSettings(drawing);
      // A drawing may have started from a file, or in another workspace.
      const twin =
        origin?.key &&
        (await loadTwin(workspaceId, origin.key).catch((error: unknown) => {
          if (!hasStatus(error, 404)) throw error;
        }));
      const ancestor = twin ? { machine: twin.machine, preset: twin.presets[0] } : undefined;
      const proven = await inDesignWorker(signal, (worker) =>
        worker.commission(drawing, ancestor, proxy(onProgress)),
      );
      const built = withItsDrawing(proven, drawing);
      if (!canWrite(role)) return built;
      onProgress('Storing the machine', 1);
      const body = { ...built.machine, presets: built.presets };
      const stored = await call(createMachine, { params: { workspaceId }, body });
      void queryClient.invalidateQueries({ queryKey: machinesKey(workspaceId) });
      return { ...built, stored, machine: { ...built.machine, key: stored.key, name: stored.name } };
    },
    meta: { showsOwnError: true },
  });
  return [mutation, progress];
}
