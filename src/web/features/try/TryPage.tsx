import { Box, Button, Center, Flex, Spinner, Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { atom, useAtomValue, useSetAtom, useStore } from 'jotai';
import { memo, useEffect, useEffectEvent, type ReactElement } from 'react';
import { useNavigation, useSearchParams } from 'react-router-dom';
import type { Machine } from '../../../model/machine';
import { TWINS } from '../../../twins';
import { Notice } from '../../ui/Notice';
import { RefusalScope, useRefusals } from '../../ui/refusals';
import { draftAtom, DropTarget, holdAtom } from '../input-editor';
import {
  cancelRunAtom,
  PlaybackBar,
  prepareSolver,
  RunNotices,
  RunPlots,
  SectionCard,
  usePlaybackKeys,
} from '../preview';
import { sourceAtom, twinAtom } from './draft';
import { loadFilesAtom } from './files';
import { InputForm } from './InputForm';
import { InputNotices } from './InputNotices';
import type { LoadedTwin } from './queries';
import { RunBar } from './RunBar';
import { SourcePicker } from './SourcePicker';
import { TryHeader } from './TryHeader';
import { useOpenTwin, type OpenTwin } from './useOpenTwin';

/** Of the first twin, where the address names none. */
const OPENING_PRESET = 'h-mode';

const presetKeyAtom = atom((get) => get(sourceAtom)?.preset?.key);
const hasDraftAtom = atom((get) => get(draftAtom) !== null);

/** Opens the twin and preset that the address names, and from then on keeps the address in step with them. */
function useAddress(open: OpenTwin): void {
  const store = useStore();
  const [params, setParams] = useSearchParams();
  const twin = useAtomValue(twinAtom)?.machine.key;
  const preset = useAtomValue(presetKeyAtom);

  const read = useEffectEvent(() => {
    // On coming back from another page, the draft is still there.
    if (store.get(twinAtom)) return;
    open.mutate({
      twin: params.get('twin') ?? TWINS[0].key,
      preset: params.get('preset') ?? (params.has('twin') ? undefined : OPENING_PRESET),
      then: 'wait',
    });
  });
  const isLeaving = useNavigation().state !== 'idle';
  const write = useEffectEvent((next: Record<string, string>) => {
    // A new address would cancel the way to another page.
    if (!isLeaving) setParams(next, { replace: true });
  });
  useEffect(() => read(), []);
  useEffect(() => {
    if (twin) write(preset ? { twin, preset } : { twin });
  }, [twin, preset]);
}

export function TryPage(): ReactElement {
  const twin = useAtomValue(twinAtom);
  const open = useOpenTwin();
  useAddress(open);
  return (
    <Flex direction="column" minH={{ base: '100dvh', lg: '38rem' }} h={{ lg: '100dvh' }} bg="bg.page">
      <title>Try Separatrix</title>
      <TryHeader />
      {twin ? (
        <Workbench twin={twin} open={open} />
      ) : (
        <Center flex="1" p="4">
          {open.error ? (
            <Notice
              status="error"
              title="The twin could not be opened"
              lines={[open.error.message]}
              actions={
                <Button size="2xs" onClick={() => open.mutate({ twin: TWINS[0].key, then: 'wait' })}>
                  Open {TWINS[0].name}
                </Button>
              }
            />
          ) : (
            <Spinner role="status" aria-label="Loading the twin" color="colorPalette.solid" />
          )}
        </Center>
      )}
    </Flex>
  );
}

function Workbench({ twin, open }: { twin: LoadedTwin; open: OpenTwin }): ReactElement {
  const { machine } = twin;
  const cancel = useSetAtom(cancelRunAtom);
  const load = useSetAtom(loadFilesAtom);
  useEffect(() => cancel, [cancel]);
  const refusals = useRefusals();
  const { isBlocking, clear } = refusals;
  const hold = useSetAtom(holdAtom);
  useEffect(() => hold(isBlocking), [hold, isBlocking]);
  // They were typed into another input.
  const source = useAtomValue(sourceAtom);
  useEffect(() => clear(), [clear, source]);
  usePlaybackKeys();
  // If this fails, so will the run, which then says why.
  const solver = useQuery({
    queryKey: ['solver', machine.key],
    queryFn: () => prepareSolver(machine).then(() => true),
    staleTime: Infinity,
    gcTime: 0,
    retry: false,
    networkMode: 'always',
  });
  return (
    <RefusalScope value={refusals}>
      <Flex flex="1" minH="0" direction={{ base: 'column', lg: 'row' }}>
        <Box
          as="aside"
          aria-label="Input"
          w={{ lg: '18.5rem' }}
          maxH={{ base: '45dvh', lg: 'none' }}
          flexShrink="0"
          overflowY="auto"
          scrollbarWidth="thin"
          bg="bg.panel"
          borderEndWidth={{ lg: '1px' }}
          borderBottomWidth={{ base: '1px', lg: '0' }}
        >
          <SourcePicker twin={twin} open={open} />
          <DraftForm machine={machine} />
        </Box>
        <Stack as="main" flex="1" minW="0" gap="0" overflowY={{ lg: 'auto' }} data-solver={solver.status}>
          <Stack gap="2" p="2">
            <RunBar machine={machine} />
            <InputNotices machine={machine} open={open} />
            <RunNotices keptSteps="The earlier steps can be played and downloaded." />
          </Stack>
          <Results machine={machine} />
          <PlaybackBar position="sticky" bottom="0" px="2" py="1" bg="bg.panel" borderTopWidth="1px" />
        </Stack>
        <DropTarget onFiles={load} note="They are read in this browser and sent nowhere." />
      </Flex>
    </RefusalScope>
  );
}

function DraftForm({ machine }: { machine: Machine }): ReactElement | null {
  const draft = useAtomValue(draftAtom);
  const source = useAtomValue(sourceAtom);
  // The key drops half-typed text when another input is opened.
  return draft && <InputForm key={`${machine.key} ${source?.name}`} draft={draft} machine={machine} />;
}

const Results = memo(function Results({ machine }: { machine: Machine }): ReactElement {
  const hasDraft = useAtomValue(hasDraftAtom);
  return (
    <Flex flex="1" gap="2" px="2" pb="2" direction={{ base: 'column', lg: 'row' }}>
      <SectionCard
        machine={machine}
        emptyText={
          hasDraft ? 'Press Run, or drop an input file.' : 'This twin has no preset. Drop an input file.'
        }
        flex={{ lg: '2' }}
        h={{ base: '32rem', lg: 'auto' }}
      />
      <RunPlots machine={machine} flex={{ lg: '3' }} />
    </Flex>
  );
});
