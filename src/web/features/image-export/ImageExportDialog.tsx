import type { ReactElement } from 'react';
import type { PlotDescription, PlotView } from '../../../render/description';
import { Modal } from '../../ui/Modal';
import { Plot } from '../plots';

export interface ImageExportDialogProps {
  /** As the card draws it. Memoise it. */
  plot: PlotDescription;
  /** What the card is zoomed to. */
  view?: PlotView | null;
  /** The image's title and its file's name, until the user changes them. */
  title: string;
  onClose(): void;
}

/** "Download customized graph". It is open for as long as it is rendered. */
export function ImageExportDialog({ plot, view, title, onClose }: ImageExportDialogProps): ReactElement {
  return (
    <Modal title="Download customized graph" size="lg" onClose={onClose}>
      <div style={{ position: 'relative', height: 320 }}>
        <Plot plot={plot} view={view} label={title} />
      </div>
    </Modal>
  );
}
