import { Box, chakra } from '@chakra-ui/react';
import { clamp } from 'es-toolkit';
import { useRef, useState, type KeyboardEvent, type MouseEvent, type ReactElement } from 'react';
import type { Design, Sample } from '../../../design/scenario';
import type { Scenario } from '../../../formats/scenario';
import { quantity } from '../../../model/text/digits';
import type { Range } from '../../../render/description';
import { SEPARATRIX } from '../../../render/sectionScene';
import { niceTicks } from '../../../render/ticks';
import { roundToPixel } from '../input-editor';
import { useSurface } from '../plots';
import type { Edit } from './editing/history';
import { lanesOf, roomOf, withKeyframe, withKeyframeAt, withoutKeyframe } from './editing/keyframes';
import { TimelineLane } from './TimelineLane';
import { arrowOf, useDrag } from './useDrag';

/** [px] */
const FRAME = { left: 44, right: 18, top: 38, bottom: 20, gap: 6, letter: 6 };

const Svg = chakra('svg', {
  base: {
    position: 'absolute',
    inset: 0,
    boxSize: 'full',
    userSelect: 'none',
    '& text': { fill: 'fg.muted', fontSize: '10px', pointerEvents: 'none' },
    '& text[data-part=name]': { fill: 'fg', fontSize: '11px', '& tspan': { fill: 'fg.muted' } },
    '& line': { stroke: 'border.muted' },
    '& line[data-part=base]': { stroke: 'border.emphasized' },
    '& line[data-part=cursor]': { stroke: 'fg.muted' },
    '& polyline': { fill: 'none', stroke: 'brand.focusRing', strokeWidth: '1.5px' },
    '& polyline[data-part=result]': { stroke: `rgb(${SEPARATRIX})`, strokeWidth: '4px', opacity: 0.5 },
    '& :is(circle, path)': {
      fill: 'bg.panel',
      stroke: 'brand.focusRing',
      strokeWidth: '1.5px',
      touchAction: 'none',
      outline: 'none',
    },
    '& circle': { cursor: 'ns-resize' },
    '& path': { cursor: 'ew-resize' },
    '& path[data-met=false]': { stroke: 'red.solid', strokeWidth: '2.5px' },
    '& :is(circle[data-given], path[aria-current=true])': { fill: 'brand.focusRing' },
    '& :is(circle, path):is(:hover, :focus-visible)': { stroke: 'fg', strokeWidth: '3px' },
    '& [data-part=unmet]': {
      pointerEvents: 'none',
      '& rect': { fill: 'red.solid', opacity: 0.08 },
      '& line': { stroke: 'red.solid' },
      '& text': { fill: 'fg.error', fontSize: '11px' },
    },
  },
});

interface TimelineProps {
  scenario: Scenario;
  selected: number;
  /** Under the pointer. */
  hover: number | null;
  design: Design | undefined;
  samples: readonly Sample[];
  edit: Edit;
  onSelect(keyframe: number): void;
  onHover(time: number | null): void;
}

