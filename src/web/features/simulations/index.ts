export { Description } from './Description';
export { ExampleOffer } from './ExampleOffer';
export { Facts } from './Facts';
export { fetchSimulationJson, presetInput, submitSimulation, suitesQuery } from './queries';
export { SimulationsPage } from './SimulationsPage';
