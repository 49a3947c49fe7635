import type { Scenario } from '../../../../formats/scenario';

const MOST_STEPS = 100;

export interface History {
  past: Scenario[];
  present: Scenario;
  future: Scenario[];
  /** Edits that give the same one are undone together, as those of one drag. */
  gesture?: unknown;
}

export type Edit = (change: (scenario: Scenario) => Scenario, gesture?: unknown) => void;

export function edited(history: History, present: Scenario, gesture?: unknown): History {
  if (present === history.present) return history;
  const goesOn = gesture !== undefined && gesture === history.gesture;
  return {
    past: goesOn ? history.past : [...history.past, history.present].slice(-MOST_STEPS),
    present,
    future: [],
    gesture,
  };
}

export function undone(history: History): History {
  const { past, present, future } = history;
  return past.length === 0
    ? history
    : { past: past.slice(0, -1), present: past.at(-1)!, future: [present, ...future] };
}

export function redone(history: History): History {
  const { past, present, future } = history;
  return future.length === 0
    ? history
    : { past: [...past, present], present: future[0], future: future.slice(1) };
}
