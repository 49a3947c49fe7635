export { GraphsPage, NewSimulationPage, ReplicaBuilderPage, ScenariosPage, SimulationsPage } from './pages';
