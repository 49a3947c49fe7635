// Where else than in this browser each drawing is kept. Undo can bring back any drawing that was open, so each has
// a record of its own.
import { atom } from 'jotai';
import { newId, type Drawing } from '../../../../model/replica/drawing';
import { drawingIdAtom, editorAtom } from '../atoms';
import { openDrawing } from '../editor/commands';

export interface Save {
  /** Under which it was last saved to the cloud, or loaded from it. */
  name?: string;
  /** As it was last opened, saved or exported. */
  drawing?: Drawing;
}

/** By the drawing's id. */
export const savesAtom = atom<ReadonlyMap<Drawing['id'], Save>>(new Map());

export const savedNameAtom = atom((get) => get(savesAtom).get(get(drawingIdAtom))?.name ?? '');

export const noteSaveAtom = atom(null, (get, set, id: Drawing['id'], save: Save) => {
  const saves = get(savesAtom);
  set(savesAtom, new Map(saves).set(id, { ...saves.get(id), ...save }));
});

/** Opens a drawing that can be had again: a twin, a file, or the cloud's replica of this name. */
export const openAtom = atom(null, (_, set, source: Drawing, name?: string) => {
  const drawing = { ...source, id: newId() };
  set(noteSaveAtom, drawing.id, { name, drawing });
  set(editorAtom, openDrawing(drawing));
});
