export { Description } from './Description';
export { Facts } from './Facts';
export { InputDifferences } from './InputDifferences';
export { SimulationsPage } from './SimulationsPage';
