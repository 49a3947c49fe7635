import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inScratchFolder, recordDischarge, separatrix } from '../cli';
import { ampereByFreeqdsk, findFreeqdsk, FREEQDSK_HINT } from '../geqdsk/freeqdsk';
import { runInput } from '../runInput';
import { solverFor } from '../solvers';
import { percentOff, type Check, type Findings } from './check';

export function longRun(): Promise<Findings> {
  return inScratchFolder(async (folder) => {
    const { peakMB } = await recordDischarge(folder, 30_000);
    return {
      checks: [{ name: 'Peak memory of 30,000 steps, recorded', value: peakMB, unit: 'MB', atMost: 400 }],
    };
  });
}

export function geqdskExport(): Promise<Findings> {
  return inScratchFolder(async (folder) => {
    const python = findFreeqdsk();
    if (!python) return { checks: [], skipped: FREEQDSK_HINT };
    await recordDischarge(folder, 100);
    separatrix('export', join(folder, 'out.h5'), '--time', '0.005', '--geqdsk', join(folder, 'g'));
    const { ip, enclosed } = ampereByFreeqdsk(python, join(folder, 'g'));
    const name = "Ampère's law round the boundary, as freeqdsk reads the file, against the plasma current";
    return { checks: [{ name, value: percentOff(enclosed, ip), unit: '%', atMost: 1 }] };
  });
}

/** Next Step Fusion's examples, which are theirs and so lie outside the project. */
export async function clientInputs(): Promise<Findings> {
  const root = process.env.CLIENT_INPUTS ?? '../shared/files/api-inputs';
  if (!existsSync(root))
    return { checks: [], skipped: "needs the clients' example inputs: set CLIENT_INPUTS to their folder" };
  const read = (path: string): object | undefined =>
    existsSync(join(root, path)) ? JSON.parse(readFileSync(join(root, path), 'utf8')) : undefined;
  const checks: Check[] = [];
  for (const [twin, init] of [
    ['d3d2024', 'diii-d/init.json'],
    ['d3d2024', 'diii-d-older/init.json'],
    ['d3d2024', 'matlab/init.json'],
    ['d3d2024', 'matlab/init-round-trip.json'],
    ['isttok2024', 'isttok/init.json'],
    ['smart2024', 'smart/init.json'],
  ]) {
    const steps = read(init.replace('init', 'step'));
    const { input, frames, warnings } = runInput(await solverFor(twin), {
      ...read(init),
      ...(steps && { steps }),
    });
    const detail = `${frames.length} done, ${warnings.length} warnings`;
    checks.push({
      name: `${init}: steps left undone`,
      value: input.steps_num - frames.length,
      unit: '',
      atMost: 0,
      detail,
    });
  }
  return { checks };
}
