import { Flex } from '@chakra-ui/react';
import { atom, useAtom, useAtomValue, useSetAtom } from 'jotai';
import { useMemo, type ReactElement } from 'react';
import { isUsed, PARAMETERS } from '../../../formats/nsfsim/parameters';
import type { PlotDescription, Series } from '../../../render/description';
import { Select } from '../../ui/Select';
import { Card, Legend, Plot } from '../plots';
import {
  hoverTimeAtom,
  lastStepAtom,
  readStepAtom,
  recordingAtom,
  seekAtom,
  shownRunAtom,
  stepAtom,
  timeWindowAtom,
} from './atoms';
import { PLOTTED_SCALARS, scalarCard, type Channel, type ScalarSlot, type TraceCardSpec } from './catalogue';
import { QuantityMenu } from './QuantityMenu';
import type { PreviewRequest } from './recording';
import { timeUnit } from './time';
import { TIME } from './traceColumns';

/** The channel that stands out in each kind of crowded card, by name. */
const pickedAtom = atom<Partial<Record<NonNullable<TraceCardSpec['pickOne']>, string>>>({});
/** What each card that can show any scalar shows, by its first choice. */
const chosenAtom = atom<Partial<Record<ScalarSlot, ScalarSlot>>>({});
const GREY = 9;
const EMPTY_PLOT: PlotDescription = { x: { label: 't (ms)', scale: 1e3 }, y: {}, series: [] };

/** The feedback's target [cm], where it is fixed. */
function fixedTarget({ input }: PreviewRequest, axis: 'r' | 'z'): number | undefined {
  const key = `${axis}_control_ref` as const;
  const moves = input.imposed.includes(`${axis}_evolution`);
  return isUsed(PARAMETERS[key], input) && !moves ? input[key] : undefined;
}

export function TraceCard({ spec: given }: { spec: TraceCardSpec }): ReactElement {
  const [choices, setChoices] = useAtom(chosenAtom);
  const { chooses } = given;
  const chosen = chooses && (choices[chooses] ?? chooses);
  const spec = useMemo(() => (chosen ? scalarCard(chosen) : given), [chosen, given]);
  const [picks, setPicks] = useAtom(pickedAtom);
  const { pickOne, channels } = spec;
  const pick = pickOne && picks[pickOne];
  const featured = useMemo(
    () => (pickOne ? [channels.find(({ name }) => name === pick) ?? channels[0]] : channels),
    [channels, pickOne, pick],
  );
  return (
    <Card
      title={spec.title}
      unit={spec.unit}
      gridColumn={spec.isWide ? '1 / -1' : undefined}
      aside={
        <Flex align="center" gap="1" flexShrink="0">
          {pickOne && (
            <Select
              isQuiet
              label={`${spec.title} to show`}
              fieldStyle={{ color: 'colorPalette.fg', fontWeight: 'medium' }}
              value={featured[0].name}
              options={channels.map(({ name }) => [name, name])}
              onChange={(name) => setPicks({ ...picks, [pickOne]: name })}
            />
          )}
          <TraceLegend channels={featured} named={!pickOne} />
          {chooses && (
            <QuantityMenu
              rows={PLOTTED_SCALARS}
              value={chosen!}
              onChange={(slot) => setChoices({ ...choices, [chooses]: slot })}
            />
          )}
        </Flex>
      }
    >
      <TracePlot spec={spec} featured={featured} />
    </Card>
  );
}

function TraceLegend({ channels, named }: { channels: Channel[]; named: boolean }): ReactElement {
  const recording = useAtomValue(recordingAtom);
  const step = useAtomValue(readStepAtom);
  const readings = channels.map(({ name, read }, colour) => ({
    name: named ? name : '',
    colour,
    value: recording ? read(recording.frameAt(step), recording.start.layout) : undefined,
  }));
  return <Legend readings={readings} />;
}

function TracePlot({ spec, featured }: { spec: TraceCardSpec; featured: Channel[] }): ReactElement {
  const run = useAtomValue(shownRunAtom);
  const lastStep = useAtomValue(lastStepAtom);
  const step = useAtomValue(stepAtom);
  const [timeWindow, setTimeWindow] = useAtom(timeWindowAtom);
  const [hover, setHover] = useAtom(hoverTimeAtom);
  const seek = useSetAtom(seekAtom);

  const plot = useMemo((): PlotDescription => {
    if (!run) return EMPTY_PLOT;
    const { recording, columns, previous } = run;
    const { time_step, steps_num } = recording.request.input;
    const end = time_step * Math.max(1, lastStep);
    const trace = (from: typeof columns, channel: Channel): Pick<Series, 'x' | 'y' | 'sorted'> => ({
      x: from.nameOf(TIME),
      y: from.nameOf(channel),
      sorted: true,
    });
    const series: Series[] = featured.map((channel, colour) => ({ ...trace(columns, channel), colour }));
    if (spec.pickOne) {
      series.push(
        ...spec.channels.map((channel) => ({
          ...trace(columns, channel),
          colour: GREY,
          width: 1,
          faint: true,
        })),
      );
    }
    if (previous)
      series.push(
        ...featured.map((channel, colour) => ({ ...trace(previous, channel), colour, faint: true })),
      );
    const target = spec.target && fixedTarget(recording.request, spec.target);
    if (target !== undefined)
      series.unshift({ x: [0, end], y: [target, target], colour: GREY, width: 1, dashed: true });
    const { name, scale } = timeUnit(time_step * (steps_num - 1));
    return {
      x: { label: `t (${name})`, scale, range: timeWindow ?? [0, end] },
      y: { leastSpan: spec.leastSpan },
      series,
    };
  }, [run, lastStep, timeWindow, spec, featured]);

  const label = `${spec.title} against time`;
  if (!run) return <Plot plot={plot} label={label} />;
  const timeStep = run.recording.request.input.time_step;
  return (
    <Plot
      plot={plot}
      label={label}
      cursor={step * timeStep}
      hover={hover}
      onHover={setHover}
      onPick={(time) => seek(time / timeStep)}
      onZoom={(range) => setTimeWindow(range && [range[0], Math.max(range[1], range[0] + timeStep)])}
    />
  );
}
