import { useAtomValue } from 'jotai';
import type { ReactElement } from 'react';
import { kindOf, type Position } from '../../../../model/replica/drawing';
import type { ElementName } from '../../../../model/replica/elements';
import { editorAtom } from '../atoms';
import { isDrawingTool, type Editor } from '../editor/state';
import { toPixel } from '../geometry/camera';
import { withFourthCorner } from '../geometry/parallelogram';
import { sketchedCorners } from '../tools/draw';
import { arrowPath, circlePath, linePath } from './paths';

/** The shape as it would be with one more point at the cursor. */
function foreseen({ draft, cursor, gesture }: Editor, element: ElementName): readonly Position[] {
  if (!cursor) return draft;
  if (gesture?.kind === 'sketch') return sketchedCorners(element, gesture.from, cursor);
  const points = [...draft, cursor];
  return kindOf({ element }) === 'parallelogram' && points.length === 3 ? withFourthCorner(points) : points;
}

/** The unfinished shape and the crosshair. */
export function Draft(): ReactElement | null {
  const editor = useAtomValue(editorAtom);
  const { tool, draft, cursor, camera } = editor;
  if (!isDrawingTool(tool)) return null;
  const kind = kindOf({ element: tool });
  const pixels = foreseen(editor, tool).map((point) => toPixel(camera, point));
  const outline =
    kind === 'vector' && pixels.length === 2
      ? arrowPath(pixels[0], pixels[1], 8)
      : linePath(kind === 'parallelogram' ? [...pixels, ...pixels.slice(0, 1)] : pixels);
  const willClose = draft.length > 2 && cursor === draft[0];
  const crosshair = cursor && toPixel(camera, cursor);
  return (
    <g data-draft={draft.length}>
      {crosshair && (
        <path
          className="frame dashed"
          opacity={0.5}
          d={`M${crosshair.x} 0V${camera.height}M0 ${crosshair.y}H${camera.width}`}
        />
      )}
      <path data-element={tool} d={outline} />
      <path className="handle" d={draft.map((point) => circlePath(toPixel(camera, point), 3.5)).join('')} />
      {draft.length > 0 && <path className="handle active" d={circlePath(pixels[0], willClose ? 7 : 4)} />}
    </g>
  );
}
