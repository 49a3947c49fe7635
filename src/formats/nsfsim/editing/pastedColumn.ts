// Numbers as they come from a spreadsheet's column or row, a program's output, or a JSON list.
import { parseNumber } from '../../../model/text/decimal';

export type PastedColumn =
  | { ok: true; values: number[]; /** A first line of text, which was skipped. */ heading?: string }
  | { ok: false; message: string };

interface Reading {
  commasAre: string;
  /** Splits the text, and gives each piece in a form that `parseNumber` takes, or else one that it refuses. */
  pieces(text: string): string[];
}

const CELL_GAP = /[\s;]+/;
const DECIMAL_COMMA = /^[+\-−]?(\d*|[1-9]\d{0,2}(\.\d{3})+),\d+(e[+\-−]?\d+)?$/i;
const GROUPING_COMMA = /^[+\-−]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
/** A point means nothing else where commas are decimal marks. */
const GROUPING_POINT = /^[+\-−]?[1-9]\d{0,2}(\.\d{3})+$/;
const QUOTED_PIECES = 8;

const split = (text: string, gap: RegExp): string[] => text.split(gap).filter((piece) => piece !== '');

const SEPARATORS: Reading = { commasAre: 'separators', pieces: (text) => split(text, /[\s,;]+/) };
const DECIMAL_MARKS: Reading = {
  commasAre: 'decimal marks',
  pieces: (text) =>
    split(text, CELL_GAP).map((cell) =>
      DECIMAL_COMMA.test(cell) || GROUPING_POINT.test(cell)
        ? cell.replaceAll('.', '').replace(',', '.')
        : cell.replace('.', ','),
    ),
};
const THOUSANDS: Reading = {
  commasAre: 'thousands marks',
  pieces: (text) =>
    split(text, CELL_GAP).map((cell) => (GROUPING_COMMA.test(cell) ? cell.replaceAll(',', '') : cell)),
};

/** Without brackets, quotes, and the narrow spaces and apostrophes that group digits. */
function bare(text: string): string {
  const plain = text
    .replace(/(?<=\d)[\u00a0\u2009\u202f'’](?=\d{3})/g, '')
    .replace(/[[\]"']/g, ' ')
    .trim();
  // Round brackets hold a tuple, or else a cell that an accounting format shows as negative.
  const tuple = /^\(([^()]*\s[^()]*)\)$/.exec(plain);
  if (tuple) return tuple[1];
  return /[\t\r\n]/.test(plain) ? plain.replace(/(?<!\S)\((\d[\d.,]*)\)(?!\S)/g, '-$1') : plain;
}

/** The ways to read one cell of a table, which gives NaN unless the cell is one number. */
export function cellReadings(hasCommas: boolean): ((cell: string) => number)[] {
  return (hasCommas ? [DECIMAL_MARKS, THOUSANDS] : [SEPARATORS]).map(({ pieces }) => (cell) => {
    const parts = pieces(bare(cell.replace(/(?<=\d) (?=\d{3})/g, '').replace(/^\((\d[\d.,]*)\)$/, '-$1')));
    return parts.length === 1 ? parseNumber(parts[0]) : NaN;
  });
}

export function startsAsText(line: string): boolean {
  return /^[\s"'[(]*(?!nan\b|inf|null\b)\p{L}/iu.test(line);
}

/** A first line that does not start as a number does, above lines that may. */
function splitHeading(text: string): [heading: string | undefined, rest: string] {
  const [, first, rest] = /^\s*([^\r\n]*)[\r\n]([^]*)$/.exec(text) ?? [];
  const isHeading = startsAsText(first ?? '') && /\d/.test(rest);
  return isHeading ? [first.trim(), rest] : [undefined, text];
}

/**
 * `rows` is how many values are wanted, which settles what commas mean. `strict` refuses any other count,
 * naming that section.
 */
export function parseColumn(text: string, rows?: number, strict?: { section: string }): PastedColumn {
  const [heading, rest] = splitHeading(text.trim());
  const body = bare(rest);
  const tokens = SEPARATORS.pieces(body);
  if (tokens.length === 0) return { ok: false, message: 'Pasted array is empty.' };

  const readings = (/\d,\d/.test(body) ? [SEPARATORS, DECIMAL_MARKS, THOUSANDS] : [SEPARATORS])
    .map(({ commasAre, pieces }) => ({ commasAre, values: pieces(body).map(parseNumber) }))
    .filter(({ values }) => !values.some(Number.isNaN));
  const fitting = readings.filter(({ values }) => values.length === rows);
  const candidates = fitting.length > 0 ? fitting : readings;

  // Text on the first line is a heading only if the rest is what was wanted.
  if (candidates.length === 0 || (heading && strict && fitting.length === 0)) {
    const all = SEPARATORS.pieces(bare(text));
    const bad = all.filter((token) => Number.isNaN(parseNumber(token)));
    const quoted = (all.length > QUOTED_PIECES ? bad : all).slice(0, QUOTED_PIECES);
    const list = quoted.map((token) => token.slice(0, 24)).join(', ');
    return { ok: false, message: `Failed to parse pasted array: [${list}]` };
  }
  if (candidates.length > 1) {
    const ways = candidates.map(
      ({ commasAre, values }) =>
        `${commasAre} (${values.length} ${values.length === 1 ? 'value' : 'values'}, from ${values[0]})`,
    );
    const count = strict ? `, and the row count (${rows}) does not settle it` : '';
    const message = `The commas could be ${ways.join(' or ')}${count}. Use decimal points, with a space or a new line between values.`;
    return { ok: false, message };
  }
  const [{ values }] = candidates;
  if (strict && values.length !== rows) {
    const message = `Pasted array length (${values.length}) does not match the existing steps length (${rows}) for ${strict.section}`;
    return { ok: false, message };
  }
  return { ok: true, values, ...(heading && { heading }) };
}
