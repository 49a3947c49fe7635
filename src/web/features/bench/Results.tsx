import { Table, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { describeLongestTask, type BenchResults } from '../../../model/platform/benchmark';
import { InlineAlert } from '../../ui/InlineAlert';
import { Panel } from '../../ui/Page';
import ours from './ourFigures.json';

const short = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });

function onOurMachine(work: string, unit = ' ms'): string {
  const figure = (ours.figures as Record<string, number | undefined>)[work];
  return figure === undefined ? '–' : `${short(figure)}${unit}`;
}

interface Column {
  title: string;
  isText?: boolean;
  isBold?: boolean;
  /** Left out on a phone. */
  isDetail?: boolean;
}

function ResultTable({
  name,
  columns,
  rows,
}: {
  name: string;
  columns: Column[];
  rows: string[][];
}): ReactElement | null {
  if (rows.length === 0) return null;
  return (
    <Panel overflowX="auto" tabIndex={0} role="region" aria-label={name} focusVisibleRing="outside">
      <Table.Root
        size="sm"

        css={{
          '& tr': { bg: 'transparent' },
          '& tbody tr:last-child td': { border: 0 },
          '& :is(td, th)': { px: 3 },
        }}
      >
        <Table.Header>
          <Table.Row>
            {columns.map(({ title, isText, isDetail }) => (
              <Table.ColumnHeader
                key={title}
                hideBelow={isDetail ? 'sm' : undefined}
                textAlign={isText ? 'start' : 'end'}
                whiteSpace="nowrap"
              >
                {title}
              </Table.ColumnHeader>
            ))}
          </Table.Row>
        </Table.Header>
        <Table.Body>
          {rows.map((row) => (
            <Table.Row key={row[0]}>
              {columns.map(({ title, isText, isBold, isDetail }, i) => (
                <Table.Cell
                  key={title}
                  hideBelow={isDetail ? 'sm' : undefined}
                  fontWeight={isBold ? 'semibold' : undefined}
                  {...(isText
                    ? { fontVariantNumeric: 'normal' }
                    : { textAlign: 'end', whiteSpace: 'nowrap' })}
                >
                  {row[i]}
                </Table.Cell>
              ))}
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
    </Panel>
  );
}

export function Results({ comparisons, timings, rates, notes }: BenchResults): ReactElement {
  return (
    <>
      <ResultTable
        name="Comparisons"
        columns={[
          { title: 'Work', isText: true },
          { title: 'Separatrix', isDetail: true },
          { title: 'On ours', isDetail: true },
          { title: 'Peer', isText: true },
          { title: 'Peer’s time', isDetail: true },
          { title: 'Ratio', isBold: true },
        ]}
        rows={comparisons.map(({ work, oursMs, peer, peerMs }) => [
          work,
          `${short(oursMs)} ms`,
          onOurMachine(work),
          peer,
          `${short(peerMs)} ms`,
          `${short(peerMs / oursMs)}×`,
        ])}
      />
      <ResultTable
        name="Whole tasks"
        columns={[{ title: 'Task', isText: true }, { title: 'Time', isBold: true }, { title: 'On ours' }]}
        rows={timings.map(({ work, ms }) => [work, `${short(ms)} ms`, onOurMachine(work)])}
      />
      <ResultTable
        name="Frame rates"
        columns={[
          { title: 'Playing', isText: true },
          { title: 'Longest task', isDetail: true },
          { title: 'Frames a second', isBold: true },
          { title: 'On ours' },
        ]}
        rows={rates.map((rate) => [
          rate.work,
          describeLongestTask(rate),
          short(rate.framesPerSecond),
          onOurMachine(rate.work, ''),
        ])}
      />
      {comparisons.length + timings.length + rates.length > 0 && (
        <Text fontSize="xs" color="fg.muted">
          “On ours” was measured on {ours.machine}.
        </Text>
      )}
      {notes.map((note) => (
        <InlineAlert key={note} status="warning" title={note} />
      ))}
    </>
  );
}
