import { atom } from 'jotai';
import type { Range } from '../../../render/description';
import type { RunResult } from '../../../solver/record';
import type { Recording } from './recording';
import type { TraceColumns } from './traceColumns';

/** The run on the screen. It stays until a later run has a frame to show. */
export interface ShownRun {
  recording: Recording;
  columns: TraceColumns;
  /** The traces of the run before, for comparison. */
  previous: TraceColumns | null;
  /** Steps that may be shown, counting step 0. */
  steps: number;
  /** Null while it is being solved. */
  result: RunResult | null;
}

/** The run asked for last, which may have no frames. */
export type RunState =
  | { phase: 'idle' }
  | { phase: 'running'; warnings: readonly string[] }
  | { phase: 'ended'; result: RunResult; seconds: number };

export const shownRunAtom = atom<ShownRun | null>(null);
export const runStateAtom = atom<RunState>({ phase: 'idle' });
export const isRunningAtom = atom((get) => get(runStateAtom).phase === 'running');
export const recordingAtom = atom((get) => get(shownRunAtom)?.recording ?? null);

/** The step that the user chose, or null to follow the newest. It outlasts a rerun, so that runs compare. */
export const chosenStepAtom = atom<number | null>(null);
export const isPlayingAtom = atom(false);
export const newestStepAtom = atom((get) => (get(shownRunAtom)?.steps ?? 1) - 1);
export const stepAtom = atom((get) => Math.min(get(chosenStepAtom) ?? Infinity, get(newestStepAtom)));

/** Where time axes end: at the last step planned, until the run has ended. */
export const lastStepAtom = atom((get) => {
  const run = get(shownRunAtom);
  return run && !run.result ? run.recording.start.stepCount - 1 : get(newestStepAtom);
});

export const seekAtom = atom(null, (get, set, step: number) => {
  set(isPlayingAtom, false);
  set(chosenStepAtom, step >= get(newestStepAtom) ? null : Math.max(0, Math.round(step)));
});

export const togglePlayAtom = atom(null, (get, set) => {
  if (get(isPlayingAtom)) return set(isPlayingAtom, false);
  if (get(lastStepAtom) === 0) return;
  if (get(stepAtom) === get(newestStepAtom)) set(chosenStepAtom, 0);
  set(isPlayingAtom, true);
});

/** Under the pointer, and shared by all cards: time [s] and ρ. */
export const hoverTimeAtom = atom<number | null>(null);
export const hoverRhoAtom = atom<number | null>(null);
/** The stretch of time that the traces are zoomed to [s]. */
export const timeWindowAtom = atom<Range | null>(null);

/** The step whose values the traces' legends give. */
export const readStepAtom = atom((get) => {
  const time = get(hoverTimeAtom);
  const timeStep = get(recordingAtom)?.request.input.time_step;
  if (time === null || !timeStep) return get(stepAtom);
  return Math.min(Math.round(time / timeStep), get(newestStepAtom));
});

export const fluxFrameAtom = atom((get) => get(recordingAtom)?.fluxAt(get(stepAtom)) ?? null);

export const previousRecordingAtom = atom((get) => get(shownRunAtom)?.previous?.recording ?? null);

/** The step of the run before that is nearest in time to the one on the screen. */
export const previousStepAtom = atom((get) => {
  const [recording, previous] = [get(recordingAtom), get(previousRecordingAtom)];
  if (!recording || !previous) return 0;
  const time = get(stepAtom) * recording.request.input.time_step;
  return Math.min(Math.round(time / previous.request.input.time_step), previous.steps - 1);
});

/** The coil that an editor points at, to be marked in the cross-section. */
export const markedCoilAtom = atom<number | null>(null);
