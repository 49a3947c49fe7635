import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { NavigationType, useLocation, useNavigationType, useSearchParams } from 'react-router-dom';
import type { ReplyOf } from '../../../model/api/contract';
import { printable } from '../../../model/api/fields';
import { listFiles } from '../../../model/api/files';
import { call } from '../../api/client';
import { queryKeys } from '../../api/queryKeys';

export const PAGE_SIZE = 10;
const IN_PLACE = { replace: true, preventScrollReset: true };

export interface FileList {
  query: UseQueryResult<ReplyOf<typeof listFiles>>;
  page: number;
  search: string;
  show(page: number, search: string): void;
}

/** One page of a workspace's files. The page and the search are in the address, so a link restores them. */
export function useFileList(workspaceId: string): FileList {
  const [address, setAddress] = useSearchParams();
  const page = listFiles.query.shape.page.safeParse(address.get('page')).data ?? 1;
  // The address follows a keystroke a moment late, which would make the cursor jump.
  const searchInAddress = address.get('search') ?? '';
  const [search, setSearch] = useState(searchInAddress);
  // Typing replaces the address. Any other change comes from a link or the back button, and leads the box.
  const { key } = useLocation();
  const isTyped = useNavigationType() === NavigationType.Replace;
  const [seenKey, setSeenKey] = useState(key);
  if (key !== seenKey) {
    setSeenKey(key);
    if (!isTyped) setSearch(searchInAddress);
  }

  const query = useQuery({
    queryKey: [...queryKeys.files(workspaceId), 'page', page, search],
    queryFn: ({ signal }) =>
      call(listFiles, {
        params: { workspaceId },
        query: { page, page_size: PAGE_SIZE, search: printable(search) },
        signal,
      }),
    placeholderData: keepPreviousData,
  });

  function show(newPage: number, newSearch: string): void {
    setSearch(newSearch);
    setAddress(
      { ...(newPage > 1 && { page: String(newPage) }), ...(newSearch && { search: newSearch }) },
      IN_PLACE,
    );
  }

  // Deleting the only file of the last page leaves that page behind.
  const lastPage =
    query.data && !query.isPlaceholderData ? Math.max(1, Math.ceil(query.data.count / PAGE_SIZE)) : page;
  useEffect(() => {
    if (page > lastPage) setAddress({ page: String(lastPage), ...(search && { search }) }, IN_PLACE);
  }, [page, lastPage, search, setAddress]);

  return { query, page, search, show };
}
