/** Lets a few very long cells stick out, so that they do not widen every row. */
const MAX_COLUMN_WIDTH = 72;

/** Spells out the characters that would steer a terminal or reorder a line. JSON stays the same JSON. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function table(rows: readonly string[][]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0].map((_, column) =>
    Math.min(MAX_COLUMN_WIDTH, Math.max(...cells.map((row) => row[column].length))),
  );
  const line = (row: string[]): string => row.map((cell, i) => cell.padEnd(widths[i])).join('  ');
  return cells.map((row) => line(row).trimEnd()).join('\n');
}
