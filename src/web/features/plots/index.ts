export { Card, CardNotice } from './Card';
export { CrossSection } from './CrossSection';
export { DEFAULT_LAYERS, LayerMenu } from './LayerMenu';
export { Legend } from './Legend';
export { Plot } from './Plot';
export type { PartReadings } from './SectionTooltip';
export { renderWorker } from './workers';
