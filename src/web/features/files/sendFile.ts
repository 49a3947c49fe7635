import { uploadFile, type StoredFile } from '../../../contracts/files';
import { addressOf, readAnswer, unreachable } from '../../api/client';
import { announceChange, pageUserHeaders } from '../../api/otherTabs';

/** Resolves to undefined when aborted. XMLHttpRequest, because `fetch` reports no upload progress. */
export async function sendFile(
  workspaceId: string,
  file: File,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<StoredFile | undefined> {
  const form = new FormData();
  form.set('device_name', 'default');
  form.set(uploadFile.form.file, file);

  const request = new XMLHttpRequest();
  request.open('POST', addressOf(uploadFile, { params: { workspaceId } }));
  for (const [name, value] of Object.entries(pageUserHeaders())) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  request.upload.onload = () => onProgress(1);
  signal.addEventListener('abort', () => request.abort());
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(form);
  });

  if (signal.aborted) return undefined;
  if (request.status === 0) throw unreachable();
  announceChange();
  return readAnswer(request.status, request.responseText) as StoredFile;
}
