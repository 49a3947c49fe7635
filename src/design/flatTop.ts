// A settled plasma, sustained by the machine's own coils as the scenario designer plans it.
import { toInput } from '../formats/nsfsim/fromSpec';
import type { JsonObject } from '../formats/nsfsim/normalise';
import { readInput } from '../formats/nsfsim/readInput';
import { toRunSpec } from '../formats/nsfsim/toSpec';
import { readScenario } from '../formats/scenario';
import { rounded } from '../model/text/digits';
import { InputError } from '../model/text/problems';
import type { RunSpec } from '../solver/runSpec';
import type { Solver } from '../solver/solver';
import type { CoilLimit } from './goals';
import type { Steering } from './presetSpec';
import { designing, type Design } from './scenario';
import { settingsOf, shapeOf } from './scenario/fromRun';
import { sampleOf } from './scenario/samples';
import { DesignError } from './trial';
import { finish } from './work';

/**
 * Throws a `DesignError` unless the coils drive the current to the end.
 * @param held a run whose current is imposed @param limits of a fit; without them, the first state stays as it is
 */
export function flatTop(
  solver: Solver,
  held: RunSpec,
  steering: Steering,
  limits?: readonly CoilLimit[],
): JsonObject {
  const { machine } = solver;
  const { input } = readInput(
    toInput(limits ? held : { ...held, start: { ...held.start, wallCurrents: 0 } }),
    machine,
  );
  const run = solver.start(toRunSpec(input, machine));
  if (!run.step()) throw new DesignError(run.failure!.reason);
  const byName = (values: (number | undefined)[]): object =>
    Object.fromEntries(
      machine.coils.flatMap(({ name }, i) => (values[i] === undefined ? [] : [[name, values[i]]])),
    );
  const keyframe = { ip: held.start.plasmaCurrent, shape: 'fitted' };
  const isSteering = (i: number): boolean => steering.radial.includes(i) || steering.vertical.includes(i);
  let design: Design;
  try {
    const scenario = readScenario({
      ...settingsOf(input, run),
      ...(limits
        ? { locked: byName(limits.map(({ heldCurrent }, i) => (isSteering(i) ? undefined : heldCurrent))) }
        : { first_currents: byName(sampleOf(run, 0).currents) }),
      time_step: held.timeStep,
      shapes: { fitted: shapeOf(run) },
      keyframes: [0, rounded(held.timeStep * (held.steps - 1))].map((time) => ({ time, ...keyframe })),
    });
    design = finish(designing(solver, scenario, steering));
  } catch (error) {
    throw error instanceof InputError ? new DesignError(error.message) : error;
  }
  // A preset is held to less than a scenario, by its own trial.
  if (design.keyframes.length < 2) throw new DesignError(design.reason!);
  return design.input!;
}
