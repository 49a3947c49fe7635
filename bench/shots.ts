import { EXAMPLE_SHOT } from '../src/twins/shots';
import { markdownTable, ms } from './docs';
import { timeReconstructions } from './shotWork';
import { solverFor } from './solvers';
import { cpuMsOf } from './timing';

export async function benchShots(): Promise<string> {
  const timings = await timeReconstructions(await solverFor(EXAMPLE_SHOT.twin), cpuMsOf);
  return markdownTable(
    ['Reconstruction of DIII-D 186610', 'Time for each'],
    timings.map((timing) => [timing.work, ms(timing.ms)]),
  );
}
