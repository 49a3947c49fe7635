import type { InputStep } from '../../src/formats/nsfsim/input';
import { loadPreset } from '../../src/twins';

/** An input for the twin `sunist2` that lists 30,000 steps of its 24 signals, each with all its digits. */
export async function longInput(stepsToRun: number): Promise<string> {
  const { input } = await loadPreset('sunist2');
  const listed = input.steps as InputStep[];
  const [first, last] = [listed[0].signals!, listed.at(-1)!.signals!];
  const steps = Array.from({ length: 30_000 }, (_, step) => ({
    step,
    signals: first.map((value, coil) => value + ((last[coil] - value) * step) / 29_999),
  }));
  return JSON.stringify({
    ...input,
    steps_num: stepsToRun,
    time_step: (input.time_step as number) / 30,
    steps,
  });
}
