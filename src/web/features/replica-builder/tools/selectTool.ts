// What the selection tool does with a click, and with a drag.
import { minBy } from 'es-toolkit';
import { kindOf, type Position } from '../../../../model/replica/drawing';
import { boundsOf } from '../../../../model/replica/outline';
import { removePoint, reshape, toggleSelected } from '../editor/commands';
import { snapshot } from '../editor/history';
import {
  edit,
  refuse,
  select,
  selectedShapes,
  withShapes,
  withTransform,
  type Editor,
  type Gesture,
  type Pointer,
  type Target,
} from '../editor/state';
import { snapped, toMillimetres } from '../geometry/camera';
import { liesWithin, touches } from '../geometry/hit';
import { boundsOfShapes, centreOf, sizeOf } from '../geometry/measure';
import { curveEdge, edgeAt, nearestOnPolygon, splitEdge, withPointAt } from '../geometry/points';
import { resize, shift, turn } from '../geometry/transforms';
import { directionOf, minus, onBisector, plus } from '../geometry/vectors';
import { isInsideSelection, nearestPoint } from './handles';
import { locked } from './lock';

/** How far from an edge a click still adds a point to it [px]. */
const EDGE_REACH = 20;
const COARSE_DEGREES = 15;
const ZERO = { x: 0, y: 0 };

/** Removes the point under the pointer, or adds one to the nearest edge: a curve point with Shift. */
function editPoints(editor: Editor, pointer: Pointer): Editor {
  const { camera, drawing, selection } = editor;
  const position = snapped(camera, toMillimetres(camera, pointer.pixel));
  const near = drawing.shapes
    .filter((shape) => kindOf(shape) === 'polygon')
    .map((shape) => ({ shape, ...nearestOnPolygon(shape, position) }))
    .filter(({ gap }) => gap * camera.zoom <= EDGE_REACH);
  const selected = near.filter(({ shape }) => selection.includes(shape.id));
  const place = minBy(selected.length > 0 ? selected : near, ({ gap }) => gap);
  if (!place) return editor;

  const { shape, edge, t } = place;
  const index = nearestPoint(shape, position, pointer.reach / camera.zoom);
  if (index !== undefined && (!pointer.shift || shape.points[index].isCurveControl))
    return removePoint(editor, shape, index);
  if (pointer.shift) {
    if (edge.middle) return refuse(editor, 'This edge is curved already.');
    return reshape(editor, curveEdge(shape, edge, position), edge.start + 1);
  }
  if (t <= 0 || t >= 1) return editor;
  return reshape(editor, splitEdge(shape, edge, t), edge.start + (edge.middle ? 2 : 1));
}

export function click(editor: Editor, pointer: Pointer, target: Target): Editor {
  if (pointer.alt) return editPoints(editor, pointer);
  if (target.kind === 'point') return { ...editor, activePoint: target.index };
  if (target.kind === 'nothing') return pointer.shift ? editor : select(editor, []);
  if (!('id' in target)) return editor;
  return pointer.shift ? toggleSelected(target.id)(editor) : select(editor, [target.id]);
}

/** Whether a drag from here would change the selected shapes. */
export function graspsSelection(editor: Editor, position: Position, target: Target): boolean {
  if (target.kind === 'interior') return isInsideSelection(editor, position);
  return target.kind === 'shape' ? editor.selection.includes(target.id) : target.kind !== 'nothing';
}

export function startRotation(editor: Editor, from?: Position): Editor {
  const centre = centreOf(boundsOfShapes(selectedShapes(editor)));
  const startAngle = from ? directionOf(minus(from, centre)) : 0;
  return {
    ...snapshot(editor),
    gesture: { kind: 'rotate', before: editor.drawing, centre, startAngle, degrees: 0 },
  };
}

export function rotateTo(editor: Editor, degrees: number): Editor {
  const { gesture, selection } = editor;
  if (gesture?.kind !== 'rotate') return editor;
  const { before, centre } = gesture;
  const drawing = degrees === 0 ? before : withTransform(before, selection, turn(centre, degrees));
  return edit({ ...editor, gesture: { ...gesture, degrees } }, drawing);
}

export function startDrag(editor: Editor, pointer: Pointer, target: Target): Editor {
  const from = toMillimetres(editor.camera, pointer.pixel);
  const { drawing: before, selection } = editor;
  const begin = (gesture: Gesture): Editor => ({ ...snapshot(editor), gesture });
  const selected = selectedShapes(editor);

  if (target.kind === 'rotate') return startRotation(editor, from);
  if (target.kind === 'resize')
    return begin({ kind: 'resize', before, from, box: boundsOfShapes(selected), side: target.side });
  if (target.kind === 'point') {
    const { index } = target;
    return { ...begin({ kind: 'point', before, from, shape: selected[0], index }), activePoint: index };
  }
  if (target.kind === 'shape' && !selection.includes(target.id))
    return select(begin({ kind: 'move', before, from }), [...(pointer.shift ? selection : []), target.id]);
  if (target.kind === 'shape' || (!pointer.shift && graspsSelection(editor, from, target)))
    return begin({ kind: 'move', before, from });
  return begin({ kind: 'band', from, to: from, earlier: selection, adds: pointer.shift });
}

/** A band dragged to the left takes what it holds entirely, and one dragged to the right whatever it touches. */
function stretchBand(editor: Editor, band: Extract<Gesture, { kind: 'band' }>): Editor {
  const box = boundsOf([band.from, band.to]);
  const isCaught = band.to.x < band.from.x ? liesWithin : touches;
  const caught = editor.drawing.shapes.filter((shape) => isCaught(shape, box)).map(({ id }) => id);
  return select({ ...editor, gesture: band }, [...new Set([...(band.adds ? band.earlier : []), ...caught])]);
}

export function drag(editor: Editor, pointer: Pointer): Editor {
  const { gesture, camera, selection } = editor;
  const position = toMillimetres(camera, pointer.pixel);
  if (gesture?.kind === 'band') return stretchBand(editor, { ...gesture, to: position });
  if (gesture?.kind === 'rotate') {
    const step = pointer.shift ? COARSE_DEGREES : 1;
    const degrees = directionOf(minus(position, gesture.centre)) - gesture.startAngle;
    return rotateTo(editor, Math.round(degrees / step) * step);
  }
  if (!gesture || !('before' in gesture)) return editor;

  const { before, from } = gesture;
  const by = locked(snapped(camera, minus(position, from)), ZERO, pointer);
  if (by.x === 0 && by.y === 0) return edit(editor, before);
  if (gesture.kind === 'move') return edit(editor, withTransform(before, selection, shift(by)));
  if (gesture.kind === 'resize') {
    const { box, side } = gesture;
    const wanted = plus(sizeOf(box), { x: side.x * by.x, y: side.y * by.y });
    const keepsAspect = pointer.shift && side.x !== 0 && side.y !== 0;
    return edit(editor, withTransform(before, selection, resize(box, wanted, side, keepsAspect)));
  }
  const { shape, index } = gesture;
  const edge = pointer.shift && shape.points[index].isCurveControl ? edgeAt(shape, index) : undefined;
  const moved = plus(shape.points[index], by);
  const reshaped = withPointAt(shape, index, edge ? onBisector(moved, edge.from, edge.to) : moved);
  return edit(
    editor,
    withShapes(before, [shape.id], () => reshaped),
  );
}
