import { Button, Flex, Heading, IconButton, Input, Menu, Portal, Spacer, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useAtomValue } from 'jotai';
import { ArrowLeft, Download, Play, Redo2, Save, Undo2, Upload } from 'lucide-react';
import { use, useEffect, useEffectEvent, type ReactElement } from 'react';
import { Link as RouterLink, useNavigate } from 'react-router-dom';
import type { Design } from '../../../design/scenario';
import type { Machine } from '../../../model/machine';
import { LIMITS } from '../../../model/platform/limits';
import { canWrite } from '../../../model/platform/roles';
import { FileButton } from '../../ui/FileButton';
import { COMMAND_KEY, IconAction } from '../../ui/IconAction';
import { RefusalScope } from '../../ui/refusals';
import { useTypedText } from '../../ui/useTypedText';
import { weightsAtom, weightsFor } from '../input-editor';
import { scenarioAddress, submitSimulation } from '../simulation-requests';
import { useWorkspace } from '../workspaces';
import type { ScenarioDocument } from './editing/useDocument';
import { saveJson } from './files';
import { NEEDS_WRITE_ACCESS } from './queries';

interface ToolbarProps {
  document: ScenarioDocument;
  machine: Machine;
  design: Design | undefined;
  onFile(file: File): void;
}

export function Toolbar({ document, machine, design, onFile }: ToolbarProps): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const { id, history, edit, undo, redo, isChanged, isSaving } = document;
  const { present: scenario, past, future } = history;
  const navigate = useNavigate();
  const weights = useAtomValue(weightsAtom);
  const isBlocked = use(RefusalScope)!.isBlocking;
  const input = isBlocked ? undefined : design?.input;
  const maySave = canWrite(role) && isChanged && !isBlocked && !isSaving;
  // A failure has been shown by the time that it arrives here.
  const save = (): Promise<boolean> => document.save().catch(() => false);

  const rename = (name: string): void =>
    void (name === scenario.name || edit((present) => ({ ...present, name }), 'name'));
  const nameField = useTypedText({
    label: 'Name',
    shown: scenario.name,
    value: scenario.name,
    commit: (name) => (name.trim() ? rename(name) : 'Give the scenario a name.'),
    restore: rename,
  });

  const simulating = useMutation({
    async mutationFn() {
      if (!(await save())) return;
      const choice = {
        digital_twin: machine.key,
        name: scenario.name,
        scenario_id: id,
        qlknn: weightsFor(input!, weights),
      };
      const run = await submitSimulation(workspaceId, choice, JSON.stringify(input));
      await navigate(`/app/${workspaceId}/simulations?id=${run.id}`);
    },
  });

  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : '';
    const isTyping = (event.target as Element).matches('input[type=text], input:not([type]), textarea');
    if (key === 's') void (maySave && save());
    else if ((key === 'z' || key === 'y') && !isTyping) (key === 'y' || event.shiftKey ? redo : undo)();
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);

  const needsRole = canWrite(role) ? undefined : NEEDS_WRITE_ACCESS;
  return (
    <Flex align="center" gap="1.5" wrap="wrap">
      <Heading as="h1" srOnly>
        Scenario
      </Heading>
      <IconButton asChild aria-label="All scenarios" size="xs" variant="ghost" colorPalette="gray">
        <RouterLink to={scenarioAddress(workspaceId)}>
          <ArrowLeft />
        </RouterLink>
      </IconButton>
      <Input
        aria-label="Name"
        size="xs"
        flex="1"
        minW="40"
        maxW="sm"
        fontSize="sm"
        fontWeight="medium"
        maxLength={LIMITS.nameLength}
        aria-invalid={nameField.complaint !== undefined}
        {...nameField.input}
      />
      <Text fontSize="xs" color="fg.muted" px="1">
        {machine.name}
      </Text>
      <Spacer />
      <IconAction
        label="Undo"
        icon={Undo2}
        shortcut={`${COMMAND_KEY} Z`}
        disabled={past.length === 0}
        onClick={undo}
      />
      <IconAction
        label="Redo"
        icon={Redo2}
        shortcut={`${COMMAND_KEY} Y`}
        disabled={future.length === 0}
        onClick={redo}
      />
      <FileButton size="xs" variant="ghost" colorPalette="gray" accept=".json" onFile={onFile}>
        <Upload /> Import
      </FileButton>
      <Menu.Root lazyMount unmountOnExit>
        <Menu.Trigger asChild>
          <Button size="xs" variant="ghost" colorPalette="gray" disabled={isBlocked}>
            <Download /> Export
          </Button>
        </Menu.Trigger>
        <Portal>
          <Menu.Positioner>
            <Menu.Content>
              <Menu.Item value="scenario" onSelect={() => saveJson(scenario, scenario.name || 'scenario')}>
                The scenario
              </Menu.Item>
              <Menu.Item
                value="input"
                disabled={!input}
                onSelect={() => saveJson(input!, `${scenario.name} input`.trim())}
              >
                The designed input
              </Menu.Item>
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
      <Button size="xs" variant="outline" title={needsRole} disabled={!maySave} onClick={() => void save()}>
        <Save /> {isChanged ? 'Save' : 'Saved'}
      </Button>
      <Button
        size="xs"
        title={needsRole}
        disabled={!canWrite(role) || !input || isSaving}
        loading={simulating.isPending}
        onClick={() => simulating.mutate()}
      >
        <Play /> Simulate
      </Button>
    </Flex>
  );
}
