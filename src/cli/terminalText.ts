import { format } from 'node:util';

/** Lets a few very long cells stick out, so that they do not widen every row. */
const MAX_COLUMN_WIDTH = 72;

/** Spells out the characters that would steer a terminal or reorder a line. JSON stays the same JSON. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Files, inputs and the database hold other people's text, so whatever is printed from here on is made printable. */
export function guardConsole(): void {
  for (const name of ['log', 'warn', 'error'] as const) {
    const print = console[name];
    console[name] = (...values: unknown[]) => print(format(...values).replace(/[^\n\t]+/g, printable));
  }
}

export function table(rows: readonly string[][]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0].map((_, column) =>
    Math.min(MAX_COLUMN_WIDTH, Math.max(...cells.map((row) => row[column].length))),
  );
  const line = (row: string[]): string => row.map((cell, i) => cell.padEnd(widths[i])).join('  ');
  return cells.map((row) => line(row).trimEnd()).join('\n');
}
