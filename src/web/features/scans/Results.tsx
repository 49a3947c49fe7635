import { Field, Flex, Grid, Stack, Text } from '@chakra-ui/react';
import { groupBy } from 'es-toolkit';
import { useDeferredValue, useMemo, useState, type ReactElement } from 'react';
import { gatheringAxes, rankKeys, readingOf, type Reading } from '../../../design/scan/analysis';
import type { PointSummary } from '../../../formats/scan';
import type { ScanJob } from '../../../formats/scan/job';
import { offeredKeys } from '../../../formats/settings/offeredKeys';
import { quantity } from '../../../model/text/digits';
import { SCALARS } from '../../../solver/quantities';
import { Select } from '../../ui/Select';
import { Card, CardNotice, Plot } from '../plots';
import {
  bandsPlot,
  curvesPlot,
  heightOf,
  mapPlot,
  nearestRun,
  titleOf,
  valueOf,
  withUnit,
  type LabelledAxis,
  type View,
} from './plots';
import { Ranking } from './Ranking';
import { RunDialog } from './RunDialog';
import { RunTable } from './RunTable';
import { short } from './numbers';

const ALL = -1;
/** More values than this are not offered one by one. */
const MOST_SLICES = 100;
const SCALAR_GROUPS = Object.entries(groupBy(Object.values(SCALARS), ({ group }) => group)).map(
  ([heading, rows]) => ({
    heading,
    options: rows.map(({ name, title }) => [name as string, title] as const),
  }),
);

function labelledAxes({ scan, machine }: ScanJob): LabelledAxis[] {
  const offers = offeredKeys({ machine, document: (scan.input ?? scan.scenario)! });
  return gatheringAxes(scan).map((axis) => ({
    ...axis,
    label: withUnit(
      axis.key.replace(/^(parameters\.)?separatrix\./, ''),
      offers.find(({ key }) => key === axis.key)?.unit,
    ),
  }));
}

const labelled = (label: string, control: ReactElement): ReactElement => (
  <Field.Root key={label} w="auto" maxW="full" gap="0.5">
    <Field.Label fontSize="xs" fontWeight="normal" color="fg.muted" overflowWrap="anywhere">
      {label}
    </Field.Label>
    {control}
  </Field.Root>
);

