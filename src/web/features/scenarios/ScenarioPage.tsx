import { Accordion, Box, Grid, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { maxBy, minBy, range } from 'es-toolkit';
import { useDeferredValue, useEffect, useEffectEvent, useMemo, useState, type ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import type { Twin } from '../../../../workers/scenario';
import type { StoredScenario } from '../../../contracts/scenarios';
import type { Sample } from '../../../design/scenario';
import { targetsOf } from '../../../design/scenario/targets';
import { quantity } from '../../../model/text/digits';
import { SEPARATRIX } from '../../../render/sectionScene';
import { Group } from '../../ui/Group';
import { Panel, useTitle } from '../../ui/Page';
import { RefusalNotice } from '../../ui/RefusalNotice';
import { RefusalScope, useRefusals } from '../../ui/refusals';
import { Pending } from '../../ui/states';
import { notify } from '../../ui/toaster';
import { DropTarget } from '../files';
import { Card } from '../plots';
import { useWorkspace } from '../workspaces';
import { shapeNameAt } from './editing/shapes';
import { useDocument } from './editing/useDocument';
import { KeyframeFields } from './KeyframeFields';
import { DesignStatus, DocumentNotice } from './Notices';
import { openedQuery } from './queries';
import { ResultCards } from './ResultCards';
import { CoilFields, PlasmaFields } from './SettingFields';
import { ShapeFields } from './ShapeFields';
import { ShapeView } from './ShapeView';
import { Timeline } from './Timeline';
import { Toolbar } from './Toolbar';
import { useDesign, useSketch } from './useDesign';
import { useOpenFile } from './useOpenFile';

const NO_SAMPLES: Sample[] = [];
const FULL_HEIGHT = { lg: 'max(38rem, 100dvh - {sizes.topBar})' };

export function ScenarioPage(): ReactElement {
  const query = useQuery(openedQuery(useWorkspace().id, useParams().scenarioId!));
  return query.data ? (
    <Editor key={query.data.stored.id} {...query.data} />
  ) : (
    <Pending query={query} subject="the scenario" />
  );
}

function Editor({ stored, twin }: { stored: StoredScenario; twin: Twin }): ReactElement {
  const { machine } = twin;
  const document = useDocument(stored);
  const { history, edit } = document;
  const scenario = history.present;
  const { keyframes } = scenario;
  const refusals = useRefusals();
  const [chosen, onSelect] = useState(() =>
    maxBy(range(keyframes.length), (i) => Math.abs(targetsOf(scenario).current(keyframes[i].time)))!,
  );
  const selected = Math.min(chosen, keyframes.length - 1);
  const [hover, onHover] = useState<number | null>(null);
  const onFile = useOpenFile(machine.key, selected, edit);
  const designing = useDesign(twin, scenario);
  const { design, pulse, stage } = designing;
  const sketch = useSketch(twin, scenario, selected, pulse);
  const time = hover ?? keyframes[selected].time;
  const samples = stage === 'stale' ? NO_SAMPLES : pulse!.samples;
  useTitle(scenario.name || 'Scenario');
  const announceDraft = useEffectEvent(
    () =>
      document.wasRestored &&
      notify('info', 'Your unsaved changes are back', 'Undo goes to the saved scenario.'),
  );
  useEffect(() => void announceDraft(), []);

  // The fields are many, and can wait while a drag moves.
  const calm = useDeferredValue(scenario);
  const fields = useMemo(() => {
    const index = Math.min(chosen, calm.keyframes.length - 1);
    const struck =
      minBy(pulse?.samples ?? [], (sample) => Math.abs(sample.time - calm.keyframes[index].time))
        ?.strike_points ?? [];
    const shared = { scenario: calm, edit };
    return (
      <Accordion.Root multiple lazyMount defaultValue={['keyframe', 'Shape']} size="sm">
        <Group value="keyframe" title={`Keyframe ${index + 1} of ${calm.keyframes.length}`}>
          <KeyframeFields
            key={index}
            {...shared}
            {...{ index, onSelect }}
            errors={design?.keyframes[index]}
          />
        </Group>
        <Group title="Shape">
          <ShapeFields key={index} {...shared} {...{ index, struck, onFile }} />
        </Group>
        <Group title="Plasma">
          <PlasmaFields {...shared} machine={machine} />
        </Group>
        <Group title="Coils">
          <CoilFields {...shared} machine={machine} />
        </Group>
      </Accordion.Root>
    );
  }, [calm, chosen, design, pulse, machine, edit, onFile]);

  const key = (
    <Text fontSize="11px" color="fg.muted" whiteSpace="nowrap">
      <Text as="span" color="brand.focusRing">
        ╌
      </Text>{' '}
      target{' '}
      <Text as="span" color={`rgb(${SEPARATRIX})`}>
        ━
      </Text>{' '}
      {stage === 'proved' ? 'result' : 'plan'}
    </Text>
  );
  const help = (
    <Text fontSize="11px" color="fg.muted" truncate>
      Drag a point or a keyframe; double-click to add one
    </Text>
  );
  return (
    <RefusalScope value={refusals}>
      <Stack p="3" gap="2" h={FULL_HEIGHT} flexShrink="0">
        <Toolbar {...{ document, machine, design, onFile }} />
        <DocumentNotice document={document} />
        <RefusalNotice action="save or simulate" />
        <DesignStatus designing={designing} />
        <Grid
          flex="1"
          minH="0"
          gap="2"
          templateColumns={{ base: 'minmax(0, 1fr)', lg: 'minmax(13rem, 2fr) minmax(0, 4fr) 16.5rem' }}
          templateRows={{ base: '26rem 22rem auto auto', lg: 'minmax(0, 7fr) minmax(11rem, 3fr)' }}
        >
          <Card title={`Shape at ${quantity(time, 's')}`} aside={key}>
            <ShapeView
              {...{ machine, scenario, time, samples, edit }}
              shapeName={hover === null ? shapeNameAt(scenario, selected) : undefined}
              sketch={hover === null ? sketch : null}
            />
          </Card>
          <Card title="Timeline" aside={help}>
            <Timeline {...{ scenario, selected, hover, design, samples, edit, onSelect, onHover }} />
          </Card>
          <Panel
            as="section"
            aria-label="Settings"
            px="3"
            rounded="md"
            overflowY={{ lg: 'auto' }}
            position="relative"
          >
            {fields}
          </Panel>
          <Box gridColumn="1 / -1" opacity={stage === 'stale' && pulse ? 0.5 : 1}>
            <ResultCards {...{ machine, pulse }} limits={scenario.limits} cursor={time} />
          </Box>
        </Grid>
      </Stack>
      <DropTarget
        label="Drop a scenario, or a G-EQDSK file for this keyframe's shape"
        onFiles={([file]) => onFile(file)}
      />
    </RefusalScope>
  );
}
