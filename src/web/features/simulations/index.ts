export { UpcomingPage as SimulationsPage } from '../upcoming';
