// Other codes' G-EQDSK files: what is read from them, and runs that start from them.
import { existsSync, readFileSync } from 'node:fs';
import { isEqual, maxBy } from 'es-toolkit';
import { steeringOf } from '../../src/design/scenario';
import { importEquilibrium } from '../../src/design/shot/fromEquilibrium';
import { finish } from '../../src/design/work';
import { readGeqdsk, type GeqdskFacts, type GeqdskFile } from '../../src/formats/geqdsk/read';
import { inputSpec } from '../../src/formats/nsfsim/inputSpec';
import { distance } from '../../src/model/geometry/outline';
import { loadPreset } from '../../src/twins';
import { SHARED } from '../settings';
import { solverFor } from '../solvers';
import { percentOff, type Check, type Findings } from './check';

const FOLDER = `${SHARED}/files/geqdsk`;
const ABSENT: Findings = { checks: [], skipped: `${FOLDER} is absent` };
/** Relative, as the files' table of expected values states them. */
const TOLERANCES = {
  psi_axis: 1e-5,
  psi_boundary: 1e-5,
  ip_magnitude: 1e-5,
  f_boundary: 1e-5,
  q50_file: 0.005,
  q95_file: 0.005,
  q50_map: 0.01,
  q95_map: 0.02,
};
const EXACT = ['grid', 'signs', 'per_radian', 'boundary_points'] as const;
const STARTS = { 'g186610.02400': 'd3d2024', 'g204202.00369': 'nstxu', 'sparc-freegs.geqdsk': 'sparc' };

const read = (name: string): GeqdskFile => readGeqdsk(readFileSync(`${FOLDER}/${name}`, 'utf8'), name);
const expectedFacts = (): Record<string, GeqdskFacts> =>
  JSON.parse(readFileSync(`${FOLDER}/expected.json`, 'utf8')).files;

export function geqdskFiles(): Findings {
  if (!existsSync(FOLDER)) return ABSENT;
  const checks = Object.entries(expectedFacts()).map(([name, expected]): Check => {
    const { facts } = read(name);
    const shares: [string, number][] = [
      ...(Object.keys(TOLERANCES) as (keyof typeof TOLERANCES)[]).map((key): [string, number] => [
        key,
        Math.abs(facts[key] - expected[key]) / (TOLERANCES[key] * Math.abs(expected[key]) + 1e-9),
      ]),
      ...EXACT.map((key): [string, number] => [key, isEqual(facts[key], expected[key]) ? 0 : Infinity]),
      ['axis', distance(facts.axis, expected.axis) / 1e-5],
    ];
    const [worst, share] = maxBy(shares, ([, each]) => (Number.isNaN(each) ? Infinity : each))!;
    return {
      name: `${name}: share of the tolerance used`,
      value: 100 * share,
      unit: '%',
      atMost: 100,
      detail: `worst in ${worst}`,
    };
  });
  return { checks };
}

export async function importedRuns(): Promise<Findings> {
  if (!existsSync(FOLDER)) return ABSENT;
  const checks: Check[] = [];
  for (const [name, twin] of Object.entries(STARTS)) {
    const [solver, expected] = [await solverFor(twin), expectedFacts()[name]];
    const { input } = finish(
      importEquilibrium(
        solver,
        read(name).equilibrium,
        steeringOf(solver, (await loadPreset(twin)).input),
        0.1,
      ),
    );
    const run = solver.start(inputSpec(solver.machine, input));
    const offAxis = (): number => 1e3 * distance(expected.axis, [run.read('rmaxis'), run.read('zmaxis')]);
    run.step();
    checks.push(
      { name: `${name}: axis at step 0`, value: offAxis(), unit: 'mm', atMost: 15 },
      {
        name: `${name}: q95 at step 0`,
        value: percentOff(run.read('q95'), expected.q95_map),
        unit: '%',
        atMost: 4,
      },
    );
    while (run.steps < run.spec.steps && run.step());
    checks.push({
      name: `${name}: axis after 100 ms`,
      value: run.read('time') > 0.0999 ? offAxis() : NaN,
      unit: 'mm',
      atMost: 30,
    });
  }
  return { checks };
}
