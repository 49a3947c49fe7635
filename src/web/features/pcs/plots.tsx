import { useMemo, type ReactElement } from 'react';
import type { Pole, StepResponse } from '../../../design/control';
import type { PlotDescription, Series } from '../../../render/description';
import { Card, CardNotice, Plot } from '../plots';

const LEGEND = { position: 'top-right', flow: 'horizontal' } as const;

/** Nearly all are real, and they span eight decades, so each is drawn by its size. */
export function PolesCard({ poles }: { poles: Pole[] }): ReactElement {
  const plot = useMemo((): PlotDescription => {
    const bySize = poles
      .map((pole) => ({ size: Math.hypot(...pole), grows: pole[0] > 0 }))
      .sort((a, b) => a.size - b.size);
    const series = (name: string, grows: boolean, colour: number): Series => ({
      name,
      colour,
      x: bySize.map((_, i) => i + 1),
      y: bySize.map((pole) => (pole.grows === grows ? pole.size : NaN)),
      line: false,
      markers: { size: grows ? 9 : 4 },
    });
    return {
      x: { label: 'Mode' },
      y: { label: '|s| (1/s)', log: true },
      series: [series('decays', false, 0), series('grows', true, 1)],
      legend: LEGEND,
    };
  }, [poles]);
  return (
    <Card title="Poles without feedback">
      <Plot plot={plot} label="The size of each pole" />
    </Card>
  );
}

export function StepsCard({ responses }: { responses: StepResponse[] }): ReactElement {
  const plot = useMemo(
    (): PlotDescription => ({
      x: { label: 't (ms)', scale: 1e3 },
      y: { label: 'Share of the step', include: [0, 1] },
      series: responses.map(({ loop, times, shares }, colour) => ({
        name: loop,
        colour,
        x: times,
        y: shares,
      })),
      legend: LEGEND,
    }),
    [responses],
  );
  return (
    <Card title="Step responses with feedback">
      {responses.length > 0 ? (
        <Plot plot={plot} label="Step responses" />
      ) : (
        <CardNotice>No built-in loop is on.</CardNotice>
      )}
    </Card>
  );
}
