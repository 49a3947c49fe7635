import { DataList, Grid, Stack, Text } from '@chakra-ui/react';
import { groupBy } from 'es-toolkit';
import { useMemo, type ReactElement } from 'react';
import {
  LIMITS_OF_MAGNETICS,
  missOf,
  type Figures,
  type ReconstructedSlice,
} from '../../../design/shot/reconstruct';
import type { Machine } from '../../../model/machine';
import { withError } from '../../../model/text/digits';
import type { PlotDescription, Series } from '../../../render/description';
import { Panel } from '../../ui/Page';
import { Card, Plot } from '../plots';
import { ResidualTable } from './ResidualTable';

const SHOWN: Partial<Record<keyof Figures, [label: string, scale?: number]>> = {
  ip: ['Ip (kA)', 1e-3],
  rgeo: ['R (m)'],
  aminor: ['a (m)'],
  kappa: ['κ'],
  delta: ['δ'],
  q95: ['q95'],
  betap_plus_half_li: ['βp + li/2'],
  betap: ['βp'],
  li: ['li'],
};
const LEVELS = [0.1, 0.3, 0.5, 0.7, 0.9, 1, 1.1, 1.3, 1.6];

const coordinates = (points: readonly (readonly number[])[]): Pick<Series, 'x' | 'y'> => ({
  x: points.map(([r]) => r),
  y: points.map(([, z]) => z),
});

function sectionOf(
  { limiter, flux_loops, probes }: Machine,
  { equilibrium, boundary }: ReconstructedSlice,
): PlotDescription {
  const { psi, psiAxis, psiSeparatrix } = equilibrium;
  const sensors = (name: string, colour: number, all: Machine['flux_loops']): Series => ({
    name,
    colour,
    line: false,
    markers: { size: 4 },
    ...coordinates(all.map(({ r, z }) => [r, z])),
  });
  return {
    ...{ x: { label: 'R (m)' }, y: { label: 'Z (m)' }, equalScales: true, grid: false },
    fields: [
      {
        grid: psi,
        style: 'single-color',
        colour: 'mutedText',
        width: 0.75,
        levels: LEVELS.map((level) => psiAxis + level * (psiSeparatrix - psiAxis)),
      },
    ],
    series: [
      { colour: 'text', ...coordinates([...limiter, limiter[0]]) },
      { colour: 3, width: 2, ...coordinates([...boundary, boundary[0]]) },
      sensors('loop', 1, flux_loops),
      sensors('probe', 2, probes),
    ],
  };
}

function residualsOf({ residuals }: ReconstructedSlice): PlotDescription {
  const kinds = groupBy(
    residuals.map((residual, x) => ({ x, residual })),
    ({ residual }) => residual.kind,
  );
  return {
    x: { label: 'measurement' },
    y: { label: 'residual (σ)', include: [-3, 3] },
    legend: { position: 'top-right', flow: 'horizontal' },
    series: Object.entries(kinds).map(([name, all], i) => ({
      ...{ name, colour: { loop: 1, probe: 2, coil: 0 }[name] ?? 4 + i, line: false, markers: { size: 5 } },
      ...coordinates(all.map(({ x, residual }) => [x, missOf(residual)])),
    })),
  };
}

interface SliceProps {
  machine: Machine;
  slice: ReconstructedSlice;
  /** The sensors that this fit was made without, and those that are now to be left out. */
  without: readonly string[];
  unticked: readonly string[];
  onLeaveOut(without: string[]): void;
}

export function SliceView({ machine, slice, without, unticked, onLeaveOut }: SliceProps): ReactElement {
  const plots = useMemo(
    () => ({ section: sectionOf(machine, slice), residuals: residualsOf(slice) }),
    [machine, slice],
  );
  const { figures, errors, chi2, residuals } = slice;
  const rows = Object.entries(SHOWN).map(([key, [label, scale = 1]]) => {
    const [value, error] = [figures, errors!].map((all) => scale * all[key as keyof Figures]);
    return [label, withError(value, error)];
  });
  return (
    <Grid templateColumns={{ base: 'minmax(0, 1fr)', lg: 'minmax(0, 2fr) minmax(0, 3fr)' }} gap="4">
      <Stack gap="4">
        <Card title="Equilibrium" h="28rem">
          <Plot plot={plots.section} label="Equilibrium" />
        </Card>
        <Panel p="4">
          <DataList.Root
            size="sm"
            display="grid"
            gridTemplateColumns="repeat(auto-fill, minmax(7.5rem, 1fr))"
            gap="2"
            fontVariantNumeric="tabular-nums"
          >
            {[...rows, ['χ²', `${chi2.toFixed(0)} for ${residuals.length} signals`]].map(([label, value]) => (
              <DataList.Item key={label} gap="0">
                <DataList.ItemLabel>{label}</DataList.ItemLabel>
                <DataList.ItemValue>{value}</DataList.ItemValue>
              </DataList.Item>
            ))}
          </DataList.Root>
          <Text mt="3" fontSize="xs" color="fg.muted">
            {LIMITS_OF_MAGNETICS}
          </Text>
        </Panel>
      </Stack>
      <Stack gap="4">
        <Card title="Residuals" h="16rem">
          <Plot plot={plots.residuals} label="Residuals" />
        </Card>
        <Panel overflow="hidden">
          <ResidualTable {...{ residuals, without, unticked }} onChange={onLeaveOut} />
        </Panel>
      </Stack>
    </Grid>
  );
}
