import { seededRandom } from '../../src/model/random';
import { Scalar } from '../../src/solver/frame';
import { rowsOf, SCALARS } from '../../src/solver/quantities';
import { loadPresets, TWINS } from '../../src/twins';
import { runInput, type WholeRun } from '../runInput';
import { solverFor } from '../solvers';
import type { Findings } from './check';

const STEPS = 100;
const OPTIONAL = rowsOf(SCALARS).flatMap(([slot, { mayBeAbsent }]) => (mayBeAbsent ? Scalar[slot] : []));

type WireStep = { signals?: number[]; ip_evolution?: number };

/**
 * Each coil's signals are scaled by up to ±10 % and the current by ±30 %; the step is 1 µs to 10 ms.
 * @param size narrows the first two ranges
 */
export async function perturbedRun(
  seed: number,
  size = 1,
): Promise<{ twin: string; raw: object; run: WholeRun }> {
  const random = seededRandom(seed);
  const twin = TWINS[seed % TWINS.length].key;
  const presets = await loadPresets(twin);
  const { input } = presets[Math.floor(seed / TWINS.length) % presets.length];
  const solver = await solverFor(twin);
  const factors = solver.machine.coils.map(() => 1 + 0.1 * size * random());
  const currentFactor = 1 + 0.3 * size * random();
  const raw = {
    ...input,
    steps_num: STEPS,
    time_step: 1e-4 * 100 ** random(),
    ip: (input.ip as number) * currentFactor,
    steps: (input.steps as WireStep[]).map((step) => ({
      ...step,
      signals: step.signals?.map((signal, i) => signal * factors[i]),
      ip_evolution: step.ip_evolution && step.ip_evolution * currentFactor,
    })),
  };
  return { twin, raw, run: runInput(solver, JSON.parse(JSON.stringify(raw))) };
}

export async function perturbations(count: number): Promise<Findings> {
  const endings: Record<string, number> = {};
  let notFinite = 0;
  let artificial = 0;
  for (let seed = 0; seed < count; seed++) {
    const { frames, failure } = (await perturbedRun(seed)).run;
    const ending = failure?.cause ?? 'done';
    if (frames.some((frame) => frame[Scalar.artificialRadialField] || frame[Scalar.artificialVerticalField]))
      artificial++;
    endings[ending] = (endings[ending] ?? 0) + 1;
    if (frames.some((frame) => frame.some((value, i) => !Number.isFinite(value) && !OPTIONAL.includes(i))))
      notFinite++;
  }
  const detail = Object.entries(endings)
    .sort((a, b) => b[1] - a[1])
    .map(([ending, runs]) => `${runs} ${ending}`)
    .join(', ');
  return {
    checks: [
      {
        name: `Runs of ${count} that end in non-convergence`,
        value: (100 * (endings['not-converged'] ?? 0)) / count,
        unit: '%',
        atMost: 1.99,
        detail,
      },
      { name: 'Runs with an artificial field', value: artificial, unit: '', atMost: 0 },
      { name: 'Runs with a result that is not a number', value: notFinite, unit: '', atMost: 0 },
    ],
  };
}
