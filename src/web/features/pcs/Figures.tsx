import { DataList, Stack, Table, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import type { ControlAnalysis, LoopAnalysis } from '../../../design/control';
import type { Machine } from '../../../model/machine';
import { quantity, rounded } from '../../../model/text/digits';
import { listed } from '../../../model/text/listed';
import { Panel } from '../../ui/Page';

const LOOPS = { vertical: 'Height', radial: 'Radius' };
const HEADINGS = ['Loop', 'Coils', 'Stable gains', 'Phase margin', 'Delay margin'];

function marginCells({ isStable, leastGain, mostGain, phase, delay }: LoopAnalysis): string[] {
  if (!isStable) return ['None: its delay is too long', '–', '–'];
  const bounds = [
    leastGain > 0 && `from ${rounded(leastGain, 2)}×`,
    mostGain < Infinity && `up to ${rounded(mostGain, 2)}×`,
  ];
  return [
    bounds.filter(Boolean).join(' ') || 'Any',
    phase < Infinity ? `${Math.round(phase)}°` : 'No limit',
    delay < Infinity ? quantity(delay, 's', 2) : 'No limit',
  ];
}

export function Figures({
  analysis: { poles, loops, recoverable },
  machine,
}: {
  analysis: ControlAnalysis;
  machine: Machine;
}): ReactElement {
  const [[rate]] = poles;
  const isEstimate = machine.coils.some(
    ({ name, supply }) => loops.vertical?.coils.includes(name) && supply?.basis === 'estimated',
  );
  const figures = {
    'Growth rate': recoverable || rate > 1 ? `${rounded(rate, 3)} /s` : 'Stable',
    'Largest recoverable displacement': !recoverable
      ? '–'
      : recoverable.height < Infinity
        ? `${quantity(recoverable.height, 'm')}, by ${recoverable.by}`
        : 'No limit of the supplies',
    'Longest delay with any gains':
      recoverable && loops.vertical ? `At most ${quantity(loops.vertical.longestDelay, 's', 2)}` : '–',
  };
  const rows = Object.entries(loops) as [keyof typeof LOOPS, LoopAnalysis][];
  return (
    <Panel p="3">
      <Stack gap="3">
        <DataList.Root flexDirection="row" flexWrap="wrap" columnGap="8" rowGap="2">
          {Object.entries(figures).map(([label, value]) => (
            <DataList.Item key={label}>
              <DataList.ItemLabel>{label}</DataList.ItemLabel>
              <DataList.ItemValue fontSize="md" fontWeight="medium">
                {value}
              </DataList.ItemValue>
            </DataList.Item>
          ))}
        </DataList.Root>
        {rows.length > 0 && (
          <Table.Root size="sm" aria-label="Margins">
            <Table.Header>
              <Table.Row bg="none">
                {HEADINGS.map((heading) => (
                  <Table.ColumnHeader key={heading}>{heading}</Table.ColumnHeader>
                ))}
              </Table.Row>
            </Table.Header>
            <Table.Body>
              {rows.map(([axis, loop]) => (
                <Table.Row key={axis} bg="none">
                  {[LOOPS[axis], listed(loop.coils), ...marginCells(loop)].map((cell, i) => (
                    <Table.Cell key={HEADINGS[i]}>{cell}</Table.Cell>
                  ))}
                </Table.Row>
              ))}
            </Table.Body>
          </Table.Root>
        )}
        <Text fontSize="xs" color="fg.muted">
          {rows.length === 0 && 'This run has no built-in position feedback, and so no margins. '}
          These hold for small motions.{isEstimate && " The twin's own limits of the supplies are estimates."}
        </Text>
      </Stack>
    </Panel>
  );
}
