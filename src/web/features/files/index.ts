export { DropTarget } from './DropTarget';
export { FilesPage } from './FilesPage';
