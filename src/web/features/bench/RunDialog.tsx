import { Button, Dialog, Flex, Portal, Progress, Text } from '@chakra-ui/react';
import { useEffect, useEffectEvent, useState, type ReactElement, type ReactNode } from 'react';
import type { BenchResults } from '../../../model/platform/benchmark';
import { STAGE, type Bench } from './bench';
import type { Part } from './parts';

interface RunDialogProps {
  parts: readonly Part[];
  onResults(results: Partial<BenchResults>): void;
  onEnd(isComplete: boolean): void;
}

/** Above the stage [px]. */
const HEADER = 110;

/** Runs the parts for as long as it is rendered. It keeps the stage in view, since plots off the screen rest. */
export function RunDialog({ parts, onResults, onEnd }: RunDialogProps): ReactElement {
  const [done, setDone] = useState(0);
  const [stage, setStage] = useState<{ show(content: ReactNode): void } | null>(null);
  const add = useEffectEvent(onResults);
  const end = useEffectEvent(onEnd);

  useEffect(() => {
    if (!stage) return;
    const running = new AbortController();
    const { signal } = running;
    const bench: Bench = { signal, show: stage.show, add: (results) => signal.aborted || add(results) };
    void (async () => {
      for (const [index, { title, measure }] of parts.entries()) {
        setDone(index);
        await measure(bench).catch((error: Error) =>
          bench.add({ notes: [`${title} was not measured. ${error.message}`] }),
        );
        if (signal.aborted) return;
        stage.show(null);
      }
      end(true);
    })();
    return () => running.abort();
  }, [parts, stage]);

  return (
    <Dialog.Root open size="full" motionPreset="none" onOpenChange={({ open }) => open || onEnd(false)}>
      <Portal>
        <Dialog.Positioner>
          <Dialog.Content alignItems="center" p="4" gap="3" overflow="hidden" h="100dvh">
            <Flex w="full" maxW={STAGE.width} align="center" gap="4">
              <Progress.Root value={done + 0.5} max={parts.length} size="sm" flex="1" minW="0">
                <Dialog.Title
                  fontSize="md"
                  aria-live="polite"
                >{`${done + 1} of ${parts.length}: ${parts[done].title}`}</Dialog.Title>
                <Text fontSize="xs" color="fg.muted" mb="1.5">
                  Keep this tab in view, and the machine otherwise idle.
                </Text>
                <Progress.Track aria-label="Progress">
                  <Progress.Range transition="none" />
                </Progress.Track>
              </Progress.Root>
              <Button size="sm" variant="outline" colorPalette="gray" onClick={() => onEnd(false)}>
                Cancel
              </Button>
            </Flex>
            <Stage onReady={setStage} />
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}

/** It has the same pixels on any screen, and is shrunk to fit a small one. */
function Stage({ onReady }: { onReady(stage: { show(content: ReactNode): void }): void }): ReactElement {
  const [content, show] = useState<ReactNode>(null);
  useEffect(() => onReady({ show }), [onReady]);
  const scale = Math.min(1, (innerWidth - 16) / STAGE.width, (innerHeight - HEADER) / STAGE.height);
  return (
    <div inert style={{ ...STAGE, flexShrink: 0, contain: 'strict', scale, transformOrigin: 'top' }}>
      {content}
    </div>
  );
}
