// Starts and stops runs in the solver worker, and brings their frames to the atoms.
import { proxy, type Remote } from 'comlink';
import { atom } from 'jotai';
import { flushSync } from 'react-dom';
import type { SolverWorker } from '../../../../workers/solver';
import type { FluxLines } from '../../../model/geometry/polylines';
import type { Machine } from '../../../model/machine';
import type { FrameBatch } from '../../../solver/frameBatcher';
import type { RunResult, RunStart } from '../../../solver/record';
import { guarded } from '../../ui/guardedWorker';
import { provideLines } from '../plots';
import {
  chosenStepAtom,
  isPlayingAtom,
  runStateAtom,
  shownRunAtom,
  timeWindowAtom,
  type ShownRun,
} from './atoms';
import { Recording, type PreviewRequest } from './recording';
import { TraceColumns } from './traceColumns';

/** A `performance` mark, made once the page has shown that a run has ended. */
const RUN_ENDED_MARK = 'run-ended';

/** Redrawing takes time from the solver, so it is done less often the longer a run has gone on [ms]. */
function refreshInterval(elapsed: number): number {
  return Math.min(250, 60 + elapsed / 20);
}

/** Once the page has drawn its next frame. A hidden tab draws none. */
function afterNextFrame(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 50);
  });
}

let worker: Remote<SolverWorker> | undefined;

function solverWorker(): Remote<SolverWorker> {
  return (worker ??= guarded<SolverWorker>(
    new Worker(new URL('../../../../workers/solver.ts', import.meta.url), { type: 'module' }),
    'solver',
  ));
}

/** Loads the solver and sets it up for a machine, so that a run on it starts at once. */
export function prepareSolver(machine: Machine): Promise<void> {
  return solverWorker().prepare(machine);
}

/** Identifies the run that may still write to the atoms. */
const liveRunAtom = atom<Pick<PreviewRequest, 'input'> | null>(null);
/** The input of the run asked for last. */
export const requestedInputAtom = atom((get) => get(liveRunAtom)?.input);

/** Runs an input, in place of any run that is still going. */
export const startRunAtom = atom(null, async (get, set, request: PreviewRequest) => {
  const live = { input: request.input };
  const isLive = (): boolean => get(liveRunAtom) === live;
  const startedAt = performance.now();
  set(liveRunAtom, live);
  set(runStateAtom, { phase: 'running', warnings: request.warnings });
  set(shownRunAtom, (shown) => shown && settle(shown));

  let run: ShownRun | undefined;
  let shownAt = -Infinity;
  const show = (result: RunResult | null): void => {
    if (!run || run.recording.steps === 0) return;
    const before = get(shownRunAtom);
    if (before?.recording !== run.recording) {
      run.previous = keepForComparison(before, request);
      const { time_step, steps_num } = before?.recording.request.input ?? {};
      if (time_step !== request.input.time_step || steps_num !== request.input.steps_num)
        set(timeWindowAtom, null);
    }
    shownAt = performance.now();
    set(shownRunAtom, { ...run, steps: run.recording.steps, result });
  };
  /** In one render and one frame, for which the solver waits. */
  const showFirst = async (recording: Recording, lines: FluxLines): Promise<void> => {
    provideLines(recording.fluxAt(0).psi, lines);
    flushSync(() => show(null));
    await afterNextFrame();
  };
  const sink = {
    start(start: RunStart): void {
      const recording = new Recording(request, start);
      run = { recording, columns: new TraceColumns(recording), previous: null, steps: 0, result: null };
    },
    async batch(batch: FrameBatch, lines?: FluxLines): Promise<void> {
      if (!run || !isLive()) return;
      run.recording.add(batch);
      run.columns.append(batch);
      if (lines) return showFirst(run.recording, lines);
      if (performance.now() - shownAt >= refreshInterval(performance.now() - startedAt)) show(null);
    },
  };

  const result = await solverWorker()
    .run(request, proxy(sink))
    .catch((error: Error): RunResult => {
      const reason = `The solver stopped unexpectedly: ${error.message}`;
      return { status: 'failed', steps: run?.recording.steps ?? 0, reason, warnings: [...request.warnings] };
    });
  if (!isLive()) return;
  show(result);
  const seconds = (performance.now() - startedAt) / 1000;
  set(runStateAtom, { phase: 'ended', result, seconds });
  requestAnimationFrame(() => setTimeout(() => performance.mark(RUN_ENDED_MARK)));
});

export const cancelRunAtom = atom(null, (get) => {
  // A worker that has failed ends the run by itself.
  if (get(runStateAtom).phase === 'running')
    solverWorker()
      .cancel()
      .catch(() => {});
});

/** Stops any run and forgets all frames. */
export const clearRunAtom = atom(null, (get, set) => {
  set(cancelRunAtom);
  const shown = get(shownRunAtom);
  shown?.columns.drop();
  shown?.previous?.drop();
  set(liveRunAtom, null);
  set(shownRunAtom, null);
  set(runStateAtom, { phase: 'idle' });
  set(chosenStepAtom, null);
  set(isPlayingAtom, false);
  set(timeWindowAtom, null);
});

/** Closes the books of a run that another replaces in mid-course. */
function settle(run: ShownRun): ShownRun {
  if (run.result) return run;
  const { steps, request } = run.recording;
  const reason = `The run was replaced by another after ${steps} steps.`;
  return { ...run, steps, result: { status: 'cancelled', steps, reason, warnings: [...request.warnings] } };
}

/** The traces to draw faintly behind a new run: the last that ran to its end. Frees the others. */
function keepForComparison(before: ShownRun | null, request: PreviewRequest): TraceColumns | null {
  if (!before) return null;
  const candidate = before.result?.status === 'cancelled' ? before.previous : before.columns;
  const kept = before.recording.request.machine.key === request.machine.key ? candidate : null;
  for (const columns of [before.columns, before.previous]) if (columns !== kept) columns?.drop();
  return kept;
}
