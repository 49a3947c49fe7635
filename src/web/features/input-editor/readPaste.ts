// From pasted text to numbers under a table's columns. It throws a `PasteError` where it would have to guess.
import { parseColumn } from '../../../formats/nsfsim/editing/pastedColumn';
import {
  PasteError,
  readCells,
  splitTable,
  type PastedTable,
} from '../../../formats/nsfsim/editing/pastedTable';
import { MAX_STEPS } from '../../../formats/nsfsim/input';
import { rises } from '../../../solver/waveform';
import { quote } from '../../../model/text/problems';
import { checkUnits, columnsNamed, readHeadings, type NamedColumn } from './pasteHeadings';

export interface PasteTarget<Column> {
  /** Those on show, in order. */
  columns: readonly Column[];
  /** More that a heading may name. */
  others?: readonly Column[];
  /** The column pasted into; −1 for that of the steps' numbers. */
  at: number;
  /** Whether the table's rows are steps, so that a block may bring its own. */
  hasSteps?: boolean;
  rows: number;
  /** Refuses any other count than `rows` in this section's name, unless the block brings its steps. */
  section?: string;
}

export interface Pasted<Column> {
  /** Each row's step, where the text gives them. */
  steps?: number[];
  columns: Column[];
  /** By row and column. Undefined is an empty cell. */
  values: (number | undefined)[][];
}

const STEP: NamedColumn = { name: 'Step', unit: '', aliases: ['steps', 'step number', 'step no'] };
const TIME = /^(t|time)(?!\p{L})/iu;

function checkedSteps(numbers: readonly (number | undefined)[]): number[] {
  const row = numbers.findIndex((step = NaN) => !(Number.isInteger(step) && step >= 0 && step < MAX_STEPS));
  if (row < 0) return numbers as number[];
  const found = numbers[row] === undefined ? 'has none' : `has ${numbers[row]}`;
  throw new PasteError(`Step numbers must be integers from 0 to ${MAX_STEPS - 1}. Row ${row + 1} ${found}.`);
}

function refuseTimes(heading: string | undefined): void {
  if (heading && TIME.test(heading))
    throw new PasteError(
      `The heading ${quote(heading)} is of times, not steps. Divide them by time_step, and head them "Step".`,
    );
}

function readList<Column extends NamedColumn>(text: string, target: PasteTarget<Column>): Pasted<Column> {
  const { columns, at, rows, section } = target;
  const list = parseColumn(text, rows, at < 0 || !section ? undefined : { section });
  if (!list.ok) throw new PasteError(list.message);
  if (at < 0) {
    refuseTimes(list.heading);
    return { steps: checkedSteps(list.values), columns: [], values: list.values.map(() => []) };
  }
  checkUnits([[list.heading ?? '']], [columns[at]]);
  return { columns: [columns[at]], values: list.values.map((value) => [value]) };
}

/** By their headings where those name any values, and otherwise from the column pasted into onward. */
function placeColumns({ headings, rows }: PastedTable, target: PasteTarget<NamedColumn>): NamedColumn[] {
  const { columns, others = [], at, hasSteps } = target;
  const width = rows[0].length;
  const all = [...columns, ...others];
  const read = readHeadings(headings, width, hasSteps ? [...all, STEP] : all);
  if (hasSteps && !read[0]?.column) refuseTimes(read[0]?.text);
  const bringsSteps = at < 0 || read.some(({ column }) => column === STEP);
  // Beside step numbers, an unknown heading may be a misspelt name, unless the block fills the whole table.
  const isInDoubt = read.some(({ column }, i) => column === STEP && (i > 0 || width !== columns.length + 1));
  if (isInDoubt || read.some(({ column }) => column && column !== STEP)) {
    if (at < 0 && !read.some(({ column }) => column === STEP)) read[0].column ??= STEP;
    return columnsNamed(read, all[0].name);
  }
  const room = bringsSteps ? [STEP, ...columns] : columns.slice(at);
  if (width > room.length)
    throw new PasteError(`${width} columns were pasted, and there is room for ${room.length}.`);
  return room.slice(0, width);
}

/** A column of words under a heading that names nothing holds remarks. */
function withoutRemarks(table: PastedTable, { columns, others = [] }: PasteTarget<NamedColumn>): PastedTable {
  const { headings, rows } = table;
  const read = readHeadings(headings, rows[0].length, [...columns, ...others, STEP]);
  if (!read.some(({ column }) => column && column !== STEP)) return table;
  const isKept = read.map(
    ({ column }, i) => column !== undefined || rows.some((row) => /^\W*\d/.test(row[i])),
  );
  const kept = (row: string[]): string[] => row.filter((_, i) => isKept[i]);
  return { ...table, headings: headings.map(kept), rows: rows.map(kept) };
}

function readBlock<Column extends NamedColumn>(
  table: PastedTable,
  target: PasteTarget<Column>,
): Pasted<Column> {
  const placed = placeColumns(table, target);
  checkUnits(table.headings, placed);
  const cells = readCells(table.rows);
  const stepsAt = placed.indexOf(STEP);
  if (stepsAt < 0) {
    if (target.section && cells.length !== target.rows) {
      const advice = target.hasSteps
        ? ' To paste other steps, put their numbers in a first column headed "Step".'
        : '';
      throw new PasteError(
        `Pasted array length (${cells.length}) does not match the existing steps length (${target.rows}) for ${target.section}.${advice}`,
      );
    }
    return { columns: placed as Column[], values: cells };
  }
  const steps = checkedSteps(cells.map((row) => row[stepsAt]));
  const seen = new Set<number>();
  const twice = steps.find((step) => seen.has(step) || !seen.add(step));
  if (twice !== undefined) throw new PasteError(`Step ${twice} is in two of the pasted rows.`);
  return {
    steps,
    columns: placed.toSpliced(stepsAt, 1) as Column[],
    values: cells.map((row) => row.toSpliced(stepsAt, 1)),
  };
}

/** Text without tabs or headings may be a table, or one list that wraps over several lines. */
function isBlock(text: string, table: PastedTable, { at, rows }: PasteTarget<unknown>): boolean {
  if (table.isPlainlyTable) return true;
  if (table.rows.length === 0 || table.rows[0].length < 2 || /^\s*[[(]/.test(text)) return false;
  if (at >= 0) return table.rows.length > 1 && table.rows.length === rows;
  const isStepsRow = table.rows[0].every((cell) => /^\d+$/.test(cell)) && rises(table.rows[0].map(Number));
  return table.rows.length > 1 || (text.includes('\t') && !isStepsRow);
}

export function readPaste<Column extends NamedColumn>(
  text: string,
  target: PasteTarget<Column>,
): Pasted<Column> {
  const table = splitTable(text, target.at < 0);
  if (table.rows.length > MAX_STEPS)
    throw new PasteError(`At most ${MAX_STEPS} rows can be pasted, not ${table.rows.length}.`);
  if (isBlock(text, table, target)) return readBlock(withoutRemarks(table, target), target);
  const pasted = readList(text, target);
  if (pasted.steps && table.rows.length === 0 && !rises(pasted.steps))
    throw new PasteError(
      'The pasted rows differ in length. Give each a step number and the same count of values.',
    );
  return pasted;
}
