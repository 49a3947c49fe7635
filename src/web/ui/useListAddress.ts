import { useEffect, useEffectEvent, useState } from 'react';
import { NavigationType, useLocation, useNavigationType, useSearchParams } from 'react-router-dom';
import { PageQuery } from '../../contracts/fields';

export interface ListAddress {
  page: number;
  search: string;
  /** `more` are further parameters, such as the row that is open. */
  show(page: number, search: string, more?: Record<string, string>): void;
}

/** A list's page and search, which are in the address so that a link restores them. */
export function useListAddress(): ListAddress {
  const [address, setAddress] = useSearchParams();
  const page = PageQuery.shape.page.safeParse(address.get('page')).data ?? 1;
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

  function show(newPage: number, newSearch: string, more?: Record<string, string>): void {
    setSearch(newSearch);
    setAddress(
      { ...(newPage > 1 && { page: String(newPage) }), ...(newSearch && { search: newSearch }), ...more },
      { replace: true, preventScrollReset: true },
    );
  }
  return { page, search, show };
}

/** Deleting the only row of the last page leaves that page behind. `count` is undefined until it is known. */
export function useLastPage(
  { page, search, show }: ListAddress,
  count: number | undefined,
  pageSize: number,
): void {
  const lastPage = count === undefined ? page : Math.max(1, Math.ceil(count / pageSize));
  const goThere = useEffectEvent(() => show(lastPage, search));
  useEffect(() => {
    if (page > lastPage) goThere();
  }, [page, lastPage]);
}
