export { ReconstructPage } from './ReconstructPage';
export { SimulateDialog } from './SimulateDialog';
