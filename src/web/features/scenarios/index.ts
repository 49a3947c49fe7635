export { ScenarioPage } from './ScenarioPage';
export { ScenariosPage } from './ScenariosPage';
