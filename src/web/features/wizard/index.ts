export { NewSimulationPage } from './NewSimulationPage';
