import { useMutation } from '@tanstack/react-query';
import { noop } from 'es-toolkit';
import { atom, useAtom } from 'jotai';
import { listMappings } from '../../../contracts/graphs';
import { hasUploadExtension, UNSUPPORTED_FILE_TYPE } from '../../../model/files/fileNames';
import { formatBytes } from '../../../model/text/bytes';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { useSite } from '../../api/session';
import { notify } from '../../ui/toaster';
import { geqdskAmong, withShotWorker } from '../equilibria';
import { sendFile } from './sendFile';

export interface Upload {
  name: string;
  size: number;
  /** The part that is sent, from 0 to 1. At 1 the server is checking the file. */
  share: number;
  abort(): void;
}

/** By workspace. It lives outside the page, so an upload goes on while the user looks elsewhere. */
const uploadsAtom = atom<Partial<Record<string, Upload>>>({});

/** G-EQDSK files are stored as one OMAS file, which every graph can read. None if that fails or is cancelled. */
async function converted(files: File[]): Promise<File[]> {
  if (files.length === 0 || (await geqdskAmong(files)).length < files.length) return files;
  try {
    const series = await withShotWorker('Reading G-EQDSK…', (api) => api.series(files));
    if (!series) return [];
    const [first] = files.map(({ name }) => name).sort();
    notify('info', 'Read as G-EQDSK', series.notes.join(' '));
    return [new File([series.omas], `${first}${files.length > 1 ? ` and ${files.length - 1} more` : ''}.h5`)];
  } catch (error) {
    notify('error', 'Nothing was uploaded', (error as Error).message);
    return [];
  }
}

export function useUpload(workspaceId: string): { upload: Upload | undefined; start(files: File[]): void } {
  const [uploads, setUploads] = useAtom(uploadsAtom);
  const maxBytes = useSite()?.max_upload_bytes ?? Infinity;

  const sending = useMutation({
    async mutationFn(file: File) {
      const control = new AbortController();
      const show = (upload: Upload | undefined): void =>
        setUploads((others) => ({ ...others, [workspaceId]: upload }));
      const showShare = (share: number): void =>
        show({ name: file.name, size: file.size, share, abort: () => control.abort() });
      const askBeforeLeaving = (event: Event): void => event.preventDefault();
      addEventListener('beforeunload', askBeforeLeaving);
      showShare(0);
      try {
        const stored = await sendFile(workspaceId, file, control.signal, showShare);
        // This ends the search for an intricate file's graphs, which otherwise its first viewer would wait for.
        if (stored)
          await call(listMappings, {
            params: { workspaceId, fileId: stored.id },
            signal: control.signal,
          }).catch(noop);
        // Also after an abort, which may have come a moment too late.
        await queryClient.invalidateQueries({ queryKey: queryKeys.files(workspaceId) });
        notify(stored ? 'success' : 'info', stored ? 'File uploaded' : 'Upload cancelled', file.name);
      } finally {
        removeEventListener('beforeunload', askBeforeLeaving);
        show(undefined);
      }
    },
  });

  const upload = uploads[workspaceId];
  function send([file, ...others]: File[]): void {
    if (!file) return;
    if (upload || others.length > 0) {
      notify(
        'error',
        'One file at a time',
        upload
          ? `Wait until ${upload.name} is uploaded.`
          : "Drop a single file, or one shot's G-EQDSK files.",
      );
    } else if (!hasUploadExtension(file.name)) {
      notify('error', UNSUPPORTED_FILE_TYPE.title, UNSUPPORTED_FILE_TYPE.description);
    } else if (file.size > maxBytes) {
      notify(
        'error',
        'File too large',
        `It has ${formatBytes(file.size)}, and this server's limit is ${formatBytes(maxBytes)}.`,
      );
    } else {
      sending.mutate(file);
    }
  }
  return { upload, start: (files) => void converted(files).then(send) };
}
