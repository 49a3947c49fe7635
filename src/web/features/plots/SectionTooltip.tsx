import { Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import type { FluxMap } from '../../../model/geometry/polylines';
import type { Machine } from '../../../model/machine';
import type { SectionHover } from '../../../render/section';
import { normalisedFluxAt, type SectionPart } from '../../../render/sectionDescription';
import { formatValue } from '../../../render/ticks';
import { PointerTip } from './PointerTip';

/** In the order of the machine's lists: A per turn, A, Wb and T. */
export type PartReadings = Record<'coil' | 'passive' | 'loop' | 'probe', ArrayLike<number>>;

interface SectionTooltipProps {
  hover: SectionHover;
  machine: Machine;
  map: FluxMap | null;
  readings: PartReadings | null;
  within: { width: number; height: number };
}

function describe({ kind, index }: SectionPart, machine: Machine, readings: PartReadings | null): string[] {
  const read = (values: ArrayLike<number> | undefined, scale: number, unit: string): string[] =>
    values ? [`${formatValue(values[index] * scale)} ${unit}`] : [];
  switch (kind) {
    case 'coil': {
      const { name, signal_turns } = machine.coils[index];
      const total = signal_turns === 1 ? [] : read(readings?.coil, signal_turns / 1e3, 'kA-turns');
      return [`Coil ${name}`, ...read(readings?.coil, 1e-3, 'kA per turn'), ...total];
    }
    case 'passive':
      return [`Vessel segment ${machine.passives[index].name}`, ...read(readings?.passive, 1e-3, 'kA')];
    case 'loop':
      return [`Flux loop ${machine.flux_loops[index].name}`, ...read(readings?.loop, 1, 'Wb')];
    case 'probe':
      return [`Probe ${machine.probes[index].name}`, ...read(readings?.probe, 1e3, 'mT')];
    case 'axis':
      return ['Magnetic axis'];
    case 'xPoint':
      return ['X-point'];
  }
}

export function SectionTooltip({ hover, machine, map, readings, within }: SectionTooltipProps): ReactElement {
  const { part, pixel } = hover;
  const marked =
    part?.kind === 'axis' ? map?.axis : part?.kind === 'xPoint' ? map?.xPoints[part.index] : undefined;
  const position = marked ?? hover.position;
  const flux = map && !part ? normalisedFluxAt(map, position) : NaN;
  const [title, ...lines] = part
    ? describe(part, machine, readings)
    : [Number.isNaN(flux) ? '' : `ψN ${flux.toFixed(3)}`];
  const [r, z] = position.map((metres) => metres.toFixed(3).replace('-', '−'));
  return (
    <PointerTip pixel={pixel} within={within}>
      <Text fontWeight="medium">{title}</Text>
      {lines.map((line) => (
        <Text key={line}>{line}</Text>
      ))}
      <Text color="fg.muted">
        R {r} m, Z {z} m
      </Text>
    </PointerTip>
  );
}
