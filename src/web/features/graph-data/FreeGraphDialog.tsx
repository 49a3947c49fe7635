import type { ReactElement, ReactNode } from 'react';
import type { FreeGraph } from '../../../model/graphs/freeGraph';
import type { GraphFile } from './queries';

export interface FreeGraphDialogProps {
  /** At least one. The tree shows one of them at a time. */
  files: readonly GraphFile[];
  /** The card to edit, whose id is kept. */
  initial?: FreeGraph;
  /** Draws the graph as it is chosen so far, to fill a box about 22rem high. */
  preview(graph: FreeGraph, file: GraphFile): ReactNode;
  /** "Keep as card". Read a stored one back with `FreeGraph.safeParse`. */
  onKeep(graph: FreeGraph): void;
  onClose(): void;
}

/** The dataset tree with search, and the choice of axes for a free graph. Open for as long as it is rendered. */
export function FreeGraphDialog(_props: FreeGraphDialogProps): ReactElement | null {
  return null;
}
