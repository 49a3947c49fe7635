import { minBy } from 'es-toolkit';
import { kindOf, type Position, type Shape } from '../../../../model/replica/drawing';
import type { Bounds } from '../../../../model/replica/outline';
import {
  NOTHING,
  selectedShapes,
  type Editor,
  type Handle,
  type Pointer,
  type Target,
} from '../editor/state';
import { toMillimetres } from '../geometry/camera';
import { encloses, shapeAt, smallestAround } from '../geometry/hit';
import { boundsOfShapes, centreOf, holds, shapeBounds, sizeOf, widened } from '../geometry/measure';
import { distance } from '../geometry/vectors';

export type PlacedHandle = Handle & { at: Position };

/** The frame stands off from the shapes, so that its handles never cover their corners [px]. */
const FRAME_GAP = 11;
const ROTATE_ARM = 35;
/** On anything shorter, further handles would leave nothing to drag it by [px]. */
const ROOM_FOR_HANDLES = 24;
const SIDES = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y }))).filter(({ x, y }) => x || y);

/** The box that resizes and rotates a selection. A single sensor has none. */
export function frameOf(shapes: readonly Shape[], zoom: number): Bounds | undefined {
  const hasFrame = shapes.length > 1 || shapes[0]?.points.length > 2;
  return hasFrame ? widened(boundsOfShapes(shapes), FRAME_GAP / zoom) : undefined;
}

export function frameHandles(shapes: readonly Shape[], zoom: number): PlacedHandle[] {
  const frame = frameOf(shapes, zoom);
  if (!frame) return [];
  const [centre, size] = [centreOf(frame), sizeOf(frame)];
  const isRoomy = (length: number): boolean => length * zoom >= ROOM_FOR_HANDLES + 2 * FRAME_GAP;
  return [
    ...SIDES.filter(({ x, y }) => (x || isRoomy(size.x)) && (y || isRoomy(size.y))).map((side) => ({
      kind: 'resize' as const,
      side,
      at: { x: centre.x + (side.x * size.x) / 2, y: centre.y + (side.y * size.y) / 2 },
    })),
    { kind: 'rotate', at: { x: frame.right + (ROTATE_ARM - FRAME_GAP) / zoom, y: centre.y } },
  ];
}

/** The selected shape whose points can be dragged, if there is one. */
export function shapeWithPointHandles(shapes: readonly Shape[], zoom: number): Shape | undefined {
  if (shapes.length !== 1 || !['polygon', 'vector'].includes(kindOf(shapes[0]))) return undefined;
  const { x, y } = sizeOf(shapeBounds(shapes[0]));
  return Math.hypot(x, y) * zoom >= ROOM_FOR_HANDLES ? shapes[0] : undefined;
}

export function nearestPoint({ points }: Shape, position: Position, reach: number): number | undefined {
  const index = minBy([...points.keys()], (i) => distance(points[i], position))!;
  return distance(points[index], position) <= reach ? index : undefined;
}

export function targetAt(editor: Editor, pointer: Pointer): Target {
  const { camera, drawing } = editor;
  const position = toMillimetres(camera, pointer.pixel);
  const reach = pointer.reach / camera.zoom;
  const selected = selectedShapes(editor);

  const pointed = shapeWithPointHandles(selected, camera.zoom);
  const index = pointed && nearestPoint(pointed, position, reach);
  if (index !== undefined) return { kind: 'point', index };

  const handle = minBy(frameHandles(selected, camera.zoom), ({ at }) => distance(at, position));
  if (handle && distance(handle.at, position) <= reach && !holds(boundsOfShapes(selected), position))
    return handle;

  const shape = shapeAt(drawing.shapes, position, reach);
  if (shape) return { kind: 'shape', id: shape.id };
  const around = smallestAround(drawing.shapes, position);
  return around ? { kind: 'interior', id: around.id } : NOTHING;
}

/** Whether a press that hit no edge lies inside a selected shape, by which the selection can be dragged too. */
export const isInsideSelection = (editor: Editor, position: Position): boolean =>
  selectedShapes(editor).some((shape) => encloses(shape, position));
