export { FileContents } from './FileContents';
export { FilesPage } from './FilesPage';
