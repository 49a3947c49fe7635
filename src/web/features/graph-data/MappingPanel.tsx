import type { ReactElement } from 'react';
import type { GraphTemplate } from '../../../model/graphs/template';
import type { GraphFile } from './queries';

export interface MappingPanelProps {
  template: GraphTemplate;
  /** The selected files, mapped or not. */
  files: readonly GraphFile[];
  onClose(): void;
}

/** The Data mapping dialog, open for as long as it is rendered. Saving refreshes the files and every card. */
export function MappingPanel(_props: MappingPanelProps): ReactElement | null {
  return null;
}
