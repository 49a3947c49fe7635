import { keepPreviousData, useQueries, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { sortBy } from 'es-toolkit';
import { useAtomValue } from 'jotai';
import { useMemo } from 'react';
import type { ReplyOf } from '../../../contracts/contract';
import { printable } from '../../../model/text/printable';
import { listFiles, type StoredFile } from '../../../contracts/files';
import { LIMITS } from '../../../model/platform/limits';
import { call } from '../../api/client';
import { queryKeys } from '../../api/queryKeys';
import { fileQuery } from '../graph-data';
import { useWorkspace } from '../workspaces';
import { chosenFilesAtom } from './atoms';

/** The newest thousand files whose names hold `search`. */
export function useFileChoices(search = ''): UseQueryResult<ReplyOf<typeof listFiles>> {
  const workspaceId = useWorkspace().id;
  return useQuery({
    queryKey: [...queryKeys.files(workspaceId), 'choices', search],
    queryFn: ({ signal }) =>
      call(listFiles, {
        params: { workspaceId },
        query: { page: 1, page_size: LIMITS.pageSize, search: printable(search) },
        signal,
      }),
    placeholderData: keepPreviousData,
  });
}

export interface SelectedFile extends StoredFile {
  colour: number;
  /** Its name, told apart from others that have the same. */
  label: string;
}

export interface Selection {
  files: readonly SelectedFile[];
  isPending: boolean;
  /** The ids of those that the workspace does not hold. */
  missing: readonly string[];
  error: Error | null;
}

// Outside the hook, so that the result keeps its identity.
const combine = (
  queries: UseQueryResult<StoredFile | null>[],
): { found: (StoredFile | null | undefined)[]; error: Error | null } => ({
  found: queries.map(({ data }) => data),
  error: queries.find(({ data, error }) => error && data === undefined)?.error ?? null,
});

export function useSelection(): Selection {
  const workspaceId = useWorkspace().id;
  const chosen = useAtomValue(chosenFilesAtom);
  const { found, error } = useQueries({
    queries: chosen.map(({ id }) => fileQuery(workspaceId, id)),
    combine,
  });
  return useMemo(() => {
    const files = chosen.flatMap(({ colour }, i) => (found[i] ? [{ ...found[i], colour }] : []));
    const labelOf = (file: (typeof files)[number]): string => {
      // By age, so that swapping two files does not swap their labels.
      const namesakes = sortBy(
        files.filter(({ original_file }) => original_file === file.original_file),
        ['uploaded_on', 'id'],
      );
      return namesakes.length > 1
        ? `${file.original_file} (${namesakes.indexOf(file) + 1})`
        : file.original_file;
    };
    return {
      files: files.map((file) => ({ ...file, label: labelOf(file) })),
      isPending: !error && found.includes(undefined),
      missing: chosen.filter((_, i) => found[i] === null).map(({ id }) => id),
      error,
    };
  }, [chosen, found, error]);
}
