import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { proxy } from 'comlink';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { Reconstructed } from '../../../design/shot/reconstruct';
import type { Machine } from '../../../model/machine';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { useUser } from '../../api/session';
import { saveFile } from '../../ui/saveFile';
import { notify } from '../../ui/toaster';
import { startShotWorker, type ShotJob } from '../equilibria';
import { sendFile } from '../files';
import { fetchMachine } from '../simulation-requests';
import { keepRequest, recallRequest, requestKey, type Request } from './keptRequest';
import { overlayAddress } from './twins';
import type { Stage } from './WorkProgress';

export interface Outcome {
  request: Request;
  machine: Machine;
  slices: Reconstructed[];
}

export type Use = 'download' | 'store' | 'replay';

const FITTING: Stage = { label: 'Reconstructing', share: null };

interface Job extends ShotJob {
  ended: AbortController;
  /** Whose fit the worker holds. */
  fitted?: Request;
}

interface Reconstruction {
  /** What is being fitted, or else was fitted or refused last. */
  request: Request | undefined;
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
  const key = requestKey(useUser()?.id, workspaceId);
  const job = useRef<Job | null>(null);
  const [request, setRequest] = useState(() => recallRequest(key));
  const [outcome, setOutcome] = useState<Outcome>();
  const [problem, setProblem] = useState<string>();
  const [stage, setStage] = useState<Stage | undefined>(request && FITTING);
  function endJob(): void {
    job.current?.end();
    job.current?.ended.abort();
    job.current = null;
  }
  // A worker's last report may arrive after its result.
  const show =
    (label: string) =>
    (share: number): void =>
      setStage((present) => present && { label, share });

  const startJob = (): Job => (job.current ??= { ...startShotWorker(), ended: new AbortController() });
  async function reconstruct(mine: Job, request: Request): Promise<Outcome> {
    const { file, twinId, without } = request;
    const machine = { ...(await fetchMachine(workspaceId, twinId)), key: twinId };
    mine.fitted = undefined;
    const slices = await mine.api.reconstruct(file, machine, without, proxy(show(FITTING.label)));
    mine.fitted = request;
    return { request, machine, slices };
  }

  function settleOn(kept: Outcome | undefined): void {
    setOutcome(kept);
    void keepRequest(key, kept?.request);
    setStage(undefined);
  }

  /** @param last stays if this is refused */
  function fitInPlaceOf(wanted: Request, last?: Outcome): void {
    const mine = startJob();
    reconstruct(mine, wanted).then(
      (fitted) => {
        setOutcome(fitted);
        setStage(undefined);
      },
      (error: Error) => {
        if (job.current !== mine) return;
        setProblem(error.message);
        setRequest(last?.request ?? wanted);
        settleOn(last);
      },
    );
  }
  const resume = useEffectEvent(() => request && fitInPlaceOf(request));
  useEffect(() => {
    resume();
    return endJob;
  }, []);

  const use = useMutation({
    async mutationFn(use: Use) {
      const mine = startJob();
      const { api, ended } = mine;
      setStage(FITTING);
      // Cancelling ends the worker, and the fit that it held.
      if (mine.fitted !== outcome!.request) await reconstruct(mine, outcome!.request);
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

  function fit(wanted: Request): void {
    if (stage) endJob();
    use.reset();
    setRequest(wanted);
    setProblem(undefined);
    setStage(FITTING);
    void keepRequest(key, wanted);
    const isSameShot = outcome?.request.file === wanted.file && outcome.request.twinId === wanted.twinId;
    fitInPlaceOf(wanted, isSameShot ? outcome : undefined);
  }

  function cancel(): void {
    endJob();
    use.reset();
    setRequest(outcome?.request);
    settleOn(outcome);
  }
  return { request, outcome, problem, stage, use, cancel, fit };
}
