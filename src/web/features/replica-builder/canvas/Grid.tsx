import { range } from 'es-toolkit';
import { useAtomValue } from 'jotai';
import type { ReactElement } from 'react';
import { showLength } from '../appearance';
import { cameraAtom } from '../atoms';
import { roundLengthAbove, toPixel, viewOf, type Camera } from '../geometry/camera';
import { boxPath } from './paths';

/** [mm] */
const USUAL_SPACING = 50;
/** The usual spacing holds while its lines are this far apart [px]. */
const CLOSEST = 7;
const WIDEST = 250;
const LABEL_ROOM = 44;

function gridSpacing(zoom: number): number {
  if (USUAL_SPACING * zoom > WIDEST) return USUAL_SPACING / 5;
  return Math.max(USUAL_SPACING, roundLengthAbove(CLOSEST / zoom));
}

/** The multiples of a length that are in view along each axis, and their pixels. */
function marks(camera: Camera, spacing: number): Record<'x' | 'y', { value: number; pixel: number }[]> {
  const { left, right, bottom, top } = viewOf(camera);
  const along = (axis: 'x' | 'y', from: number, to: number): { value: number; pixel: number }[] =>
    range(Math.ceil(from / spacing), Math.floor(to / spacing) + 1).map((count) => {
      const value = count * spacing;
      return { value, pixel: Math.round(toPixel(camera, { x: value, y: value })[axis]) + 0.5 };
    });
  return { x: along('x', left, right), y: along('y', bottom, top) };
}

function gridPath(camera: Camera, spacing: number): string {
  const { x, y } = marks(camera, spacing);
  return [
    ...x.map(({ pixel }) => `M${pixel} 0V${camera.height}`),
    ...y.map(({ pixel }) => `M0 ${pixel}H${camera.width}`),
  ].join('');
}

export function Grid(): ReactElement {
  const camera = useAtomValue(cameraAtom);
  const spacing = gridSpacing(camera.zoom);
  return (
    <g data-grid={spacing}>
      <path className="minor" d={gridPath(camera, spacing)} />
      <path className="major" d={gridPath(camera, roundLengthAbove(6 * spacing))} />
    </g>
  );
}

/** The machine's axis and midplane. */
export function Axes(): ReactElement {
  const camera = useAtomValue(cameraAtom);
  const { width, height } = camera;
  const { x, y } = toPixel(camera, { x: 0, y: 0 });
  return (
    <>
      {x > 0 && <path className="beyond-axis" d={boxPath({ x: 0, y: 0 }, { x, y: height })} />}
      <path className="axis" d={`M${Math.round(x) + 0.5} 0V${height}M0 ${Math.round(y) + 0.5}H${width}`} />
    </>
  );
}

export function AxisLabels(): ReactElement {
  const camera = useAtomValue(cameraAtom);
  const { width, height } = camera;
  const { x, y } = marks(camera, roundLengthAbove(LABEL_ROOM / camera.zoom));
  return (
    <g data-axis-labels>
      {x
        .filter(({ pixel }) => pixel > 24 && pixel < width - 72)
        .map(({ value, pixel }) => (
          <text key={value} x={pixel} y={height - 6} textAnchor="middle">
            {showLength(value)}
          </text>
        ))}
      {y
        .filter(({ pixel }) => pixel > 28 && pixel < height - 24)
        .map(({ value, pixel }) => (
          <text key={value} x={6} y={pixel + 4}>
            {showLength(value)}
          </text>
        ))}
      <text x={6} y={15}>
        Z [mm]
      </text>
      <text x={width - 6} y={height - 6} textAnchor="end">
        R [mm]
      </text>
    </g>
  );
}
