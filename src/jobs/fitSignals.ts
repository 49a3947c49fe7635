import type { PlasmaSolver } from '../engine/plasma';
import { isInsideLimiter } from '../model/simulation/limiter';
import { InputError } from '../model/simulation/problems';
import {
  fitSettings,
  toFittedSignals,
  type SignalFit,
  type SignalFitRequest,
} from '../model/simulation/shapeSignals';
import { targetShape } from '../model/targetShape';

/** The signals that hold an input's plasma in a shape. It ends any simulation that the solver was running. */
export function fitSignals(solver: PlasmaSolver, request: SignalFitRequest): SignalFit {
  const { machine, shape } = request;
  if (![shape.minorRadius, shape.upper.elongation, shape.lower.elongation].every((size) => size > 0))
    return { ok: false, reason: 'The minor radius and the elongations must be above 0.' };
  if (!isInsideLimiter(machine, shape.r, shape.z))
    return { ok: false, reason: 'The centre of the shape lies outside the limiter.' };
  try {
    const fit = solver.fitShape({ ...fitSettings(request), ...targetShape(shape) });
    if (!fit.ok) return fit;
    const { coilCurrents, ...found } = fit;
    return { ...found, signals: toFittedSignals(request, coilCurrents) };
  } catch (error) {
    if (error instanceof InputError)
      return { ok: false, reason: `Mend the parameters first: ${error.message}` };
    throw error;
  }
}
