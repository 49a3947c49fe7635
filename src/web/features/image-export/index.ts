export { ImageExportDialog, type ImageExportDialogProps } from './ImageExportDialog';
