import { useMemo, type ReactElement } from 'react';
import type { DrawnFit } from '../../../../workers/design';
import { MILLIMETRE } from '../../../design/replica';
import type { Point } from '../../../model/geometry/curves';
import { eachLine } from '../../../model/geometry/polylines';
import type { CanvasView } from '../../../model/replica/view';

const COLOUR = 'var(--chakra-colors-pink-solid)';
/** Half the size of a marker [px]. */
const MARK = 4;

/** From R, Z pairs in metres to SVG's millimetres, whose y runs down. */
function pathOf(lines: readonly ArrayLike<number>[]): string {
  const coordinate = (metres: number, i: number): string =>
    ((i % 2 ? -metres : metres) / MILLIMETRE).toFixed(2);
  return lines.map((line) => `M${Array.from(line, coordinate).join(' ')}`).join('');
}

/** A fitted plasma: its flux surfaces, separatrix, axis and X-points. */
export function Equilibrium({ fit, view }: { fit: DrawnFit; view: CanvasView }): ReactElement {
  const paths = useMemo(
    () => ({
      inside: `${pathOf([fit.boundary.flat()])}Z`,
      surfaces: pathOf(eachLine(fit.lines.closed)),
      separatrix: pathOf(eachLine(fit.lines.separatrix)),
    }),
    [fit],
  );
  const [width, height] = [view.right - view.left, view.top - view.bottom];
  const size = (MARK * MILLIMETRE * width) / view.width;
  const stroke = ([r, z]: Point, dr: number, dz: number): number[] => [r - dr, z - dz, r + dr, z + dz];
  const marks = pathOf([
    stroke(fit.map.axis, size, 0),
    stroke(fit.map.axis, 0, size),
    ...fit.xPoints.flatMap((point) => [stroke(point, size, size), stroke(point, size, -size)]),
  ]);
  return (
    <svg
      role="img"
      aria-label="Fitted equilibrium"
      viewBox={`${view.left} ${-view.top} ${width} ${height}`}
      preserveAspectRatio="none"
      fill="none"
      style={{ position: 'absolute', width: view.width, height: view.height }}
    >
      {/* Opaque, since the coils' flux lines are not those inside a plasma. */}
      <path d={paths.inside} fill="var(--chakra-colors-pink-subtle)" />
      <g stroke={COLOUR} strokeLinejoin="round">
        <path d={paths.surfaces} strokeOpacity={0.6} vectorEffect="non-scaling-stroke" />
        <path d={paths.separatrix + marks} strokeWidth={2} vectorEffect="non-scaling-stroke" />
      </g>
    </svg>
  );
}
