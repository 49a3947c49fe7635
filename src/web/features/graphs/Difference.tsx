import { useMemo, type CSSProperties, type ReactElement, type ReactNode } from 'react';
import type { Comparison } from '../../../model/compareFrames';
import type { GraphStyle } from '../../../model/graphSettings';
import type { Graph } from '../../../model/graphs/freeGraph';
import { withUnit } from '../../../model/graphs/template';
import type { PlotDescription, Range } from '../../../render/description';
import { formatValue } from '../../../render/ticks';
import type { FileData } from '../graph-data';
import { useCardView } from './atoms';
import { CursorPlot } from './CursorPlot';
import { coloursFor, styled } from './describePlot';
import type { GraphFacts } from './facts';
import type { SelectedFile } from './files';
import { CAPTION } from './FrameTimes';
import { useGraphStyle } from './settings';
import { Swatch } from './Swatch';
import { useComparison } from './useComparison';
import { useZoom } from './useZoom';

interface DifferenceProps {
  graph: Graph;
  facts: GraphFacts;
  data: FileData<SelectedFile>[];
  time: number | undefined;
  trace: string | undefined;
  across: Range | undefined;
}

const FRAME: CSSProperties = { display: 'flex', flexDirection: 'column', minWidth: 0 };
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
    const label = withUnit('Difference', value!.unit);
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
  if (!comparison) return 'One file has no data at this time';
  if (comparison.kind === 'distance')
    return Number.isNaN(comparison.distance)
      ? 'One file has none at this time'
      : `At most ${amount(comparison.distance)} apart`;
  if (comparison.kind === 'lines' && comparison.lines.length === 0)
    return 'The files have no signal in common';
  const { rms, largest } = comparison.spread;
  return Number.isNaN(rms)
    ? 'The files’ data do not overlap'
    : `RMS ${amount(rms)}, largest ${amount(largest)}`;
}

function Caption({ pair, children }: { pair: DifferenceProps['data']; children: ReactNode }): ReactElement {
  return (
    <div style={{ ...CAPTION, gap: 4 }} title={`${pair[0].file.label} minus ${pair[1].file.label}`}>
      <Swatch colour={pair[0].file.colour} /> − <Swatch colour={pair[1].file.colour} />
      <span style={{ marginLeft: 4, overflow: 'hidden', textOverflow: 'ellipsis' }}>{children}</span>
    </div>
  );
}

function PairDifference({ graph, facts, data: pair, time, trace, across }: DifferenceProps): ReactElement {
  const style = useGraphStyle();
  const [{ logX }] = useCardView(graph.id);
  const [shared, setShared] = useZoom(graph.id, facts.secondsPerX);
  const { result: comparison, error, retries } = useComparison(facts, pair, time, trace);
  const [low, high] = across ?? [0, 0];
  const plot = useMemo(
    () => comparison && describe(comparison, facts, style, low < high ? [low, high] : undefined, logX),
    [comparison, facts, style, low, high, logX],
  );
  // Beneath lines it shares only x, since its values are of another size.
  const isMap = facts.kind === 'map';
  const view = useMemo(() => (isMap ? shared : shared?.x ? { x: shared.x } : null), [isMap, shared]);
  const waiting = retries > 0 ? `retrying... #${retries}` : 'Comparing…';

  return (
    <div role="group" aria-label="Difference" style={{ ...FRAME, flex: SIZES[facts.kind] }}>
      <Caption pair={pair}>
        {error?.message ?? (comparison === undefined ? waiting : summary(comparison, facts))}
      </Caption>
      {plot && (
        <div style={{ position: 'relative', flex: 1 }}>
          <CursorPlot
            plot={plot}
            label={`Difference in ${graph.name}`}
            secondsPerX={facts.secondsPerX}
            view={view}
            onViewChange={(zoomed) => setShared(isMap || !zoomed ? zoomed : { ...shared, x: zoomed.x })}
          />
        </div>
      )}
    </div>
  );
}

/** The first file minus the second, where both have the graph. A machine's fixed outlines are only overlaid. */
export function Difference(props: DifferenceProps): ReactElement | null {
  const { facts } = props;
  const pair = props.data.slice(0, 2);
  if (pair.filter(({ description }) => description).length < 2 || (facts.kind === 'outline' && !facts.track))
    return null;
  if (!facts.unitsAgree) return <Caption pair={pair}>The files’ units cannot be converted</Caption>;
  return <PairDifference {...props} data={pair} />;
}
