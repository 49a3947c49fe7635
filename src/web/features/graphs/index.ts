export { GraphsPage } from './GraphsPage';
