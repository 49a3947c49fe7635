import { isEqual } from 'es-toolkit';
import {
  useEffect,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type ReactElement,
  type ReactNode,
} from 'react';
import type { DrawingPath } from '../../../render/adapter';
import type { PlotArea, PlotDescription, PlotView, Range } from '../../../render/description';
import { idOf, legendEntries, type Item } from '../../../render/legend';
import type { Stage } from '../../../render/stage';
import { useNewestTask } from '../../ui/useNewest';
import { useOnScreen } from '../../ui/useOnScreen';
import { CardNotice } from './Card';
import { CHOSEN_PATH } from './drawingPath';
import { LogNotice } from './LogNotice';
import { Picture } from './Picture';
import { PlotLegend } from './PlotLegend';
import { PlotOverlay, type PointingProps } from './PlotOverlay';
import { useGpuLosses } from './useGpuLosses';
import { usePalette } from './usePalette';
import { useSurface } from './useSurface';
import { useZoom } from './useZoom';

const SHORT_SCROLL = { rootMargin: '120px', scrollMargin: '120px' };

export interface PlotProps extends PointingProps {
  /** Drawn again whenever it is a new object, so memoise it. Off the screen, that waits until it scrolls near. */
  plot: PlotDescription;
  label: string;
  /** What is zoomed to; null for everything. Leave it out, and give `onViewChange`, to have the plot keep it. */
  view?: PlotView | null;
  /**
   * Makes the plot zoomable, and is called as each gesture ends. A level drag zooms x and a slanting one a box.
   * Shift and drag pans, Ctrl and the wheel zooms, and a double click resets, as do the keys + − W A S D 0.
   */
  onViewChange?(view: PlotView | null): void;
  /** In place of the two above, for a plot that zooms in x alone and is told so through `plot.x.range`. */
  onZoom?(range: Range | null): void;
  /** The ids of what is switched off in the legend. Leave both out to have the plot keep them. */
  hidden?: readonly string[];
  onHiddenChange?(hidden: readonly string[]): void;
  /** Hears of the description less what the user has switched off in the legend. Memoise it. */
  onShow?(shown: PlotDescription): void;
  /** For comparing the two. Without it, the one that suits the adapter is taken. */
  path?: DrawingPath;
  /** Called once a description is on the screen. */
  onDrawn?(plot: PlotDescription): void;
  /** The plot shows the error itself too. */
  onError?(error: Error): void;
}

interface StagedPlotProps extends PlotProps {
  wheelZooms?: boolean;
  /** Draws the data in place of the worker, into `children`. */
  stage?: Stage | null;
  children?: ReactNode;
}

/** Fills its positioned parent with a plot from the render worker, and its legend. */
export function Plot({
  plot,
  label,
  view,
  onViewChange,
  onZoom,
  hidden,
  onHiddenChange,
  onShow,
  path = CHOSEN_PATH,
  onDrawn,
  onError,
  wheelZooms = false,
  stage,
  children,
  ...pointing
}: StagedPlotProps): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const picture = useRef<Picture | null>(null);
  const surface = useSurface(frame);
  const palette = usePalette();
  const isNear = useOnScreen(frame, true, SHORT_SCROLL);
  const [drawn, setDrawn] = useState<{ card: string; area: PlotArea } | null>(null);
  const [pathTaken, setPathTaken] = useState<DrawingPath>();
  const losses = useGpuLosses();
  const [pictures] = useState(() => new EventTarget());
  const [ownHidden, setOwnHidden] = useState<readonly string[]>([]);
  const off = hidden ?? ownHidden;
  const zoom = useZoom(view, onViewChange);

  const shown = useMemo(() => without(plot, off), [plot, off]);
  useEffect(() => onShow?.(shown), [onShow, shown]);

  const drawnListener = useRef(onDrawn);
  useEffect(() => {
    drawnListener.current = onDrawn;
  });
  useEffect(() => {
    const own = (picture.current = new Picture(canvas.current!));
    return () => own.dispose();
  }, []);

  const draw = useMemo(
    () =>
      surface &&
      (async () => {
        const own = picture.current!;
        const result = await own.draw(shown, { view: zoom.view, surface, path }, stage);
        if (!result) return;
        const now = { card: own.card, area: result.area };
        setPathTaken(result.path);
        setDrawn((before) => (isEqual(before, now) ? before : now));
        pictures.dispatchEvent(new Event('drawn'));
        drawnListener.current?.(plot);
        // Pictures that the screen cannot show would only take time from those that it can.
        if (!document.hidden) await new Promise(requestAnimationFrame);
      }),
    // eslint-disable-next-line react-hooks/exhaustive-deps -- A lost GPU takes its pictures with it.
    [plot, shown, zoom.view, surface, path, stage, pictures, losses],
  );
  const error = useNewestTask(isNear || !drawn ? draw : null);
  useEffect(() => {
    if (error) onError?.(error);
  }, [error, onError]);
  const follows = plot.equalScales && zoom.view;
  useEffect(() => {
    if (follows) stage?.follow(follows);
  }, [stage, follows]);

  const { legend } = plot;
  const entries = useMemo(() => (plot.legend ? legendEntries(plot, palette) : []), [plot, palette]);
  const isMap = plot.equalScales || Boolean(plot.fields?.length);
  const flexDirection: CSSProperties['flexDirection'] =
    legend?.flow === 'vertical' ? 'row' : legend?.position === 'top-right' ? 'column-reverse' : 'column';
  return (
    <div style={{ position: 'absolute', inset: 0, display: 'flex', flexDirection }}>
      <div ref={frame} style={{ position: 'relative', flex: 1, minWidth: 0, minHeight: 0 }}>
        <div style={{ opacity: error ? 0 : 1 }}>
          <canvas
            ref={canvas}
            role="img"
            aria-label={label}
            data-path={pathTaken}
            aria-busy={!drawn && !error}
            style={{ position: 'absolute' }}
          />
          {children}
        </div>
        {drawn && surface && !error && (
          <PlotOverlay
            {...pointing}
            {...drawn}
            size={surface}
            pictures={pictures}
            wheelZooms={wheelZooms}
            equalScales={plot.equalScales ?? false}
            mode={onViewChange ? (isMap ? 'map' : 'trace') : onZoom ? 'x' : 'none'}
            zoom={onViewChange ? zoom : { ...zoom, commit: (next) => onZoom?.(next?.x ?? null) }}
          />
        )}
        {error ? (
          <CardNotice role="alert">{error.message}</CardNotice>
        ) : (
          (plot.x.log || plot.y.log) && <LogNotice plot={shown} />
        )}
      </div>
      {legend && entries.length > 0 && (
        <PlotLegend {...legend} entries={entries} off={off} onChange={onHiddenChange ?? setOwnHidden} />
      )}
    </div>
  );
}

/** Without what is switched off in its legend. */
function without(plot: PlotDescription, off: readonly string[]): PlotDescription {
  if (off.length === 0 || !plot.legend) return plot;
  const ids = new Set(off);
  const isOn = (item: Item): boolean => !ids.has(idOf(item));
  return { ...plot, series: plot.series.filter(isOn), fields: plot.fields?.filter(isOn) };
}
