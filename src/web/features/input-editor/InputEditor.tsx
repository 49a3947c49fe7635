import { Box, Button, Flex, IconButton, Tabs, type FlexProps } from '@chakra-ui/react';
import { useAtomValue, useStore } from 'jotai';
import { Download, Redo2, Undo2 } from 'lucide-react';
import { lazy, Suspense, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import type { Machine } from '../../../model/machine';
import { Hint } from '../../ui/Hint';
import { Notice } from '../../ui/Notice';
import { saveFile } from '../../ui/saveFile';
import { Loading } from '../../ui/states';
import { awaitCheckAtom, canRedoAtom, canUndoAtom, redoAtom, undoAtom } from './atoms';
import { discardJsonAtom, editorTabAtom, jsonProblemAtom, leaveEditorAtom } from './jsonAtoms';
import { UiEditor, ViewButtons } from './UiEditor';

const JsonEditor = lazy(() => import('./JsonEditor'));

interface InputEditorProps extends FlexProps {
  machine: Machine;
  /** The buttons that load another input. */
  sources: ReactNode;
  /** Between those and the tabs. */
  notices: ReactNode;
}

function DraftButtons({ machine }: { machine: Machine }): ReactElement {
  const store = useStore();
  async function save(): Promise<void> {
    const check = (await store.set(leaveEditorAtom)) && (await store.set(awaitCheckAtom));
    if (check) saveFile(new Blob([check.json], { type: 'application/json' }), `${machine.key}-input.json`);
  }
  const buttons = [
    {
      label: 'Undo',
      shortcut: 'Ctrl Z',
      icon: <Undo2 />,
      can: useAtomValue(canUndoAtom),
      act: () => store.set(undoAtom),
    },
    {
      label: 'Redo',
      shortcut: 'Ctrl Shift Z',
      icon: <Redo2 />,
      can: useAtomValue(canRedoAtom),
      act: () => store.set(redoAtom),
    },
    { label: 'Save the input as a file', icon: <Download />, can: true, act: save },
  ];
  return (
    <Flex ms="auto">
      {buttons.map(({ label, shortcut, icon, can, act }) => (
        <Hint key={label} text={label} shortcut={shortcut}>
          <IconButton
            aria-label={label}
            size="xs"
            variant="ghost"
            colorPalette="gray"
            disabled={!can}
            onClick={act}
          >
            {icon}
          </IconButton>
        </Hint>
      ))}
    </Flex>
  );
}

/** The draft as a form and as JSON. */
export function InputEditor({ machine, sources, notices, ...layout }: InputEditorProps): ReactElement {
  const store = useStore();
  const tab = useAtomValue(editorTabAtom);
  const problem = useAtomValue(jsonProblemAtom);

  async function switchTo(next: typeof tab): Promise<void> {
    if (await store.set(leaveEditorAtom)) store.set(editorTabAtom, next);
  }

  // The JSON editor undoes its own typing, and a dialog is not the input.
  function onKeyDown(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    const target = event.target as HTMLElement;
    if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
    if (target.closest('.cm-editor, [role=dialog]')) return;
    event.preventDefault();
    // Half-typed text counts as the last edit, and leaving its field makes it one.
    target.blur();
    store.set(key === 'y' || event.shiftKey ? redoAtom : undoAtom);
    target.focus();
  }

  return (
    <Flex
      as="section"
      aria-label="Input"
      direction="column"
      minW="0"
      minH="0"
      bg="bg.panel"
      borderWidth="1px"
      rounded="lg"
      overflow="hidden"
      onKeyDown={onKeyDown}
      {...layout}
    >
      <Flex align="center" gap="1.5" px="3" pt="2" wrap="wrap">
        {sources}
        <DraftButtons machine={machine} />
      </Flex>
      <Box px="3" css={{ '& > *': { mt: '2' } }}>
        {notices}
      </Box>
      <Tabs.Root
        value={tab}
        onValueChange={({ value }) => void switchTo(value as typeof tab)}
        size="sm"
        display="flex"
        flexDirection="column"
        flex="1"
        minH="0"
      >
        <Flex align="center" justify="space-between" pe="2" borderBottomWidth="1px" wrap="wrap">
          <Tabs.List aria-label="Editors" border="0">
            <Tabs.Trigger value="ui">UI Editor</Tabs.Trigger>
            <Tabs.Trigger value="json">JSON Editor</Tabs.Trigger>
          </Tabs.List>
          {tab === 'ui' && <ViewButtons />}
        </Flex>
        <Tabs.Content
          value="ui"
          p="0"
          flex="1"
          overflowY="auto"
          scrollbarWidth="thin"
          position="relative"
          tabIndex={-1}
        >
          {tab === 'ui' && <UiEditor machine={machine} />}
        </Tabs.Content>
        <Tabs.Content value="json" p="0" flex="1" display="flex" flexDirection="column" tabIndex={-1}>
          <Flex position="relative" flex="1" minH={{ base: '26rem', lg: '8rem' }}>
            <Suspense fallback={<Loading />}>{tab === 'json' && <JsonEditor />}</Suspense>
          </Flex>
          {problem && (
            <Box p="2" borderTopWidth="1px">
              <Notice
                status="error"
                title="Invalid JSON"
                lines={[problem.message]}
                actions={
                  <Button size="2xs" variant="outline" onClick={() => store.set(discardJsonAtom)}>
                    Go back to the last valid text
                  </Button>
                }
              />
            </Box>
          )}
        </Tabs.Content>
      </Tabs.Root>
    </Flex>
  );
}
