// How each built-in loop answers a small step of its target, by the solver itself.
import { clamp } from 'es-toolkit/math';
import type { Run } from '../../solver/run';
import type { Changes } from '../../solver/runSpec';

export interface StepResponse {
  loop: 'Height' | 'Radius' | 'Current' | 'Outer gap';
  /** [s] from the step, and the share of it that has been made. */
  times: number[];
  shares: number[];
}

/** Of the minor radius and of the current. */
const SIZE = 0.005;
const STEPS = { least: 30, most: 400 };
/** In the time constants of the slow loops, and of a position loop's crossover. */
const LENGTH = { slow: 12, position: 80 };

interface Trial {
  loop: StepResponse['loop'];
  read(): number;
  size: number;
  duration: number;
  change(target: number): Changes;
}

function trials(run: Run, crossovers: Partial<Record<'radial' | 'vertical', number>>): Trial[] {
  const { current, shape } = run.spec.controllers;
  const size = SIZE * run.read('aminor');
  const duration = LENGTH.slow / run.shapeSpeed;
  const position = (
    axis: 'radial' | 'vertical',
    loop: Trial['loop'],
    name: 'rmaxis' | 'zmaxis',
  ): Trial | false =>
    !shape &&
    axis in crossovers && {
      loop,
      size,
      duration: LENGTH.position / (crossovers[axis] || 1 / run.spec.timeStep),
      read: () => run.read(name),
      change: (target) => ({ controllers: { [axis]: { target } } }),
    };
  const all: (Trial | false | undefined)[] = [
    position('vertical', 'Height', 'zmaxis'),
    position('radial', 'Radius', 'rmaxis'),
    current && {
      loop: 'Current',
      size: SIZE * run.read('ip'),
      duration,
      read: () => run.read('ip'),
      change: (target) => ({ controllers: { current: { target } } }),
    },
    shape && {
      loop: 'Outer gap',
      size,
      duration,
      read: () => run.read('gaps')[0],
      change: (outer) => ({ controllers: { shape: { gaps: { outer } } } }),
    },
  ];
  return all.filter((trial): trial is Trial => !!trial && Number.isFinite(trial.read()));
}

/** Each is the difference between a run with the step and one without. The run is left as it was. */
export function stepResponses(run: Run, crossovers: Parameters<typeof trials>[1]): StepResponse[] {
  const { timeStep } = run.spec;
  const before = run.checkpoint();
  return trials(run, crossovers).map(({ loop, read, size, duration, change }) => {
    const steps = clamp(Math.ceil(duration / timeStep), STEPS.least, STEPS.most);
    const [plain, stepped] = [0, size].map((offset) => {
      const values = [read()];
      const changes = change(values[0] + offset);
      while (values.length <= steps && run.step(values.length === 1 ? changes : undefined))
        values.push(read());
      run.resume(before);
      return values;
    });
    const shares = stepped.slice(0, plain.length).map((value, i) => (value - plain[i]) / size);
    return { loop, shares, times: shares.map((_, i) => i * timeStep) };
  });
}
