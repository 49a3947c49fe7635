import { createToaster } from '@chakra-ui/react';
import { ApiError } from '../../contracts/errors';

export const toaster = createToaster({ placement: 'bottom-end', pauseOnPageIdle: true });

export function notify(
  type: 'success' | 'info' | 'warning' | 'error',
  title: string,
  description?: string,
  debug?: string,
): void {
  // The toaster renders synchronously, which React forbids during an effect.
  queueMicrotask(() =>
    toaster.create({
      type,
      title,
      description,
      duration: type === 'error' || type === 'warning' ? 12_000 : 4000,
      meta: { debug },
    }),
  );
}

export function showError(error: Error): void {
  const facts =
    error instanceof ApiError
      ? { status: error.status, ...error.body }
      : { name: error.name, message: error.message };
  notify('error', 'Error', error.message, JSON.stringify(facts, null, 2));
}
