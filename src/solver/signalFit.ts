// The inverse solves in a run's terms: a shape's parameters in, and the coils' signals out.
import { reshaped, targetShape, type ShapeParameters, type TargetShape } from '../model/geometry/targetShape';
import { signalPerAmpere, type Machine } from '../model/machine';
import type { PlasmaInstance } from './bridge/instance';
import type { RunTask } from './bridge/runTask';
import type { FluxTables } from './equilibrium';
import { Scalar, slice, type FrameLayout } from './frame';
import type { CurrentProfile, RunSpec } from './runSpec';
import {
  boundaryOf,
  fitChange,
  fitShape,
  type Fitted,
  type Setting,
  type ShapeFit,
  type ShapeRequest,
  type Unfitted,
} from './shapeFit';
import { sampler, type Waveform, type WaveformValue } from './waveform';

export type SignalFit = (Fitted & { signals: number[] }) | Unfitted;

export interface SignalTarget {
  /** Parameters draw a standard curve before step 0, and later stretch the plasma's own. */
  shape: ShapeParameters | TargetShape;
  /** For each coil, the signal that it must keep, or nothing if it is free. */
  kept?: readonly (number | undefined)[];
}

export interface ChangeTarget extends SignalTarget {
  /** [s] In which the currents will get there, while the wall resists. Without it, the wall's currents stay. */
  rampTime?: number;
  /** [A] and signals to stay near, in place of the present ones. */
  plasmaCurrent?: number;
  near?: readonly number[];
}

/** Finer than any supply could follow, and short enough to read. */
const SIGNAL_DIGITS = 7;
const PRESSURE_ROUNDS = 2;
/** @internal */
export const TOO_SMALL: Unfitted = {
  ok: false,
  reason: 'The minor radius and the elongations must be above 0.',
};

/** @internal */
export const hasSize = ({ minorRadius, upper, lower }: ShapeParameters): boolean =>
  [minorRadius, upper.elongation, lower.elongation].every((size) => size > 0);

const signalsPerAmpere = ({ coils }: Machine, { drives }: RunSpec): number[] =>
  coils.map((coil, i) => signalPerAmpere(coil, drives[i] === 'voltage'));

function givesDensity({ start, plasma, imposed, timeStep }: RunSpec): boolean {
  const waveforms: (Waveform<WaveformValue> | undefined)[] = [
    imposed.averageDensity,
    imposed.electronDensity,
  ];
  const given = [start.density, start.densityProfile, ...waveforms.map((each) => sampler(each, timeStep)(0))];
  return plasma.kind === 'kinetic' && given.some(Boolean);
}

/** Fixes the coils that are kept, and the passive ones, which no signal moves. */
function fixing(
  { drives }: RunSpec,
  { kept = [] }: SignalTarget,
  toCurrent: (signal: number, coil: number) => number,
): ShapeRequest['limits'] {
  return drives.map((drive, i) => {
    const signal = kept[i];
    const current = drive === 'passive' ? 0 : signal === undefined ? undefined : toCurrent(signal, i);
    return current === undefined ? undefined : { min: current, max: current };
  });
}

function withSignals(
  fit: ShapeFit,
  { kept = [] }: SignalTarget,
  toSignal: (current: number, coil: number) => number,
): SignalFit {
  if (!fit.ok) return fit;
  const { coilCurrents, ...found } = fit;
  const signals = coilCurrents.map(
    (current, i) => kept[i] ?? Number(toSignal(current, i).toPrecision(SIGNAL_DIGITS)),
  );
  return { ...found, signals };
}

/** @internal As much of a run as shows its first state. */
export interface FirstStep {
  step(): boolean;
  fluxFrame(): FluxTables;
}

/** @internal Where the first profiles set the pressure, the fit is repeated with the p′ and FF′ that they give. */
export function fitFirstSignals(
  instance: PlasmaInstance,
  setting: Setting,
  spec: RunSpec,
  target: SignalTarget,
  startRun: (spec: RunSpec) => FirstStep,
): SignalFit {
  const { shape } = target;
  if ('r' in shape && !hasSize(shape)) return TOO_SMALL;
  const perAmpere = signalsPerAmpere(setting.machine, spec);
  const limits = fixing(spec, target, (signal, i) => signal / perAmpere[i]);
  const request = { ...spec.start, ...('r' in shape ? targetShape(shape) : shape), limits };
  const fitTo = (currentProfile: CurrentProfile): SignalFit =>
    withSignals(
      fitShape(instance, setting, { ...request, currentProfile }),
      target,
      (current, i) => current * perAmpere[i],
    );
  let fit = fitTo(spec.start.currentProfile);
  for (let round = 0; round < PRESSURE_ROUNDS && fit.ok && givesDensity(spec); round++) {
    const [r, z] = fit.axis;
    const run = startRun({
      ...spec,
      start: { ...spec.start, guess: { r, z } },
      signals: fit.signals,
      controllers: {},
    });
    if (!run.step()) break;
    const { pprime, ffprime } = run.fluxFrame();
    const psiNorm = Array.from(pprime, (_, i) => i / (pprime.length - 1));
    fit = fitTo({ kind: 'tables', psiNorm, pprime: Array.from(pprime), ffprime: Array.from(ffprime) });
  }
  return fit;
}

/** @internal The signals move by as much as the currents must, so a feedback keeps its part of them. */
export function fitLaterSignals(
  task: RunTask,
  setting: Setting & { layout: FrameLayout; spec: RunSpec },
  target: ChangeTarget,
): SignalFit {
  const { machine, layout, spec } = setting;
  const { signals, frame } = task;
  const { shape, near = signals, plasmaCurrent = frame[Scalar.ip], rampTime = Infinity } = target;
  if ('r' in shape && !hasSize(shape)) return TOO_SMALL;
  if (!(rampTime > 0)) return { ok: false, reason: 'The ramp time must be above 0.' };
  if (rampTime < Infinity && spec.drives.includes('voltage'))
    return {
      ok: false,
      reason: 'A ramp time needs coils that are driven by their currents, not by voltages.',
    };
  if (!(plasmaCurrent * frame[Scalar.ip] > 0))
    return { ok: false, reason: 'The plasma current must keep its sign.' };
  if (near.length !== signals.length)
    return { ok: false, reason: `near must have ${signals.length} signals, not ${near.length}.` };

  const perAmpere = signalsPerAmpere(machine, spec);
  const isDriven = (coil: number): boolean => spec.drives[coil] !== 'passive';
  const offset = (signal: number, coil: number): number =>
    isDriven(coil) ? (signal - near[coil]) / perAmpere[coil] : 0;
  const request = {
    ...('r' in shape ? reshaped(boundaryOf(task), shape) : shape),
    plasmaCurrent,
    rampTime,
    offsets: signals.map(offset),
    limits: fixing(spec, target, offset),
  };
  const present = slice(frame, layout.coilCurrents);
  return withSignals(fitChange(task, setting, request), target, (current, i) =>
    isDriven(i) ? signals[i] + (current - present[i]) * perAmpere[i] : signals[i],
  );
}
