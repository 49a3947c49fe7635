export { UpcomingPage as NewSimulationPage } from '../upcoming';
