// A drawing, from its shapes to a machine with presets that are known to run.
import { isEqual, uniqBy } from 'es-toolkit';
import type { Machine, Preset } from '../model/machine';
import { designPreset, provePreset, type Workbench } from './designPreset';
import type { Commissioned, PlasmaGoal } from './goals';
import { attempt, DesignError } from './trial';

/** The twin that a drawing started from. */
export interface Ancestor {
  machine: Machine;
  preset: Preset;
}

const coilNames = ({ coils }: Machine): string[] => coils.map(({ name }) => name);

/**
 * The twin's own preset is kept if it still runs, so that a changed machine can be compared with its twin. It comes
 * first only if nothing was changed.
 */
export function commission(
  bench: Workbench,
  goal: PlasmaGoal,
  isUntouched: boolean,
  ancestor?: Ancestor,
): Commissioned {
  const { machine } = bench.solver;
  const inherits = ancestor && isEqual(coilNames(ancestor.machine), coilNames(machine));
  const during = (start: number, length: number): Workbench => ({
    ...bench,
    onProgress: (stage, share) => bench.onProgress?.(stage, start + length * share),
  });
  const designed = attempt(() => designPreset(during(0, inherits ? 0.7 : 1), goal));
  if (designed instanceof DesignError && !(inherits && isUntouched)) throw designed;

  const inherited = inherits ? provePreset(during(0.7, 0.3), ancestor.preset) : undefined;
  if (inherited && !isUntouched) {
    const description = `The input of "${inherited.preset.name}" on ${ancestor!.machine.name}, unchanged, for comparison.`;
    inherited.preset = { ...inherited.preset, key: 'original-input', name: 'Original input', description };
  }
  const proven = (isUntouched ? [inherited, designed] : [designed, inherited]).flatMap((each) =>
    each === undefined || each instanceof DesignError ? [] : [each],
  );
  if (proven.length === 0) throw designed;
  const [{ proof, warnings }] = proven;
  // A stored machine that is opened and stored again brings its own fitted plasma.
  return {
    machine,
    presets: uniqBy(
      proven.map(({ preset }) => preset),
      ({ key }) => key,
    ),
    proof,
    warnings,
  };
}
