// Real signals, against what EFIT made of them and against later measurements.
import { maxBy } from 'es-toolkit';
import { misfits } from '../cases/compare';
import { Case, type Results } from '../cases/format';
import { solveCase } from '../cases/solve';
import { solverFor } from '../solvers';
import type { Check, Findings, Plot, Series } from './check';

const FILES = import.meta.glob<{ expected: Results; tolerance: Results }>(
  '../reference/{reconstruct,replay}-*.json',
  { import: 'default' },
);

/** Of a replay, at its last time. */
function boundaries(
  ours: Results,
  theirs: Results,
  isReplay: boolean,
): Pick<Plot, 'xLabel' | 'yLabel' | 'series'> {
  const outline = (label: string, points: number[][]): Series => ({
    label,
    x: points.map(([r]) => r),
    y: points.map(([, z]) => z),
  });
  const [own, efit] = [ours, theirs].map(({ boundary }) =>
    isReplay ? (boundary as number[][][]).at(-1)! : (boundary as number[][]),
  );
  return {
    xLabel: 'R (m)',
    yLabel: 'Z (m)',
    series: [outline('Separatrix', [...own, own[0]]), { ...outline('EFIT', efit), points: true }],
  };
}

export async function measuredShots(): Promise<Findings> {
  const [checks, plots]: [Check[], Plot[]] = [[], []];
  for (const [path, load] of Object.entries(FILES)) {
    const name = path.replace(/^.*\/|\.json$/g, '');
    const file = await load();
    const problem = Case.parse(file);
    if (problem.kind === 'transport') continue;
    const ours = solveCase(await solverFor(problem.machine), problem);
    const [worst, share] = maxBy(
      Object.entries(misfits(ours, file.expected, file.tolerance)),
      ([, each]) => each,
    )!;
    checks.push({
      name: `${name}: share of the tolerance used`,
      value: 100 * share,
      unit: '%',
      atMost: 100,
      detail: `worst in ${worst}`,
    });
    plots.push({ key: name, title: name, ...boundaries(ours, file.expected, problem.kind === 'replay') });
  }
  return { checks, plots };
}
