// A machine that was drawn carries its replica, which holds what the solver has no use for: the coils' limits, a
// vessel's outline, curves, slanted coils and blankets.
import type { Machine } from '../../model/machine';
import type { Drawing } from '../../model/replica/drawing';
import { exportDrawing, importDrawing } from '../../model/replica/file';
import { fingerprint } from '../../model/text/fingerprint';
import { InputError } from '../../model/text/problems';

const checksumOf = ({ coils, passives, limiter, flux_loops, probes }: Machine): string =>
  fingerprint([coils, passives, limiter, flux_loops, probes]);

export function withDrawing(machine: Machine, drawing: Drawing): Machine {
  return { ...machine, drawing: { checksum: checksumOf(machine), replica: { ...exportDrawing(drawing) } } };
}

/** Why the builder must not show a drawing as this machine, if it must not. */
export function drawingFault(machine: Machine, drawing: NonNullable<Machine['drawing']>): string | undefined {
  if (drawing.checksum !== checksumOf(machine)) return 'The machine was changed after it was drawn.';
  try {
    importDrawing(drawing.replica);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.issues[0].message;
  }
}
