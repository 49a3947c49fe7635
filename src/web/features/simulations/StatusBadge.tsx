import { Badge, Flex, Progress, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import type { Simulation } from '../../../contracts/simulations';

const LOOKS: Record<string, { label: string; colour: string } | undefined> = {
  new: { label: 'Starting', colour: 'gray' },
  running: { label: 'Running', colour: 'blue' },
  done: { label: 'Success', colour: 'green' },
  failed: { label: 'Failed', colour: 'red' },
  cancelled: { label: 'Cancelled', colour: 'orange' },
};

export function stepsText({ progress: { steps, steps_num } }: Simulation): string {
  return `${steps.toLocaleString()} of ${steps_num.toLocaleString()}`;
}

/** With how far a run has come, while it is running. */
export function StatusBadge({ simulation }: { simulation: Simulation }): ReactElement {
  const { status, progress, reason } = simulation;
  const { label, colour } = LOOKS[status.name] ?? { label: 'unknown', colour: 'gray' };
  const percent = Math.min(100, Math.floor((100 * progress.steps) / progress.steps_num));
  return (
    <Flex align="center" gap="2">
      <Badge colorPalette={colour} title={reason ?? undefined}>
        {label}
      </Badge>
      {status.name === 'running' && (
        <>
          <Progress.Root value={percent} size="xs" w="12" hideBelow="sm">
            <Progress.Track aria-label={`${stepsText(simulation)} steps`}>
              <Progress.Range />
            </Progress.Track>
          </Progress.Root>
          <Text
            as="span"
            fontSize="xs"
            color="fg.muted"
            fontVariantNumeric="tabular-nums"
          >{`${percent}%`}</Text>
        </>
      )}
    </Flex>
  );
}
