// The drawings in this browser's storage: the latest, and the unsaved ones that another has taken the place of.
import { z } from 'zod';
import type { Drawing } from '../../../../model/replica/drawing';
import { exportDrawing, importDrawing } from '../../../../model/replica/file';
import { parseJson, parseJsonObject } from '../../../../model/text/json';
import { recall, remember } from '../../../ui/browserStorage';
import type { Save } from './saves';

export const MOST_SET_ASIDE = 10;

/** The number is the format's version. */
export const keyOf = (owner: string, part: 'drawing' | 'setAside' | 'view' | 'background'): string =>
  `replicaBuilder.1.${owner}.${part}`;

/** An export, with a note under `autosave`. One without the note counts as unsaved. */
const KeptDrawing = z.looseObject({
  autosave: z
    .object({ id: z.string(), name: z.string().optional(), isSaved: z.boolean() })
    .catch({ id: 'unnoted', isSaved: false }),
});
export type KeptDrawing = z.infer<typeof KeptDrawing>;

export function keptText(drawing: Drawing, { name, drawing: saved }: Save = {}): string {
  const isSaved = drawing === saved || drawing.shapes.length === 0;
  return JSON.stringify({ ...exportDrawing(drawing), autosave: { id: drawing.id, name, isSaved } });
}

export const parseKept = (text: string): KeptDrawing => KeptDrawing.parse(parseJsonObject(text));

/** Throws if it is no replica. */
export function reopen(
  { autosave, ...data }: KeptDrawing,
  id = autosave.id,
): { drawing: Drawing; save: Save } {
  const drawing = { ...importDrawing(data), id };
  return { drawing, save: { name: autosave.name, drawing: autosave.isSaved ? drawing : undefined } };
}

/** The newest comes first. */
export function readSetAside(owner: string): KeptDrawing[] {
  return z
    .array(KeptDrawing)
    .catch([])
    .parse(parseJson(recall(keyOf(owner, 'setAside'))));
}

function writeSetAside(owner: string, drawings: KeptDrawing[]): boolean {
  const [key, text] = [keyOf(owner, 'setAside'), JSON.stringify(drawings)];
  remember(key, text);
  return recall(key) === text;
}

const without = (drawings: KeptDrawing[], id: Drawing['id']): KeptDrawing[] =>
  drawings.filter(({ autosave }) => autosave.id !== id);

export function dropSetAside(owner: string, id: Drawing['id']): void {
  const drawings = readSetAside(owner);
  const rest = without(drawings, id);
  if (rest.length < drawings.length) writeSetAside(owner, rest);
}

/** Keeps the drawing if it is unsaved; the oldest make room. False if there is none to be made. */
export function setAside(owner: string, text: string): boolean {
  const kept = parseKept(text);
  if (kept.autosave.isSaved || !Array.isArray(kept.shapes) || kept.shapes.length === 0) return true;
  const drawings = [kept, ...without(readSetAside(owner), kept.autosave.id)];
  for (let count = Math.min(drawings.length, MOST_SET_ASIDE); count > 0; count--)
    if (writeSetAside(owner, drawings.slice(0, count))) return true;
  return false;
}
