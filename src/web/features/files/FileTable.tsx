import { Link, Menu, Table } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link as RouterLink, type LinkProps } from 'react-router-dom';
import { downloadFile, type StoredFile } from '../../../contracts/files';
import { formatBytes } from '../../../model/text/bytes';
import { addressOf } from '../../api/client';
import { prepareReader } from '../../api/spareReader';
import { formatDateTime } from '../../ui/format';
import { DeleteItem, LastCells, ListTable, RowMenu } from '../../ui/ListTable';

const GRAPHS_FROM = 'sm';

interface RowActions {
  workspaceId: string;
  /** Absent for those who may not delete. */
  onDelete: ((file: StoredFile) => void) | undefined;
}

function FileMenu({ file, workspaceId, onDelete }: RowActions & { file: StoredFile }): ReactElement {
  return (
    <RowMenu subject={file.original_file}>
      <Menu.Item value="download" asChild>
        <a
          href={addressOf(downloadFile, { params: { workspaceId, fileId: file.id } })}
          target="_blank"
          rel="noreferrer"
        >
          <Download size={16} /> Download
        </a>
      </Menu.Item>
      <DeleteItem disabled={!onDelete} onSelect={() => onDelete?.(file)} />
    </RowMenu>
  );
}

/** A link under the pointer or in focus is likely to be followed. */
function onIntent(
  workspaceId: string,
  file: StoredFile,
): Pick<LinkProps, 'onPointerEnter' | 'onFocus' | 'onClick'> {
  // The Graphs page says so if anything cannot load.
  const start = (work: 'prepareFile' | 'beginReading') => (): void => {
    prepareReader();
    void import('../graph-data').then((graphData) => graphData[work](workspaceId, file)).catch(() => {});
  };
  return {
    onPointerEnter: start('prepareFile'),
    onFocus: start('prepareFile'),
    onClick: start('beginReading'),
  };
}

function Row({ file, ...actions }: RowActions & { file: StoredFile }): ReactElement {
  const { workspaceId } = actions;
  const graphsLink = { to: `/app/${workspaceId}/research/graphs#${file.id}`, ...onIntent(workspaceId, file) };
  return (
    <Table.Row css={{ '& td + td': { fontVariantNumeric: 'tabular-nums' } }}>
      <Table.Cell maxW="0">
        <Link asChild display="block" w="fit" maxW="full" truncate color="fg" fontWeight="medium">
          <RouterLink title={file.original_file} {...graphsLink}>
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
      <LastCells graphsFrom={GRAPHS_FROM} graphCount={file.graphs.length} graphsLink={graphsLink}>
        <FileMenu file={file} {...actions} />
      </LastCells>
    </Table.Row>
  );
}

export function FileTable({ files, ...actions }: RowActions & { files: StoredFile[] }): ReactElement {
  const headers = (
    <>
      <Table.ColumnHeader w="full">File Name</Table.ColumnHeader>
      <Table.ColumnHeader hideBelow="md">Created</Table.ColumnHeader>
      <Table.ColumnHeader hideBelow="lg">Updated</Table.ColumnHeader>
      <Table.ColumnHeader textAlign="end">Size</Table.ColumnHeader>
    </>
  );
  return (
    <ListTable headers={headers} graphsFrom={GRAPHS_FROM}>
      {files.map((file) => (
        <Row key={file.id} file={file} {...actions} />
      ))}
    </ListTable>
  );
}
