import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReplyOf } from '../../../contracts/contract';
import { printable } from '../../../model/text/printable';
import { listFiles } from '../../../contracts/files';
import { call } from '../../api/client';
import { queryKeys } from '../../api/queryKeys';
import { useLastPage, useListAddress, type ListAddress } from '../../ui/useListAddress';

export const PAGE_SIZE = 10;

export interface FileList extends ListAddress {
  query: UseQueryResult<ReplyOf<typeof listFiles>>;
}

/** One page of a workspace's files. */
export function useFileList(workspaceId: string): FileList {
  const address = useListAddress();
  const { page, search } = address;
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
  useLastPage(address, query.isPlaceholderData ? undefined : query.data?.count, PAGE_SIZE);
  return { ...address, query };
}
