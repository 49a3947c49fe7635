import { Grid } from '@chakra-ui/react';
import { sum } from 'es-toolkit';
import { memo, useMemo, type ReactElement } from 'react';
import type { Pulse, Sample } from '../../../design/scenario';
import { limitsOf } from '../../../design/scenario/baseInput';
import type { Scenario } from '../../../formats/scenario';
import type { Machine } from '../../../model/machine';
import { rangeOf } from '../../../model/supply';
import type { PlotDescription, Series } from '../../../render/description';
import { OPERATING_BOUNDS } from '../../../solver/limits';
import { Card, CardNotice, Plot } from '../plots';

const LEGEND = { position: 'top-right', flow: 'horizontal' } as const;

interface ResultProps {
  machine: Machine;
  limits: Scenario['limits'];
  pulse: Pulse | undefined;
}

function plotsOf(
  machine: Machine,
  limits: Scenario['limits'],
  { samples, solenoid }: Pulse,
): Record<string, PlotDescription> {
  const times = samples.map(({ time }) => time);
  const line = (name: string, colour: number, read: (sample: Sample) => number): Series => ({
    name,
    colour,
    x: times,
    y: samples.map(read),
  });
  const level = (value: number, name?: string): Series => ({
    name,
    colour: 'mutedText',
    dashed: true,
    readout: false,
    x: [times[0], times.at(-1)!],
    y: [value, value],
  });
  const plot = (label: string, series: Series[], hasLegend = true): PlotDescription => ({
    x: { label: 't (s)' },
    y: { label, include: [0] },
    series,
    ...(hasLegend && { legend: LEGEND }),
  });
  const all = limitsOf({ limits }, machine);
  function coils(key: 'current' | 'voltage', unit: string): PlotDescription {
    const values = (i: number, scale: (value: number) => number): Series =>
      line(machine.coils[i].name, i, (sample) => scale(sample[`${key}s`][i]));
    if (all.some((each) => each[key] === undefined))
      return plot(
        unit,
        all.map((_, i) => values(i, (value) => value / 1e3)),
        false,
      );
    const shares = all.map((each, i) =>
      values(i, (value) => (100 * value) / (Math.abs(rangeOf(each[key])[Number(value > 0)]) || Infinity)),
    );
    return plot('% of its limit', [...shares, level(100), level(-100)], false);
  }
  const given = ({ currents }: Sample): number =>
    Math.sign(samples[0].ip) *
    sum(solenoid.coils.map((coil, k) => solenoid.fluxes[k] * (samples[0].currents[coil] - currents[coil])));
  return {
    'Coil currents': coils('current', 'kA'),
    'Coil voltages': coils('voltage', 'kV'),
    'Flux budget': plot('Wb', [
      line('consumed', 0, ({ flux_consumed }) => flux_consumed),
      ...(solenoid.coils.length > 0 ? [line('from the solenoid', 1, given)] : []),
      ...(solenoid.swing ? [level(solenoid.swing, 'its whole swing')] : []),
    ]),
    'Operating limits': plot('% of the limit', [
      line('q95', 0, ({ q95 }) => (100 * OPERATING_BOUNDS.kink) / q95),
      line(
        'Greenwald',
        1,
        ({ greenwald_fraction }) => (100 * greenwald_fraction) / OPERATING_BOUNDS.greenwald,
      ),
      line('βN', 2, ({ betan }) => (100 * betan) / OPERATING_BOUNDS.troyon),
      level(100),
    ]),
  };
}

export const ResultCards = memo(function ResultCards({
  machine,
  limits,
  pulse,
  cursor,
}: ResultProps & { cursor: number }): ReactElement {
  const plots = useMemo(() => pulse && plotsOf(machine, limits, pulse), [machine, limits, pulse]);
  return (
    <Grid
      templateColumns={{ base: '1fr', sm: '1fr 1fr', lg: 'repeat(4, 1fr)' }}
      autoRows={{ base: '14rem', lg: '100%' }}
      gap="2"
      h="full"
    >
      {['Coil currents', 'Coil voltages', 'Flux budget', 'Operating limits'].map((title) => (
        <Card key={title} title={title}>
          {plots ? (
            <Plot plot={plots[title]} label={title} cursor={cursor} readout />
          ) : (
            <CardNotice>Nothing is designed yet.</CardNotice>
          )}
        </Card>
      ))}
    </Grid>
  );
});
