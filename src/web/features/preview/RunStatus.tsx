import { Button, Flex, Progress, Span, Spinner, Text } from '@chakra-ui/react';
import { useAtomValue, useSetAtom } from 'jotai';
import { CircleAlert, CircleCheck, CircleStop, RotateCw, Square } from 'lucide-react';
import type { ReactElement } from 'react';
import { isRunningAtom, runStateAtom, shownRunAtom } from './atoms';
import { cancelRunAtom } from './runs';

const ENDINGS = {
  done: { icon: <CircleCheck size={14} />, colour: 'fg.success', word: 'Done' },
  failed: { icon: <CircleAlert size={14} />, colour: 'fg.error', word: 'Failed' },
  cancelled: { icon: <CircleStop size={14} />, colour: 'fg.muted', word: 'Cancelled' },
};

const count = (steps: number): string => steps.toLocaleString('en');

function StepsSolved(): ReactElement {
  const run = useAtomValue(shownRunAtom);
  const solved =
    run && !run.result ? `${count(run.steps)} of ${count(run.recording.start.stepCount)} steps` : '';
  // Silent, or a screen reader would recite every refresh.
  return <span aria-live="off">{solved}</span>;
}

/** One line on the run asked for last. */
export function RunStatus({ label }: { label?: string }): ReactElement {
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
      minW="0"
      overflow="hidden"
    >
      {label && (
        <Text fontSize="sm" fontWeight="semibold" color="fg" me="1.5">
          {label}
        </Text>
      )}
      {state.phase === 'running' && (
        <>
          <Spinner size="xs" color="colorPalette.solid" />
          <Text color="fg" fontWeight="medium">
            Solving
          </Text>{' '}
          <StepsSolved />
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

/** A hairline that fills as the run goes. It keeps its room when there is no run. */
export function RunProgress(): ReactElement {
  const isRunning = useAtomValue(isRunningAtom);
  const run = useAtomValue(shownRunAtom);
  const share = run && !run.result ? run.steps / run.recording.start.stepCount : 0;
  return (
    <Progress.Root value={Math.floor(100 * share)} visibility={isRunning ? 'visible' : 'hidden'}>
      <Progress.Track h="3px" aria-label="Steps solved">
        <Progress.Range transition="none" />
      </Progress.Track>
    </Progress.Root>
  );
}

/** Stops the run, or starts again one that was stopped. */
export function RunControl({ onRun }: { onRun?(): void }): ReactElement | null {
  const state = useAtomValue(runStateAtom);
  const cancel = useSetAtom(cancelRunAtom);
  const isRunning = state.phase === 'running';
  if (!isRunning && !(onRun && state.phase === 'ended' && state.result.status === 'cancelled')) return null;
  return (
    <Button size="2xs" variant="ghost" colorPalette="gray" onClick={isRunning ? cancel : onRun}>
      {isRunning ? <Square /> : <RotateCw />}
      <span>
        {isRunning ? 'Stop' : 'Run'} <Span smDown={{ srOnly: true }}>the preview</Span>
      </span>
    </Button>
  );
}
