// The state-space model against the full solver, and its growth rate against FreeGSNKE's.
import { inputSpec } from '../../src/formats/nsfsim/inputSpec';
import type { LinearModel } from '../../src/solver/linearModel';
import { namedOutputs } from '../../src/solver/namedOutputs';
import { sampler } from '../../src/solver/waveform';
import { loadPreset } from '../../src/twins';
import { lumpedSpec } from '../cases/solve';
import { strictStep } from '../runInput';
import { solverFor } from '../solvers';
import type { Check, Findings } from './check';
import { loadCase } from './referenceCases';

interface Experiment {
  name: string;
  twin: string;
  preset?: string;
  coil: string;
  /** In the model's input unit, from step `AT` on. It moves the plasma by about a millimetre. */
  size: number;
  steps: number;
  reversed?: boolean;
}

const AT = 2;
const EXPERIMENTS: Experiment[] = [
  {
    name: 'DIII-D, 50 V on F7A',
    twin: 'd3d2024',
    preset: 'voltage-control',
    coil: 'F7A',
    size: 50,
    steps: 20,
  },
  {
    name: 'DIII-D with the current reversed, 50 V on F6B',
    twin: 'd3d2024',
    preset: 'voltage-control',
    coil: 'F6B',
    size: 50,
    steps: 20,
    reversed: true,
  },
  {
    name: 'DIII-D with prescribed currents, 500 A-turns in F6A',
    twin: 'd3d2024',
    coil: 'F6A',
    size: 500,
    steps: 25,
  },
];
const COMPARED = ['loops', 'probes', 'coil_currents', 'passive_currents', 'zmaxis'];

const dot = (a: number[], b: number[]): number => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** Explicit Euler, in steps short against the fastest decay. `input` takes the time from the start. */
function integrate(
  { A, B }: LinearModel,
  state: number[],
  coil: number,
  input: (time: number) => number,
  duration: number,
): number[] {
  const fastest = Math.max(...A.map((row, i) => Math.abs(row[i])));
  const steps = Math.max(2000, Math.ceil(4 * fastest * duration));
  const dt = duration / steps;
  let x = state;
  for (let k = 0; k < steps; k++) {
    const [last, u] = [x, input((k + 0.5) * dt)];
    x = A.map((row, i) => last[i] + dt * (dot(row, last) + B[i][coil] * u));
  }
  return x;
}

async function stepResponse({
  name,
  twin,
  preset,
  coil: coilName,
  size,
  steps,
  reversed,
}: Experiment): Promise<Check> {
  const solver = await solverFor(twin);
  const { machine } = solver;
  const spec = inputSpec(machine, { ...(await loadPreset(twin, preset)).input, vertical_stability_mode: 1 });
  const signalsAt = sampler(spec.signals, spec.timeStep);
  const sign = reversed ? -1 : 1;
  const coil = machine.coils.findIndex((each) => each.name === coilName);
  const isVoltage = spec.drives[coil] === 'voltage';
  let model: LinearModel | undefined;

  const outputsWith = (added: number): number[] => {
    const run = solver.start({
      ...spec,
      start: { ...spec.start, plasmaCurrent: sign * spec.start.plasmaCurrent },
    });
    for (let step = 0; step <= AT + steps; step++) {
      const signals = signalsAt(step)!.map(
        (signal, i) => sign * signal + (i === coil && step > AT ? added : 0),
      );
      strictStep(run, { signals });
      if (step === AT) model ??= run.linearModel();
    }
    const values = new Map(
      namedOutputs(run.machine, run.layout).map(({ name, offset, scale }) => [
        name,
        run.frame[offset] * scale,
      ]),
    );
    return model!.output_names.map((name) => values.get(name) ?? NaN);
  };
  const plain = outputsWith(0);
  const actual = outputsWith(size).map((value, i) => value - plain[i]);

  const { A, C, D, output_names } = model!;
  const ramp = (time: number): number => size * (isVoltage ? 1 : Math.min(1, time / spec.timeStep));
  const state = integrate(
    model!,
    A.map(() => 0),
    coil,
    ramp,
    steps * spec.timeStep,
  );
  const errors = COMPARED.map((field) => {
    const rows = output_names.flatMap((output, row) => (output.split('.')[0] === field ? [row] : []));
    const misses = rows.map((row) => dot(C[row], state) + D[row][coil] * size - actual[row]);
    return Math.hypot(...misses) / Math.hypot(...rows.map((row) => actual[row]));
  });
  const worst = Math.max(...errors);
  return {
    name: `${name}: error of the predicted response after ${Number((steps * spec.timeStep * 1e3).toFixed(3))} ms`,
    value: 100 * worst,
    unit: '%',
    atMost: 5,
    detail: `worst in ${COMPARED[errors.indexOf(worst)]}`,
  };
}

async function growthRate(): Promise<Check> {
  const { machine, input, expected } = await loadCase('growth', 'd3d-lsn');
  const solver = await solverFor(machine);
  const run = solver.start(lumpedSpec(solver, input, 'voltage', input.plasma_resistance));
  strictStep(run);
  const model = run.linearModel();
  const reference = expected.growth_rate as number;
  // After ten e-folds only the unstable mode is left.
  const grown = integrate(
    model,
    model.A.map((_, i) => Math.sin(i)),
    0,
    () => 0,
    10 / reference,
  );
  const rate =
    dot(
      grown,
      model.A.map((row) => dot(row, grown)),
    ) / dot(grown, grown);
  return {
    name: "Unstable eigenvalue of A against FreeGSNKE's growth rate",
    value: 100 * Math.abs(rate / reference - 1),
    unit: '%',
    atMost: 5,
    detail: `${rate.toFixed(0)} against ${reference.toFixed(0)} /s`,
  };
}

export async function linearResponse(): Promise<Findings> {
  const checks = [await growthRate()];
  for (const experiment of EXPERIMENTS) checks.push(await stepResponse(experiment));
  return { checks, plots: [] };
}
