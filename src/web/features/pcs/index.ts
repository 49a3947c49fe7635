export { PcsPage } from './PcsPage';
