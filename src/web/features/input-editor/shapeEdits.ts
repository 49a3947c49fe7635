// From a preview's plasma to the numbers of its shape, and from a fit back to the input.
import type { Draft, Steps } from '../../../formats/nsfsim/editing/draft';
import { isUsed, PARAMETERS } from '../../../formats/nsfsim/parameters';
import { CENTIMETRE } from '../../../formats/nsfsim/toSpec';
import type { Point } from '../../../model/geometry/curves';
import { addStep, rowOf, setField, shiftSignals } from './stepEdits';
import { inForce } from './stepValues';

export interface FitPlacement {
  step: number;
  /** Whether later steps' signals move by as much. */
  shiftsLater: boolean;
}

const round = (value: number, decimals: number): number => Number(value.toFixed(decimals));

function setAt(steps: Steps, number: number, key: string, value: unknown): Steps {
  const all = addStep(steps, number);
  return setField(all, rowOf(all, number), key, value);
}

/** Fills in the signals, and moves the guess and the feedback's targets to the new axis, or they would fight it. */
export function applyFit(
  draft: Draft,
  { signals, axis }: { signals: readonly number[]; axis: Point },
  { step, shiftsLater }: FitPlacement,
): Draft {
  const parameters = { ...draft.parameters };
  let steps = shiftsLater
    ? shiftSignals(draft.steps, step, signals)
    : setAt(draft.steps, step, 'signals', signals);
  const rampStart = draft.steps.findLast((each) => Number(each.step) < step && each.signals)?.step;

  (['r', 'z'] as const).forEach((name, i) => {
    const [reference, moving] = [`${name}_control_ref`, `${name}_evolution`] as const;
    const metres = round(axis[i], 4);
    if (step === 0) parameters[`${name}_mag`] = metres;
    if (!isUsed(PARAMETERS[reference], parameters)) return;
    if (step === 0) parameters[reference] = round(metres / CENTIMETRE.metres, 2);
    const isMoving = inForce(steps, moving, step) !== undefined;
    if (step === 0 && !isMoving) return;
    // The target sets off from its fixed value when the signals do.
    const fixed = parameters[reference];
    if (!isMoving && typeof rampStart === 'number' && typeof fixed === 'number')
      steps = setAt(steps, rampStart, moving, round(fixed * CENTIMETRE.metres, 6));
    steps = setAt(steps, step, moving, metres);
  });
  return { parameters, steps };
}

/** The parameters with the current and field that the steps impose by then. */
export function parametersAt({ parameters, steps }: Draft, step: number): Draft['parameters'] {
  return {
    ...parameters,
    ip: inForce(steps, 'ip_evolution', step)?.[0] ?? parameters.ip,
    b_tor: inForce(steps, 'bt_evolution', step)?.[0] ?? parameters.b_tor,
  };
}