/** Give it a new `key` for each scan. */
export function Results({
  job,
  points: latest,
}: {
  job: ScanJob;
  points: readonly PointSummary[];
}): ReactElement {
  const all = useDeferredValue(latest);
  const { traces } = job.scan;
  const axes = useMemo(() => labelledAxes(job), [job]);
  const [chosen, setResult] = useState<string>();
  const result = chosen ?? (all.some(({ final }) => final?.power_fusion) ? 'fusion_gain' : 'stored_energy');
  const [pickedTime, setTime] = useState<number | null>(null);
  const [[across, up], setKeys] = useState([0, 1]);
  const [slices, setSlices] = useState<Record<string, number>>({});
  const [opened, open] = useState<PointSummary>();
  const [x, y] = [axes[across], axes[up]];
  const isTraced = traces.includes(result);
  const time = isTraced ? pickedTime : null;
  const sliceable = useMemo(
    () =>
      axes.filter((axis) => axis !== x && axis !== y && !axis.isSampled && axis.places.length <= MOST_SLICES),
    [axes, x, y],
  );
  const points = useMemo(
    () =>
      all.filter((point) =>
        sliceable.every(({ key, placeOf }) => [ALL, placeOf(point)].includes(slices[key] ?? ALL)),
      ),
    [all, sliceable, slices],
  );
  const view = useMemo((): View => ({ points, result, time }), [points, result, time]);
  const curves = useMemo(() => curvesPlot(view, x, axes), [view, x, axes]);
  const hasMap = y !== undefined && x.places.length > 1 && y.places.length > 1;
  const map = useMemo(() => hasMap && mapPlot(view, x, y), [hasMap, view, x, y]);
  const bands = useMemo(() => isTraced && bandsPlot(points, result), [isTraced, points, result]);
  const influences = useMemo(
    () => rankKeys(points, axes, readingOf(result, time)),
    [points, axes, result, time],
  );

  const keyOptions = axes.map(({ label }, i) => [i, label] as const);
  const ownTraces = traces.filter((name) => titleOf(name) === name).map((name) => [name, name] as const);
  const pick =
    (height: Reading) =>
    (...place: number[]) =>
      open(nearestRun(points, place, [valueOf(x), height]));
  const moment = time === null ? 'at the end' : `at ${quantity(time, 's')}`;
  const note = (text: string): ReactElement => (
    <Text fontSize="11px" color="fg.muted" truncate>
      {text}
    </Text>
  );
  const otherKeys = axes.filter((axis) => axis !== x && !axis.isSampled).map(({ label }) => label);
  const isMedian = axes.some(
    (axis) => axis.isSampled || (axis !== x && axis !== y && (slices[axis.key] ?? ALL) === ALL),
  );
  return (
    <Stack gap="2">
      <Flex gap="2" wrap="wrap" align="end">
        {labelled(
          'Result',
          <Select size="xs" value={result} options={[...ownTraces, ...SCALAR_GROUPS]} onChange={setResult} />,
        )}
        {y &&
          labelled(
            'Across',
            <Select
              size="xs"
              value={across}
              options={keyOptions}
              onChange={(next) => setKeys([next, next === up ? across : up])}
            />,
          )}
        {y &&
          labelled(
            'Up',
            <Select
              size="xs"
              value={up}
              options={keyOptions}
              onChange={(next) => setKeys([next === across ? up : across, next])}
            />,
          )}
        {sliceable.map(({ key, label, places }) =>
          labelled(
            label,
            <Select
              size="xs"
              value={slices[key] ?? ALL}
              options={[[ALL, 'All'], ...places.map((value, i) => [i, short(value)] as const)]}
              onChange={(place) => setSlices({ ...slices, [key]: place })}
            />,
          ),
        )}
        {isTraced && labelled('Time', <TimeChoice points={all} time={time} onChange={setTime} />)}
      </Flex>
      <Grid
        templateColumns={{ base: 'minmax(0, 1fr)', md: 'repeat(2, minmax(0, 1fr))' }}
        autoRows="19rem"
        gap="2"
      >
        {y && (
          <Card
            title={`${titleOf(result)} ${moment}`}
            aside={note(isMedian ? 'Medians' : 'Click to open a run')}
          >
            {map ? (
              <Plot plot={map} label="Map" readout onPick={pick(valueOf(y))} />
            ) : (
              <CardNotice>A map needs two keys with two values each.</CardNotice>
            )}
          </Card>
        )}
        <Card
          title="Curves"
          aside={note(otherKeys.length > 0 ? `One for each ${otherKeys.join(', ')}` : 'Click to open a run')}
          gridColumn={y ? undefined : '1 / -1'}
        >
          <Plot plot={curves} label="Curves" readout onPick={pick(heightOf(view))} />
        </Card>
        <Card title="Over time" aside={bands ? note('Click to choose a time') : undefined}>
          {bands ? (
            <Plot
              plot={bands}
              label="Over time"
              readout
              cursor={time ?? undefined}
              onPick={(at) => setTime(at)}
            />
          ) : (
            <CardNotice>This scan kept only these over time: {traces.join(', ') || 'none'}.</CardNotice>
          )}
        </Card>
        <Card title="What matters">
          <Ranking influences={influences} />
        </Card>
      </Grid>
      <RunTable {...{ view, axes }} onOpen={open} />
      {opened && <RunDialog key={opened.index} job={job} point={opened} onClose={() => open(undefined)} />}
    </Stack>
  );
}

/** The keyboard's way to the times that a click on the bands chooses. */
function TimeChoice({
  points,
  time,
  onChange,
}: Pick<View, 'points' | 'time'> & { onChange(time: number | null): void }): ReactElement {
  const times = (points.find(({ status }) => status === 'done') ?? points[0])?.times ?? [];
  const listed = time === null || times.includes(time) ? times : [...times, time].sort((a, b) => a - b);
  return (
    <Select
      size="xs"
      value={time === null ? ALL : listed.indexOf(time)}
      options={[[ALL, 'The end'], ...listed.map((each, i) => [i, quantity(each, 's')] as const)]}
      onChange={(i) => onChange(listed[i] ?? null)}
    />
  );
}
