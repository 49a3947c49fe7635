// Which of a table's columns the headings of a pasted block name.
import { maxBy } from 'es-toolkit';
import { PasteError } from '../../../formats/nsfsim/editing/pastedTable';
import { quote } from '../../../model/text/problems';

export interface NamedColumn {
  name: string;
  unit: string;
  /** Other headings that mean it. */
  aliases?: readonly string[];
}

/** Without its unit, its letter case, and the marks that people vary. */
const plain = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/\(.*\)|\[.*\]|,\s.*$/g, '')
    .replace(/[\s_#.]/g, '');

const PREFIXED_UNIT = /(?:^|[([]|,\s)\s*([kMGmc]?(?:A|V|W|T|eV|m))(?:t|-turns)?\s*(?:$|[)\]])/;

/** A block in kA or kW would be out by a thousand. */
function checkUnit(heading: string, { name, unit }: NamedColumn): void {
  const [stated, own] = [heading, unit].map((text) => PREFIXED_UNIT.exec(text)?.[1]);
  if (heading !== name && stated && own && stated !== own)
    throw new PasteError(
      `The heading ${quote(heading)} is in ${stated}, but ${name} takes ${own}. Convert the values first.`,
    );
}

export function checkUnits(headings: readonly string[][], columns: readonly NamedColumn[]): void {
  for (const row of headings) columns.forEach((column, i) => checkUnit(row[i] ?? '', column));
}

export interface Heading<Column> {
  text: string;
  column: Column | undefined;
}

/** From the row of headings that names most columns, which may have a title above it and units below. */
export function readHeadings<Column extends NamedColumn>(
  headings: readonly string[][],
  width: number,
  known: readonly Column[],
): Heading<Column>[] {
  const named = (text: string): Column | undefined =>
    known.find(({ name }) => name === text) ??
    known.find(
      ({ name, aliases = [] }) =>
        text !== '' && [name, ...aliases].some((each) => plain(each) === plain(text)),
    );
  const rows = headings.map((row) =>
    Array.from({ length: width }, (_, i) => ({ text: row[i] ?? '', column: named(row[i] ?? '') })),
  );
  return maxBy(rows.toReversed(), (row) => row.filter(({ column }) => column).length) ?? [];
}

/** Each heading's column. All must have one, and no two the same. */
export function columnsNamed<Column extends NamedColumn>(
  headings: readonly Heading<Column>[],
  example: string,
): Column[] {
  return headings.map(({ text, column }, i) => {
    if (!column)
      throw new PasteError(
        `${text ? `The heading ${quote(text)}` : `Column ${i + 1} has no heading, and so`} names no column of this table. Use its names, such as ${quote(example)}, or leave the headings out.`,
      );
    if (headings.findIndex((each) => each.column === column) < i)
      throw new PasteError(`Two headings name ${column.name}.`);
    return column;
  });
}
