import { Button, Flex, Grid, Heading, Tabs, Text, type FlexProps } from '@chakra-ui/react';
import { atom, useAtom, useAtomValue } from 'jotai';
import { ZoomOut } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import type { Machine } from '../../../model/machine';
import { hoverTimeAtom, readStepAtom, recordingAtom, shownRunAtom, timeWindowAtom } from './atoms';
import { PROFILE_CARDS, TRACE_GROUPS, traceCards, type TraceGroup } from './catalogue';
import { ProfileCard, readPointAtom } from './ProfileCard';
import { formatTime } from './time';
import { TraceCard } from './TraceCard';

const groupAtom = atom<TraceGroup>('Overview');
const hasPreviousAtom = atom((get) => Boolean(get(shownRunAtom)?.previous));

const CARD_GRID = {
  flex: '1',
  gap: '2',
  templateColumns: { base: '1fr', sm: '1fr 1fr' },
  autoRows: { base: '10rem', lg: 'minmax(6rem, 1fr)' },
} as const;

/** Traces against time, in groups, above the profiles at the cursor. */
export function RunPlots({ machine, ...layout }: { machine: Machine } & FlexProps): ReactElement {
  const cards = useMemo(() => traceCards(machine), [machine]);
  const groups = TRACE_GROUPS.filter((each) => cards[each].length > 0);
  const [chosen, setGroup] = useAtom(groupAtom);
  const group = groups.includes(chosen) ? chosen : groups[0];
  return (
    <Flex direction="column" gap="1" minW="0" {...layout}>
      <Tabs.Root
        value={group}
        onValueChange={({ value }) => setGroup(value as TraceGroup)}
        variant="subtle"
        size="sm"
        colorPalette="gray"
        display="flex"
        flexDirection="column"
        gap="1"
        flex={{ lg: '1' }}
      >
        <Flex
          align="center"
          justify="space-between"
          columnGap="2"
          minH="7"
          wrap={{ base: 'wrap', lg: 'nowrap' }}
        >
          <GroupTabs groups={groups} />
          <TraceNote />
        </Flex>
        <Tabs.Content value={group} p="0" flex="1" display="flex" tabIndex={-1}>
          <Grid {...CARD_GRID}>
            {cards[group].map((spec) => (
              <TraceCard key={spec.title} spec={spec} />
            ))}
          </Grid>
        </Tabs.Content>
      </Tabs.Root>
      <Flex direction="column" gap="1" flex={{ lg: '1' }}>
        <Flex align="center" justify="space-between" gap="2" h="7">
          <Heading as="h2" fontSize="xs" fontWeight="medium" ps="2.5">
            Profiles
          </Heading>
          <ProfileNote />
        </Flex>
        <Grid {...CARD_GRID}>
          {PROFILE_CARDS.map((spec) => (
            <ProfileCard key={spec.title} spec={spec} />
          ))}
        </Grid>
      </Flex>
    </Flex>
  );
}

export function GroupTabs({ groups }: { groups: readonly string[] }): ReactElement {
  return (
    <Tabs.List aria-label="Traces" minH="0" flexShrink="0" flexWrap="wrap" maxW="full">
      {groups.map((each) => (
        <Tabs.Trigger
          key={each}
          value={each}
          h="6"
          px={{ base: '2', sm: '2.5' }}
          fontSize="xs"
          _selected={{ bg: 'bg.emphasized' }}
        >
          {each}
        </Tabs.Trigger>
      ))}
    </Tabs.List>
  );
}

function Note({ children }: { children: string }): ReactElement {
  return (
    <Text fontSize="xs" color="fg.muted" pe="2" truncate>
      {children}
    </Text>
  );
}

function HoverTime(): ReactElement | null {
  const input = useAtomValue(recordingAtom)?.request.input;
  const step = useAtomValue(readStepAtom);
  return input ? <Note>{`Values at ${formatTime(step, input.time_step, input.steps_num)}`}</Note> : null;
}

export function TraceNote(): ReactElement | null {
  const hasRun = useAtomValue(recordingAtom) !== null;
  const isHovered = useAtomValue(hoverTimeAtom) !== null;
  const hasPrevious = useAtomValue(hasPreviousAtom);
  const [timeWindow, setTimeWindow] = useAtom(timeWindowAtom);
  if (!hasRun) return null;
  if (isHovered) return <HoverTime />;
  if (timeWindow) {
    return (
      <Button size="2xs" variant="ghost" onClick={() => setTimeWindow(null)}>
        <ZoomOut /> Show all times
      </Button>
    );
  }
  return <Note>{hasPrevious ? 'Pale: the previous run' : 'Click to seek, drag to zoom'}</Note>;
}

export function ProfileNote(): ReactElement | null {
  const point = useAtomValue(readPointAtom);
  return point && <Note>{`Dashed: step 0 · Values at ρ = ${point.rho.toFixed(3)}`}</Note>;
}
