import { useAtomValue } from 'jotai';
import { memo, type ReactElement, type ReactNode } from 'react';
import type { Shape } from '../../../../model/replica/drawing';
import { plasmaOutline } from '../../../../model/replica/plasmaShape';
import type { Problem } from '../../../../model/replica/rules';
import { cameraAtom, editorPart, selectedShapesAtom, severitiesAtom, shapesAtom, zoomAtom } from '../atoms';
import { toPixel } from '../geometry/camera';
import { arrowPath, circlePath, linePath, outlinePath } from './paths';

/** [px] */
const LOOP_RADIUS = 3.5;
const BARB_LENGTH = 8;

/** Its children are in millimetres, with y upwards. */
export function InMillimetres({ children }: { children: ReactNode }): ReactElement {
  const camera = useAtomValue(cameraAtom);
  const { x, y } = toPixel(camera, { x: 0, y: 0 });
  return (
    <g data-millimetres transform={`matrix(${camera.zoom} 0 0 ${-camera.zoom} ${x} ${y})`}>
      {children}
    </g>
  );
}

function shapePath({ points }: Shape, zoom: number): string {
  if (points.length === 1) return circlePath(points[0], LOOP_RADIUS / zoom);
  return points.length === 2 ? arrowPath(points[0], points[1], BARB_LENGTH / zoom) : outlinePath(points);
}

/** Only a sensor's path depends on the zoom, so the others need not be drawn again for it. */
const zoomFor = ({ points }: Shape, zoom: number): number => (points.length < 3 ? zoom : 1);

interface ShapePathProps {
  shape: Shape;
  zoom: number;
  severity?: Problem['severity'];
}

const ShapePath = memo(function ShapePath({ shape, zoom, severity }: ShapePathProps): ReactElement {
  return <path data-element={shape.element} data-severity={severity} d={shapePath(shape, zoom)} />;
});

export function Shapes(): ReactElement {
  const shapes = useAtomValue(shapesAtom);
  const zoom = useAtomValue(zoomAtom);
  const severities = useAtomValue(severitiesAtom);
  return (
    <g data-shapes>
      {shapes.map((shape) => (
        <ShapePath
          key={shape.id}
          shape={shape}
          zoom={zoomFor(shape, zoom)}
          severity={severities.get(shape.id)}
        />
      ))}
    </g>
  );
}

const hoveredAtom = editorPart(({ hover, gesture, drawing }) =>
  hover.kind === 'shape' && !gesture ? drawing.shapes.find(({ id }) => id === hover.id) : undefined,
);

export function Halos(): ReactElement {
  const selected = useAtomValue(selectedShapesAtom);
  const hovered = useAtomValue(hoveredAtom);
  const zoom = useAtomValue(zoomAtom);
  return (
    <>
      <path className="halo" d={selected.map((shape) => shapePath(shape, zoom)).join('')} />
      {hovered && <path className="halo hovered" d={shapePath(hovered, zoom)} />}
    </>
  );
}

const plasmaShapeAtom = editorPart(({ drawing }) => drawing.plasmaShape);

export function PlasmaOutline(): ReactElement | null {
  const shape = useAtomValue(plasmaShapeAtom);
  return shape.show ? <path className="plasma" d={linePath(plasmaOutline(shape))} /> : null;
}
