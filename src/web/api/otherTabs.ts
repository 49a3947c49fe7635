// A browser's tabs share one session and show the same things, so each tells the others when it has changed any.
import { SHOWN_USER_HEADER } from '../../contracts/auth';

const channel = new BroadcastChannel('changes.1');
let pageUserId: string | undefined;

export function announceChange(): void {
  channel.postMessage(null);
}

export function onChangeElsewhere(listener: () => void): void {
  channel.addEventListener('message', listener);
}

/** A page belongs to the first user whom it shows, until it is loaded again. False for anybody else. */
export function bindPageTo(userId: string): boolean {
  return (pageUserId ??= userId) === userId;
}

/** With these, the server refuses a request that it would take as another user's than this page's. */
export function pageUserHeaders(): Record<string, string> {
  return pageUserId ? { [SHOWN_USER_HEADER]: pageUserId } : {};
}
