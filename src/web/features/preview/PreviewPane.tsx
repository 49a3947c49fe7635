import { Flex, Grid, IconButton, Stack, Tabs, type StackProps } from '@chakra-ui/react';
import { atom, useAtom } from 'jotai';
import { FileDown } from 'lucide-react';
import { memo, useMemo, useRef, type ReactElement, type ReactNode } from 'react';
import type { Machine } from '../../../model/machine';
import { Hint } from '../../ui/Hint';
import { PROFILE_CARDS, TRACE_GROUPS, traceCards, type TraceGroup } from './catalogue';
import { PlaybackBar } from './PlaybackBar';
import { ProfileCard } from './ProfileCard';
import { RunNotices } from './RunNotices';
import { GroupTabs, ProfileNote, TraceNote } from './RunPlots';
import { RunControl, RunProgress, RunStatus } from './RunStatus';
import { SectionCard } from './SectionCard';
import { TraceCard } from './TraceCard';
import { useDownload } from './useDownload';
import { usePlaybackKeys } from './usePlaybackKeys';

const groupAtom = atom<TraceGroup | 'Profiles'>('Overview');

interface PreviewPaneProps extends StackProps {
  machine: Machine;
  /** Runs the input again; absent while it cannot run. */
  onRun?(): void;
  /** Stands in place of the run's own notices, as when the input has changed and cannot run. */
  notice?: ReactNode;
}

/** The run in half a screen, to stand beside an editor. */
export function PreviewPane({ machine, onRun, notice, ...layout }: PreviewPaneProps): ReactElement {
  const pane = useRef<HTMLDivElement>(null);
  usePlaybackKeys(pane);
  return (
    <Stack
      ref={pane}
      as="section"
      aria-label="Preview"
      tabIndex={-1}
      outline="none"
      gap="1.5"
      minW="0"
      {...layout}
    >
      <Stack gap="0.5">
        {/* Contained, so that a change of status costs no layout outside. */}
        <Flex align="center" justify="space-between" gap="2" h="7" contain="size layout">
          <RunStatus label="Preview" />
          <Flex align="center">
            <RunControl onRun={onRun} />
            <DownloadButton machine={machine} isCurrent={onRun !== undefined} />
          </Flex>
        </Flex>
        <RunProgress />
      </Stack>
      {notice || <RunNotices keptSteps="The steps before it are shown." />}
      {/* The bar sticks within this, and so never covers the status or a notice. */}
      <Stack flex="1" gap="1.5">
        <Views machine={machine} />
        <PlaybackBar lgDown={{ position: 'sticky', bottom: '0', py: '1', bg: 'bg.page' }} />
      </Stack>
    </Stack>
  );
}

function DownloadButton({ machine, isCurrent }: { machine: Machine; isCurrent: boolean }): ReactElement {
  const download = useDownload();
  const label = 'Download the preview as HDF5';
  return (
    <Hint text={label} placement="left">
      <IconButton
        aria-label={label}
        size="2xs"
        variant="ghost"
        colorPalette="gray"
        disabled={!download.isAvailable || !isCurrent}
        loading={download.isPending}
        onClick={() => download.mutate(`${machine.key}-preview.h5`)}
      >
        <FileDown />
      </IconButton>
    </Hint>
  );
}

const Views = memo(function Views({ machine }: { machine: Machine }): ReactElement {
  const cards = useMemo(() => traceCards(machine), [machine]);
  const groups = [...TRACE_GROUPS.filter((each) => cards[each].length > 0), 'Profiles' as const];
  const [chosen, setGroup] = useAtom(groupAtom);
  const group = groups.includes(chosen) ? chosen : groups[0];
  return (
    <Tabs.Root
      value={group}
      onValueChange={({ value }) => setGroup(value as TraceGroup)}
      variant="subtle"
      size="sm"
      colorPalette="gray"
      display="grid"
      gridTemplateColumns={{ base: 'minmax(0, 1fr)', sm: 'repeat(2, minmax(0, 1fr))' }}
      gridTemplateRows={{ sm: 'auto 1fr' }}
      flex="1"
      gap="1.5"
    >
      <Flex gridColumn="1 / -1">
        <GroupTabs groups={groups} />
      </Flex>
      <SectionCard
        machine={machine}
        emptyText="No equilibrium yet."
        // On a phone it comes first, so that the tabs stand above the cards that they choose.
        order={{ base: -1, sm: 0 }}
        h={{ base: '28rem', sm: 'auto' }}
        minH="21rem"
      />
      <Tabs.Content value={group} p="0" display="flex" flexDirection="column" tabIndex={-1}>
        <Grid flex="1" gap="1.5" autoRows={{ base: '9rem', lg: 'minmax(5.5rem, 1fr)' }}>
          {group === 'Profiles'
            ? PROFILE_CARDS.map((spec) => <ProfileCard key={spec.title} spec={spec} />)
            : cards[group].map((spec) => <TraceCard key={spec.title} spec={spec} />)}
        </Grid>
        <Flex h="6" align="end" justify="end">
          {group === 'Profiles' ? <ProfileNote /> : <TraceNote />}
        </Flex>
      </Tabs.Content>
    </Tabs.Root>
  );
});
