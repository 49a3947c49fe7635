// A user's linear controllers. Each reads one step's results and acts on the next, as a client of the step API would.
import { range } from 'es-toolkit/math';
import { signalPerAmpere, type Machine } from '../model/machine';
import type { OwnController } from './control';
import type { FrameLayout } from './frame';
import { asMeasured, outputsByName, type Output } from './namedOutputs';
import type { RunSpec } from './runSpec';
import { sampler, type Waveform } from './waveform';

type Matrix = readonly (readonly number[])[];

/** x ← A·x + B·e and u = C·x + D·e */
export interface StateSpace {
  sampleTime: number;
  inputs: string[];
  outputs: string[];
  targets: (Waveform<number> | undefined)[];
  A: Matrix;
  B: Matrix;
  C: Matrix;
  D: Matrix;
}

export const SIGNAL_PREFIX = 'signals.';

/** A PID row has two states: the integral of its error, and the error as its filter has it. */
export function asStateSpace(controller: OwnController, timeStep: number): StateSpace {
  const { sampleTime = timeStep } = controller;
  if (controller.kind === 'stateSpace') {
    const { inputs, targets = {} } = controller;
    return {
      ...controller,
      sampleTime,
      targets: inputs.map((name) => (Object.hasOwn(targets, name) ? targets[name] : undefined)),
    };
  }
  const { rows } = controller;
  const blocks = rows.map(({ p, i, d, filter }) => {
    const slope = 1 / (filter + sampleTime);
    return {
      A: [
        [1, 0],
        [0, filter * slope],
      ],
      B: [[sampleTime], [sampleTime * slope]],
      C: [[i, -d * slope]],
      D: [[p + i * sampleTime + d * slope]],
    };
  });
  const diagonal = (key: 'A' | 'B' | 'C' | 'D'): Matrix =>
    blocks.flatMap((block, k) =>
      block[key].map((row) => blocks.flatMap((_, other) => (other === k ? row : row.map(() => 0)))),
    );
  return {
    sampleTime,
    inputs: rows.map(({ input }) => input),
    outputs: rows.map(({ output }) => output),
    targets: rows.map(({ target }) => target),
    A: diagonal('A'),
    B: diagonal('B'),
    C: diagonal('C'),
    D: diagonal('D'),
  };
}

/** What one controller remembers. */
export interface ControllerState {
  x: number[];
  u: number[];
  targets: number[];
}

function product(row: readonly number[] | undefined, values: readonly number[]): number {
  let sum = 0;
  for (let i = 0; row && i < row.length; i++) sum += row[i] * values[i];
  return sum;
}

interface Wired extends StateSpace {
  name: string;
  stride: number;
  readings: Output[];
  targetsAt: ((step: number) => number | undefined)[];
}

export class OwnControllers {
  private readonly each: Wired[];

  constructor(
    private readonly spec: RunSpec,
    private readonly machine: Machine,
    layout: FrameLayout,
  ) {
    const outputs = outputsByName(machine, layout);
    this.each = Object.entries(spec.controllers.own ?? {}).map(([name, controller]) => {
      const system = asStateSpace(controller, spec.timeStep);
      return {
        ...system,
        name,
        stride: Math.round(system.sampleTime / spec.timeStep),
        readings: system.inputs.map((input) => asMeasured(input, outputs)),
        targetsAt: system.targets.map((target) => sampler(target, spec.timeStep)),
      };
    });
  }

  /** An input that does not exist at a step counts as on its target. @returns the name of one that has overflowed */
  observe(states: ControllerState[], step: number, frame: Float64Array): string | undefined {
    return this.each.find(({ stride, readings, targetsAt, A, B, C, D }, k) => {
      if (step % stride !== 0) return false;
      const values = readings.map(({ offset, scale }) => frame[offset] * scale);
      const { x, targets: last } = states[k] ?? { x: A.map(() => 0), targets: values };
      const targets = targetsAt.map((at, i) => at(step) ?? (Number.isNaN(last[i]) ? values[i] : last[i]));
      const errors = targets.map((target, i) => target - values[i] || 0);
      states[k] = {
        x: A.map((row, i) => product(row, x) + product(B[i], errors)),
        u: D.map((row, i) => product(C[i], x) + product(row, errors)),
        targets,
      };
      return !states[k].u.every((value) => Math.abs(value) < 1e30);
    })?.name;
  }

  /** What they add to waveforms, by their paths. The coils' are one list, in amperes per turn or volts. */
  additions(states: readonly ControllerState[]): Map<string, number | number[]> {
    const { coils } = this.machine;
    const sums = new Map<string, number>();
    states.forEach(({ u }, k) =>
      this.each[k].outputs.forEach((path, i) => sums.set(path, (sums.get(path) ?? 0) + u[i])),
    );
    const corrections = range(coils.length).map((i) => {
      const perUnit = this.spec.drives[i] === 'current' ? signalPerAmpere(coils[i]) : 1;
      return (sums.get(SIGNAL_PREFIX + coils[i].name) ?? 0) / perUnit;
    });
    return new Map<string, number | number[]>([...sums, ['corrections', corrections]]);
  }
}
