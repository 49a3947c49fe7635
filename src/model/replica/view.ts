import type { Bounds } from './outline';

/** What a canvas shows: the millimetres at its four edges, and its size in CSS pixels. */
export interface CanvasView extends Bounds {
  width: number;
  height: number;
}
