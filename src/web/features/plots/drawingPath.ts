import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { pathFor, type Adapter, type DrawingPath } from '../../../render/adapter';
import { renderWorker } from './workers';

const asked = new URLSearchParams(location.search).get('drawing');

/** From `?drawing=gpu` or `?drawing=fallback`, as for a driver that draws wrongly. It lasts until a reload. */
export const CHOSEN_PATH: DrawingPath | undefined =
  asked === 'gpu' || asked === 'fallback' ? asked : undefined;

/** After this many lost contexts, deck.gl is not tried again. */
export const MOST_LOSSES = 5;

/** What draws WebGL; null if nothing does. The worker is asked, since trying it here would block the page. */
export function webGlAdapter(): Promise<Adapter | null> {
  return renderWorker().adapter();
}

export function useAdapter(): UseQueryResult<Adapter | null> {
  return useQuery({
    queryKey: ['code', 'adapter'],
    queryFn: webGlAdapter,
    staleTime: Infinity,
    networkMode: 'always',
  });
}

/** Undefined until it is known. */
export function useDrawingPath(given = CHOSEN_PATH): DrawingPath | undefined {
  const { data = null, isPending } = useAdapter();
  if (isPending) return undefined;
  return data && given ? given : pathFor(data);
}
