export { UpcomingPage as GraphsPage } from '../upcoming';
