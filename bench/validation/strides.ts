// Strides against the same runs with every step solved.
import { inputSpec } from '../../src/formats/nsfsim/inputSpec';
import { Scalar, slice } from '../../src/solver/frame';
import type { Slot } from '../../src/solver/quantities';
import type { RunSpec } from '../../src/solver/runSpec';
import type { Solver } from '../../src/solver/solver';
import { sampler } from '../../src/solver/waveform';
import { loadPreset } from '../../src/twins';
import { lumpedSpec } from '../cases/solve';
import { framesOf } from '../runInput';
import { solverFor } from '../solvers';
import type { Check, Findings } from './check';
import { loadCase } from './referenceCases';

const STEPS = 250;
const COMPARED: Slot[] = ['ip', 'storedEnergy', 'q95', 'electronTemperature', 'loops', 'probes'];

function checksOf(name: string, solver: Solver, spec: RunSpec): Check[] {
  const run = solver.start(spec);
  const [strided, solved] = [framesOf(run), framesOf(solver.start({ ...spec, longestStride: 1 }))];
  const largest = (slot: Slot, of: (ours: number, theirs: number) => number): number =>
    Math.max(
      0,
      ...solved.flatMap((frame, step) => {
        const ours = slice(strided[step], run.layout[slot]);
        return Math.max(
          0,
          ...slice(frame, run.layout[slot]).map((theirs, i) => Math.abs(of(ours[i], theirs))),
        );
      }),
    );
  const miss = (slot: Slot): number => largest(slot, (ours, theirs) => ours - theirs);
  const shares = COMPARED.map((slot) => miss(slot) && miss(slot) / largest(slot, (_, theirs) => theirs));
  const between = strided.filter((frame) => frame[Scalar.iterations] === 0).length;
  return [
    {
      name: `${name}: axis, of the minor radius`,
      value: (100 * Math.hypot(miss('axisR'), miss('axisZ'))) / solved[0][Scalar.minorRadius],
      unit: '%',
      atMost: 0.3,
      detail: `${between} of ${strided.length} steps took no iteration`,
    },
    {
      name: `${name}: current, energy, q95, Te and sensors`,
      value: 100 * Math.max(...shares),
      unit: '%',
      atMost: 1,
      detail: `worst in ${COMPARED[shares.indexOf(Math.max(...shares))]}`,
    },
  ];
}

export async function strides(): Promise<Findings> {
  const checks: Check[] = [];
  for (const twin of ['d3d2024', 'iter', 'mastu', 'sparc']) {
    const solver = await solverFor(twin);
    const spec = inputSpec(solver.machine, (await loadPreset(twin)).input);
    const signals = sampler(spec.signals, spec.timeStep)(0)!;
    checks.push(...checksOf(solver.machine.name, solver, { ...spec, signals, steps: STEPS }));
  }
  const { machine, input } = await loadCase('evolve', 'd3d-vde');
  const solver = await solverFor(machine);
  const spec = lumpedSpec(solver, input, 'voltage', input.plasma_resistance);
  const signals = {
    times: [0, spec.timeStep],
    values: [spec.signals as number[], input.voltage_segments[0].voltages],
  };
  return { checks: [...checks, ...checksOf('A free fall', solver, { ...spec, signals, steps: STEPS })] };
}
