import { useQueries } from '@tanstack/react-query';
import { lazy, Suspense, type ReactElement } from 'react';
import { runOfFileQuery } from '../simulation-requests';
import { useWorkspace } from '../workspaces';

// It needs the input editor's worker, which graphs of uploaded files do without.
const ChangesLine = lazy(async () => ({ default: (await import('./changes')).ChangesLine }));

/** How the inputs of the runs that made these files differ. Nothing, unless two of those runs still exist. */
export function InputDifferences({ fileIds }: { fileIds: readonly string[] }): ReactElement | null {
  const workspaceId = useWorkspace().id;
  const found = useQueries({ queries: fileIds.map((id) => runOfFileQuery(workspaceId, id)) });
  const runs = found.flatMap(({ data }) => (data ? [{ id: data.id, label: data.name }] : []));
  if (runs.length < 2 || found.some(({ isPending }) => isPending)) return null;
  return (
    <Suspense>
      <ChangesLine runs={runs} />
    </Suspense>
  );
}
