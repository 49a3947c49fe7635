export { SavedControllers } from './SavedControllers';
