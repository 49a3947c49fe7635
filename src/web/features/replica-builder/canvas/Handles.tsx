import { useAtomValue } from 'jotai';
import type { ReactElement } from 'react';
import type { Position, Shape } from '../../../../model/replica/drawing';
import { cameraAtom, editorPart, selectedShapesAtom } from '../atoms';
import { toPixel, viewOf, type Camera } from '../geometry/camera';
import { centreOf, cornersOf, holds } from '../geometry/measure';
import { distance } from '../geometry/vectors';
import { frameHandles, frameOf, shapeWithPointHandles } from '../tools/handles';
import { boxPath, circlePath, linePath, squarePath } from './paths';

const activePointAtom = editorPart(({ activePoint }) => activePoint);
const bandAtom = editorPart(({ gesture }) => (gesture?.kind === 'band' ? gesture : undefined));
const isRotatingAtom = editorPart(({ gesture }) => gesture?.kind === 'rotate');

/** Handles closer than this would only thicken the line [px]. */
const CLOSEST_HANDLES = 6;

const diamondPath = ({ x, y }: Position): string => `M${x - 5} ${y}l5 5 5 -5 -5 -5Z`;

function PointHandles({ shape: { points }, camera }: { shape: Shape; camera: Camera }): ReactElement {
  const active = points[Math.min(useAtomValue(activePointAtom), points.length - 1)];
  const view = viewOf(camera);
  const pathOf = (point: Shape['points'][number]): string =>
    point.isCurveControl ? diamondPath(toPixel(camera, point)) : circlePath(toPixel(camera, point), 3.5);
  const shown: (typeof active)[] = [];
  for (const point of points) {
    const last = shown.at(-1);
    if (holds(view, point) && (!last || distance(last, point) * camera.zoom >= CLOSEST_HANDLES))
      shown.push(point);
  }
  return (
    <>
      <path className="handle" d={shown.map(pathOf).join('')} />
      <path className="handle active" d={pathOf(active)} />
    </>
  );
}

function Frame({ shapes, camera }: { shapes: Shape[]; camera: Camera }): ReactElement | null {
  const frame = frameOf(shapes, camera.zoom);
  if (!frame) return null;
  const [from, to] = cornersOf(frame).map((corner) => toPixel(camera, corner));
  const handles = frameHandles(shapes, camera.zoom).map(({ kind, at }) => ({
    kind,
    at: toPixel(camera, at),
  }));
  const arm = [toPixel(camera, { x: frame.right, y: centreOf(frame).y }), handles.at(-1)!.at];
  return (
    <>
      <path className="frame" d={boxPath(from, to) + linePath(arm)} />
      <path
        className="handle"
        d={handles
          .map(({ kind, at }) => (kind === 'rotate' ? circlePath(at, 5) : squarePath(at, 3.5)))
          .join('')}
      />
    </>
  );
}

export function Handles(): ReactElement | null {
  const camera = useAtomValue(cameraAtom);
  const shapes = useAtomValue(selectedShapesAtom);
  const band = useAtomValue(bandAtom);
  const isRotating = useAtomValue(isRotatingAtom);
  if (band) {
    const className = band.to.x < band.from.x ? 'band' : 'band dashed';
    return <path className={className} d={boxPath(toPixel(camera, band.from), toPixel(camera, band.to))} />;
  }
  if (isRotating) return null;
  const pointed = shapeWithPointHandles(shapes, camera.zoom);
  return (
    <>
      <Frame shapes={shapes} camera={camera} />
      {pointed && <PointHandles shape={pointed} camera={camera} />}
    </>
  );
}
