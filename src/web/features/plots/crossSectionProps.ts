import type { ReactNode } from 'react';
import type { FluxMap } from '../../../model/geometry/polylines';
import type { Machine } from '../../../model/machine';
import type { SectionLayer, SectionOverlay } from '../../../render/sectionDescription';
import type { PartReadings } from './SectionTooltip';

export interface CrossSectionProps {
  machine: Machine;
  map: FluxMap | null;
  /** For the tooltips of coils, vessel and sensors. */
  readings: PartReadings | null;
  shown: ReadonlySet<SectionLayer>;
  /** Drawn again whenever it is a new array, so memoise it. */
  overlays?: readonly SectionOverlay[];
  highlightedCoil?: number | null;
  /** Shown while there is no map. */
  placeholder?: ReactNode;
  /** Called once a map is on the screen. */
  onDrawn?(map: FluxMap): void;
}
