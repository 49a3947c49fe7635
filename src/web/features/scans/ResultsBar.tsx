import { Button, Flex, Heading, Menu, Portal, Progress, Spacer, Stack, Text } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { countRuns, type PointSummary } from '../../../formats/scan';
import type { ScanJob } from '../../../formats/scan/job';
import { scanCsv } from '../../../graphs/scanTable';
import { formatJson } from '../../../model/text/json';
import { FidelityBadge } from '../../ui/FidelityBadge';
import { counted } from '../../ui/format';
import { saveFile } from '../../ui/saveFile';

interface ResultsBarProps {
  job: ScanJob;
  points: readonly PointSummary[];
  /** Opens the line of progress, while more results are to come. */
  activity?: string;
  /** Its buttons. */
  children: ReactNode;
}

export function ResultsBar({
  job: { scan, machine },
  points,
  activity,
  children,
}: ResultsBarProps): ReactElement {
  const runs = countRuns(scan);
  const failed = points.filter(({ status }) => status === 'failed').length;
  const isWhole = points.length === runs;
  const opening = isWhole ? 'Done:' : `${activity ?? 'Stopped'}: ${points.length.toLocaleString()} of`;
  const saveTable = (): void =>
    saveFile(
      new Blob(
        [
          ...scanCsv(
            scan,
            points.toSorted((a, b) => a.index - b.index),
          ),
        ],
        { type: 'text/csv' },
      ),
      `${scan.name}.csv`,
    );
  return (
    <Stack gap="1">
      <Flex align="center" gap="2" wrap="wrap">
        <Heading as="h2" size="sm" overflowWrap="anywhere">
          {scan.name}
        </Heading>
        <FidelityBadge machine={machine} />
        <Spacer />
        <Menu.Root lazyMount unmountOnExit>
          <Menu.Trigger asChild>
            <Button size="xs" variant="ghost" colorPalette="gray">
              <Download /> Export
            </Button>
          </Menu.Trigger>
          <Portal>
            <Menu.Positioner>
              <Menu.Content>
                <Menu.Item value="csv" disabled={points.length === 0} onSelect={saveTable}>
                  The results, as CSV
                </Menu.Item>
                <Menu.Item
                  value="scan"
                  onSelect={() => saveFile(new Blob([`${formatJson(scan)}\n`]), `${scan.name}.json`)}
                >
                  The scan, for the command line
                </Menu.Item>
              </Menu.Content>
            </Menu.Positioner>
          </Portal>
        </Menu.Root>
        {children}
      </Flex>
      <Text role="status" aria-label="Progress" fontSize="xs" color="fg.muted">
        {opening} {counted(runs, 'run')}
        {failed > 0 && `, of which ${failed.toLocaleString()} failed`}. Confinement and fusion are a
        model&apos;s estimates.
      </Text>
      <Progress.Root
        value={(100 * points.length) / runs}
        size="xs"
        visibility={activity && !isWhole ? undefined : 'hidden'}
      >
        <Progress.Track aria-label="Runs done">
          <Progress.Range />
        </Progress.Track>
      </Progress.Root>
    </Stack>
  );
}
