export { PublicApiPage } from './PublicApiPage';
