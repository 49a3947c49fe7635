import type { GeqdskFacts } from '../formats/geqdsk/read';
import type { DatasetReport, Listing } from '../hdf5/inspectFile';
import type { DatasetInfo } from '../model/files/dataset';
import { quantity } from '../model/text/digits';
import { table } from './terminalText';

const MAX_LISTED_TEXT = 60;

const shapeText = (shape: number[] | undefined): string => (shape ? shape.join(' × ') || 'scalar' : '');

const unitText = ({ unit, implied_unit }: DatasetInfo): string =>
  unit ?? (implied_unit ? `${implied_unit} (implied)` : '');

function noteOf({ kind, target, text, detail, columns }: Listing['entries'][number]): string {
  if (kind === 'alias') return `The same group as ${target}.`;
  if (kind === 'group') return 'An empty group.';
  if (text !== undefined)
    return `"${text.length > MAX_LISTED_TEXT ? `${text.slice(0, MAX_LISTED_TEXT)}…` : text}"`;
  return detail ?? (columns ? `Its columns are ${columns.join(', ')}.` : '');
}

export function formatListing({ entries, complete }: Listing): string {
  // A group shows in the paths of what it holds, which follow it.
  const rows = entries
    .filter(
      ({ kind, path }, i) => kind !== 'group' || (complete && !entries[i + 1]?.path.startsWith(`${path}/`)),
    )
    .map((entry) => [entry.path, shapeText(entry.shape), entry.type ?? '', unitText(entry), noteOf(entry)]);
  if (complete && rows.length === 0) return 'The file holds nothing.';
  const listing = table([['PATH', 'SHAPE', 'TYPE', 'UNIT', 'NOTE'], ...rows]);
  return complete
    ? listing
    : `${listing}\nThe file holds more than could be listed. --dataset reads any path.`;
}

export function formatReport(report: DatasetReport): string {
  const { axes, sampling } = report;
  const rows: [label: string, value: string | number | null | undefined][] = [
    ['Path', report.path],
    ['Field', report.field],
    ['Shape', shapeText(report.shape) + (report.reversed_axes ? ' (MATLAB shows the reverse)' : '')],
    ['Type', report.type],
    ['Unit', unitText(report)],
    ['Axes', axes?.some(Boolean) ? axes.map((axis) => axis ?? 'index').join(', ') : undefined],
    ['Time field', report.axis_field],
    ['Sampling', sampling && `from ${sampling.start} in steps of ${sampling.step}`],
    ['Columns', report.columns?.join(', ')],
    ['Frame', report.frame],
    ['First', report.first],
    ['Last', report.last],
    ['Minimum', report.min],
    ['Maximum', report.max],
    ['Not finite', report.not_finite],
    ['Value', report.value],
    ['Text', report.text],
    ['Note', report.detail],
  ];
  return table(
    rows.map(([label, value]) => [label, String(value ?? '')]).filter(([, value]) => value !== ''),
  );
}

export function formatGeqdskFacts(facts: GeqdskFacts): string {
  const { grid, axis, time, notes } = facts;
  const safety = (level: 50 | 95): string =>
    `${facts[`q${level}_map`].toFixed(3)} from the map, ${facts[`q${level}_file`].toFixed(3)} in the table`;
  const rows = [
    ['Format', 'G-EQDSK'],
    ['Time', time === null ? 'not stated' : quantity(time, 's', 6)],
    ['Grid', grid.join(' × ')],
    ['Axis', `R = ${axis[0].toFixed(4)} m, Z = ${axis[1].toFixed(4)} m`],
    ['Current', quantity(facts.signs.ip * facts.ip_magnitude, 'A', 4)],
    ['F at the edge', `${facts.f_boundary.toPrecision(5)} T m`],
    ['q50', safety(50)],
    ['q95', safety(95)],
  ];
  return [table(rows), ...notes].join('\n');
}
