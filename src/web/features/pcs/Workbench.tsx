import { Accordion, Button, Flex, Stack, Tabs } from '@chakra-ui/react';
import { useAtom, useAtomValue, useStore } from 'jotai';
import { useEffect, useState, type ReactElement } from 'react';
import { valueAt } from '../../../formats/nsfsim/editing/ownFields';
import { EXTENSION_KEY } from '../../../formats/nsfsim/input';
import { rounded } from '../../../model/text/digits';
import { Group } from '../../ui/Group';
import { NumberField } from '../../ui/NumberField';
import { Panel } from '../../ui/Page';
import { RefusalScope, useRefusals } from '../../ui/refusals';
import {
  DraftController,
  DraftPreview,
  draftAtom,
  holdAtom,
  LoopFields,
  openDraftAtom,
  SensorFields,
  setParametersAtom,
  SourceFields,
  SupplyFields,
} from '../input-editor';
import { clearRunAtom } from '../preview';
import { Analysis } from './Analysis';
import { Disturbances } from './Disturbances';
import { keptWorkAtom } from './keptWork';
import type { OpenedRun } from './runs';

/** The settings at the left, and at the right what the linear model and the solver make of them. */
export function Workbench({
  machine,
  draft: original,
  storageKey,
}: OpenedRun & { storageKey: string }): ReactElement {
  const store = useStore();
  const refusals = useRefusals();
  const [keptWork, keep] = useAtom(keptWorkAtom);
  const [kept] = useState(keptWork[storageKey]);
  const { time_step: timeStep, steps_num: steps, [EXTENSION_KEY]: firstOwn } = original.parameters;
  const length = rounded(Number(timeStep) * (Number(steps) - 1));
  const [time, setTime] = useState(kept?.time ?? 0);
  const [view, setView] = useState(kept?.view ?? 'linear');
  const draft = useAtomValue(draftAtom);

  useEffect(() => {
    const parameters = { ...original.parameters, ...(kept && { [EXTENSION_KEY]: kept.own }) };
    void store.set(openDraftAtom, machine, { ...original, parameters });
    return () => store.set(clearRunAtom);
  }, [store, machine, original, kept]);
  useEffect(() => {
    if (draft)
      keep((all) => ({ ...all, [storageKey]: { own: draft.parameters[EXTENSION_KEY], time, view } }));
  }, [keep, storageKey, draft, time, view]);
  // The loop needs a density that is free to change, and this page has no field for that.
  useEffect(() => {
    if (!draft) return;
    const hasLoop = valueAt(draft.parameters[EXTENSION_KEY], 'controllers.density') !== undefined;
    const mode = hasLoop ? 0 : original.parameters.density_mode;
    if (draft.parameters.density_mode !== mode) store.set(setParametersAtom, { density_mode: mode });
  }, [store, draft, original]);
  useEffect(() => store.set(holdAtom, refusals.isBlocking), [store, refusals.isBlocking]);

  return (
    <Flex direction={{ base: 'column', lg: 'row' }} gap="3" flex="1" minH="0">
      <RefusalScope value={refusals}>
        <Panel
          as="section"
          aria-label="Settings"
          w={{ lg: '19rem' }}
          flexShrink="0"
          p="3"
          overflowY={{ lg: 'auto' }}
        >
          <Stack gap="2">
            <NumberField
              label="Time"
              unit="ms"
              help="At which the run is analysed, and a disturbance fired."
              value={rounded(1e3 * time)}
              least={0}
              most={rounded(1e3 * length)}
              waits
              onChange={(ms) => setTime(rounded(ms / 1e3))}
            />
            <DraftController machine={machine} />
          </Stack>
          <Accordion.Root multiple defaultValue={['Loops', 'Disturbances']} size="sm">
            <Group title="Loops">
              <LoopFields />
            </Group>
            <Group title="Sources">
              <SourceFields />
            </Group>
            <Group title="Supplies">
              <SupplyFields machine={machine} />
            </Group>
            <Group title="Sensors">
              <SensorFields />
            </Group>
            <Group title="Disturbances">
              <Disturbances {...{ time, machine }} onFire={() => setView('run')} />
            </Group>
          </Accordion.Root>
          <Button
            mt="3"
            size="xs"
            variant="outline"
            onClick={() => store.set(setParametersAtom, { [EXTENSION_KEY]: firstOwn })}
          >
            Back to the run&apos;s own settings
          </Button>
        </Panel>
      </RefusalScope>
      <Tabs.Root
        value={view}
        onValueChange={({ value }) => setView(value)}
        size="sm"
        lazyMount
        display="flex"
        flexDirection="column"
        flex="1"
        minW="0"
      >
        <Tabs.List>
          <Tabs.Trigger value="linear">Linear model</Tabs.Trigger>
          <Tabs.Trigger value="run">Nonlinear run</Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="linear" flex="1" minH="0" overflowY={{ lg: 'auto' }} pt="3">
          <Analysis {...{ machine, time }} isWanted={view === 'linear' && !refusals.isBlocking} />
        </Tabs.Content>
        <Tabs.Content
          value="run"
          flex="1"
          minH="0"
          pt="2"
          css={{ '&:not([hidden])': { display: 'flex', flexDirection: 'column' } }}
        >
          <DraftPreview machine={machine} />
        </Tabs.Content>
      </Tabs.Root>
    </Flex>
  );
}
