import { clamp } from 'es-toolkit';
import { useState, type ReactElement } from 'react';
import type { Sample } from '../../../design/scenario';
import type { Scenario } from '../../../formats/scenario';
import { niceTicks } from '../../../render/ticks';
import { roundToPixel } from '../input-editor';
import type { Edit } from './editing/history';
import { isHeater, valueAt, withValue, type Lane } from './editing/keyframes';
import { arrowOf, useDrag } from './useDrag';

/** Room to drag into, and for the lane's name. */
const HEADROOM = 1.45;

interface LaneProps {
  lane: Lane;
  scenario: Scenario;
  /** [px] Its baseline is at 0, and it rises from there. */
  height: number;
  left: number;
  right: number;
  x(time: number): number;
  /** The top of a lane without values. */
  usual: number;
  selected: number | undefined;
  samples: readonly Sample[];
  edit: Edit;
  onSelect(keyframe: number): void;
}

/** One waveform, with a handle at each keyframe. A hollow one lies on the line until it is moved. */
export function TimelineLane({
  lane,
  scenario,
  height,
  left,
  right,
  x,
  usual,
  selected,
  samples,
  edit,
  onSelect,
}: LaneProps): ReactElement {
  const { key, name, unit, scale } = lane;
  const { keyframes } = scenario;
  const draggable = useDrag();
  // The scale holds still under a point that is being dragged.
  const [heldTop, holdTop] = useState<number>();
  const values = keyframes.map(({ time }) => valueAt(scenario, lane, time));
  const top = heldTop ?? HEADROOM * (Math.max(...values.map((value) => value ?? 0)) || usual);
  const perPixel = top / height;
  const y = (value: number): number => -clamp(value / perPixel, 0, height);
  const begin = keyframes.findIndex((keyframe) => keyframe[key] !== undefined);
  const corners = keyframes.flatMap(({ time }, i) =>
    values[i] === undefined
      ? []
      : [...(i === begin && i > 0 && isHeater(key) ? [`${x(time)},0`] : []), `${x(time)},${y(values[i])}`],
  );

  function set(index: number, value: number, gesture: unknown): void {
    const least = isHeater(key) ? 0 : roundToPixel(perPixel, perPixel);
    edit(
      (present) => withValue(present, index, lane, clamp(roundToPixel(value, perPixel), least, 1e3)),
      gesture,
    );
  }

  return (
    <>
      {niceTicks([0, 0.8 * top], 0.8 * height, 18).map(({ fraction, label }) => (
        <g key={label} transform={`translate(0 ${-0.8 * height * fraction})`}>
          <line data-part={fraction === 0 ? 'base' : 'grid'} x1={left} x2={right} />
          <text x={left - 10} dy="0.32em" textAnchor="end">
            {label}
          </text>
        </g>
      ))}
      <text data-part="name" x={left + 8} y={12 - height}>
        {name} <tspan>({unit})</tspan>
      </text>
      {key === 'ip' && (
        <polyline
          data-part="result"
          points={samples
            .map(({ time, ip }) => `${x(time).toFixed(1)},${y(ip / scale).toFixed(1)}`)
            .join(' ')}
        />
      )}
      <polyline data-part="target" points={corners.join(' ')} />
      {keyframes.map((keyframe, i) => {
        const value = values[i] ?? 0;
        return (
          <circle
            key={i}
            role="slider"
            tabIndex={i === selected ? 0 : -1}
            aria-label={`${name} of keyframe ${i + 1}`}
            aria-orientation="vertical"
            aria-valuenow={value}
            aria-valuemax={top}
            aria-valuetext={values[i] === undefined ? 'not given' : `${Number(value.toPrecision(4))} ${unit}`}
            data-given={keyframe[key] !== undefined || undefined}
            cx={x(keyframe.time)}
            cy={y(value)}
            r={keyframe[key] === undefined ? 4 : 5}
            {...draggable(() => {
              const gesture = {};
              onSelect(i);
              holdTop(top);
              return {
                move: (_, dy) => set(i, value - dy * perPixel, gesture),
                end: () => holdTop(undefined),
              };
            })}
            onKeyDown={(event) => {
              const up = arrowOf(event)?.[1];
              if (!up) return;
              event.preventDefault();
              set(i, value + up * perPixel, `${key} ${i}`);
            }}
          />
        );
      })}
    </>
  );
}
