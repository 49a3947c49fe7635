import { IconButton, Link, Menu, Portal, Span, Table } from '@chakra-ui/react';
import { Ellipsis, Trash2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link as RouterLink, type LinkProps } from 'react-router-dom';

interface LastColumns {
  /** The breakpoint from which there is room for the count of graphs and the link to them. */
  graphsFrom: 'sm' | 'lg';
}

/** A list of things that have graphs. It heads the columns that each row fills with `LastCells`. */
export function ListTable({
  headers,
  graphsFrom,
  children,
}: LastColumns & { headers: ReactNode; children: ReactNode }): ReactElement {
  return (
    <Table.Root
      size="sm"
      fontVariantNumeric="normal"
      interactive
      css={{
        '& :is(th, td)': { px: '2.5', whiteSpace: 'nowrap' },
        '& tr': { bg: 'transparent' },
        '& th': { color: 'fg.muted', fontSize: 'xs' },
      }}
    >
      <Table.Header>
        <Table.Row>
          {headers}
          <Table.ColumnHeader textAlign="end" hideBelow={graphsFrom}>
            Graphs
          </Table.ColumnHeader>
          <Table.ColumnHeader hideBelow={graphsFrom}>
            <Span srOnly>Open Graphs</Span>
          </Table.ColumnHeader>
          <Table.ColumnHeader>
            <Span srOnly>Actions</Span>
          </Table.ColumnHeader>
        </Table.Row>
      </Table.Header>
      <Table.Body>{children}</Table.Body>
    </Table.Root>
  );
}

interface LastCellsProps extends LastColumns {
  graphCount: number | undefined;
  graphsLink: LinkProps | undefined;
  /** The row's `RowMenu`. */
  children: ReactNode;
}

export function LastCells({ graphsFrom, graphCount, graphsLink, children }: LastCellsProps): ReactElement {
  return (
    <>
      <Table.Cell textAlign="end" fontVariantNumeric="tabular-nums" hideBelow={graphsFrom}>
        {graphCount ?? '–'}
      </Table.Cell>
      <Table.Cell hideBelow={graphsFrom}>
        {graphsLink && (
          <Link asChild>
            <RouterLink {...graphsLink}>Open Graphs</RouterLink>
          </Link>
        )}
      </Table.Cell>
      <Table.Cell py="1" textAlign="end">
        {children}
      </Table.Cell>
    </>
  );
}

interface RowMenuProps {
  /** Ends the button's name, "Actions for …". */
  subject: string;
  isBusy?: boolean;
  children: ReactNode;
}

export function RowMenu({ subject, isBusy, children }: RowMenuProps): ReactElement {
  return (
    <Menu.Root positioning={{ placement: 'bottom-end' }} lazyMount unmountOnExit>
      <Menu.Trigger asChild>
        <IconButton
          aria-label={`Actions for ${subject}`}
          size="xs"
          variant="ghost"
          colorPalette="gray"
          loading={isBusy}
        >
          <Ellipsis />
        </IconButton>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content>{children}</Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}

export function DeleteItem(props: { disabled: boolean; onSelect(): void }): ReactElement {
  return (
    <Menu.Item value="delete" color="fg.error" {...props}>
      <Trash2 size={16} /> Delete
    </Menu.Item>
  );
}
