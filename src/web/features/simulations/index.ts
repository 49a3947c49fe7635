export { Description } from './Description';
export { Facts } from './Facts';
export { SimulationsPage } from './SimulationsPage';
