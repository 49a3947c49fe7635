import { Badge, Flex, Heading, Input, List, Stack, Text } from '@chakra-ui/react';
import { max } from 'd3-array';
import { useAtom, useAtomValue } from 'jotai';
import type { ReactElement } from 'react';
import { printable } from '../../../model/text/printable';
import { EMPTY_DRAFT } from '../../../formats/nsfsim/editing/draft';
import { PARAMETERS } from '../../../formats/nsfsim/parameters';
import type { Machine } from '../../../model/machine';
import { LIMITS } from '../../../model/platform/limits';
import { FidelityBadge } from '../../ui/FidelityBadge';
import { showValue } from '../../ui/numberText';
import { Panel } from '../../ui/Page';
import { checkAtom, draftAtom, isCheckedAtom, issuesAtom, SchedulePlots } from '../input-editor';
import { Facts } from '../simulations';
import { nameAtom, parentAtom, selectionAtom, type Session } from './atoms';
import { presetSuites } from './selection';

function Validity(): ReactElement {
  const issues = useAtomValue(issuesAtom);
  const isChecked = useAtomValue(isCheckedAtom);
  const unlisted = (useAtomValue(checkAtom)?.issueCount ?? 0) - issues.length;
  if (issues.length === 0)
    return isChecked ? (
      <Badge colorPalette="green">Valid</Badge>
    ) : (
      <Badge colorPalette="gray">Checking…</Badge>
    );
  return (
    <>
      <Badge colorPalette="red">Invalid</Badge>
      <List.Root
        as="ol"
        aria-label="Issues"
        listStyle="decimal"
        mt="2"
        ps="7"
        gap="1"
        maxH="13rem"
        overflowY="auto"
        fontSize="xs"
        tabIndex={0}
        focusVisibleRing="outside"
      >
        {issues.map(({ message }, index) => (
          <List.Item key={index} _marker={{ color: 'fg.muted' }}>
            {message}
          </List.Item>
        ))}
      </List.Root>
      {unlisted > 0 && (
        <Text fontSize="xs" color="fg.muted">{`… and ${unlisted.toLocaleString()} more`}</Text>
      )}
    </>
  );
}

function RunName(): ReactElement {
  const [name, setName] = useAtom(nameAtom);
  return (
    <Input
      aria-label="Name"
      size="xs"
      my="-1"
      maxW="sm"
      fontSize="sm"
      autoComplete="off"
      placeholder="Optional; labels its file and its lines in graphs"
      maxLength={LIMITS.nameLength}
      value={name}
      onChange={({ target }) => setName(printable(target.value))}
    />
  );
}

export function ConfirmStage({ session, machine }: { session: Session; machine: Machine }): ReactElement {
  const { parameters, steps, origin } = useAtomValue(draftAtom) ?? EMPTY_DRAFT;
  const suites = presetSuites(session.suites, useAtomValue(selectionAtom));
  const parent = useAtomValue(parentAtom);
  const count = parameters.steps_num ?? PARAMETERS.steps_num.fallback;
  const lastListed = max(steps, ({ step }) => Number(step));
  const differs = lastListed !== undefined && lastListed !== Number(count) - 1;
  return (
    <Stack
      as="section"
      aria-label="Summary"
      flex={{ lg: '1 1 0' }}
      minW="0"
      gap="2"
      overflowY={{ lg: 'auto' }}
      scrollbarWidth="thin"
      tabIndex={0}
      focusVisibleRing="inside"
    >
      <Panel p="4">
        <Heading as="h2" size="sm" mb="3">
          Summary
        </Heading>
        <Facts
          facts={{
            Name: <RunName />,
            ...(parent?.name && { 'Re-run of': parent.name }),
            Twin: (
              <Flex align="center" gap="2" wrap="wrap">
                {suites[0]?.digital_twin.name} <FidelityBadge machine={machine} />
              </Flex>
            ),
            'Simulation Type': suites[0]?.simulation_type.name,
            Simulator: suites[0]?.simulator.name,
            'Based on preset': origin?.preset ? origin.name : `None${origin ? `: from ${origin.name}` : ''}`,
            'Simulation steps': `${showValue(count)}${differs ? ` (max defined step: ${lastListed})` : ''}`,
            'Input JSON': <Validity />,
          }}
        />
      </Panel>
      <SchedulePlots machine={machine} />
    </Stack>
  );
}
