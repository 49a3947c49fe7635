import { Box, Flex, Stack } from '@chakra-ui/react';
import { useAtomValue, useStore } from 'jotai';
import { useEffect, type ReactElement } from 'react';
import { useUser } from '../../api/session';
import { Panel, useTitle } from '../../ui/Page';
import { RefusalScope, useRefusals } from '../../ui/refusals';
import { Loading } from '../../ui/states';
import { drawingAtom, isBusyAtom, useAct } from './atoms';
import { Canvas } from './canvas/Canvas';
import { Prompt, StartCard } from './canvas/Guidance';
import { Problems } from './canvas/Problems';
import { Toolbar } from './controls/Toolbar';
import { ToolRail } from './controls/ToolRail';
import { ViewBar } from './controls/ViewBar';
import { snapshot, SNAPSHOT_DELAY } from './editor/history';
import { RefusedEntries } from './panel/entries';
import { SidePanel } from './panel/SidePanel';
import { ownerAtom, startAutosave } from './storage/autosave';
import { useShortcuts } from './useShortcuts';

/** Makes a run of nudges or keystrokes one step of the history. */
function SnapshotTimer(): null {
  const act = useAct();
  const drawing = useAtomValue(drawingAtom);
  const isBusy = useAtomValue(isBusyAtom);
  useEffect(() => {
    if (isBusy) return;
    const timer = setTimeout(() => act(snapshot), SNAPSHOT_DELAY);
    return () => clearTimeout(timer);
  }, [act, drawing, isBusy]);
  return null;
}

function Workbench(): ReactElement {
  useShortcuts();
  return (
    <Stack
      gap="3"
      p={{ base: '2', md: '4' }}
      pt="3!"
      h={{ lg: 'calc(100dvh - {sizes.topBar})' }}
      minH="32rem"
    >
      <Toolbar />
      <Panel display="flex" flexDirection={{ base: 'column', lg: 'row' }} flex="1" minH="0" overflow="hidden">
        <ToolRail />
        <Flex direction="column" flex="1" minW="0">
          <Box position="relative" flex={{ lg: 1 }} h={{ base: 'max(20rem, 55dvh)', lg: 'auto' }}>
            <Canvas />
            <StartCard />
            <Problems />
            <Prompt />
            <RefusedEntries />
          </Box>
          <ViewBar />
        </Flex>
        <SidePanel />
      </Panel>
      <SnapshotTimer />
    </Stack>
  );
}

export function BuilderPage(): ReactElement {
  useTitle('Replica Builder');
  const store = useStore();
  const owner = useUser()?.id ?? 'visitor';
  useEffect(() => startAutosave(store, owner), [store, owner]);
  const isRestored = useAtomValue(ownerAtom) === owner;
  return <RefusalScope value={useRefusals()}>{isRestored ? <Workbench /> : <Loading />}</RefusalScope>;
}
