export { DropTarget } from './DropTarget';
export { FilesPage } from './FilesPage';
export { sendFile } from './sendFile';
