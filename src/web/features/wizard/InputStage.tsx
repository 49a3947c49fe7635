import { Button, Menu, Portal, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { atom, useAtom, useAtomValue } from 'jotai';
import { ChevronDown, FolderOpen, Library } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Suite } from '../../../contracts/simulations';
import type { Machine } from '../../../model/machine';
import { Notice } from '../../ui/Notice';
import { ChooseFiles, draftAtom, DropTarget, InputEditor } from '../input-editor';
import { loadNoticeAtom, selectionAtom, type Session } from './atoms';
import { loadFiles, loadPreset } from './loading';
import { presetSuites } from './selection';
import { startAfresh } from './session';

const RERUN_NOTE =
  'The parameters are pre-filled from the original run, but you can modify them. If issues occur, their format may have changed since that run. Switching to a preset can fix this, but loses the original parameters.';

const originAtom = atom((get) => get(draftAtom)?.origin?.name);

function LoadNotices({
  session,
  onFiles,
}: {
  session: Session;
  onFiles(files: File[]): void;
}): ReactElement | null {
  const [notice, setNotice] = useAtom(loadNoticeAtom);
  const onClose = (): void => setNotice(null);
  switch (notice?.kind) {
    case undefined:
      return null;
    case 'rerun':
      return (
        <Notice
          status="info"
          title="This is a copy of an earlier run"
          lines={[RERUN_NOTE]}
          onClose={onClose}
        />
      );
    case 'restored':
      return (
        <Notice
          status="info"
          title="Your draft is as you left it"
          onClose={onClose}
          actions={
            <Button size="2xs" variant="outline" onClick={() => void startAfresh(session)}>
              Put it aside and start afresh
            </Button>
          }
        />
      );
    case 'needs-steps':
      return (
        <Notice
          status="info"
          title={`${notice.name} has no steps, so the present ones are kept`}
          lines={['Its coil signals and heating may be in a file of steps, often called step.json.']}
          onClose={onClose}
          actions={
            <ChooseFiles variant="solid" onFiles={onFiles}>
              Choose the steps file
            </ChooseFiles>
          }
        />
      );
    case 'imported':
      return (
        <Notice status="info" title={`Started from ${notice.name}`} lines={notice.lines} onClose={onClose} />
      );
    case 'not-imported':
      return (
        <Notice
          status="error"
          title={`Cannot start from ${notice.name}`}
          lines={notice.lines}
          onClose={onClose}
        />
      );
    case 'unreadable':
      return (
        <Notice
          status="error"
          title="Invalid JSON"
          lines={['Failed to parse JSON file. Please check the file format.', notice.line]}
          onClose={onClose}
        />
      );
  }
}

export function InputStage({ session, machine }: { session: Session; machine: Machine }): ReactElement {
  const suites = presetSuites(session.suites, useAtomValue(selectionAtom));
  const origin = useAtomValue(originAtom);
  // One after another, so that the last choice is the one that stays.
  const scope = { id: 'load-input' };
  const preset = useMutation({ mutationFn: (suite: Suite) => loadPreset(session, suite), scope });
  const files = useMutation({ mutationFn: (chosen: File[]) => loadFiles(session, chosen), scope });

  const sources = (
    <>
      <Menu.Root size="sm" lazyMount unmountOnExit>
        <Menu.Trigger asChild>
          <Button size="xs" variant="outline" colorPalette="gray" loading={preset.isPending}>
            <Library /> Load from preset <ChevronDown />
          </Button>
        </Menu.Trigger>
        <Portal>
          <Menu.Positioner>
            <Menu.Content maxW="min(26rem, 90vw)">
              {suites.map((suite) => (
                <Menu.Item
                  key={suite.id}
                  value={suite.id}
                  flexDirection="column"
                  alignItems="start"
                  gap="0"
                  flex="none"
                  py="1.5"
                  onSelect={() => preset.mutate(suite)}
                >
                  <Text fontWeight="medium">{suite.preset.name}</Text>
                  <Text color="fg.muted" lineClamp={2}>
                    {suite.preset.description}
                  </Text>
                </Menu.Item>
              ))}
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
      <ChooseFiles size="xs" colorPalette="gray" loading={files.isPending} onFiles={files.mutate}>
        <FolderOpen /> Load from file
      </ChooseFiles>
      <Text
        flex="1 1 0"
        minW="0"
        ms="1"
        fontSize="xs"
        color="fg.muted"
        truncate
        title={origin}
        hideBelow="sm"
      >
        {[machine.name, origin].filter(Boolean).join(' · ')}
      </Text>
    </>
  );
  return (
    <>
      <InputEditor
        machine={machine}
        sources={sources}
        notices={<LoadNotices session={session} onFiles={files.mutate} />}
        flex={{ lg: '1 1 0' }}
      />
      <DropTarget onFiles={files.mutate} note="They replace the present input, which Undo brings back." />
    </>
  );
}
