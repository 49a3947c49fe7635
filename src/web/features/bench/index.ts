export { UpcomingPage as BenchPage } from '../upcoming';
