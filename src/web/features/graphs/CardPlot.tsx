import { useAtomValue } from 'jotai';
import { memo, useEffect, useMemo, type CSSProperties, type ReactElement } from 'react';
import type { Graph } from '../../../graphs/freeGraph';
import { finiteRange } from '../../../graphs/times';
import { useGraphData } from '../graph-data';
import { CardNotice } from '../plots';
import { useCardView, useHiddenLines } from './atoms';
import { NothingToDraw, retryText, type FileState } from './CardStates';
import { isPlayingAtom } from './clocks';
import { CursorPlot } from './CursorPlot';
import { describePlot } from './describePlot';
import { Difference } from './Difference';
import type { GraphFacts } from './facts';
import type { SelectedFile } from './files';
import { EarlierFrame, FrameTimes } from './FrameTimes';
import { titleOfFrames } from './momentText';
import { useGraphStyle } from './settings';
import { unitsToRead } from './useCardFacts';
import { usePicture, type Pictures } from './usePicture';
import { usePointIndex } from './useSlider';
import { useZoom } from './useZoom';

interface CardPlotProps {
  graph: Graph;
  files: readonly SelectedFile[];
  facts: GraphFacts;
  /** Adds the difference between the first two files. */
  isComparing?: boolean;
  /** Kept at what is drawn, for the image dialog. */
  pictures?: Pictures;
  onFailures?(failed: FileState[]): void;
}

const GROWS: CSSProperties = { position: 'relative', flex: 1, minWidth: 0, minHeight: 0 };

/** All of a card that changes from frame to frame. It fills a flex column. */
export const CardPlot = memo(function CardPlot(props: CardPlotProps): ReactElement {
  const { graph, files, facts, isComparing, pictures, onFailures } = props;
  const { track, secondsPerX, signals } = facts;
  const style = useGraphStyle();
  const [{ logX, logY, trace: chosenTrace }] = useCardView(graph.id);
  const trace = signals.find((name) => name === chosenTrace);
  const [view, setView] = useZoom(graph.id, secondsPerX);
  const legend = useHiddenLines(graph.id);
  const index = usePointIndex(track);
  const time = track?.points[index];
  const data = useGraphData(graph, files, { units: unitsToRead(facts), time });

  // Lines and the difference beneath them span the same x.
  const across = useMemo(() => {
    if (!isComparing || logX || facts.equalScales || facts.kind === 'map') return undefined;
    return finiteRange(data.flatMap(({ frame }) => frame?.xRange ?? [])) ?? undefined;
  }, [isComparing, logX, facts, data]);

  const frames = useMemo(
    () =>
      data.flatMap(({ file, description, frame, isOutside }) =>
        description && frame && !isOutside ? { file, description, frame } : [],
      ),
    [data],
  );
  const plot = useMemo(() => {
    if (frames.length === 0) return null;
    const described = describePlot(facts, frames, style, { logX, logY, trace });
    return across ? { ...described, x: { ...described.x, range: across } } : described;
  }, [facts, frames, style, logX, logY, trace, across]);

  const onShow = usePicture(pictures?.plot, titleOfFrames(graph.name, track, frames), view, plot !== null);
  useEffect(() => onFailures?.(data.filter(({ status }) => status === 'failed')), [data, onFailures]);

  const isPlaying = useAtomValue(isPlayingAtom);
  const retrying = retryText(data);
  const isAbsent = facts.kind === 'point' && data.every(({ frame }) => !frame?.xRange);
  return (
    <>
      <div
        style={{
          ...GROWS,
          display: 'flex',
          flexFlow: facts.kind === 'map' ? 'var(--map-flow, row)' : 'column',
        }}
      >
        <div style={GROWS}>
          {plot ? (
            <CursorPlot
              plot={plot}
              label={graph.name}
              secondsPerX={secondsPerX}
              view={view}
              onViewChange={setView}
              onShow={onShow}
              {...legend}
            />
          ) : (
            <NothingToDraw graph={graph} states={data.filter(({ isOutside }) => !isOutside)} />
          )}
          {track && !isPlaying && <EarlierFrame track={track} data={data} />}
          {plot && retrying && <CardNotice role="status">{retrying}</CardNotice>}
          {plot && !retrying && isAbsent && <CardNotice>There is no such point at this time.</CardNotice>}
        </div>
        {isComparing && plot && (
          <Difference
            graph={graph}
            facts={facts}
            data={data}
            time={time}
            trace={trace}
            across={across}
            pictureRef={pictures?.difference}
          />
        )}
      </div>
      {track && <FrameTimes track={track} data={data} />}
    </>
  );
});
