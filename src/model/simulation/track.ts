export { Track } from '../../solver/track';
