import { proxy, type Remote } from 'comlink';
import { useAtomValue } from 'jotai';
import { useEffect, useRef, useState } from 'react';
import type { ControlAnalysisWorker } from '../../../../workers/controlAnalysis';
import type { ControlAnalysis } from '../../../design/control';
import type { InputOutline } from '../../../formats/nsfsim/editing/draft';
import type { Machine } from '../../../model/machine';
import { guarded } from '../../ui/guardedWorker';
import { checkAtom, weightsAtom, weightsFor } from '../input-editor';

interface Answer {
  /** Of the draft that it is for. Each check makes a new one. */
  outline: InputOutline;
  time: number;
  analysis?: ControlAnalysis;
  failure?: string;
}

interface Analysing {
  /** The last one stays until the next is ready. */
  answer?: Answer;
  /** The share of the way to the chosen time; absent while nothing is under way. */
  progress?: number;
  cancel(): void;
  retry(): void;
  modelFile(kind: 'json' | 'mat'): Promise<Blob>;
}

/** Analyses each accepted draft in place of the last, in a worker that ends with the component. */
export function useAnalysis(machine: Machine, time: number, isWanted: boolean): Analysing {
  const { outline, json } = useAtomValue(checkAtom) ?? {};
  const givenWeights = useAtomValue(weightsAtom);
  const weights = outline ? weightsFor(outline, givenWeights) : undefined;
  const analyst = useRef<Remote<ControlAnalysisWorker>>(null);
  const [answer, setAnswer] = useState<Answer>();
  const [share, setShare] = useState(0);
  const isDue = isWanted && !!outline && !!json && (answer?.outline !== outline || answer.time !== time);

  useEffect(() => {
    const worker = new Worker(new URL('../../../../workers/controlAnalysis.ts', import.meta.url), {
      type: 'module',
    });
    analyst.current = guarded<ControlAnalysisWorker>(worker, 'analysis');
    return () => worker.terminate();
  }, []);
  useEffect(() => {
    if (!isDue) return undefined;
    let isCurrent = true;
    void analyst
      .current!.analyse({ machine, json, weights }, time, proxy(setShare))
      .then(
        (analysis) => ({ analysis }),
        ({ message }: Error) => ({ failure: message }),
      )
      .then((result) => isCurrent && setAnswer({ outline, time, ...result }));
    return () => void (isCurrent = false);
  }, [isDue, machine, outline, json, weights, time]);

  return {
    answer,
    progress: isDue ? share : undefined,
    cancel() {
      void analyst.current!.cancel();
      setAnswer({ outline: outline!, time, failure: 'It was cancelled.' });
    },
    retry: () => setAnswer(undefined),
    modelFile: async (kind) => new Blob([await analyst.current!.modelFile(kind)]),
  };
}
