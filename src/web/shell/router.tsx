import { createBrowserRouter, Navigate } from 'react-router-dom';

export const router = createBrowserRouter([{ path: '*', element: <Navigate to="/try" replace /> }]);
