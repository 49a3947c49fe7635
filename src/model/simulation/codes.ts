export { MAX_GROWTH_RATE } from '../../solver/bridge/codes';
