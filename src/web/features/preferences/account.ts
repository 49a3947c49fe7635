// Keeps an account's preferences in step with the server and with the browser's other tabs.
import { omit, withTimeout } from 'es-toolkit';
import { readPreferences, savePreferences } from '../../../contracts/me';
import { parseJsonObject } from '../../../model/text/json';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { recall, remember } from '../../ui/browserStorage';
import { showError } from '../../ui/toaster';
import { debouncedSave } from './debouncedSave';
import { Unsaved, WorkingCopy, type Server, type Stored } from './WorkingCopy';

/** Browsers let a request outlive its page only up to 64 kB, and escaping can triple a text. */
const KEEPALIVE_LENGTH = 20_000;
const PATIENCE_MS = 2000;
const THIS_PAGE = `${Date.now()}-${Math.random()}`;

/** Holds what each hidden or closed page has left unsaved. The number is the format's version. */
const unsavedKey = (userId: string): string => `unsavedPreferences.1.${userId}`;

let account: { userId: string; copy: WorkingCopy } | undefined;

const otherTabs = new BroadcastChannel('savedPreferences.1');
otherTabs.onmessage = ({ data }: MessageEvent<{ userId: string; stored: Stored }>) => {
  if (data.userId === account?.userId) void account.copy.receive(data.stored);
};

function serverOf(userId: string): Server {
  return {
    read: () => call(readPreferences, {}),
    async write(preferences, if_revision) {
      const keepalive = preferences.length < KEEPALIVE_LENGTH;
      const stored = await call(savePreferences, { body: { preferences, if_revision }, keepalive });
      otherTabs.postMessage({ userId, stored });
      return stored;
    },
  };
}

/** A closing page cannot wait to hear that its save needs merging, so the next page finishes it. */
function noteUnsaved(): void {
  if (!account) return;
  const key = unsavedKey(account.userId);
  const { unsaved } = account.copy;
  const notes = {
    ...omit(parseJsonObject(recall(key)), [THIS_PAGE]),
    ...(unsaved && { [THIS_PAGE]: unsaved }),
  };
  remember(key, Object.keys(notes).length > 0 ? JSON.stringify(notes) : undefined);
}

const saveSoon = debouncedSave(async () => {
  await account?.copy.save().catch(showError);
  noteUnsaved();
});

export async function loadPreferences(userId: string): Promise<string> {
  const server = serverOf(userId);
  const copy = new WorkingCopy(server, await server.read(), (text) =>
    queryClient.setQueryData(queryKeys.preferences(userId), text),
  );
  noteUnsaved();
  account = { userId, copy };
  for (const note of Object.values(parseJsonObject(recall(unsavedKey(userId))))) {
    const unsaved = Unsaved.safeParse(note).data;
    if (unsaved) copy.resume(unsaved);
  }
  remember(unsavedKey(userId), undefined);
  if (copy.unsaved) saveSoon();
  return copy.text;
}

export function changePreferences(userId: string, text: string): void {
  if (userId !== account?.userId) return;
  account.copy.text = text;
  saveSoon();
}

/** Takes in what other devices have saved. If the server does not answer soon, the page's copy serves. */
export async function refreshPreferences(): Promise<void> {
  await withTimeout(async () => account?.copy.refresh(), PATIENCE_MS).catch(() => {});
}

/** Sends whatever is unsaved now, also after a failure, and resolves when that has ended. */
export function flushPreferences(): Promise<void> {
  noteUnsaved();
  if (account?.copy.unsaved) saveSoon();
  return saveSoon.flush();
}

addEventListener('pagehide', flushPreferences);
addEventListener('online', flushPreferences);
// Phones discard a hidden page without any further event.
document.addEventListener('visibilitychange', flushPreferences);
