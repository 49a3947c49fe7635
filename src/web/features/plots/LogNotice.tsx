import { Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { finiteRange } from '../../../graphs/times';
import type { PlotDescription, Range, Values } from '../../../render/description';
import { CardNotice } from './Card';

/** A trace may have millions of samples, and its array never changes. */
const ranges = new WeakMap<ArrayLike<number>, Range | null>();

function endsOf(values: Values): readonly number[] {
  if (typeof values === 'string') return [];
  if (!ranges.has(values)) ranges.set(values, finiteRange(values));
  return ranges.get(values) ?? [];
}

/** Says what a logarithmic axis leaves out. */
export function LogNotice({ plot }: { plot: PlotDescription }): ReactElement | null {
  const losing = (['x', 'y'] as const)
    .filter((axis) => plot[axis].log)
    .map((axis) => ({
      name: axis.toUpperCase(),
      ends: plot.series.flatMap((series) => endsOf(series[axis])),
    }))
    .filter(({ ends }) => ends.some((end) => end <= 0));
  if (losing.length === 0) return null;
  const blank = losing.find(({ ends }) => ends.every((end) => end <= 0));
  if (blank) {
    return (
      <CardNotice role="status">
        A log scale shows only positive values, and the {blank.name} axis has none. Switch the log scale off
        to see the data.
      </CardNotice>
    );
  }
  return (
    <Text
      role="status"
      position="absolute"
      top="1"
      insetEnd="10"
      px="1"
      bg="bg.panel/85"
      fontSize="11px"
      color="fg.muted"
      pointerEvents="none"
    >
      The log scale leaves out {losing.map(({ name }) => name).join(' and ')} ≤ 0
    </Text>
  );
}
