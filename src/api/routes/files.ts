import { invalid, notFound } from '../../contracts/errors';
import { deleteFile, downloadFile, listFiles, readFile, uploadFile } from '../../contracts/files';
import { isMissingFile } from '../../store/failures';
import { describeFile, findFile, insertFile, pageOfFiles, removeFile, type FileRow } from '../../store/files';
import { abandonBlob, claimBlob } from '../../store/looseBlobs';
import { authorize } from '../access';
import type { Context } from '../context';
import { prepareDownload } from '../prepareDownload';
import { receiveUpload } from '../receiveUpload';
import type { Serve } from '../serve';
import { maxUploadBytes } from '../settings';
import { uploadRoom } from '../uploadRoom';

export function serveFiles(serve: Serve, { store, settings, checkFile }: Context): void {
  const { db, blobs } = store;
  const room = uploadRoom(blobs, settings);

  async function fileAt(params: { workspaceId: string; fileId: string }): Promise<FileRow> {
    const file = await findFile(db, params.workspaceId, params.fileId);
    if (!file) throw notFound('File');
    return file;
  }

  serve(listFiles, ({ params, query }) => pageOfFiles(db, params.workspaceId, query));

  serve(uploadFile, async ({ params, request, reply }) => {
    const hungUp = new AbortController();
    reply.raw.once('close', () => hungUp.abort(invalid(null, 'The upload was aborted.')));
    const key = await claimBlob(db);
    try {
      const { path, ...upload } = await receiveUpload(request, blobs, key, maxUploadBytes(settings), room);
      const check = await checkFile(path, hungUp.signal);
      if (check.open !== 'ok') throw invalid(uploadFile.form.file, check.detail, check.open);
      // Passing tens of gigabytes on to S3 can take longer than a connection may be silent.
      request.socket.setTimeout(0);
      await blobs.keep(key, hungUp.signal);
      hungUp.signal.throwIfAborted();
      const file = await store.transaction(async (db) => {
        // Hours may have passed, and the uploader's role with them.
        await authorize(db, request, uploadFile.access);
        const place = { workspace_id: params.workspaceId, blob_key: key };
        return insertFile(db, { ...upload, ...place, source: 'uploaded', index: check.index });
      });
      return describeFile(file);
    } catch (error) {
      await abandonBlob(db, blobs, key);
      throw error;
    }
  });

  serve(readFile, async ({ params }) => describeFile(await fileAt(params)));

  serve(downloadFile, async ({ params, request, reply }) =>
    prepareDownload(request, reply, blobs, await fileAt(params)).catch(async (error: unknown) => {
      // If it was deleted this very moment, that is a 404 and no fault.
      if (isMissingFile(error)) await fileAt(params);
      throw error;
    }),
  );

  serve(deleteFile, async ({ params }) => {
    if (!(await store.deletion((db) => removeFile(db, params.workspaceId, params.fileId))))
      throw notFound('File');
  });
}
