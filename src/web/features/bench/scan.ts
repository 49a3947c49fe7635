import { range } from 'es-toolkit';
import { readScan } from '../../../formats/scan';
import { loadMachine, loadPreset } from '../../../twins';
import { solveInPage } from '../scans';
import type { Bench } from './bench';

const [RUNS, STEPS] = [128, 100];

/** As the Scans page runs it, with the start of its workers. */
export async function timeScan({ signal, add }: Bench): Promise<void> {
  const [machine, { input }] = await Promise.all([loadMachine('d3d2024'), loadPreset('d3d2024')]);
  const scan = readScan({
    input,
    set: { steps_num: STEPS },
    vary: [{ key: 'ech1', from: 0, to: 4, count: RUNS }],
  });
  let done = 0;
  const start = performance.now();
  await solveInPage(
    { scan, machine },
    range(RUNS),
    ({ status }) => (done += Number(status === 'done')),
    signal,
  );
  if (done < RUNS) throw new Error(`Only ${done} of its ${RUNS} runs were done.`);
  add({
    timings: [
      {
        work: `A scan of ${RUNS} DIII-D runs of ${STEPS} steps, on all cores`,
        ms: performance.now() - start,
      },
    ],
  });
}
