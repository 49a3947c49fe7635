import { Box, Button, chakra, Flex, Text } from '@chakra-ui/react';
import { clamp } from 'es-toolkit';
import { ZoomOut } from 'lucide-react';
import {
  useEffect,
  useId,
  useRef,
  useState,
  type MouseEvent,
  type PointerEvent,
  type ReactElement,
} from 'react';
import { MAX_STEPS } from '../../../formats/nsfsim/input';
import { STEP_FIELDS } from '../../../formats/nsfsim/parameters';
import type { Range } from '../../../render/description';
import { niceTicks } from '../../../render/ticks';
import type { StepColumn } from './stepColumns';
import type { Waveform } from './stepValues';
import { linePath, pointsWithin, roundToPixel, valueRange } from './waveformGeometry';

/** [px] */
const FRAME = { height: 132, left: 58, right: 14, top: 8, bottom: 20 };
const PLOT_HEIGHT = FRAME.height - FRAME.top - FRAME.bottom;
const DRAG_THRESHOLD = 4;
/** Points closer than this on average cannot be told apart, so they get no handles [px]. */
const HANDLE_SPACING = 5;

const Svg = chakra('svg', {
  base: {
    display: 'block',
    w: 'full',
    cursor: 'crosshair',
    userSelect: 'none',
    touchAction: 'pan-y',
    '& text': { fill: 'fg.muted', fontSize: '10px' },
    '& line': { stroke: 'border.muted' },
    '& path': { fill: 'none', stroke: 'brand.focusRing', strokeWidth: '1.5px' },
    '& [data-zoom]': { fill: 'brand.solid', opacity: 0.15 },
    '& circle': {
      fill: 'bg.panel',
      stroke: 'brand.focusRing',
      strokeWidth: '2px',
      cursor: 'ns-resize',
      touchAction: 'none',
      '&:is(:hover, [data-active])': { fill: 'brand.focusRing' },
    },
  },
});

interface WaveformPlotProps {
  column: StepColumn;
  waveform: Waveform;
  lastStep: number;
  activeRow: number;
  /** `gesture` is the same object throughout one drag. */
  onDrag(row: number, value: number, gesture: object): void;
  onShowRow(row: number): void;
  onShowStep(step: number): void;
  onAdd(step: number, value: number): void;
}

/** The scale holds still under a point that is being dragged. */
type Gesture =
  | { kind: 'point'; row: number; value: number; clientY: number; range: Range }
  | { kind: 'zoom'; from: number; to: number };

