// Real signals, against what EFIT made of them and against later measurements.
import type { Results } from '../cases/format';
import type { Findings, Plot, Series } from './check';
import { checkCases, type CaseFile } from './referenceCases';

const FILES = import.meta.glob<CaseFile>('../reference/{reconstruct,replay}-*.json', { import: 'default' });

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

export function measuredShots(): Promise<Findings> {
  return checkCases(FILES, (name, { kind }, ours, expected) => ({
    key: name,
    title: name,
    ...boundaries(ours, expected, kind === 'replay'),
  }));
}
