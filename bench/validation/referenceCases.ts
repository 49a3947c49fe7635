import { misfits } from '../cases/compare';
import { Case, type Results } from '../cases/format';
import { solveCase } from '../cases/solve';
import { solveTransport } from '../cases/transport';
import { plasmaModule, solverFor } from '../solvers';
import type { Check, Findings, Plot } from './check';

export interface CaseFile {
  expected: Results;
  tolerance: Results;
}

const FILES = import.meta.glob<CaseFile>('../reference/{static,vacuum,growth,evolve,transport}-*.json', {
  import: 'default',
});

export async function loadCase<Kind extends Case['kind']>(
  kind: Kind,
  name: string,
): Promise<Extract<Case, { kind: Kind }> & CaseFile> {
  const file = await FILES[`../reference/${kind}-${name}.json`]();
  return { ...file, ...(Case.parse(file) as Extract<Case, { kind: Kind }>) };
}

/** A check for each case but those of transport, and the plots that `plotOf` gives. */
export async function checkCases(
  files: Record<string, () => Promise<CaseFile>>,
  plotOf: (name: string, problem: Case, ours: Results, expected: Results) => Plot | undefined,
): Promise<Findings> {
  const checks: Check[] = [];
  const plots: Plot[] = [];
  for (const [path, load] of Object.entries(files)) {
    const name = path.replace(/^.*\/|\.json$/g, '');
    const file = await load();
    const problem = Case.parse(file);
    if (problem.kind === 'transport') continue;
    const ours = solveCase(await solverFor(problem.machine), problem);
    const [worst, fraction] = Object.entries(misfits(ours, file.expected, file.tolerance)).reduce((a, b) =>
      b[1] > a[1] ? b : a,
    );
    checks.push({
      name: `${name}: share of the tolerance used`,
      value: 100 * fraction,
      unit: '%',
      atMost: 100,
      detail: `worst in ${worst}`,
    });
    const plot = plotOf(name, problem, ours, file.expected);
    if (plot) plots.push(plot);
  }
  return { checks, plots };
}

export function referenceCases(): Promise<Findings> {
  return checkCases(FILES, (name, problem, ours, expected) => {
    if (problem.kind !== 'evolve' || !name.endsWith('vde')) return undefined;
    const x = problem.input.times.map((time) => 1e3 * time);
    return {
      key: name,
      title: `Vertical displacement, ${name}`,
      xLabel: 'time (ms)',
      yLabel: 'axis height (m)',
      series: [
        { label: 'Separatrix', x, y: ours.axis_z as number[] },
        { label: 'FreeGSNKE', x, y: expected.axis_z as number[], points: true },
      ],
    };
  });
}

export async function transportCase(): Promise<Findings> {
  const { input, expected, tolerance } = await loadCase('transport', 'iter-hybrid');
  const ours = solveTransport(plasmaModule, input);
  const profile = (results: Results, key: string): number[] =>
    (results[key] as number[][]).at(-1)!.map((eV) => eV / 1e3);
  const series = ['te', 'ti'].flatMap((key) => [
    { label: `T${key[1]}, Separatrix`, x: input.rho, y: profile(ours, key) },
    { label: `T${key[1]}, TORAX`, x: input.rho, y: profile(expected, key), points: true },
  ]);
  return {
    checks: Object.entries(misfits(ours, expected, tolerance)).map(([key, fraction]) => ({
      name: `${key}: share of the tolerance used`,
      value: 100 * fraction,
      unit: '%',
      atMost: 100,
    })),
    plots: [
      {
        key: 'transport-iter-hybrid',
        title: "ITER's hybrid scenario at 20 s",
        xLabel: 'ρ',
        yLabel: 'temperature (keV)',
        series,
      },
    ],
  };
}
