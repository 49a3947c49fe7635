import { clamp } from 'es-toolkit';
import type { Position } from '../../../../model/replica/drawing';
import { boundsOf, type Bounds } from '../../../../model/replica/outline';
import { plasmaOutline } from '../../../../model/replica/plasmaShape';
import { FIT_MARGIN, fitted, pinned, toMillimetres, toPixel, viewOf, ZOOM } from '../geometry/camera';
import { boundsOfShapes, centreOf, cornersOf, holds, sizeOf, widened } from '../geometry/measure';
import { selectedShapes, type Action, type Editor } from './state';

/** So that fitting a single loop still shows its surroundings [mm]. */
const LEAST_SURROUNDINGS = 25;

/** [px] */
const MOST_INBOARD_ROOM = 3 * FIT_MARGIN;

const sheetBounds = (height: number): Bounds => ({
  left: 0,
  right: 0.75 * height,
  bottom: -height / 2,
  top: height / 2,
});

/** Everything drawn, and the machine's axis. */
function extentOf({ drawing: { shapes, plasmaShape }, sheet }: Editor): Bounds {
  const drawn = [
    ...(shapes.length > 0 ? cornersOf(boundsOfShapes(shapes)) : []),
    ...(plasmaShape.show ? plasmaOutline(plasmaShape) : []),
  ];
  return drawn.length > 0 ? boundsOf([...drawn, { x: 0, y: drawn[0].y }]) : sheetBounds(sheet);
}

/** A machine that nearly fills the canvas at the usual least zoom, or overflows it, may be seen at half its size. */
function leastZoom(editor: Editor): number {
  const fits = [extentOf(editor), sheetBounds(editor.sheet)].map((box) => fitted(editor.camera, box).zoom);
  const fit = Math.min(...fits);
  return Math.min(editor.camera.zoom, fit < ZOOM.buttonFactor * ZOOM.least ? fit / 2 : ZOOM.least);
}

/** Keeps what is at `pixel`, or else in the middle, in its place. */
export const zoomBy =
  (factor: number, pixel?: Position): Action =>
  (editor) => {
    const { camera } = editor;
    const about = pixel ?? { x: camera.width / 2, y: camera.height / 2 };
    const zoom = clamp(camera.zoom * factor, leastZoom(editor), ZOOM.most);
    return { ...editor, camera: pinned({ ...camera, zoom }, toMillimetres(camera, about), about) };
  };

/** Moves the picture by some pixels. */
export const panBy =
  (pixels: Position): Action =>
  (editor) => ({
    ...editor,
    camera: pinned(editor.camera, toMillimetres(editor.camera, { x: 0, y: 0 }), pixels),
  });

export const resetZoom: Action = (editor) => ({ ...editor, camera: { ...editor.camera, zoom: 1 } });

/** Puts the machine's axis at the left, and the midplane in the middle. */
export const resetPan: Action = (editor) => ({
  ...editor,
  camera: pinned(editor.camera, { x: 0, y: 0 }, { x: 2 * FIT_MARGIN, y: editor.camera.height / 2 }),
});

/** Spare width goes to the outboard side, since nothing lies beyond the axis. */
export const fitAll: Action = (editor) => {
  const box = extentOf(editor);
  const camera = fitted(editor.camera, box);
  const edge = { x: box.left, y: camera.centre.y };
  const { x, y } = toPixel(camera, edge);
  return { ...editor, camera: pinned(camera, edge, { x: Math.min(x, MOST_INBOARD_ROOM), y }) };
};

export const fitSelection: Action = (editor) => {
  if (editor.selection.length === 0) return fitAll(editor);
  const box = boundsOfShapes(selectedShapes(editor));
  const margin = Math.max(LEAST_SURROUNDINGS, 0.1 * sizeOf(box).x, 0.1 * sizeOf(box).y);
  return { ...editor, camera: fitted(editor.camera, widened(box, margin)) };
};

/** Pans to a position if it is out of sight. */
export function reveal(editor: Editor, position: Position): Editor {
  if (holds(viewOf(editor.camera), position)) return editor;
  return { ...editor, camera: { ...editor.camera, centre: position } };
}

export const revealSelection: Action = (editor) =>
  editor.selection.length > 0 ? reveal(editor, centreOf(boundsOfShapes(selectedShapes(editor)))) : editor;

export const chooseSheet =
  (sheet: number): Action =>
  (editor) =>
    fitAll({ ...editor, sheet });

export const resizeCanvas =
  (width: number, height: number): Action =>
  (editor) => {
    const resized = { ...editor, camera: { ...editor.camera, width, height } };
    return editor.camera.zoom > 0 ? resized : fitAll(resized);
  };
