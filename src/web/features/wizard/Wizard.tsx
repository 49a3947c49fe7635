import { Button, Flex, Heading, Stack } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useAtomValue } from 'jotai';
import { ArrowLeft, ArrowRight, Play } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { Notice } from '../../ui/Notice';
import { useTitle } from '../../ui/Page';
import { RefusalNotice } from '../../ui/RefusalNotice';
import { RefusalScope, useRefusals } from '../../ui/refusals';
import { DraftPreview, holdAtom } from '../input-editor';
import {
  hasWorkAtom,
  isFinishedAtom,
  machineAtom,
  parentAtom,
  selectionAtom,
  stageAtom,
  type Session,
} from './atoms';
import { CancelDialog } from './CancelDialog';
import { ConfigStage } from './ConfigStage';
import { ConfirmStage } from './ConfirmStage';
import { DraftStatus } from './DraftStatus';
import { InputStage } from './InputStage';
import { finish } from './keeping';
import { presetSuites } from './selection';
import { goBack, goOn } from './session';
import { StageList } from './StageList';
import { refusalLines, start } from './starting';

/** Where the page scrolls, the buttons stay in reach: on a phone their own row, and else the whole heading. */
const PINNED = {
  position: 'sticky',
  top: '{sizes.topBar}',
  zIndex: '3',
  bg: 'bg.page',
  py: '2',
  my: '-2',
} as const;

export function Wizard({ session }: { session: Session }): ReactElement {
  const stage = useAtomValue(stageAtom);
  const isRerun = useAtomValue(parentAtom) !== null;
  const [isAsking, setIsAsking] = useState(false);
  const machine = useAtomValue(machineAtom);
  const canGoOn = presetSuites(session.suites, useAtomValue(selectionAtom)).length > 0;
  const navigate = useNavigate();
  const title = isRerun ? 'Re-run Simulation' : 'New Simulation';
  useTitle(title);
  useEffect(() => void scrollTo(0, 0), [stage]);

  const refusals = useRefusals();
  useEffect(() => session.store.set(holdAtom, refusals.isBlocking), [session, refusals.isBlocking]);

  const leaving = useMutation({
    meta: { showsOwnError: true },
    onError: () => scrollTo(0, 0),
    async mutationFn(way: 'start' | 'keep' | 'delete') {
      if (way === 'start' && !(await start(session))) return;
      await finish(session, way === 'keep');
      await navigate(`/app/${session.workspaceId}/simulations`);
    },
  });
  const next = useMutation({ mutationFn: () => goOn(session) });

  const isLeaving = useAtomValue(isFinishedAtom) || leaving.isPending;
  const isWide = stage > 1 && machine !== null;
  return (
    <Stack
      w="full"
      maxW="120rem"
      mx="auto"
      p={{ base: '3', md: '4' }}
      gap="3"
      {...(isWide && { h: { lg: 'calc(100dvh - {sizes.topBar})' }, minH: { lg: '38rem' } })}
    >
      <Flex
        display={{ base: 'contents', md: 'flex' }}
        align="center"
        columnGap="5"
        rowGap="3"
        wrap="wrap"
        mdToLg={PINNED}
      >
        <Heading as="h1" size="xl">
          {title}
        </Heading>
        <StageList stage={stage} />
        <Flex flex={{ md: '1' }} gap="2" align="center" justify="end" mdDown={PINNED}>
          <DraftStatus />
          <Button
            size="sm"
            variant="ghost"
            colorPalette="gray"
            disabled={isLeaving}
            onClick={() => (session.store.get(hasWorkAtom) ? setIsAsking(true) : leaving.mutate('delete'))}
          >
            {isRerun ? 'Cancel Re-run' : 'Cancel Simulation'}
          </Button>
          <Button
            size="sm"
            variant="outline"
            colorPalette="gray"
            disabled={stage === 1 || isLeaving}
            onClick={() => {
              leaving.reset();
              void goBack(session);
            }}
          >
            <ArrowLeft /> Back
          </Button>
          {/* Two buttons, or a double click or a held Enter on Next would start the run. */}
          {stage === 3 ? (
            <Button
              key="start"
              size="sm"
              loading={isLeaving}
              onClick={({ detail }) => detail < 2 && leaving.mutate('start')}
            >
              <Play /> Start
            </Button>
          ) : (
            <Button
              key="next"
              size="sm"
              disabled={!canGoOn || refusals.isBlocking}
              loading={next.isPending && stage === 1}
              onClick={() => next.isPending || next.mutate()}
            >
              Next <ArrowRight />
            </Button>
          )}
        </Flex>
      </Flex>
      {isAsking && (
        <CancelDialog
          onLeave={(keeps) => leaving.isPending || leaving.mutate(keeps ? 'keep' : 'delete')}
          onClose={() => setIsAsking(false)}
        />
      )}
      {leaving.error && (
        <Notice
          status="error"
          title="Error starting simulation"
          lines={refusalLines(session, leaving.error)}
          onClose={leaving.reset}
        />
      )}
      {isWide ? (
        <RefusalScope value={refusals}>
          <RefusalNotice action="go on" />
          <Flex flex="1" minH="0" gap="3" direction={{ base: 'column', lg: 'row' }}>
            {stage === 2 ? (
              <InputStage {...{ session, machine }} />
            ) : (
              <ConfirmStage {...{ session, machine }} />
            )}
            <DraftPreview machine={machine} />
          </Flex>
        </RefusalScope>
      ) : (
        <ConfigStage session={session} isLocked={next.isPending} />
      )}
    </Stack>
  );
}
