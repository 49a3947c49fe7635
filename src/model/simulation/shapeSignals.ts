// The inverse solve in the terms of an input: its parameters in, and signals out.
import type { Point } from '../curves';
import type { Machine } from '../machine';
import type { ShapeParameters } from '../targetShape';
import type { JsonObject } from './normalise';
import { readInput } from './readInput';
import type { SolverSettings } from './settings';
import { toSolverSettings } from './toSolver';

export interface SignalFitRequest {
  machine: Machine;
  parameters: JsonObject;
  shape: ShapeParameters;
  /** For each coil, the signal that it must keep, or nothing if it is free. */
  kept: readonly (number | undefined)[];
}

export type SignalFit =
  | {
      ok: true;
      signals: number[];
      axis: Point;
      /** The last closed surface that they give, and the farthest that the target lies from it [m]. */
      boundary: Point[];
      error: number;
    }
  | { ok: false; reason: string };

/** Finer than any supply could follow, and short enough to read. */
const SIGNAL_DIGITS = 7;

/** A coil's signal for each ampere in one turn. Under a voltage, it starts at the steady current V/R. */
function signalPerAmpere(coil: Machine['coils'][number], { control_mode }: JsonObject): number {
  return control_mode === 1 ? coil.resistance : coil.signal_turns;
}

/** Throws an `InputError` if the parameters give no plasma. Those of position and feedback do not matter. */
export function fitSettings({
  machine,
  parameters,
  shape,
  kept,
}: SignalFitRequest): SolverSettings & { limits: ({ min: number; max: number } | undefined)[] } {
  const placed = { r_mag: shape.r, z_mag: shape.z, vertical_stability_mode: 1 };
  const { input } = readInput({ ...parameters, ...placed }, machine, { stepwise: true });
  const settings = toSolverSettings(input, machine);
  const limits = machine.coils.map((circuit, coil) => {
    // A passive coil carries nothing in a steady state.
    const signal = settings.coilDrives[coil] === 'passive' ? 0 : kept[coil];
    if (signal === undefined) return undefined;
    const current = signal / signalPerAmpere(circuit, parameters);
    return { min: current, max: current };
  });
  return { ...settings, limits };
}

/** From amperes per turn. */
export function toFittedSignals(
  { machine, parameters, kept }: SignalFitRequest,
  currents: readonly number[],
): number[] {
  return machine.coils.map(
    (circuit, coil) =>
      kept[coil] ??
      Number((currents[coil] * signalPerAmpere(circuit, parameters)).toPrecision(SIGNAL_DIGITS)),
  );
}
