// One file's part of a card's table.
import { checkRowCount, csvRow, mapSeries, seriesRows, type CsvSeries } from '../csv';
import type { Units } from '../data';
import { withUnit } from '../template';
import { axisFacts, type Plan } from './plan';
import { frameSize } from './quantity';
import { frameCount, readFrame } from './readFrame';

export function csvHeader(plan: Plan, units: Units): string {
  const axes = [
    plan.frame && axisFacts(plan.frame),
    axisFacts(plan.x, units.x),
    axisFacts(plan.y, units.y),
    plan.value && axisFacts(plan.value, units.value),
  ];
  const names = axes.flatMap((axis) => (axis ? withUnit(axis.label, axis.unit) : []));
  return csvRow(['File', ...(plan.value ? [] : ['Trace']), ...names]);
}

/** The rows of one frame, or with null of all. `lines` chooses among a frame's lines, by their indices. */
export function csvRows(
  plan: Plan,
  fileLabel: string,
  only: number | null,
  units: Units,
  lines?: readonly number[],
): Generator<string> {
  const [first, end] = only === null || plan.kind === 'point' ? [0, frameCount(plan)] : [only, only + 1];
  const lineLength = frameSize((plan.value ?? plan.y).quantity) / plan.traces.length;
  checkRowCount((end - first) * lineLength * (lines ?? plan.traces).length);

  function* series(): Generator<CsvSeries> {
    for (let index = first; index < end; index++) {
      const frame = readFrame(plan, index, units);
      const time = plan.frame ? [frame.time] : [];
      if (frame.kind === 'map') yield* mapSeries([fileLabel, ...time], frame.grid);
      else {
        for (const { name, x, y } of lines?.map((line) => frame.lines[line]) ?? frame.lines)
          yield { lead: [fileLabel, name, ...time], x, y };
      }
    }
  }
  return seriesRows(series());
}
