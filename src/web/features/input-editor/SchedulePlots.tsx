import { useAtomValue } from 'jotai';
import { useMemo, type ReactElement } from 'react';
import { EMPTY_DRAFT, type Steps } from '../../../formats/nsfsim/editing/draft';
import { AVERAGE_KEYS, HEATER_KEYS } from '../../../formats/nsfsim/input';
import type { Machine } from '../../../model/machine';
import type { PlotDescription, Series } from '../../../render/description';
import { Card, CardNotice, Plot } from '../plots';
import { draftAtom } from './atoms';
import { fieldColumn, heaterColumns, keysInUse, signalColumns, type StepColumn } from './stepColumns';
import { waveformOf } from './stepValues';

/** More names than this would leave no room for the lines; the read-out still gives them. */
const MOST_IN_LEGEND = 8;

interface ScheduleCard {
  title: string;
  unit?: string;
  plot: PlotDescription | false;
  /** Stands in place of a missing plot. */
  empty?: string;
}

function plotOf(steps: Steps, columns: readonly StepColumn[], lastStep: number): PlotDescription {
  const series = columns.map((column, colour): Series => {
    const { steps: at, values } = waveformOf(steps, column);
    // The last value stays in force to the end.
    const held = (list: Float64Array, last: number): Float64Array => {
      if (at.length === 0 || at[at.length - 1] >= lastStep) return list;
      const longer = new Float64Array(list.length + 1).fill(last, list.length);
      longer.set(list);
      return longer;
    };
    return { name: column.title, colour, x: held(at, lastStep), y: held(values, values[values.length - 1]) };
  });
  return {
    x: { label: 'Step', range: [0, Math.max(1, lastStep)] },
    // From zero, or a constant would be magnified until its ticks show noise.
    y: { include: [0] },
    series,
    legend: columns.length <= MOST_IN_LEGEND ? { position: 'top-right', flow: 'horizontal' } : undefined,
  };
}

/** Cards of what the steps ask for: signals, heating, and each imposed value. */
export function SchedulePlots({ machine }: { machine: Machine }): ReactElement[] {
  const draft = useAtomValue(draftAtom) ?? EMPTY_DRAFT;
  const cards = useMemo(() => {
    const { parameters, steps } = draft;
    const lastStep = typeof parameters.steps_num === 'number' ? parameters.steps_num - 1 : 0;
    const signals = signalColumns(machine, parameters.control_mode);
    const powers = heaterColumns(keysInUse(steps, HEATER_KEYS)).filter(({ item }) => item?.index === 0);
    const imposed = keysInUse(steps, AVERAGE_KEYS).map(fieldColumn);
    const card = (
      title: string,
      unit: string | undefined,
      columns: StepColumn[],
      empty?: string,
    ): ScheduleCard => ({ title, unit, empty, plot: columns.length > 0 && plotOf(steps, columns, lastStep) });
    return [
      card('Signals', [...new Set(signals.map(({ unit }) => unit))].join(', '), signals),
      card('Heating', 'MW', powers, 'No heating is given.'),
      // Their units differ, so each has its own axis.
      ...imposed.map((column) => card(`Overwrite externally: ${column.key}`, column.unit, [column])),
      ...(imposed.length > 0 ? [] : [card('Overwrite externally', undefined, [], 'Nothing is overwritten.')]),
    ];
  }, [draft, machine]);

  return cards.map(({ title, unit, empty, plot }) => (
    <Card key={title} title={title} unit={unit} h={plot ? '11rem' : '5.5rem'} flexShrink="0">
      {plot ? (
        <Plot plot={plot} label={`${title} against the step number`} readout />
      ) : (
        <CardNotice>{empty}</CardNotice>
      )}
    </Card>
  ));
}
