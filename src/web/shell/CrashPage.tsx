import { useEffect, type ReactElement } from 'react';
import { useRouteError } from 'react-router-dom';
import { Failure } from '../ui/states';
import { report } from './errorReports';

/** Most often the server was upgraded under an open tab and a page's code is gone, which a reload mends. */
export function CrashPage(): ReactElement {
  const error = useRouteError();
  useEffect(() => report(error), [error]);
  return (
    <Failure
      title="This page could not be shown"
      error={error instanceof Error ? error : new Error(String(error))}
      onRetry={() => location.reload()}
    />
  );
}
