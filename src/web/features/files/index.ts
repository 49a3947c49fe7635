export { DropTarget } from './DropTarget';
export { FileContents } from './FileContents';
export { FilesPage } from './FilesPage';
