import { ERROR_TEXT_LENGTH, reportError, type Site } from '../../contracts/site';
import { call } from '../api/client';
import { queryClient } from '../api/queryClient';
import { queryKeys } from '../api/queryKeys';

const reported = new Set<string>();

/** Tells the server, once for each message, if its administrator has asked for that. */
export function report(error: unknown): void {
  const isWanted =
    queryClient.getQueryData<Site>(queryKeys.site)?.reports_errors &&
    queryClient.getQueryData(queryKeys.user);
  if (!isWanted || !(error instanceof Error) || error.name === 'AbortError' || reported.has(error.message))
    return;
  reported.add(error.message);
  const [message, stack, page] = [error.message, error.stack ?? '', location.pathname].map((text) =>
    text.slice(0, ERROR_TEXT_LENGTH),
  );
  call(reportError, { body: { message, stack, page } }).catch(() => {});
}

export function watchForErrors(): void {
  addEventListener('error', ({ error }) => report(error));
  addEventListener('unhandledrejection', ({ reason }) => report(reason));
}
