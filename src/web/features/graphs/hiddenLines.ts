// What is hidden in a card's legend. It goes by file and line, since names depend on each person's settings.
import { range } from 'es-toolkit';
import { GRAPH_LIMITS } from '../../../graphs/limits';

/** Each trace may have a requested one beside it. */
const MOST_LINES = 2 * GRAPH_LIMITS.traces;

/** `line` is an index among a file's lines, or a layer's key. */
export const lineId = (fileId: string, line: number | string): string => `${fileId}:${line}`;

/** As in "0-4,7". Showing one probe of hundreds alone must not make a link too long. */
function inRuns(lines: readonly string[]): string {
  const isIndex = (line: string): boolean => /^\d+$/.test(line);
  const indices = new Set(lines.filter(isIndex).map(Number));
  const sorted = [...indices].sort((a, b) => a - b);
  const ends = sorted.filter((index) => !indices.has(index + 1));
  const runs = sorted
    .filter((index) => !indices.has(index - 1))
    .map((first, i) => (first === ends[i] ? first : `${first}-${ends[i]}`));
  return [...runs, ...lines.filter((line) => !isIndex(line))].join();
}

/** One text for each file that has hidden lines: its place among `fileIds`, a colon and the lines. */
export function writeHidden(hidden: readonly string[], fileIds: readonly string[]): string[] {
  return fileIds.flatMap((fileId, place) => {
    const start = lineId(fileId, '');
    const lines = hidden.flatMap((id) => (id.startsWith(start) ? id.slice(start.length) : []));
    return lines.length > 0 ? `${place}:${inRuns(lines)}` : [];
  });
}

/** Reads one of those texts. Whatever is not understood is left out. */
export function readHidden(text: string, fileIds: readonly string[]): string[] {
  const [, place, list] = /^(\d+):(.*)$/.exec(text) ?? [];
  const fileId = fileIds[Number(place)];
  if (fileId === undefined) return [];
  const lines = new Set<number | string>();
  for (const part of list.split(',')) {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? [];
    if (first)
      range(Number(first), Math.min(Number(last) + 1, MOST_LINES)).forEach((line) => lines.add(line));
    else if (/^[a-z]\w*$/i.test(part)) lines.add(part);
  }
  return [...lines].map((line) => lineId(fileId, line));
}
