// From a fit back to the input.
import type { Point } from '../../../model/geometry/curves';
import { isUsed, PARAMETERS } from '../parameters';
import { CENTIMETRE } from '../toSpec';
import type { Draft, Steps } from './draft';
import { addStep, inForce, rowOf, setField, shiftSignals } from './steps';

export interface FitPlacement {
  step: number;
  /** Whether later steps' signals, and their targets for the feedback, move by as much. */
  shiftsLater: boolean;
}

export interface Filling {
  signals: readonly number[];
  /** For the first guess, and for the feedback. */
  axis: Point;
}

const round = (value: number, decimals: number): number => Number(value.toFixed(decimals));

function setAt(steps: Steps, number: number, key: string, value: unknown): Steps {
  const all = addStep(steps, number);
  return setField(all, rowOf(all, number), key, value);
}

/** The steps before and after this one that list signals, between which a change of its own is felt. */
export function rampEnds(steps: Steps, step: number): [start: number, end: number | undefined] {
  const listed = steps.flatMap((each) => (each.signals ? Number(each.step) : []));
  return [listed.findLast((other) => other < step) ?? 0, listed.find((other) => other > step)];
}

/** A feedback's target sets off when the signals do, and returns with them or stays shifted like them. */
function moveTarget(
  steps: Steps,
  key: 'r_evolution' | 'z_evolution',
  fixed: number,
  metres: number,
  { step, shiftsLater }: FitPlacement,
): Steps {
  const before = (at: number): number => inForce(steps, key, at)?.[0] ?? fixed;
  const [start, end = step] = rampEnds(steps, step);
  // The fixed target holds until the first that is listed, and must not begin to slide toward it.
  const first = Number(steps.find((each) => each[key] !== undefined)?.step ?? 0);
  const pins = [start, end, ...(first > end ? [first - 1] : [])];
  const shift = shiftsLater ? metres - before(step) : 0;
  const pinned = pins.reduce((all, at) => setAt(all, at, key, round(before(at), 9)), steps);
  const shifted = pinned.map((each) => {
    const target = each[key];
    return Number(each.step) > step && typeof target === 'number'
      ? { ...each, [key]: round(target + shift, 9) }
      : each;
  });
  return setAt(shifted, step, key, metres);
}

/** Fills in the signals, and moves the guess and the feedback's targets to the new axis, or they would fight it. */
export function applyFit(draft: Draft, { signals, axis }: Filling, placement: FitPlacement): Draft {
  const { step, shiftsLater } = placement;
  const parameters = { ...draft.parameters };
  let steps = shiftsLater
    ? shiftSignals(draft.steps, step, signals)
    : setAt(draft.steps, step, 'signals', signals);

  (['r', 'z'] as const).forEach((name, i) => {
    const [reference, moving] = [`${name}_control_ref`, `${name}_evolution`] as const;
    const metres = round(axis[i], 4);
    if (step === 0) parameters[`${name}_mag`] = metres;
    if (!isUsed(PARAMETERS[reference], parameters)) return;
    const fixed = Number(parameters[reference] ?? 0) * CENTIMETRE.metres;
    if (step === 0) parameters[reference] = round(metres / CENTIMETRE.metres, 2);
    const changesAll = step === 0 && (shiftsLater || rampEnds(steps, 0)[1] === undefined);
    if (!changesAll || steps.some((each) => each[moving] !== undefined))
      steps = moveTarget(steps, moving, fixed, metres, placement);
  });
  return { parameters, steps };
}
