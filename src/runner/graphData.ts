import type { Routes } from '../api/serve';

export function graphDataRoutes(_reader: URL): Routes {
  return () => {};
}