/** One column against the step number. The table does all that it does, by keyboard. */
export function WaveformPlot(props: WaveformPlotProps): ReactElement {
  const { column, waveform, lastStep, activeRow, onDrag, onShowRow, onShowStep, onAdd } = props;
  const svg = useRef<SVGSVGElement>(null);
  const clip = useId();
  const [width, setWidth] = useState(0);
  const [zoom, setZoom] = useState<Range | null>(null);
  const [gesture, setGesture] = useState<Gesture | null>(null);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    observer.observe(svg.current!);
    return () => observer.disconnect();
  }, []);

  const { steps, values, rows } = waveform;
  // A heater's numbers start at 0, and dragging its power there switches it off.
  const isHeater = STEP_FIELDS[column.key].section === 'heating';
  const plotWidth = Math.max(1, width - FRAME.left - FRAME.right);
  const [first, last] = zoom ?? [0, Math.max(1, lastStep, steps.at(-1) ?? 0)];
  const [from, to] = pointsWithin(waveform, [first, last]);
  // The line comes in from the points on either side.
  const drawn = [Math.max(0, from - 1), Math.min(steps.length, to + 1)] as const;
  const [low, high] =
    gesture?.kind === 'point' ? gesture.range : valueRange(values.subarray(...drawn), isHeater);
  const perPixel = (high - low) / PLOT_HEIGHT;
  const x = (step: number): number => FRAME.left + (plotWidth * (step - first)) / (last - first);
  const y = (value: number): number => FRAME.top + (high - value) / perPixel;
  const isEmpty = steps.length === 0;
  const hasHandles = to - from <= plotWidth / HANDLE_SPACING;
  const line = linePath(waveform, drawn, x, y);
  const bounded = (value: number): number =>
    Math.max(roundToPixel(value, perPixel), isHeater ? 0 : -Infinity);

  const stepAt = ({ clientX }: MouseEvent): number =>
    first +
    clamp((clientX - svg.current!.getBoundingClientRect().left - FRAME.left) / plotWidth, 0, 1) *
      (last - first);

  function onPointerDown(event: PointerEvent<SVGSVGElement>): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { point } = (event.target as SVGElement).dataset;
    if (point === undefined) return setGesture({ kind: 'zoom', from: stepAt(event), to: stepAt(event) });
    const [row, value] = [rows[Number(point)], values[Number(point)]];
    setGesture({ kind: 'point', row, value, clientY: event.clientY, range: [low, high] });
    onShowRow(row);
  }

  function onPointerMove(event: PointerEvent): void {
    if (gesture?.kind === 'zoom') setGesture({ ...gesture, to: stepAt(event) });
    if (gesture?.kind === 'point' && event.clientY !== gesture.clientY)
      onDrag(gesture.row, bounded(gesture.value + (gesture.clientY - event.clientY) * perPixel), gesture);
  }

  function onPointerUp(): void {
    setGesture(null);
    if (gesture?.kind !== 'zoom') return;
    const [start, end] = [Math.min(gesture.from, gesture.to), Math.max(gesture.from, gesture.to)];
    if (x(end) - x(start) > DRAG_THRESHOLD) setZoom([Math.floor(start), Math.ceil(end)]);
    else onShowStep(start);
  }

  function onDoubleClick(event: MouseEvent): void {
    // Without a value, the plot has no scale to read one from.
    if (isEmpty) return;
    const value = high - (event.clientY - svg.current!.getBoundingClientRect().top - FRAME.top) * perPixel;
    onAdd(Math.min(Math.round(stepAt(event)), MAX_STEPS - 1), bounded(value));
  }

  return (
    <Box borderWidth="1px" rounded="md">
      <Flex align="center" justify="space-between" gap="2" h="7" ps="2.5" pe="1.5" fontSize="xs">
        <Text fontWeight="medium" flexShrink="0">
          {column.title}{' '}
          <Text as="span" color="fg.muted" fontWeight="normal">
            {column.unit && `(${column.unit}) `}by step
          </Text>
        </Text>
        {zoom ? (
          <Button size="2xs" variant="ghost" onClick={() => setZoom(null)}>
            <ZoomOut /> Show all steps
          </Button>
        ) : (
          <Text color="fg.muted" pe="1" truncate hideBelow="sm" hidden={isEmpty}>
            {hasHandles ? 'Drag a point; double-click to add one' : 'Drag sideways to zoom in on the points'}
          </Text>
        )}
      </Flex>
      <Svg
        ref={svg}
        role="img"
        aria-label={`${column.name} against the step number`}
        style={{ height: FRAME.height }}
        {...{ onPointerDown, onPointerMove, onPointerUp, onDoubleClick }}
        onPointerCancel={() => setGesture(null)}
      >
        <clipPath id={clip}>
          <rect x={FRAME.left} width={plotWidth} height={FRAME.height} />
        </clipPath>
        {isEmpty && (
          <text x="50%" y={FRAME.top + PLOT_HEIGHT / 2} textAnchor="middle" style={{ fontSize: 12 }}>
            Not given. Type a value in the table.
          </text>
        )}
        {(isEmpty ? [] : niceTicks([low, high], PLOT_HEIGHT, 32)).map(({ fraction, label }) => (
          <g key={label} transform={`translate(${FRAME.left} ${FRAME.top + PLOT_HEIGHT * (1 - fraction)})`}>
            <line x2={plotWidth} />
            <text x={-8} dy="0.32em" textAnchor="end">
              {label}
            </text>
          </g>
        ))}
        {niceTicks([first, last], plotWidth, 80)
          .filter(({ label }) => !isEmpty && Number.isInteger(Number(label)))
          .map(({ fraction, label }) => (
            <g key={label} transform={`translate(${FRAME.left + plotWidth * fraction} ${FRAME.top})`}>
              <line y2={PLOT_HEIGHT} />
              <text y={PLOT_HEIGHT + 13} textAnchor="middle">
                {Number(label)}
              </text>
            </g>
          ))}
        {line && <path d={to === steps.length ? `${line}H${x(last)}` : line} clipPath={`url(#${clip})`} />}
        {gesture?.kind === 'zoom' && (
          <rect
            data-zoom
            x={x(Math.min(gesture.from, gesture.to))}
            y={FRAME.top}
            width={Math.abs(x(gesture.to) - x(gesture.from))}
            height={PLOT_HEIGHT}
          />
        )}
        {hasHandles &&
          Array.from({ length: Math.max(0, to - from) }, (_, i) => from + i).map((point) => (
            <circle
              key={rows[point]}
              data-point={point}
              data-active={rows[point] === activeRow || undefined}
              cx={x(steps[point])}
              cy={clamp(y(values[point]), 5, FRAME.height - 5)}
              r={5}
            />
          ))}
      </Svg>
    </Box>
  );
}
