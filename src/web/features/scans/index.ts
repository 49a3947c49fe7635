export { NewScanPage, StoredScanPage } from './ScanPage';
export { ScansPage } from './ScansPage';
export { solveInPage } from './workers';
