// A card's tables, which hold what it plots.
import { checkRowCount, csvRow } from '../../../graphs/csv';
import type { Units } from '../../../graphs/data';
import { withUnit } from '../../../graphs/template';
import { downloadTable, indexOf, isOutside, type CsvPart, type FileDescription } from '../graph-data';
import { compareAt, compareWorker, pairName, type Pair } from './comparing';
import { chosenLines, type GraphFacts } from './facts';
import type { SelectedFile } from './files';
import { lineId } from './hiddenLines';
import type { CardView } from './view';

export function shownUnits({ x, y, value }: GraphFacts): Units {
  return { x: x.unit ?? undefined, y: y.unit ?? undefined, value: value?.unit ?? undefined };
}

/** The lines of each file that are plotted at a time, or without one at any. */
export function plottedParts(
  facts: GraphFacts,
  described: readonly FileDescription<SelectedFile>[],
  { trace, hidden }: CardView,
  time: number | undefined,
): CsvPart[] {
  const hiddenIds = new Set(hidden);
  return described.flatMap(({ file, recipe, description }) => {
    if (!recipe || !description || isOutside(description, { time })) return [];
    const lines = chosenLines(facts, description, trace).filter(
      (line) => !hiddenIds.has(lineId(file.id, line)),
    );
    const frame = time === undefined ? null : indexOf(description, { time });
    return lines.length > 0 ? { file, recipe, frame, lines } : [];
  });
}

function differenceHeader({ kind, x, y, value }: GraphFacts, pair: Pair): string {
  const time = pair
    .flatMap(({ description: { frame } }) => (frame ? withUnit(frame.label, frame.unit) : []))
    .slice(0, 1);
  if (kind === 'outline' || kind === 'point')
    return csvRow(['Files', ...time, withUnit('Greatest distance', y.unit)]);
  return csvRow(
    value
      ? ['Files', ...time, x.label, y.label, `Difference in ${value.label}`]
      : ['Files', 'Trace', ...time, x.label, `Difference in ${y.label}`],
  );
}

/** At each of the slider's `times` where both files have data. A graph without a slider has one, which is undefined. */
export function downloadDifference(
  workspaceId: string,
  title: string,
  { facts, pair, signal }: { facts: GraphFacts; pair: Pair; signal: string | undefined },
  times: readonly (number | undefined)[],
): Promise<void> {
  return downloadTable(`${title} difference`, async (cancelled) => {
    const pieces: Blob[] = [];
    let rowCount = 0;
    const common = times.filter((time) => pair.every(({ description }) => !isOutside(description, { time })));
    for (const [i, time] of common.entries()) {
      cancelled.throwIfAborted();
      const comparison = await compareAt(workspaceId, pair, time, shownUnits(facts), signal);
      if (!comparison) continue;
      const { rows, count } = await compareWorker().csv(
        comparison,
        pairName(pair),
        time === undefined ? [] : [time],
      );
      // Frames are mostly of one size, so the first tells whether the table will be too long.
      checkRowCount(rowCount + count * (common.length - i));
      rowCount += count;
      pieces.push(rows);
    }
    if (rowCount === 0) throw new Error('The two files have no data in common here.');
    return [differenceHeader(facts, pair), ...pieces];
  });
}
