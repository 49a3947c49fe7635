import { IconButton, Link, Menu, Portal, Span, Table } from '@chakra-ui/react';
import { Download, Ellipsis, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { downloadFile, type StoredFile } from '../../../model/api/files';
import { formatBytes } from '../../../model/bytes';
import { addressOf } from '../../api/client';
import { formatDateTime } from '../../ui/format';

interface RowActions {
  workspaceId: string;
  /** Absent for those who may not delete. */
  onDelete: ((file: StoredFile) => void) | undefined;
}

function FileMenu({ file, workspaceId, onDelete }: RowActions & { file: StoredFile }): ReactElement {
  return (
    <Menu.Root positioning={{ placement: 'bottom-end' }} lazyMount unmountOnExit>
      <Menu.Trigger asChild>
        <IconButton
          aria-label={`Actions for ${file.original_file}`}
          size="xs"
          variant="ghost"
          colorPalette="gray"
        >
          <Ellipsis />
        </IconButton>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content>
            <Menu.Item value="download" asChild>
              <a
                href={addressOf(downloadFile, { params: { workspaceId, fileId: file.id } })}
                target="_blank"
                rel="noreferrer"
              >
                <Download size={16} /> Download
              </a>
            </Menu.Item>
            <Menu.Item value="delete" color="fg.error" disabled={!onDelete} onSelect={() => onDelete?.(file)}>
              <Trash2 size={16} /> Delete
            </Menu.Item>
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}

/** A link under the pointer or in focus is likely to be followed. */
function onIntent(workspaceId: string, file: StoredFile): Record<'onPointerEnter' | 'onFocus', () => void> {
  // The Graphs page says so if it cannot load.
  const prepare = (): void =>
    void import('../graph-data').then(
      ({ prepareFile }) => prepareFile(workspaceId, file.id),
      () => {},
    );
  return { onPointerEnter: prepare, onFocus: prepare };
}

export function FileTable({ files, ...actions }: RowActions & { files: StoredFile[] }): ReactElement {
  const graphsOf = (file: StoredFile): string => `/app/${actions.workspaceId}/research/graphs#${file.id}`;
  return (
    <Table.Root
      size="sm"
      fontVariantNumeric="normal"
      interactive
      css={{
        '& :is(th, td)': { px: '3', whiteSpace: 'nowrap' },
        '& td + td': { fontVariantNumeric: 'tabular-nums' },
        '& tr': { bg: 'transparent' },
        '& th': { color: 'fg.muted', fontSize: 'xs' },
      }}
    >
      <Table.Header>
        <Table.Row>
          <Table.ColumnHeader w="full">File Name</Table.ColumnHeader>
          <Table.ColumnHeader hideBelow="md">Created</Table.ColumnHeader>
          <Table.ColumnHeader hideBelow="lg">Updated</Table.ColumnHeader>
          <Table.ColumnHeader textAlign="end">Size</Table.ColumnHeader>
          <Table.ColumnHeader textAlign="end" hideBelow="sm">
            Graphs
          </Table.ColumnHeader>
          <Table.ColumnHeader hideBelow="sm">
            <Span srOnly>Open Graphs</Span>
          </Table.ColumnHeader>
          <Table.ColumnHeader>
            <Span srOnly>Actions</Span>
          </Table.ColumnHeader>
        </Table.Row>
      </Table.Header>
      <Table.Body>
        {files.map((file) => (
          <Table.Row key={file.id}>
            <Table.Cell maxW="0">
              <Link asChild display="block" w="fit" maxW="full" truncate color="fg" fontWeight="medium">
                <RouterLink
                  to={graphsOf(file)}
                  title={file.original_file}
                  {...onIntent(actions.workspaceId, file)}
                >
                  {file.original_file}
                </RouterLink>
              </Link>
            </Table.Cell>
            <Table.Cell color="fg.muted" hideBelow="md">
              {formatDateTime(file.uploaded_on)}
            </Table.Cell>
            <Table.Cell color="fg.muted" hideBelow="lg">
              {formatDateTime(file.last_update_time)}
            </Table.Cell>
            <Table.Cell textAlign="end">{formatBytes(file.original_size)}</Table.Cell>
            <Table.Cell textAlign="end" hideBelow="sm">
              {file.graphs.length}
            </Table.Cell>
            <Table.Cell hideBelow="sm">
              <Link asChild>
                <RouterLink to={graphsOf(file)} {...onIntent(actions.workspaceId, file)}>
                  Open Graphs
                </RouterLink>
              </Link>
            </Table.Cell>
            <Table.Cell py="1">
              <FileMenu file={file} {...actions} />
            </Table.Cell>
          </Table.Row>
        ))}
      </Table.Body>
    </Table.Root>
  );
}
