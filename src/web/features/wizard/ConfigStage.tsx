import { Field, Flex, Stack, Text } from '@chakra-ui/react';
import { skipToken, useQuery } from '@tanstack/react-query';
import { useAtomValue } from 'jotai';
import { useEffect, type ReactElement } from 'react';
import type { SuitePart } from '../../../contracts/simulations';
import { FidelityBadge } from '../../ui/FidelityBadge';
import { counted } from '../../ui/format';
import { InlineAlert } from '../../ui/InlineAlert';
import { Panel } from '../../ui/Page';
import { Select } from '../../ui/Select';
import { Card, CardNotice, CrossSection, DEFAULT_LAYERS } from '../plots';
import { prepareSolver } from '../preview';
import { DraftList } from '../simulation-drafts';
import { fetchMachine } from '../simulation-requests';
import { Description } from '../simulations';
import { machineAtom, parentAtom, selectionAtom, type Session } from './atoms';
import { savedIdAtom } from './keeping';
import { isComplete, optionsFor, presetSuites, type Choice } from './selection';
import { select } from './session';

const LABELS: Record<Choice, string> = {
  digital_twin: 'Digital Replica',
  simulation_type: 'Simulation',
  simulator: 'Simulator',
};

interface PartSelectProps {
  label: string;
  options: readonly SuitePart[];
  value: string | undefined;
  disabled: boolean;
  onChange(id: string): void;
}

function PartSelect({ label, options, value, disabled, onChange }: PartSelectProps): ReactElement {
  const chosen = options.find(({ id }) => id === value);
  return (
    <Field.Root disabled={disabled}>
      <Field.Label>{label}</Field.Label>
      <Select
        value={value}
        options={options.map(({ id, name }) => [id, name] as const)}
        onChange={onChange}
      />
      {chosen && <Description key={chosen.id} text={chosen.description} />}
    </Field.Root>
  );
}

function MachineCard({
  workspaceId,
  twinId,
}: {
  workspaceId: string;
  twinId: string | undefined;
}): ReactElement {
  const { data: machine, error } = useQuery({
    queryKey: ['twin machine', workspaceId, twinId],
    queryFn: twinId ? () => fetchMachine(workspaceId, twinId) : skipToken,
    placeholderData: (before) => before,
  });
  // The preview then starts at once. If this fails, so will the preview, which says why.
  useEffect(() => void (machine && prepareSolver(machine).catch(() => {})), [machine]);
  return (
    <Card
      title={machine?.name ?? 'Machine'}
      aside={machine && <FidelityBadge machine={machine} />}
      flex="2"
      minH="26rem"
      rounded="lg"
    >
      {machine ? (
        <Flex direction="column" h="full">
          <Flex position="relative" flex="1">
            <CrossSection machine={machine} map={null} readings={null} shown={DEFAULT_LAYERS} />
          </Flex>
          <Text px="2.5" py="1.5" borderTopWidth="1px" fontSize="xs" color="fg.muted">
            {[
              counted(machine.coils.length, 'coil circuit'),
              counted(machine.flux_loops.length, 'flux loop'),
              counted(machine.probes.length, 'probe'),
            ].join(' · ')}
          </Text>
        </Flex>
      ) : (
        <CardNotice role={error ? 'alert' : undefined}>
          {error?.message ?? (twinId ? 'Loading…' : 'Choose a digital replica to see its coils and wall.')}
        </CardNotice>
      )}
    </Card>
  );
}

export function ConfigStage({ session, isLocked }: { session: Session; isLocked: boolean }): ReactElement {
  const { suites, workspaceId } = session;
  const selection = useAtomValue(selectionAtom);
  const isRerun = useAtomValue(parentAtom) !== null;
  const hasInput = useAtomValue(machineAtom) !== null;
  const openId = useAtomValue(savedIdAtom);
  const presets = presetSuites(suites, selection).map(({ preset }) => preset);
  return (
    <Stack w="full" maxW="5xl" mx="auto" gap="3">
      <DraftList owner={session} except={openId} />
      <Flex gap="3" direction={{ base: 'column', md: 'row' }}>
        <Panel flex="3" minW="0" p={{ base: '4', md: '5' }}>
          <Stack gap="4">
            {hasInput && !isLocked && (
              <InlineAlert
                status="info"
                title="Changing a choice here starts another input. Any edits stay as a draft."
              />
            )}
            {(Object.keys(LABELS) as Choice[]).map((choice) => (
              <PartSelect
                key={choice}
                label={LABELS[choice]}
                options={optionsFor(suites, selection, choice)}
                value={selection[choice]}
                disabled={isLocked || (isRerun && choice !== 'simulator')}
                onChange={(id) => select(session, { [choice]: id })}
              />
            ))}
            <PartSelect
              label="Preset"
              options={presets}
              value={selection.preset}
              disabled={isLocked || presets.length === 0}
              onChange={(preset) => select(session, { preset })}
            />
            {isComplete(selection) && presets.length === 0 && (
              <InlineAlert status="error" title="This simulation is not available at the moment." />
            )}
          </Stack>
        </Panel>
        <MachineCard workspaceId={workspaceId} twinId={selection.digital_twin} />
      </Flex>
    </Stack>
  );
}
