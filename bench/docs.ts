// The tables that `npm run bench` and `npm run validate` print, and write into the docs.
import { readFileSync, writeFileSync } from 'node:fs';
import { format } from 'prettier';

export const ms = (value: number): string => `${Number(value.toPrecision(3))} ms`;

export function markdownTable(head: string[], rows: string[][]): string {
  const widths = head.map((title, i) => Math.max(3, title.length, ...rows.map((row) => row[i].length)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

/** Replaces what stands between `<!-- name -->` and the next `<!-- end -->`. */
export async function renewBlock(path: string, name: string, content: string): Promise<void> {
  const text = readFileSync(path, 'utf8');
  const opening = `<!-- ${name} -->`;
  const start = text.indexOf(opening);
  if (start < 0) throw new Error(`${path} has no place for "${name}".`);
  const renewed = `${text.slice(0, start)}${opening}\n\n${content}\n\n${text.slice(text.indexOf('<!-- end -->', start))}`;
  writeFileSync(path, await format(renewed, { parser: 'markdown' }));
}
