// The plots that are timed, drawn by the components that the Graphs page uses.
import type { ReactElement } from 'react';
import { evenlySpaced, type Grid } from '../../../model/geometry/polylines';
import { BENCH_LEVELS, rippledPeak } from '../../../model/platform/benchmark';
import type { PlotDescription, Range } from '../../../render/description';
import { LayeredPlot, Plot, type PlotProps } from '../plots';
import { nextFrame, type Bench } from './bench';

const FRAMES = 12;
export const TRACE_POINTS = 10_000_000;

export interface Size {
  width: number;
  height: number;
}

export function rippleFrames(size: number): Grid[] {
  return Array.from({ length: FRAMES }, (_, frame) => rippledPeak(size, (2 * Math.PI * frame) / FRAMES));
}

export function contourPlot(grid: Grid): PlotDescription {
  return {
    x: { label: 'x' },
    y: { label: 'y' },
    series: [],
    fields: [{ grid, style: 'filled', levels: BENCH_LEVELS, label: 'value' }],
  };
}

export function profilePlot(phase: number): PlotDescription {
  const x = evenlySpaced(0, 1, 64);
  const series = [0, 1].map((colour) => ({
    x,
    y: x.map((rho) => (1 - rho * rho) * (2 + colour + Math.sin(6 * rho + phase))),
    colour,
  }));
  return { x: { label: 'ρ' }, y: { range: [0, 4] }, series };
}

/** A slow wave under noise, with a spike of one sample. It is made in pieces, which keeps the page answering. */
export async function longTrace(signal: AbortSignal): Promise<{ x: Float64Array; y: Float64Array }> {
  const [x, y] = [new Float64Array(TRACE_POINTS), new Float64Array(TRACE_POINTS)];
  for (let i = 0, seed = 1; i < TRACE_POINTS; i++) {
    if (i % 500_000 === 0) await nextFrame(signal);
    seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) | 0;
    x[i] = i / 1e6;
    y[i] = Math.sin(3 * x[i]) + seed / 2 ** 33;
  }
  y[0.6 * TRACE_POINTS] = 3;
  return { x, y };
}

/** Pans and zooms, with 70 to 90 % of the trace in view [s]. */
export function traceView(frame: number): Range {
  const start = 0.5 + 0.5 * Math.sin(frame / 5);
  return [start, start + 8 + Math.cos(frame / 7)];
}

type Card = Pick<PlotProps, 'plot' | 'view' | 'path'>;

/** Resolves once every card has its picture. */
export function drawCards(
  { show, signal }: Bench,
  cards: Card[],
  size: Size,
  isLayered = false,
): Promise<void> {
  const Component = isLayered ? LayeredPlot : Plot;
  return new Promise((resolve, reject) => {
    const waiting = new Set(cards.keys());
    const listening = new AbortController();
    signal.addEventListener('abort', () => reject(signal.reason), listening);
    const card = ({ plot, view, path }: Card, index: number): ReactElement => (
      <div
        key={`${isLayered} ${size.width} ${index}`}
        style={{ position: 'relative', float: 'left', ...size }}
      >
        <Component
          plot={plot}
          view={view}
          path={path}
          label="A plot that is being timed"
          onError={reject}
          onDrawn={(drawn) => {
            if (drawn !== plot || !waiting.delete(index) || waiting.size > 0) return;
            listening.abort();
            resolve();
          }}
        />
      </div>
    );
    signal.throwIfAborted();
    show(cards.map(card));
  });
}
