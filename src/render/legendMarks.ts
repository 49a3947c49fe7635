import { joinLines } from '../model/geometry/polylines';
import type { Box, LegendDescription } from './description';
import type { LegendEntry } from './legend';
import { boxFill, fitText, type Look, type Mark } from './marks';
import { markerMark } from './seriesMarks';

/** In sizes of the text. */
const SWATCH = 2.6;
const GAP = 1.2;
const LINE = 1.6;
/** Of the room's height or width. Entries past it are only counted. */
const LARGEST_SHARE = 0.4;

interface Cell {
  entry: LegendEntry | null;
  text: string;
  width: number;
}

/** Takes a side of `room` for a legend, in rows or in columns, and leaves the rest. */
export function legendMarks(
  entries: readonly LegendEntry[],
  { position, flow }: LegendDescription,
  room: Box,
  look: Look,
): { rest: Box; marksBeside(area: Box): Mark[] } {
  const size = look.fontSize;
  const [inRows, isTop, line] = [flow === 'horizontal', position === 'top-right', LINE * size];
  const longest = (inRows ? 1 : LARGEST_SHARE) * room.width - (SWATCH + GAP) * size;
  const cellOf = (entry: LegendEntry | null, name: string): Cell => {
    const text = fitText(name, size, longest, look);
    return { entry, text, width: (SWATCH + GAP) * size + look.textWidth(text, size) };
  };
  const along = (run: Cell[]): number => run.reduce((sum, { width }) => sum + (inRows ? width : line), 0);
  const across = (run: Cell[]): number => (inRows ? line : Math.max(...run.map(({ width }) => width)));
  const depth = (runs: Cell[][]): number => runs.reduce((sum, run) => sum + across(run), 0);
  const arrange = (cells: Cell[]): Cell[][] =>
    cells.reduce<Cell[][]>((runs, cell) => {
      const fits = runs.length > 0 && along([...runs.at(-1)!, cell]) <= (inRows ? room.width : room.height);
      return fits ? runs.with(-1, [...runs.at(-1)!, cell]) : [...runs, [cell]];
    }, []);

  const cells = entries.map((entry) => cellOf(entry, entry.name));
  let runs = arrange(cells);
  for (
    let kept = cells.length - 1;
    runs.length > 1 && kept > 0 && depth(runs) > LARGEST_SHARE * (inRows ? room.height : room.width);
    kept--
  )
    runs = arrange([...cells.slice(0, kept), cellOf(null, `and ${cells.length - kept} more`)]);

  const taken = depth(runs);
  const rest = inRows
    ? { ...room, top: room.top + (isTop ? taken : 0), height: room.height - taken }
    : { ...room, width: room.width - taken };
  const marksBeside = (area: Box): Mark[] =>
    runs.flatMap((run, i) =>
      run.flatMap((cell, j) => {
        const [before, past] = [depth(runs.slice(0, i)), along(run.slice(0, j))];
        if (inRows) {
          const left = Math.max(room.left - GAP * size, area.left + area.width - along(run));
          return cellMarks(cell, left + past, (isTop ? room.top : rest.top + rest.height) + before, look);
        }
        const top = isTop ? room.top : Math.max(room.top, area.top + area.height - along(runs[0]));
        return cellMarks(cell, rest.left + rest.width + before, top + past, look);
      }),
    );
  return { rest, marksBeside };
}

function cellMarks({ entry, text }: Cell, left: number, top: number, look: Look): Mark[] {
  const size = look.fontSize;
  const [x, y, length] = [left + GAP * size, top + (LINE * size) / 2, (SWATCH - 0.5) * size];
  const marks: Mark[] = [{ kind: 'label', text, x: x + SWATCH * size, y, size, align: 'left', ...look.text }];
  if (!entry) return marks;
  const { colour, opacity, dash, isFilled, symbol } = entry;
  const ink = { colour, opacity };
  if (isFilled) marks.push(boxFill({ left: x, top: y - 0.4 * size, width: length, height: 0.8 * size }, ink));
  else if (dash)
    marks.push({ kind: 'stroke', lines: joinLines([[x, y, x + length, y]]), width: size / 6, dash, ...ink });
  if (symbol) marks.push(markerMark([x + length / 2, y], { size: 0.6 * size, symbol }, ink));
  return marks;
}
