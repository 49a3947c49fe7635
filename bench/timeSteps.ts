// What the same simulated time costs in longer and longer steps, on every twin. A long step passes over the corners of
// its preset's waveforms, which may lose the plasma.
import { inputSpec } from '../src/formats/nsfsim/inputSpec';
import { rounded } from '../src/model/text/digits';
import { loadPreset, TWINS } from '../src/twins';
import { markdownTable } from './docs';
import { solverFor } from './solvers';
import { cpuMsOf, fastest } from './timing';

/** Of each preset's own step. The simulated time is a whole number of the longest. */
const FACTORS = [1, 3, 10, 30, 100, 300, 900];
const STEPS = 900;

export async function benchTimeSteps(): Promise<string> {
  const rows: string[][] = [];
  for (const { key, name } of TWINS) {
    const solver = await solverFor(key);
    const spec = inputSpec(solver.machine, (await loadPreset(key)).input);
    const costs: number[] = [];
    for (const factor of FACTORS) {
      const cost = (): number => {
        const run = solver.start({ ...spec, timeStep: factor * spec.timeStep });
        run.step();
        const ms = cpuMsOf(() => {
          while (run.steps <= STEPS / factor && run.step());
        });
        return run.failure ? NaN : ms;
      };
      costs.push(await fastest(cost));
    }
    rows.push([
      name,
      `${rounded(1e3 * spec.timeStep)} ms`,
      ...costs.map((ms) => (Number.isNaN(ms) ? 'lost' : `${ms.toFixed(0)} ms`)),
    ]);
  }
  return markdownTable(['Twin', 'Its step', ...FACTORS.map((factor) => `×${factor}`)], rows);
}
