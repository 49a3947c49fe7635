// Changes to the steps that an input lists. Each returns a new list and leaves the old one alone.
import { HEATER_KEYS, type HeaterKey, type InputStep } from '../../../model/simulation/input';

type Steps = readonly InputStep[];

/** A small share of the radius at the centre, with a parabolic shape. */
const NEW_HEATER_SHAPE = [0, 0.3, 2];

export function setField(steps: Steps, index: number, key: keyof InputStep, value: unknown): InputStep[] {
  return steps.with(index, { ...steps[index], [key]: value });
}

export function removeField(steps: Steps, index: number, key: keyof InputStep): InputStep[] {
  const step = { ...steps[index] };
  delete step[key];
  return steps.with(index, step);
}

export function firstStepIndex(steps: Steps): number {
  return steps.findIndex(({ step }) => step === 0);
}

/** Sets a coil's signal at step 0 and moves its later values by as much, so that the waveform keeps its shape. */
export function shiftSignal(steps: Steps, coil: number, value: number): InputStep[] {
  const before = steps[firstStepIndex(steps)].signals![coil];
  return steps.map((step) =>
    step.signals
      ? {
          ...step,
          signals: step.signals.with(coil, step.step === 0 ? value : step.signals[coil] - before + value),
        }
      : step,
  );
}

/** The first heater of a kind that no step uses. */
export function freeHeater(steps: Steps, kind: 'ech' | 'inj'): HeaterKey | undefined {
  return HEATER_KEYS.find((key) => key.startsWith(kind) && steps.every((step) => !step[key]));
}

export function addHeater(steps: Steps, key: HeaterKey, megawatts: number): InputStep[] {
  return setField(steps, firstStepIndex(steps), key, [megawatts, ...NEW_HEATER_SHAPE]);
}
