export { blend, resample } from '../../solver/track';
