import { useSearchParams } from 'react-router-dom';

export function loginAddress({
  pathname,
  search,
  hash,
}: Pick<Location, 'pathname' | 'search' | 'hash'>): string {
  return `/app/login?${new URLSearchParams({ next: pathname + search + hash })}`;
}

export interface Destination {
  /** Where to go once logged in. */
  next: string;
  invite: string | undefined;
  /** The query that carries both on to another account page. */
  search: string;
}

export function useDestination(): Destination {
  const [query] = useSearchParams();
  const invite = query.get('invite') ?? undefined;
  if (invite) {
    const search = `?${new URLSearchParams({ invite })}`;
    return { next: `/${search}`, invite, search };
  }
  const next = query.get('next');
  // Only pages of the app, so that a crafted link cannot lead elsewhere after the log-in.
  if (!next?.startsWith('/app/')) return { next: '/app', invite, search: '' };
  return { next, invite, search: `?${new URLSearchParams({ next })}` };
}
