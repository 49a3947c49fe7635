// The last signals, with their twin and the sensors left out, outlast a reload for as long as the tab lives.
import { z } from 'zod';
import { parseJson } from '../../../model/text/json';
import { recall, remember } from '../../ui/browserStorage';

export interface Request {
  file: File;
  twinId: string;
  without: string[];
}

/** Browsers give a tab about 5 MB. */
const MOST_BYTES = 4e6;

const Kept = z.object({
  name: z.string(),
  text: z.string(),
  twinId: z.string(),
  without: z.string().array(),
});

export const requestKey = (userId: string | undefined, workspaceId: string): string =>
  `reconstruction.1/${userId ?? 'visitor'}/${workspaceId}`;

export function recallRequest(key: string): Request | undefined {
  const kept = Kept.safeParse(parseJson(recall(key, 'sessionStorage'))).data;
  return kept && { file: new File([kept.text], kept.name), twinId: kept.twinId, without: kept.without };
}

export async function keepRequest(key: string, request: Request | undefined): Promise<void> {
  const text = request && request.file.size <= MOST_BYTES ? await request.file.text() : undefined;
  // First, so that earlier signals do not come back in place of some that the browser has no room for.
  remember(key, undefined, 'sessionStorage');
  if (text === undefined) return;
  const { file, ...choices } = request!;
  remember(key, JSON.stringify({ ...choices, name: file.name, text }), 'sessionStorage');
}
