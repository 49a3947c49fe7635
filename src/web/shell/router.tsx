import { createBrowserRouter, Navigate } from 'react-router-dom';

export const router = createBrowserRouter([
  {
    path: '/try',
    hydrateFallbackElement: <></>,
    lazy: async () => ({ Component: (await import('../features/try')).TryPage }),
  },
  { path: '*', element: <Navigate to="/try" replace /> },
]);
