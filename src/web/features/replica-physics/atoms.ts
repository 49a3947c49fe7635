import { isEqual } from 'es-toolkit';
import { atom } from 'jotai';
import type { DrawnFit } from '../../../../workers/design';
import { drawingSettings } from '../../../design/replica';
import type { Drawing } from '../../../model/replica/drawing';

export const showsFieldAtom = atom(true);

/** The last fit or its failure, with the drawing that it holds for. */
export const fitAtom = atom<{ drawing: Drawing; fit?: DrawnFit; failure?: Error } | null>(null);

/** Whether a fit of one drawing holds for the other. */
export function hasSamePhysics(first: Drawing, second: Drawing): boolean {
  const essence = (drawing: Drawing): unknown[] => {
    const { plasmaCurrent, toroidalField } = drawingSettings(drawing);
    return [drawing.id, plasmaCurrent, toroidalField, { ...drawing.plasmaShape, show: true }, drawing.shapes];
  };
  return isEqual(essence(first), essence(second));
}