export function Timeline({
  scenario,
  selected,
  hover,
  design,
  samples,
  edit,
  onSelect,
  onHover,
}: TimelineProps): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSurface(frame) ?? { width: 400, height: 300 };
  const draggable = useDrag();
  const [heldSpan, holdSpan] = useState<Range>();
  const { keyframes } = scenario;
  const lanes = lanesOf(scenario);
  const [first, last] = heldSpan ?? [keyframes[0].time, keyframes.at(-1)!.time];
  const [left, right, bottom] = [FRAME.left, width - FRAME.right, height - FRAME.bottom];
  const perPixel = (last - first) / (right - left);
  const x = (time: number): number => left + (time - first) / perPixel;
  const laneHeight = (bottom - FRAME.top) / lanes.length;
  const timeAt = ({ clientX }: MouseEvent): number =>
    clamp(first + (clientX - frame.current!.getBoundingClientRect().left - left) * perPixel, first, last);
  // Two digits or three of the whole length, which keeps every keyframe on one of the run's steps.
  const snapped = (time: number): number => roundToPixel(time, (last - first) / 60);
  const megamperes = Math.max(...keyframes.map(({ ip = 0 }) => Math.abs(ip))) / 1e6;

  function retime(index: number, wanted: number, gesture: unknown): void {
    const [time, [after, before]] = [snapped(wanted), roomOf(scenario, index)];
    if (time > after && time < before) edit((present) => withKeyframe(present, index, { time }), gesture);
  }
  function onKeyDown(event: KeyboardEvent, index: number): void {
    const along = arrowOf(event)?.[0];
    if (along) retime(index, keyframes[index].time + (along * (last - first)) / 60, `time ${index}`);
    else if (event.key === 'Delete' || event.key === 'Backspace')
      edit((present) => withoutKeyframe(present, index));
    else return;
    event.preventDefault();
  }
  function add(time: number): void {
    const added = withKeyframeAt(scenario, time);
    edit(() => added);
    onSelect(
      Math.max(
        0,
        added.keyframes.findIndex((keyframe) => keyframe.time === time),
      ),
    );
  }

  const unmet = design?.time ?? undefined;
  const isLate = unmet !== undefined && x(unmet) > right - 130;
  return (
    <Box ref={frame} position="absolute" inset="0">
      <Svg
        role="group"
        aria-label="Waveforms"
        onPointerMove={(event) =>
          onHover(event.buttons === 0 && event.target === event.currentTarget ? timeAt(event) : null)
        }
        onPointerLeave={() => onHover(null)}
        onDoubleClick={(event) => event.target === event.currentTarget && add(snapped(timeAt(event)))}
      >
        <g pointerEvents="none">
          {niceTicks([first, last], right - left, 70).map(({ fraction, label }) => (
            <text key={label} x={left + fraction * (right - left)} y={bottom + 16} textAnchor="middle">
              {label}
            </text>
          ))}
          <text x={4} y={bottom + 16}>
            t (s)
          </text>
          {keyframes.map(({ time }, i) => (
            <line
              key={i}
              data-part={i === selected ? 'cursor' : undefined}
              x1={x(time)}
              x2={x(time)}
              y1={FRAME.top - 10}
              y2={bottom}
            />
          ))}
          {hover !== null && (
            <line
              data-part="cursor"
              strokeDasharray="2 3"
              x1={x(hover)}
              x2={x(hover)}
              y1={FRAME.top}
              y2={bottom}
            />
          )}
        </g>
        {unmet !== undefined && (
          <g data-part="unmet">
            <rect
              x={x(unmet)}
              width={Math.max(0, right - x(unmet))}
              y={FRAME.top}
              height={bottom - FRAME.top}
            />
            <line x1={x(unmet)} x2={x(unmet)} y1={FRAME.top} y2={bottom} />
            <text x={x(unmet) + (isLate ? -6 : 6)} y={FRAME.top + 32} textAnchor={isLate ? 'end' : 'start'}>
              Not met at {quantity(unmet, 's')}
            </text>
          </g>
        )}
        {keyframes.map(({ time, shape }, i) => {
          const isNew =
            shape !== undefined && shape !== keyframes.slice(0, i).findLast((each) => each.shape)?.shape;
          const isLast = x(time) > right - 40;
          const next =
            keyframes.slice(i + 1).find((each) => each.shape && each.shape !== shape)?.time ?? last;
          return (
            <g key={i} transform={`translate(${x(time)} ${FRAME.top - 12})`}>
              {isNew && (
                <text x={isLast ? 6 : -6} y={-13} textAnchor={isLast ? 'end' : 'start'}>
                  {shape.slice(0, Math.max(6, (x(next) - x(time)) / FRAME.letter - 1))}
                </text>
              )}
              <path
                d="M0,-8L8,0L0,8L-8,0Z"
                role="button"
                tabIndex={0}
                aria-label={`Keyframe ${i + 1}`}
                aria-description={`At ${quantity(time, 's', 6)}. Left and right move it, and Delete removes it.`}
                aria-current={i === selected}
                data-met={design?.keyframes[i]?.met}
                onFocus={() => onSelect(i)}
                onKeyDown={(event) => onKeyDown(event, i)}
                {...draggable(() => {
                  const gesture = {};
                  onSelect(i);
                  holdSpan([first, last]);
                  return {
                    move: (dx) => retime(i, time + dx * perPixel, gesture),
                    end: () => holdSpan(undefined),
                  };
                })}
              />
            </g>
          );
        })}
        {lanes.map((lane, i) => (
          <g key={lane.key} transform={`translate(0 ${FRAME.top + (i + 1) * laneHeight})`}>
            <TimelineLane
              {...{ lane, scenario, left, right, x, selected, samples, edit, onSelect }}
              height={laneHeight - FRAME.gap}
              usual={lane.key === 'ne_avg' ? 3 : 3 * megamperes}
            />
          </g>
        ))}
      </Svg>
    </Box>
  );
}
