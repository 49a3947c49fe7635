// The inverse solve in the terms of an input: its parameters in, and signals out.
import { isInsideLimiter } from '../../../model/geometry/limiter';
import type { Machine } from '../../../model/machine';
import { InputError } from '../../../model/text/problems';
import type { SignalFit, SignalTarget } from '../../../solver/shapeFit';
import type { Solver } from '../../../solver/solver';
import type { JsonObject } from '../normalise';
import { readInput } from '../readInput';
import { toRunSpec } from '../toSpec';

export interface SignalFitRequest extends SignalTarget {
  machine: Machine;
  parameters: JsonObject;
}

/** The parameters of position and feedback do not matter. */
export function fitSignals(solver: Solver, { machine, parameters, ...target }: SignalFitRequest): SignalFit {
  const { r, z } = target.shape;
  if (!isInsideLimiter(machine, r, z))
    return { ok: false, reason: 'The centre of the shape lies outside the limiter.' };
  try {
    const placed = { ...parameters, r_mag: r, z_mag: z, vertical_stability_mode: 1 };
    return solver.fitSignals(
      toRunSpec(readInput(placed, machine, { stepwise: true }).input, machine),
      target,
    );
  } catch (error) {
    if (error instanceof InputError)
      return { ok: false, reason: `Mend the parameters first: ${error.message}` };
    throw error;
  }
}
