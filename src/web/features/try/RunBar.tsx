import { Button, Flex, Spacer, Span } from '@chakra-ui/react';
import { AnimatePresence } from 'framer-motion';
import { useAtomValue, useSetAtom } from 'jotai';
import { Download, Square, Zap } from 'lucide-react';
import { use, useEffect, type ReactElement } from 'react';
import type { Machine } from '../../../model/machine';
import { Hint } from '../../ui/Hint';
import { Notice } from '../../ui/Notice';
import { RefusalScope } from '../../ui/refusals';
import { cancelRunAtom, isRunningAtom, RunStatus, useDownload } from '../preview';
import { canRunAtom, runAtom } from './draft';

const RUN_SHORTCUT = /Mac|iPad|iPhone/.test(navigator.userAgent) ? '⌘ Enter' : 'Ctrl Enter';

export function RunBar({ machine }: { machine: Machine }): ReactElement {
  const isBlocked = use(RefusalScope)?.isBlocking;
  const canRun = useAtomValue(canRunAtom) && !isBlocked;
  const isRunning = useAtomValue(isRunningAtom);
  const run = useSetAtom(runAtom);
  const cancel = useSetAtom(cancelRunAtom);
  const download = useDownload();

  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      run();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [run]);

  return (
    <>
      <Flex align="center" gap={{ base: '1', sm: '2' }}>
        <Hint text="Solve the discharge" shortcut={RUN_SHORTCUT} placement="bottom">
          <Button size="xs" px="4" disabled={!canRun} onClick={run}>
            <Zap /> Run
          </Button>
        </Hint>
        <Hint text="Stop, and keep the steps solved so far" shortcut="Esc" placement="bottom">
          <Button
            size="xs"
            me="1"
            variant="outline"
            colorPalette="gray"
            disabled={!isRunning}
            onClick={cancel}
          >
            <Square /> <Span smDown={{ srOnly: true }}>Cancel</Span>
          </Button>
        </Hint>
        <RunStatus />
        <Spacer />
        <Button
          size="xs"
          variant="outline"
          colorPalette="gray"
          disabled={!download.isAvailable || !canRun}
          loading={download.isPending}
          loadingText={<Span smDown={{ srOnly: true }}>Writing HDF5</Span>}
          onClick={() => download.mutate(`${machine.key}.h5`)}
        >
          <Download /> <Span smDown={{ srOnly: true }}>Download HDF5</Span>
        </Button>
      </Flex>
      <AnimatePresence>
        {download.error && (
          <Notice
            status="error"
            title="The file could not be written"
            lines={[download.error.message]}
            onClose={download.reset}
          />
        )}
      </AnimatePresence>
    </>
  );
}
