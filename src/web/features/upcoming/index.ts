export { UpcomingPage } from './pages';
