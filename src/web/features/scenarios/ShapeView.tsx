import { Box, chakra } from '@chakra-ui/react';
import { chunk, clamp, minBy } from 'es-toolkit';
import { memo, useMemo, useRef, type ReactElement } from 'react';
import type { Sample } from '../../../design/scenario';
import { targetsOf } from '../../../design/scenario/targets';
import type { Scenario } from '../../../formats/scenario';
import { offsetFromCurve, type Point } from '../../../model/geometry/curves';
import { isInsideLimiter } from '../../../model/geometry/limiter';
import { boundsOf } from '../../../model/geometry/outline';
import { eachLine, type FluxLines, type Polylines } from '../../../model/geometry/polylines';
import { cornersOf, type Machine } from '../../../model/machine';
import { COPPER, SEPARATRIX } from '../../../render/sectionScene';
import { useSurface } from '../plots';
import type { Edit } from './editing/history';
import { dragged, handlesOf, withShape, type Handle } from './editing/shapes';
import { arrowOf, useDrag } from './useDrag';

/** Round the limiter, as a share of its width. */
const MARGIN = 0.22;
/** Of the minor radius, for one press of an arrow. */
const NUDGE = 0.005;

const Svg = chakra('svg', {
  base: {
    position: 'absolute',
    inset: 0,
    boxSize: 'full',
    '& path': { fill: 'none', vectorEffect: 'non-scaling-stroke', strokeLinejoin: 'round' },
    '& [data-part=coil]': { fill: `rgb(${COPPER})` },
    '& [data-part=wall]': { fill: 'border.emphasized' },
    '& [data-part=limiter]': { stroke: 'fg', strokeWidth: '1.25px' },
    '& [data-part=surfaces]': { stroke: 'fg.subtle', strokeWidth: '0.75px', opacity: 0.6 },
    '& [data-part=sketch]': { stroke: 'fg.muted', strokeWidth: '1.25px' },
    '& [data-part=result]': { stroke: `rgb(${SEPARATRIX})`, strokeWidth: '2px' },
    '& [data-part=target]': { stroke: 'brand.focusRing', strokeWidth: '1.5px', strokeDasharray: '5 4' },
    '& circle': {
      vectorEffect: 'non-scaling-stroke',
      fill: 'bg.panel',
      stroke: 'brand.focusRing',
      strokeWidth: '2px',
      cursor: 'move',
      touchAction: 'none',
      outline: 'none',
    },
    '& circle:is([data-kind=x-point], [data-kind=strike])': { stroke: 'purple.solid' },
    '& circle:is(:hover, :focus-visible)': { fill: 'brand.focusRing', strokeWidth: '5px' },
  },
});

const pathOf = (points: readonly (readonly number[])[], end = ''): string =>
  points.length > 0 ? `M${points.map(([r, z]) => `${r.toFixed(4)},${z.toFixed(4)}`).join('L')}${end}` : '';
const linesOf = (...all: Polylines[]): string =>
  all
    .flatMap(eachLine)
    .map((line) => pathOf(chunk(Array.from(line), 2)))
    .join('');

const Hardware = memo(function Hardware({
  machine: { coils, passives, limiter },
}: {
  machine: Machine;
}): ReactElement {
  return (
    <>
      <path data-part="wall" d={passives.map(({ polygon }) => pathOf(polygon, 'Z')).join('')} />
      {coils.map(({ name, parts }) => (
        <path key={name} data-part="coil" d={parts.map((part) => pathOf(cornersOf(part), 'Z')).join('')}>
          <title>{name}</title>
        </path>
      ))}
      <path data-part="limiter" d={pathOf(limiter, 'Z')} />
    </>
  );
});

interface ShapeViewProps {
  machine: Machine;
  scenario: Scenario;
  time: number;
  /** Of the shape that gets handles. */
  shapeName: string | undefined;
  sketch: FluxLines | null;
  samples: readonly Sample[];
  edit: Edit;
}

/** The machine's cross-section at one time, with the target and what the design makes of it. */
export function ShapeView({
  machine,
  scenario,
  time,
  shapeName,
  sketch,
  samples,
  edit,
}: ShapeViewProps): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const surface = useSurface(frame);
  const draggable = useDrag();
  const targets = useMemo(() => targetsOf(scenario), [scenario]);
  const lines = useMemo(
    () => sketch && { surfaces: linesOf(sketch.closed, sketch.open), edge: linesOf(sketch.separatrix) },
    [sketch],
  );
  const { left, right, bottom, top } = boundsOf(machine.limiter);
  const margin = MARGIN * (right - left);
  const [width, height] = [right - left + 2 * margin, top - bottom + 2 * margin];
  const perPixel = surface ? Math.max(width / surface.width, height / surface.height) : 0;
  const shape = shapeName === undefined ? undefined : scenario.shapes[shapeName];
  const result =
    time <= (samples.at(-1)?.time ?? NaN) + 1e-9
      ? minBy([...samples], (sample) => Math.abs(sample.time - time))
      : undefined;

  /** A handle stops at the limiter, and a strike point slides along it. */
  function move(handle: Handle, dr: number, dz: number, gesture: unknown): void {
    const to: Point = [clamp(handle.at[0] + dr, left, right), clamp(handle.at[1] + dz, bottom, top)];
    const [outR, outZ] =
      handle.kind === 'strike' || !isInsideLimiter(machine, ...to)
        ? offsetFromCurve(to, machine.limiter)
        : [0, 0];
    const moved = dragged(shape!, handle, [to[0] - outR, to[1] - outZ]);
    edit((present) => withShape(present, shapeName!, moved), gesture);
  }

  return (
    <Box ref={frame} position="absolute" inset="0">
      <Svg
        role="group"
        aria-label={`Cross-section of ${machine.name}`}
        viewBox={`${left - margin} ${-top - margin} ${width} ${height}`}
      >
        <g transform="scale(1 -1)">
          {lines && <path data-part="surfaces" d={lines.surfaces} />}
          <Hardware machine={machine} />
          {lines && <path data-part="sketch" d={lines.edge} />}
          {result && <path data-part="result" d={pathOf(result.boundary, 'Z')} />}
          <path data-part="target" d={pathOf(targets.shape(time).outline, 'Z')} />
          {(shape ? handlesOf(shape) : []).map((handle) => (
            <circle
              key={handle.name}
              data-kind={handle.kind}
              role="button"
              tabIndex={0}
              aria-label={handle.name}
              aria-description={`At R = ${handle.at[0].toFixed(3)} m, Z = ${handle.at[1].toFixed(3)} m. The arrows move it.`}
              cx={handle.at[0]}
              cy={handle.at[1]}
              r={6 * perPixel}
              {...draggable(() => {
                const gesture = {};
                return { move: (dx, dy) => move(handle, dx * perPixel, -dy * perPixel, gesture) };
              })}
              onKeyDown={(event) => {
                const arrow = arrowOf(event);
                if (!arrow) return;
                event.preventDefault();
                move(
                  handle,
                  arrow[0] * NUDGE * machine.nominal.a,
                  arrow[1] * NUDGE * machine.nominal.a,
                  handle.name,
                );
              }}
            >
              <title>{handle.name}</title>
            </circle>
          ))}
        </g>
      </Svg>
    </Box>
  );
}
