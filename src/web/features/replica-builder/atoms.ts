import { atom, useSetAtom, type Atom } from 'jotai';
import type { Problem } from '../../../model/replica/rules';
import { isBusy, newEditor, shapesWithIds, type Action, type Editor } from './editor/state';
import { viewOf } from './geometry/camera';

export const editorAtom = atom(newEditor());

export const useAct = (): ((action: Action) => void) => useSetAtom(editorAtom);

/** A component that reads a part is drawn again only when that part changes. */
export const editorPart = <Part>(read: (editor: Editor) => Part): Atom<Part> =>
  atom((get) => read(get(editorAtom)));

export const drawingAtom = editorPart(({ drawing }) => drawing);
export const shapesAtom = editorPart(({ drawing }) => drawing.shapes);
export const selectionAtom = editorPart(({ selection }) => selection);
export const toolAtom = editorPart(({ tool }) => tool);
export const cameraAtom = editorPart(({ camera }) => camera);
export const zoomAtom = editorPart(({ camera }) => camera.zoom);
export const isBusyAtom = editorPart(isBusy);
export const drawingIdAtom = editorPart(({ drawing }) => drawing.id);
export const viewAtom = atom((get) => viewOf(get(cameraAtom)));
export const selectedShapesAtom = atom((get) => shapesWithIds(get(drawingAtom), get(selectionAtom)));

/** The drawing without the gesture under way. Panels show this one, which leaves a drag's frames to the canvas. */
export const restingDrawingAtom = editorPart(({ drawing, gesture }) =>
  gesture && 'before' in gesture ? gesture.before : drawing,
);

export const problemsAtom = atom<Problem[]>([]);

/** The gravest problem of each shape that has one. */
export const severitiesAtom = atom((get) => {
  const severities = new Map<string, Problem['severity']>();
  for (const { shapeIds, severity } of get(problemsAtom)) {
    for (const id of shapeIds) if (severities.get(id) !== 'error') severities.set(id, severity);
  }
  return severities;
});

export const DEFAULT_SHOWN = { grid: true, coordinates: true, inspector: true };
export const shownAtom = atom(DEFAULT_SHOWN);
