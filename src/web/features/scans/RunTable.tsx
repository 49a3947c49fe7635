import { Badge, Button, Flex, Table } from '@chakra-ui/react';
import { uniq } from 'es-toolkit';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { readingOf, type Reading } from '../../../design/scan/analysis';
import type { PointSummary } from '../../../formats/scan';
import { tellsOfLimit } from '../../../solver/limits';
import { counted } from '../../ui/format';
import { Panel } from '../../ui/Page';
import { Pager } from '../../ui/Pager';
import { labelOf, valueOf, type LabelledAxis, type View } from './plots';
import { short } from './numbers';

const PAGE_SIZE = 10;
const ALWAYS_SHOWN = ['betan', 'q95', 'greenwald_fraction'];

interface Column {
  title: string;
  read: Reading;
  show(point: PointSummary): ReactElement | string;
}

function outcomeOf({ status, cause, reason, limits, warnings }: PointSummary): ReactElement {
  return (
    <Flex gap="1" justify="end">
      {limits.length > 0 && (
        <Badge colorPalette="orange" title={warnings.filter(tellsOfLimit).join('\n')}>
          {counted(limits.length, 'limit')}
        </Badge>
      )}
      <Badge colorPalette={status === 'done' ? 'green' : 'red'} title={reason ?? undefined}>
        {cause?.replaceAll('-', ' ') ?? status}
      </Badge>
    </Flex>
  );
}

/** Its row hears the click. */
const opener = ({ index }: PointSummary): ReactElement => (
  <Button size="2xs" variant="ghost" aria-label={`Open run ${index + 1}`}>
    {index + 1}
  </Button>
);

interface RunTableProps {
  view: View;
  axes: readonly LabelledAxis[];
  onOpen(point: PointSummary): void;
}

export function RunTable({ view: { points, result, time }, axes, onOpen }: RunTableProps): ReactElement {
  const [order, setOrder] = useState({ column: 0, sign: 1 });
  const [wanted, setPage] = useState(1);
  const columns = useMemo((): Column[] => {
    const numbers = (title: string, read: Reading, digits: number): Column => ({
      title,
      read,
      show: (point) => (Number.isFinite(read(point)) ? short(read(point), digits) : '–'),
    });
    return [
      { title: 'Run', read: ({ index }) => index, show: opener },
      ...axes.map((axis) => numbers(axis.label, valueOf(axis), 5)),
      ...uniq([result, ...ALWAYS_SHOWN]).map((name) => numbers(labelOf(name), readingOf(name, time), 4)),
      {
        title: 'Outcome',
        read: ({ status, limits }) => (status === 'failed' ? -100 : -limits.length),
        show: outcomeOf,
      },
    ];
  }, [axes, result, time]);
  const sorted = useMemo(() => {
    const { read } = columns[order.column] ?? columns[0];
    const keyed = points.map((point) => ({ point, key: order.sign * read(point) }));
    const rank = (key: number): number => (Number.isNaN(key) ? Number.MAX_VALUE : key);
    return keyed
      .sort((a, b) => rank(a.key) - rank(b.key) || a.point.index - b.point.index)
      .map(({ point }) => point);
  }, [points, columns, order]);
  const page = Math.min(wanted, Math.max(1, Math.ceil(sorted.length / PAGE_SIZE)));
  const Arrow = order.sign > 0 ? ArrowUp : ArrowDown;
  return (
    <Panel as="section" aria-label="Runs" rounded="md">
      <Table.ScrollArea position="relative">
        <Table.Root
          size="sm"
          interactive
          css={{
            '& :is(th, td)': { py: '0.5', textAlign: 'end', whiteSpace: 'nowrap', fontSize: 'xs' },
            '& tr': { bg: 'transparent' },
          }}
        >
          <Table.Header>
            <Table.Row>
              {columns.map(({ title }, column) => (
                <Table.ColumnHeader
                  key={column}
                  aria-sort={
                    column === order.column ? (order.sign > 0 ? 'ascending' : 'descending') : undefined
                  }
                >
                  <Button
                    size="xs"
                    variant="plain"
                    color="fg.muted"
                    px="0"
                    onClick={() => {
                      setOrder({ column, sign: column === order.column ? -order.sign : 1 });
                      setPage(1);
                    }}
                  >
                    {column === order.column && <Arrow />}
                    {title}
                  </Button>
                </Table.ColumnHeader>
              ))}
            </Table.Row>
          </Table.Header>
          <Table.Body>
            {sorted.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((point) => (
              <Table.Row key={point.index} cursor="pointer" onClick={() => onOpen(point)}>
                {columns.map(({ show }, column) => (
                  <Table.Cell key={column}>{show(point)}</Table.Cell>
                ))}
              </Table.Row>
            ))}
          </Table.Body>
        </Table.Root>
      </Table.ScrollArea>
      {sorted.length > PAGE_SIZE && (
        <Flex justify="center" p="1">
          <Pager count={sorted.length} pageSize={PAGE_SIZE} page={page} onChange={setPage} />
        </Flex>
      )}
    </Panel>
  );
}
