import { useMemo, useRef, useState, type PointerEvent, type ReactElement } from 'react';
import type { PlotArea, PlotDescription, PlotView, Range } from '../../../render/description';
import { CardNotice } from './Card';
import { useLatestTask } from './useLatestTask';
import { useSurface } from './useSurface';
import { renderWorker } from './workers';

export interface PlotProps {
  /** Drawn again whenever it is a new object, so memoise it. */
  plot: PlotDescription;
  label: string;
  /** Upright lines at these x, in the data's units. Moving them draws nothing again. */
  cursor?: number;
  hover?: number | null;
  onHover?(x: number | null): void;
  onPick?(x: number): void;
  /** Shows the values under the pointer in a tooltip, for series and fields. */
  readout?: boolean;
  /** What is zoomed to; null for everything. Leave it out, and give `onViewChange`, to have the plot keep it. */
  view?: PlotView | null;
  /**
   * Makes the plot zoomable, and is called as each gesture ends. A level drag zooms x and a slanting one a box.
   * Shift and drag pans, Ctrl and the wheel zooms, and a double click resets, as do the keys + − W A S D 0.
   */
  onViewChange?(view: PlotView | null): void;
  /** In place of the two above, for a plot that zooms in x alone and is told so through `plot.x.range`. */
  onZoom?(range: Range | null): void;
  /** Called once a description is on the screen. */
  onDrawn?(plot: PlotDescription): void;
}

/** A shorter drag is a click [px]. */
const DRAG_THRESHOLD = 5;

/** Fills its positioned parent with a plot from the render worker. The old picture stays until the new arrives. */
export function Plot({ plot, label, cursor, hover, onHover, onPick, onZoom }: PlotProps): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useSurface(frame);
  const [area, setArea] = useState<PlotArea | null>(null);
  const [drag, setDrag] = useState<{ from: number; to: number } | null>(null);

  const draw = useMemo(
    () =>
      surface &&
      (async () => {
        const drawn = await renderWorker().drawPlot(plot, surface);
        const element = canvas.current;
        if (!element) return drawn.bitmap.close();
        if (element.width !== drawn.bitmap.width) element.width = drawn.bitmap.width;
        if (element.height !== drawn.bitmap.height) element.height = drawn.bitmap.height;
        element.style.width = `${surface.width}px`;
        element.style.height = `${surface.height}px`;
        element.getContext('bitmaprenderer')!.transferFromImageBitmap(drawn.bitmap);
        setArea(drawn.area);
      }),
    [plot, surface],
  );
  const error = useLatestTask(draw);

  return (
    <div ref={frame} style={{ position: 'absolute', inset: 0 }}>
      <canvas ref={canvas} role="img" aria-label={label} style={{ position: 'absolute' }} />
      {area && overlay(area)}
      {error && <CardNotice role="alert">{error.message}</CardNotice>}
    </div>
  );

  // Plain elements, since these move at every frame of playback.
  function overlay({ left, top, width, height, x: [low, high] }: PlotArea): ReactElement {
    const toPixel = (x: number): number => (width * (x - low)) / (high - low);
    const xOf = ({ clientX, currentTarget }: PointerEvent): number => {
      const share = (clientX - currentTarget.getBoundingClientRect().left) / width;
      return low + Math.min(1, Math.max(0, share)) * (high - low);
    };
    const band = (from: number, to: number, colour: string, opacity: number): ReactElement | false =>
      from >= low &&
      to <= high && (
        <div
          style={{
            position: 'absolute',
            height,
            width: Math.max(1, toPixel(to) - toPixel(from)),
            transform: `translateX(${Math.round(toPixel(from))}px)`,
            background: `var(--chakra-colors-${colour})`,
            opacity,
          }}
        />
      );
    const selection: Range | null =
      drag && onZoom && Math.abs(toPixel(drag.to) - toPixel(drag.from)) > DRAG_THRESHOLD
        ? [Math.min(drag.from, drag.to), Math.max(drag.from, drag.to)]
        : null;
    return (
      <div
        data-plot-area
        style={{
          position: 'absolute',
          left,
          top,
          width,
          height,
          cursor: 'crosshair',
          touchAction: 'pan-y',
          userSelect: 'none',
        }}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setDrag({ from: xOf(event), to: xOf(event) });
        }}
        onPointerMove={(event) => {
          onHover?.(xOf(event));
          if (drag) setDrag({ from: drag.from, to: xOf(event) });
        }}
        onPointerUp={(event) => {
          if (selection) onZoom?.(selection);
          else if (drag) onPick?.(xOf(event));
          setDrag(null);
        }}
        onPointerCancel={() => setDrag(null)}
        onPointerLeave={() => onHover?.(null)}
        onDoubleClick={() => onZoom?.(null)}
      >
        {selection && band(...selection, 'brand-solid', 0.15)}
        {cursor !== undefined && band(cursor, cursor, 'fg', 0.6)}
        {typeof hover === 'number' && band(hover, hover, 'fg', 0.25)}
      </div>
    );
  }
}
