// A block of numbers as it comes from a spreadsheet, a CSV file or a program's output, with or without headings.
import { dsvFormat } from 'd3-dsv';
import { numberAdvice, parseTypedNumber } from '../../../model/text/decimal';
import { quote } from '../../../model/text/problems';
import { cellReadings, startsAsText } from './pastedColumn';

/** Its message says why nothing was pasted. */
export class PasteError extends Error {}

export interface PastedTable {
  /** The rows of text above the numbers: titles, names and units. */
  headings: string[][];
  /** As text. All are as long as the longest. */
  rows: string[][];
  /** Whether its cells stand between tabs or under headings, so that it cannot be one long list. */
  isPlainlyTable: boolean;
}

const GROUPED_NUMBER = /^[+\-−]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const DECIMAL_COMMA = /^[+\-−]?[\d.]*,\d+(e[+\-−]?\d+)?$/i;

/** `lines` hold the numbers. A line that is one number with a comma in it is not two cells. */
function delimiterOf(lines: readonly string[], heading: string, startsWhole: boolean): string {
  const unquoted = lines.map((line) => line.replace(/"[^"]*"/g, '0').trim());
  const marked = ['\t', ';'].find((mark) => [heading, ...lines].some((line) => line.includes(mark)));
  if (marked) return marked;
  const isOneNumber = (cell: string): boolean =>
    !cell.includes(',') || GROUPED_NUMBER.test(cell) || (!startsWhole && DECIMAL_COMMA.test(cell));
  const isSpaced = unquoted.every((line) => / /.test(line) && !/, | ,/.test(line));
  const hasCommas = unquoted.some((line) => line.includes(','));
  const namesColumns = heading.replace(/"[^"]*"|\(.*?\)/g, '').includes(',');
  return hasCommas && !isSpaced && (namesColumns || !unquoted.every(isOneNumber)) ? ',' : ' ';
}

/** `startsWhole` says that the first column holds integers, so that a comma after one cannot be a decimal mark. */
export function splitTable(text: string, startsWhole: boolean): PastedTable {
  const lines = text
    .replace(/^\s*sep=.$/im, '')
    .split(/\r\n?|\n/)
    .filter((line) => /[^\s,;"]/.test(line));
  const isText = (line: string): boolean =>
    startsAsText(line.replace(/^[\s,;"]+/, '')) || /^\s*#|^\D*$/.test(line);
  const first = lines.findIndex((line) => !isText(line));
  const [above, body] = first < 0 ? [[], lines] : [lines.slice(0, first), lines.slice(first)];
  const numbers = body.filter((line) => !/^\s*#\s/.test(line));
  const delimiter = delimiterOf(numbers, above.at(-1) ?? '', startsWhole);
  const { parseRows } = dsvFormat(delimiter);
  function cellsOf(line: string): string[] {
    // Between spaces, a unit in brackets belongs to the name before it.
    const spaced =
      delimiter === ' '
        ? line
            .trim()
            .replace(/\s+(?=[([]\D)/g, '')
            .replace(/\s+/g, ' ')
        : line;
    return (parseRows(spaced)[0] ?? []).map((cell) => cell.trim());
  }

  const headings = above.map((line) => cellsOf(line.replace(/^\s*# */, '')));
  const rows = numbers.map(cellsOf);
  // A selection often takes in empty columns at its right.
  const width = rows.reduce((most, row) => Math.max(most, row.findLastIndex((cell) => cell !== '') + 1), 0);
  const [start, ...rest] = headings.at(-1) ?? [];
  const isMistyped = rest.length > 0 && rest.length === width - 1 && !/^step/i.test(start);
  if (isMistyped && !rest.map(parseTypedNumber).includes(NaN))
    throw new PasteError(
      `The first row holds ${quote(start)} beside numbers. Mend it, or leave the row out.`,
    );
  const short = rows.findIndex((row) => row.length < width);
  const isPlainlyTable = width > 1 && (headings.length > 0 || (delimiter === '\t' && rows.length > 1));
  // Only tabs keep the place of a cell that is left out.
  const isRagged = short >= 0 && delimiter !== '\t';
  if (isRagged && isPlainlyTable)
    throw new PasteError(`Row ${short + 1} has ${rows[short].length} values, where others have ${width}.`);
  const filled = (row: string[]): string[] => Array.from({ length: width }, (_, i) => row[i] ?? '');
  return { headings, rows: isRagged ? [] : rows.map(filled), isPlainlyTable };
}

/** The cells' numbers, with undefined for an empty one. A comma means the same throughout. */
export function readCells(rows: readonly string[][]): (number | undefined)[][] {
  const hasCommas = rows.some((row) => row.some((cell) => cell.includes(',')));
  const readings = cellReadings(hasCommas).map((read) =>
    rows.map((row) => row.map((cell) => (cell === '' ? undefined : read(cell)))),
  );
  const whole = readings.filter((numbers) => !numbers.some((row) => row.includes(NaN)));
  if (whole.length === 1) return whole[0];

  const find = (isAtFault: (row: number, column: number) => boolean): string | undefined => {
    for (const [row, cells] of rows.entries()) {
      const column = cells.findIndex((_, each) => isAtFault(row, each));
      if (column >= 0)
        return `Row ${row + 1}, column ${column + 1} holds ${quote(cells[column])}. ${numberAdvice(cells[column])}`;
    }
  };
  throw new PasteError(
    (whole.length > 1
      ? find((row, column) => rows[row][column].includes(','))
      : find((row, column) => readings.every((numbers) => Number.isNaN(numbers[row][column])))) ??
      'Some cells have decimal commas and others decimal points. Use one or the other throughout.',
  );
}
