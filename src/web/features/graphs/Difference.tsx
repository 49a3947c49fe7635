import { useAtomValue } from 'jotai';
import { useMemo, type CSSProperties, type ReactElement, type RefObject } from 'react';
import type { Comparison } from '../../../graphs/compareFrames';
import type { Graph } from '../../../graphs/freeGraph';
import type { GraphStyle } from '../../../graphs/graphSettings';
import { withUnit } from '../../../graphs/template';
import type { PlotDescription, Range } from '../../../render/description';
import { formatValue } from '../../../render/ticks';
import { useNewest } from '../../ui/useNewest';
import type { FileData } from '../graph-data';
import { useWorkspace } from '../workspaces';
import { useCardView, type Picture } from './atoms';
import { isPlayingAtom } from './clocks';
import { compareAt, pairName, pairOf, type Pair } from './comparing';
import { CursorPlot } from './CursorPlot';
import { coloursFor, styled } from './describePlot';
import type { GraphFacts } from './facts';
import type { SelectedFile } from './files';
import { CAPTION } from './FrameTimes';
import { atMoment } from './momentText';
import { useGraphStyle } from './settings';
import { Swatch } from './Swatch';
import { unitsToRead } from './useCardFacts';
import { usePicture } from './usePicture';
import { useZoom } from './useZoom';

interface DifferenceProps {
  graph: Graph;
  facts: GraphFacts;
  data: FileData<SelectedFile>[];
  time: number | undefined;
  trace: string | undefined;
  across: Range | undefined;
  pictureRef?: RefObject<Picture | null>;
}

const FRAME: CSSProperties = { display: 'flex', flexDirection: 'column', minWidth: 0 };
/** That of an earlier time, while the next is worked out. It fades late, so that a quick answer shows no flicker. */
const OUTDATED: CSSProperties = { opacity: 0.4, transition: 'opacity 100ms 200ms' };
/** A map's difference stands beside it, and that of lines beneath them. */
const SIZES: Record<GraphFacts['kind'], string> = {
  map: '0 0 50%',
  traces: '0 0 38%',
  profile: '0 0 38%',
  outline: 'none',
  point: 'none',
};

function describe(
  comparison: Comparison,
  facts: GraphFacts,
  style: GraphStyle,
  across: Range | undefined,
  logX?: boolean,
): PlotDescription | null {
  const { x, y, value, equalScales } = facts;
  const plain = { ...style, legend: false };
  if (comparison.kind === 'distance' || Number.isNaN(comparison.spread.rms)) return null;
  if (comparison.kind === 'map') {
    const label = withUnit(
      comparison.isReversed ? "Difference, the second's sign reversed" : 'Difference',
      value!.unit,
    );
    const fields = [
      { grid: comparison.grid, style: 'filled', label, ...coloursFor(comparison.bulk) } as const,
    ];
    return styled(
      {
        x: { label: x.label, scale: x.scale },
        y: { label: y.label, scale: y.scale },
        equalScales,
        series: [],
        fields,
      },
      plain,
    );
  }
  const { lines } = comparison;
  return styled(
    {
      x: { label: x.label, scale: x.scale, log: logX, range: across },
      y: { label: withUnit('Δ', y.unit), scale: y.scale, include: [0] },
      series: lines.map((line, i) =>
        lines.length > 1
          ? { ...line, name: `Δ ${line.name}`, colour: i, width: 1 }
          : { ...line, name: 'Difference', colour: 'text', width: Math.max(1, 0.75 * style.lineWidth) },
      ),
    },
    plain,
  );
}

function summary(comparison: Comparison | null, { value, y, unit }: GraphFacts): string {
  const amount = (number: number): string =>
    `${formatValue(number * (value ? 1 : y.scale))}${unit && unit !== '1' ? ` ${unit}` : ''}`;
  if (!comparison) return 'One file has no data';
  if (comparison.kind === 'distance')
    return Number.isNaN(comparison.distance)
      ? 'One file has none'
      : `At most ${amount(comparison.distance)} apart`;
  if (comparison.kind === 'lines' && comparison.lines.length === 0)
    return 'The files have no signal in common';
  const { rms, largest } = comparison.spread;
  return Number.isNaN(rms)
    ? 'The files’ data do not overlap'
    : `RMS ${amount(rms)}, largest ${amount(largest)}`;
}

function Caption({ pair, children }: { pair: Pair; children: string }): ReactElement {
  return (
    <div style={{ ...CAPTION, gap: 4 }} title={`${pairName(pair)}: ${children}`}>
      <Swatch colour={pair[0].file.colour} /> − <Swatch colour={pair[1].file.colour} />
      <span style={{ marginLeft: 4, overflow: 'hidden', textOverflow: 'ellipsis' }}>{children}</span>
    </div>
  );
}

function PairDifference(props: DifferenceProps & { pair: Pair }): ReactElement {
  const { graph, facts, pair, time, trace, across, pictureRef } = props;
  const workspaceId = useWorkspace().id;
  const style = useGraphStyle();
  const [{ logX }] = useCardView(graph.id);
  const [shared, setShared] = useZoom(graph.id, facts.secondsPerX);
  const isPlaying = useAtomValue(isPlayingAtom);
  const units = unitsToRead(facts);
  const subject = [pair.map(({ file, recipe }) => [file.id, recipe]), units, trace];
  const { result, error, retries, isBehind } = useNewest({ subject, moment: time }, async () => ({
    time,
    comparison: await compareAt(workspaceId, pair, time, units, trace),
  }));
  const comparison = result?.comparison;
  const [low, high] = across ?? [0, 0];
  const plot = useMemo(
    () => comparison && describe(comparison, facts, style, low < high ? [low, high] : undefined, logX),
    [comparison, facts, style, low, high, logX],
  );
  // Beneath lines it shares only x, since its values are of another size.
  const isMap = facts.kind === 'map';
  const view = useMemo(() => (isMap ? shared : shared?.x ? { x: shared.x } : null), [isMap, shared]);
  const dated = (text: string): string => atMoment(text, facts.track, result?.time);
  const title = `${dated(trace ? `${graph.name}, ${trace}` : graph.name)}: ${pairName(pair)}`;
  const onShow = usePicture(pictureRef, title, view, Boolean(plot));

  function caption(): string {
    if (retries > 0) return `retrying... #${retries}`;
    return error?.message ?? (result ? dated(summary(result.comparison, facts)) : 'Comparing…');
  }

  return (
    <div
      role="group"
      aria-label="Difference"
      aria-busy={isBehind || !(result ?? error)}
      style={{ ...FRAME, flex: SIZES[facts.kind], ...(isBehind && !isPlaying && OUTDATED) }}
    >
      <Caption pair={pair}>{caption()}</Caption>
      {plot && (
        <div style={{ position: 'relative', flex: 1 }}>
          <CursorPlot
            plot={plot}
            label={`Difference in ${graph.name}`}
            secondsPerX={facts.secondsPerX}
            view={view}
            onViewChange={(zoomed) => setShared(isMap || !zoomed ? zoomed : { ...shared, x: zoomed.x })}
            onShow={onShow}
          />
        </div>
      )}
    </div>
  );
}

/** The first file minus the second. */
export function Difference(props: DifferenceProps): ReactElement | null {
  const pair = pairOf(props.facts, props.data);
  if (!pair) return null;
  if (!props.facts.unitsAgree) return <Caption pair={pair}>The files’ units cannot be converted</Caption>;
  return <PairDifference {...props} pair={pair} />;
}
