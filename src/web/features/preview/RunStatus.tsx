import { Flex, Spinner, Text } from '@chakra-ui/react';
import { useAtomValue } from 'jotai';
import { CircleAlert, CircleCheck, CircleStop } from 'lucide-react';
import type { ReactElement } from 'react';
import { runStateAtom, shownRunAtom } from './atoms';

const ENDINGS = {
  done: { icon: <CircleCheck size={14} />, colour: 'fg.success', word: 'Done' },
  failed: { icon: <CircleAlert size={14} />, colour: 'fg.error', word: 'Failed' },
  cancelled: { icon: <CircleStop size={14} />, colour: 'fg.muted', word: 'Cancelled' },
};

const count = (steps: number): string => steps.toLocaleString('en');

function Progress(): ReactElement {
  const run = useAtomValue(shownRunAtom);
  const solved =
    run && !run.result ? `${count(run.steps)} of ${count(run.recording.start.stepCount)} steps` : '';
  // Silent, or a screen reader would recite every refresh.
  return <span aria-live="off">{solved}</span>;
}

/** One line on the run asked for last. */
export function RunStatus(): ReactElement {
  const state = useAtomValue(runStateAtom);
  return (
    <Flex
      role="status"
      aria-label="Run status"
      align="center"
      gap="1.5"
      fontSize="xs"
      color="fg.muted"
      whiteSpace="nowrap"
    >
      {state.phase === 'running' && (
        <>
          <Spinner size="xs" color="colorPalette.solid" />
          <Text color="fg" fontWeight="medium">
            Solving
          </Text>{' '}
          <Progress />
        </>
      )}
      {state.phase === 'ended' && (
        <>
          <Flex align="center" gap="1.5" fontWeight="medium" color={ENDINGS[state.result.status].colour}>
            {ENDINGS[state.result.status].icon}
            <Text color="fg">{ENDINGS[state.result.status].word}</Text>
          </Flex>{' '}
          {`${count(state.result.steps)} ${state.result.steps === 1 ? 'step' : 'steps'} in ${state.seconds.toFixed(2)} s`}
        </>
      )}
    </Flex>
  );
}
