import type { ComponentType, ReactElement } from 'react';
import { createBrowserRouter, Navigate, useParams, type RouteObject } from 'react-router-dom';
import { Loading } from '../ui/states';
import { CrashPage } from './CrashPage';

/** Loads a page's code when the page is first opened. */
function page<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
  name: Name,
): RouteObject['lazy'] {
  return async () => ({ Component: (await load())[name] });
}

function ToDashboard(): ReactElement {
  return <Navigate to={`/app/${encodeURIComponent(useParams().workspaceId!)}`} replace />;
}

const workspacePages: RouteObject[] = [
  { index: true, lazy: page(() => import('../features/dashboard'), 'DashboardPage') },
  { path: 'files', lazy: page(() => import('../features/files'), 'FilesPage') },
  { path: 'jupyter', lazy: page(() => import('../features/notebook'), 'NotebookPage') },
  { path: 'research/graphs', lazy: page(() => import('../features/graphs'), 'GraphsPage') },
  { path: 'simulations', lazy: page(() => import('../features/simulations'), 'SimulationsPage') },
  { path: 'simulations/new', lazy: page(() => import('../features/wizard'), 'NewSimulationPage') },
  { path: 'scenarios', lazy: page(() => import('../features/scenarios'), 'ScenariosPage') },
  { path: 'scenarios/:scenarioId', lazy: page(() => import('../features/scenarios'), 'ScenarioPage') },
  { path: 'scans', lazy: page(() => import('../features/scans'), 'ScansPage') },
  { path: 'scans/new', lazy: page(() => import('../features/scans'), 'NewScanPage') },
  { path: 'scans/:scanId', lazy: page(() => import('../features/scans'), 'StoredScanPage') },
  { path: 'reconstruct', lazy: page(() => import('../features/shots'), 'ReconstructPage') },
  { path: 'pcs', lazy: page(() => import('../features/pcs'), 'PcsPage') },
  { path: 'replica-builder', lazy: page(() => import('../features/replica-builder'), 'ReplicaBuilderPage') },
  { path: 'api', lazy: page(() => import('../features/public-api'), 'PublicApiPage') },
  { path: '_test', lazy: page(() => import('../features/test-page'), 'TestPage') },
  { path: 'help/:topic?', lazy: page(() => import('../features/help'), 'HelpPage') },
  { path: '*', Component: ToDashboard },
];

const platformPages: RouteObject[] = [
  { path: '/', lazy: page(() => import('../features/accounts'), 'LandingPage') },
  { path: '/app/login', lazy: page(() => import('../features/accounts'), 'LoginPage') },
  { path: '/app/register', lazy: page(() => import('../features/accounts'), 'RegisterPage') },
  { path: '/app/verify', lazy: page(() => import('../features/accounts'), 'VerifyPage') },
  { path: '/app/forgot-password', lazy: page(() => import('../features/accounts'), 'ForgotPasswordPage') },
  { path: '/app/reset-password', lazy: page(() => import('../features/accounts'), 'ResetPasswordPage') },
  { path: '/help/:topic?', lazy: page(() => import('../features/help'), 'StandaloneHelpPage') },
  {
    path: '/app',
    lazy: page(() => import('./Shell'), 'Shell'),
    // A page that crashes leaves the bars around it working.
    children: [{ path: ':workspaceId', ErrorBoundary: CrashPage, children: workspacePages }],
  },
  { path: '*', element: <Navigate to="/" replace /> },
];

export const router = createBrowserRouter([
  {
    ErrorBoundary: CrashPage,
    HydrateFallback: Loading,
    children: [
      // Outside the platform, so that they need no account and call no API.
      { path: '/try', lazy: page(() => import('../features/try'), 'TryPage') },
      { path: '/bench', lazy: page(() => import('../features/bench'), 'BenchPage') },
      { lazy: page(() => import('./Platform'), 'Platform'), children: platformPages },
    ],
  },
]);
