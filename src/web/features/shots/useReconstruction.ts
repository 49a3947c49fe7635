import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { proxy } from 'comlink';
import { useEffect, useRef, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { Reconstructed } from '../../../design/shot/reconstruct';
import type { Machine } from '../../../model/machine';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { saveFile } from '../../ui/saveFile';
import { notify } from '../../ui/toaster';
import { startShotWorker, type ShotJob } from '../equilibria';
import { sendFile } from '../files';
import { fetchMachine } from '../simulation-requests';
import { overlayAddress } from './twins';
import type { Stage } from './WorkProgress';

export interface Request {
  file: File;
  twinId: string;
  without: string[];
}

export interface Outcome {
  request: Request;
  machine: Machine;
  slices: Reconstructed[];
}

export type Use = 'download' | 'store' | 'replay';

interface Reconstruction {
  /** The last that succeeded. It stays while another choice of sensors is fitted. */
  outcome: Outcome | undefined;
  problem: string | undefined;
  stage: Stage | undefined;
  fit(request: Request): void;
  use: UseMutationResult<void, Error, Use>;
  cancel(): void;
}

export function useReconstruction(workspaceId: string): Reconstruction {
  const navigate = useNavigate();
  const job = useRef<(ShotJob & { ended: AbortController }) | null>(null);
  const [outcome, setOutcome] = useState<Outcome>();
  const [problem, setProblem] = useState<string>();
  const [stage, setStage] = useState<Stage>();
  function endJob(): void {
    job.current?.end();
    job.current?.ended.abort();
    job.current = null;
  }
  useEffect(() => endJob, []);
  // A worker's last report may arrive after its result.
  const show =
    (label: string) =>
    (share: number): void =>
      setStage((present) => present && { label, share });

  async function fit(request: Request): Promise<void> {
    if (stage) cancel();
    const mine = (job.current ??= { ...startShotWorker(), ended: new AbortController() });
    setProblem(undefined);
    setStage({ label: 'Reconstructing', share: null });
    try {
      const machine = { ...(await fetchMachine(workspaceId, request.twinId)), key: request.twinId };
      setOutcome({
        request,
        machine,
        slices: await mine.api.reconstruct(
          request.file,
          machine,
          request.without,
          proxy(show('Reconstructing')),
        ),
      });
    } catch (error) {
      if (job.current !== mine) return;
      setProblem((error as Error).message);
      setOutcome((last) =>
        last?.request.file === request.file && last.request.twinId === request.twinId ? last : undefined,
      );
    }
    setStage(undefined);
  }

  const use = useMutation({
    async mutationFn(use: Use) {
      const { api, ended } = job.current!;
      const stem = outcome!.request.file.name.replace(/\.json$/i, '');
      const store = async (blob: Blob, kind: string): Promise<string | undefined> =>
        (
          await sendFile(
            workspaceId,
            new File([blob], `${stem} ${kind}.h5`),
            ended.signal,
            show(`Storing the ${kind}`),
          )
        )?.id;
      setStage({ label: 'Writing the file', share: null });
      const measured = await api.measured();
      if (use === 'download') return saveFile(measured, `${stem} reconstruction.h5`);
      const replayed = use === 'replay' && (await api.replayed(proxy(show('Replaying'))));
      const measuredId = await store(measured, 'reconstruction');
      const replayedId = measuredId && replayed && (await store(replayed, 'replay'));
      await queryClient.invalidateQueries({ queryKey: queryKeys.files(workspaceId) });
      if (replayedId) await navigate(overlayAddress(workspaceId, [replayedId, measuredId]));
      else if (measuredId) notify('success', 'Stored among the files', `${stem} reconstruction.h5`);
    },
    onSettled: () => setStage(undefined),
  });

  function cancel(): void {
    endJob();
    use.reset();
    setStage(undefined);
    setOutcome(undefined);
  }
  return { outcome, problem, stage, use, cancel, fit: (request) => void fit(request) };
}
