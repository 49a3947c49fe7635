import { Button, Flex, Text } from '@chakra-ui/react';
import { CloudUpload, FolderOpen, Search } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { deleteFile, type StoredFile } from '../../../contracts/files';
import { LIMITS } from '../../../model/platform/limits';
import { canWrite } from '../../../model/platform/roles';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { ConfirmDialog } from '../../ui/ConfirmDialog';
import { counted } from '../../ui/format';
import { Page, Panel } from '../../ui/Page';
import { Pager } from '../../ui/Pager';
import { SearchField } from '../../ui/SearchField';
import { Empty, Pending } from '../../ui/states';
import { notify } from '../../ui/toaster';
import { useWorkspace } from '../workspaces';
import { DropTarget } from './DropTarget';
import { FileTable } from './FileTable';
import { NEEDS_WRITE_ACCESS, UploadButton, UploadProgress } from './UploadControls';
import { PAGE_SIZE, useFileList, type FileList } from './useFileList';
import { useUpload } from './useUpload';

function NoFiles({ list, mayWrite }: { list: FileList; mayWrite: boolean }): ReactElement {
  if (list.search) {
    const clear = (
      <Button size="sm" variant="outline" onClick={() => list.show(1, '')}>
        Clear the search
      </Button>
    );
    return <Empty icon={Search} title="Nothing found" actions={clear} />;
  }
  return (
    <Empty icon={mayWrite ? CloudUpload : FolderOpen} title="No files yet">
      {mayWrite
        ? 'Drop an HDF5 or G-EQDSK file here or click the button above to upload.'
        : NEEDS_WRITE_ACCESS}
    </Empty>
  );
}

export function FilesPage(): ReactElement {
  const { id: workspaceId, name, role } = useWorkspace();
  const mayWrite = canWrite(role);
  const list = useFileList(workspaceId);
  const { query, page, search, show } = list;
  const { upload, start } = useUpload(workspaceId);
  const [doomed, setDoomed] = useState<StoredFile>();

  function receive(files: File[]): void {
    if (!mayWrite) return notify('error', 'Read-only workspace', NEEDS_WRITE_ACCESS);
    // That is where the new file will appear.
    show(1, '');
    start(files);
  }

  const actions = (
    <>
      <SearchField
        label="Search files"
        maxLength={LIMITS.fileNameLength}
        value={search}
        onChange={(text) => show(1, text)}
      />
      <UploadButton upload={upload} disabled={!mayWrite} onFiles={receive} />
    </>
  );
  return (
    <Page title="Files" actions={actions}>
      {upload && <UploadProgress upload={upload} />}
      <Panel overflow="hidden">
        {!query.data ? (
          <Pending query={query} subject="the files" />
        ) : query.data.count === 0 ? (
          <NoFiles list={list} mayWrite={mayWrite} />
        ) : (
          <>
            <FileTable
              files={query.data.results}
              workspaceId={workspaceId}
              onDelete={mayWrite ? setDoomed : undefined}
            />
            <Flex px="3" py="2" gap="2" align="center" justify="space-between" wrap="wrap">
              <Text fontSize="xs" color="fg.muted">
                {counted(query.data.count, 'file')}
              </Text>
              <Pager
                count={query.data.count}
                pageSize={PAGE_SIZE}
                page={page}
                onChange={(next) => show(next, search)}
              />
            </Flex>
          </>
        )}
      </Panel>
      <DropTarget label={mayWrite ? `Drop to upload to ${name}` : NEEDS_WRITE_ACCESS} onFiles={receive} />
      {doomed && (
        <ConfirmDialog
          title="Delete file"
          subject={doomed.original_file}
          confirmLabel="Delete"
          onConfirm={() =>
            call(deleteFile, { params: { workspaceId, fileId: doomed.id } }).finally(() =>
              queryClient.invalidateQueries({ queryKey: queryKeys.files(workspaceId) }),
            )
          }
          onClose={() => setDoomed(undefined)}
        >
          Are you sure you want to delete this file? All data for this file will be removed, including all
          graphs and mappings.
        </ConfirmDialog>
      )}
    </Page>
  );
}
